"""The words and counts that the segmenters learn from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress

import numpy as np

from ..text.runs import are_runs, runs_of
from ..text.words import fold_all
from .dictionary import real_spellings
from .word_vectors import WordVectors

MIN_NAME_COUNT = 3  # Fewer capitals may only have started sentences.


@dataclass(frozen=True)
class Vocabulary:
    """Case-folded words made of letters, commonest first."""

    lang: str
    words: Sequence[str]
    counts: np.ndarray
    capitalised: frozenset[str] = frozenset()  # Words that are nearly always written so.
    rare: frozenset[str] = frozenset()  # Those that only the user's data has, and seldom.
    spellings: Mapping[str, str] = field(default_factory=dict)  # Where folding changed them.

    @classmethod
    def from_counts(cls, lang: str, counts: Mapping[str, float]) -> Vocabulary:
        """Count the runs of letters in tokens as written."""
        runs, owners = _learnable_runs(fold_all(counts, lang), lang)
        if not runs:
            return cls(lang, [], np.zeros(0))
        weights = np.fromiter(counts.values(), float, len(counts))[owners]
        firsts: dict[str, int] = {}
        first = np.fromiter(map(firsts.setdefault, runs, range(len(runs))), np.intp, len(runs))
        totals = np.bincount(first, weights)[np.flatnonzero(first == np.arange(len(runs)))]
        # Ties go by length, then spelling, so that the order of the input never matters.
        lengths = np.fromiter(map(len, firsts), np.uint8, len(firsts))
        order = np.lexsort((lengths, -totals))
        words, totals = np.array(list(firsts), object)[order], totals[order]
        steps = np.flatnonzero((np.diff(totals) != 0) | (np.diff(lengths[order]) != 0)) + 1
        ties = (sorted(tie.tolist()) for tie in np.split(words, steps))
        return cls(lang, list(chain.from_iterable(ties)), totals)

    def commonest(self, n: int) -> Vocabulary:
        return replace(self, words=self.words[:n], counts=self.counts[:n])

    def shareable(self, n: int) -> list[str]:
        """Among the commonest, those that a report may show."""
        return [word for word in self.words[:n] if word not in self.rare]

    def with_rare(self, least: float) -> Vocabulary:
        return replace(self, rare=frozenset(compress(self.words, (self.counts < least).tolist())))

    def with_public(self, words: Iterable[str]) -> Vocabulary:
        """These words, as written, are not rare."""
        runs = _learnable_runs(fold_all(words, self.lang), self.lang)[0] if self.rare else ()
        return replace(self, rare=self.rare.difference(runs))

    def with_spellings_from(self, counts: Mapping[str, float]) -> Vocabulary:
        altered = [word for word in counts if word.lower() != word.casefold()]
        written = list({*altered, *(word.casefold() for word in altered)}.intersection(counts))
        uses = list(map(counts.__getitem__, written))
        return replace(self, spellings=real_spellings(written, fold_all(written, self.lang), uses))

    def including(self, words: Sequence[str]) -> Vocabulary:
        """Add the missing ones among `words`, as rare as the rarest word here."""
        new = sorted(set(words).difference(self.words))
        counts = np.append(self.counts, np.full(len(new), self.counts[-1]))
        return replace(self, words=[*self.words, *new], counts=counts)

    def with_case_from(
        self, counts: Mapping[str, float], vectors: WordVectors | None = None
    ) -> Vocabulary:
        """Note which words are capitalised in running text, or else in the vectors' list."""
        if not counts and vectors is not None:
            # The list is in order of frequency, and a word's commonest spelling decides.
            words = vectors.words[::-1]
            firsts = dict(zip(fold_all(words, self.lang), words, strict=True))
            counts = dict.fromkeys(firsts.values(), MIN_NAME_COUNT)
        balance: dict[str, float] = defaultdict(float)
        for (token, count), word in zip(counts.items(), fold_all(counts, self.lang), strict=True):
            balance[word.partition("'")[0]] += count if token[:1].isupper() else -10 * count
        return replace(
            self, capitalised=frozenset(w for w, n in balance.items() if n >= MIN_NAME_COUNT)
        )

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def among(self, vectors: WordVectors) -> tuple[np.ndarray, WordVectors]:
        """The indices of the words that have a vector, and the vectors in that order."""
        places: dict[int, int] = {}
        for place, word in enumerate(fold_all(vectors.words, self.lang)):
            places.setdefault(self.index.get(word, -1), place)
        places.pop(-1, None)
        return np.array(list(places), np.intp), vectors.select(
            np.array(list(places.values()), np.intp)
        )


def _learnable_runs(tokens: list[str], lang: str) -> tuple[list[str], np.ndarray]:
    """The runs of letters that are no clitics, and the index of each one's token."""
    whole = are_runs(tokens, lang)
    runs, owners = list(compress(tokens, whole.tolist())), []
    for index in np.flatnonzero(~whole).tolist():
        for start, end, host_length in runs_of(tokens[index], lang):
            if not host_length:
                runs.append(tokens[index][start:end])
                owners.append(index)
    return runs, np.append(np.flatnonzero(whole), np.array(owners, np.intp))
