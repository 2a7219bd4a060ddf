"""Words, counts and optional vectors: all that the algorithms learn from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .threads import slices
from .words import MAX_WORD_LENGTH, fold_all, runs_of

# Each labelled word's analyses, as morphs that spell it. The first is the preferred one.
Gold = Mapping[str, Sequence[tuple[str, ...]]]
MIN_NAME_COUNT = 3  # Fewer capitals may only have started sentences.


def unit_length(vectors: np.ndarray) -> np.ndarray:
    norms = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.maximum(norms, 1e-12)


def pair_cosines(units: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The dot product of rows `first[i]` and `second[i]`, in blocks that fit the cache."""
    cosines = np.empty(len(first), np.float32)
    for block in slices(len(first), 512):
        cosines[block] = np.einsum("ij,ij->i", units[first[block]], units[second[block]])
    return cosines


@dataclass(frozen=True)
class WordVectors:
    """Words as written, commonest first, each with the row that was trained for it."""

    words: Sequence[str]
    rows: np.ndarray  # (words,), into `table`
    table: np.ndarray  # (rows, width). It may be the user's, so it is never written to.
    pruned: bool = False  # Whether most of the table's words only borrow another word's row.

    @classmethod
    def of(cls, words: Sequence[str], rows: np.ndarray, table: np.ndarray) -> "WordVectors":
        """Keep the rows that can teach something: finite, not zero, and not a copy."""
        probe = np.random.default_rng(0).standard_normal((table.shape[1], 2), np.float32)
        with np.errstate(all="ignore"):
            prints = np.einsum("ij,jk->ik", table, probe)[rows]
        keep = np.sort(np.unique(prints[:, 0] + 1j * prints[:, 1], return_index=True)[1])
        keep = keep[np.isfinite(prints[keep]).all(1) & prints[keep].any(1)]
        return cls(words, rows, table).select(keep)

    def select(self, indices: np.ndarray) -> "WordVectors":
        words = [self.words[index] for index in indices.tolist()]
        return replace(self, words=words, rows=self.rows[indices])

    def commonest(self, n: int) -> "WordVectors":
        return replace(self, words=self.words[:n], rows=self.rows[:n])

    def mean(self) -> np.ndarray:
        return self.table[self.rows[:: len(self.rows) // 20_000 + 1]].mean(0)

    def units(self) -> np.ndarray:
        """Centred vectors of length 1, so that unrelated words have cosines around 0."""
        units = self.table[self.rows]
        units -= self.mean()
        units /= np.sqrt(np.einsum("ij,ij->i", units, units))[:, None] + np.float32(1e-12)
        return units


@dataclass(frozen=True)
class Vocabulary:
    """Case-folded words made of letters, commonest first."""

    lang: str
    words: Sequence[str]
    counts: np.ndarray
    vectors: WordVectors | None = None
    capitalised: frozenset[str] = frozenset()  # Words that are nearly always written so.

    @classmethod
    def from_counts(
        cls, lang: str, counts: Mapping[str, float], vectors: WordVectors | None = None
    ) -> "Vocabulary":
        """Count the runs of letters in tokens as written."""
        runs, weights = [], []
        for token, count in counts.items():
            for run in _learnable_runs(token):
                runs.append(run)
                weights.append(count)
        places: dict[str, int] = {}
        ids = [places.setdefault(word, len(places)) for word in fold_all(runs, lang)]
        words, totals = list(places), np.bincount(np.array(ids, np.intp), weights)
        # Ties go by length, then spelling, so that the order of the input never matters.
        order = np.array(sorted(range(len(words)), key=words.__getitem__), np.intp)
        lengths = np.fromiter(map(len, words), np.uint16, len(words))
        order = order[np.lexsort((lengths[order], -totals[order]))]
        return cls(lang, np.array(words, object)[order].tolist(), totals[order], vectors)

    def commonest(self, n: int) -> "Vocabulary":
        return replace(self, words=self.words[:n], counts=self.counts[:n])

    def including(self, words: Sequence[str]) -> "Vocabulary":
        """Add the missing ones among `words`, as rare as the rarest word here."""
        new = sorted(set(words).difference(self.words))
        counts = np.append(self.counts, np.full(len(new), self.counts[-1]))
        return replace(self, words=[*self.words, *new], counts=counts)

    def with_case_from(self, counts: Mapping[str, float]) -> "Vocabulary":
        """Note which words are capitalised in running text, or else in the vectors' list."""
        if not counts and self.vectors is not None:
            # The list is in order of frequency, and a word's commonest spelling decides.
            words = self.vectors.words[::-1]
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

    def word_vectors(self) -> tuple[np.ndarray, WordVectors]:
        """The indices of the words that have a vector, and the vectors in that order."""
        assert self.vectors is not None
        places: dict[int, int] = {}
        for place, word in enumerate(fold_all(self.vectors.words, self.lang)):
            places.setdefault(self.index.get(word, -1), place)
        places.pop(-1, None)
        return np.array(list(places), np.intp), self.vectors.select(
            np.array(list(places.values()), np.intp)
        )


def _learnable_runs(token: str) -> Sequence[str]:
    if token.isalpha() and len(token) <= MAX_WORD_LENGTH:
        return (token,)
    return [token[start:end] for start, end, host_length in runs_of(token) if not host_length]
