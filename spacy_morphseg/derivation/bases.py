"""From a lemma's morphs to the known words behind it: its base, or a compound's members."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product

import numpy as np

from ..data.labels import Kind
from .lexicon import Lexicon

N_WITNESSES = 120_000  # The commonest words, whose stems are indexed.
N_COMMON, MIN_LONG = 30_000, 6
N_COMPLETIONS = 3
# All in log counts.
MAX_RARER = 5  # Than its word, for a base.
STEP_COST = 1.5  # For each nearer base that is no word.
OPAQUE = 5  # A word this much commoner than one of its two members is no compound.
SET_PHRASE = 2  # The same for two members inside a longer word.
UNPAIRED_COST = 4  # For a base or a member that the dictionary lacks.
ALTERED_COST = 1.5  # For a stem that is a word as it stands: hat, not hate, in hatless.
MEMBER_COST = 3  # The same inside a compound, where stems are seldom altered.


@dataclass
class BaseFinder:
    lexicon: Lexicon
    lemma_of: np.ndarray  # (known words,)
    paired: np.ndarray  # (known words,)
    stem_lengths: np.ndarray  # (known words,): the letters before a form's ending, or 0

    @cached_property
    def _stems(self) -> tuple[dict[str, int], dict[str, int]]:
        """The lemma that each stem stands for (compani, stopp, würm), and before one letter."""
        # A guessed form of a dictionary word is too often a typo to show its stem.
        witnesses = (self.stem_lengths > 0) & (self.paired | ~self.paired[self.lemma_of])
        words, forms = self.lexicon.words, np.flatnonzero(witnesses[:N_WITNESSES])[::-1]
        rows = zip(
            *(a.tolist() for a in (forms, self.stem_lengths[forms], self.lemma_of[forms])),
            strict=True,
        )
        # A suffix may also replace a long word's last letter: anarchy, anarch-ism.
        lemmas = np.flatnonzero(self.lemma_of[:N_COMMON] == np.arange(len(words))[:N_COMMON])
        alone = {words[at][:-1]: at for at in lemmas[::-1].tolist() if len(words[at]) > MIN_LONG}
        followed = {}
        for form, length, lemma in rows:
            if (stem := words[form][:length]) != words[lemma]:
                alone[stem] = lemma
            followed[words[form][: length + 1]] = lemma
        return alone, followed

    @cached_property
    def _completions(self) -> list[str]:
        """What lemmas most often have after their stem: the e of hate, the en of machen."""
        forms = np.flatnonzero(self.stem_lengths[:N_COMMON]).tolist()
        words = self.lexicon.words
        pairs = {(words[at][: self.stem_lengths[at]], words[self.lemma_of[at]]) for at in forms}
        rests = Counter(
            lemma[len(stem) :]
            for stem, lemma in sorted(pairs)
            if lemma.startswith(stem) and lemma != stem
        )
        return [rest for rest, n in rests.most_common(N_COMPLETIONS) if 10 * n > rests.total()]

    @cached_property
    def _columns(self) -> tuple[list[int], list[float]]:
        # Lists are several times quicker to read one value at a time.
        return self.lemma_of.tolist(), self.lexicon.log_counts.tolist()

    @cached_property
    def _paradigm_counts(self) -> list[float]:
        totals = np.bincount(self.lemma_of, np.exp(self.lexicon.log_counts, dtype=float))
        return np.log(totals[self.lemma_of]).tolist()

    @cached_property
    def _own_stems(self) -> list[int]:
        """The length of each lemma's stem in its commonest form that has an ending."""
        lengths, forms = np.full(len(self.lexicon), 255), np.flatnonzero(self.stem_lengths)[::-1]
        lengths[self.lemma_of[forms]] = self.stem_lengths[forms]
        return lengths.tolist()

    def parents(self, morphs: Sequence[str], kinds: Sequence[Kind]) -> tuple[str, ...]:
        """No word for a root, one for a derived word, and several for a compound."""
        stems = [place for place, kind in enumerate(kinds) if kind == "stem"]
        if len(stems) > 1:
            return self._members(morphs, kinds, stems)
        return self._base(morphs, stems[0]) if len(morphs) > 1 else ()

    def _base(self, morphs: Sequence[str], stem: int) -> tuple[str, ...]:
        rank, log_counts = self.lexicon.ranks.get("".join(morphs)), self._columns[1]
        least, own_stem = (
            (-1, 255) if rank is None else (log_counts[rank] - MAX_RARER, self._own_stems[rank])
        )
        for start, end in _spans(stem, len(morphs)):
            # A lemma's own ending is no derivation: hablar does not come from habl.
            if end < len(morphs) and len("".join(morphs[:end])) >= own_stem:
                continue
            following = morphs[end][:1] if morphs[end:] else ""
            base = self._restore("".join(morphs[start:end]), following, ALTERED_COST)
            if base is not None and base != rank and self._merit(base, rank) > least:
                return (self.lexicon.words[base],)
            # The further a base is, the likelier it is to be an accident.
            least += STEP_COST * (rank is not None)
        # A new word's base may be new too.
        return () if rank is not None else (morphs[stem],)

    def _merit(self, base: int, word: int | None) -> float:
        is_doubtful = word is not None and self.paired[word] and not self.paired[base]
        return self._paradigm_counts[base] - UNPAIRED_COST * bool(is_doubtful)

    def _members(
        self, morphs: Sequence[str], kinds: Sequence[Kind], stems: list[int]
    ) -> tuple[str, ...]:
        # A member starts at its stem's first prefix.
        starts = [0]
        for previous, stem in pairwise(stems):
            starts.append(
                next(i for i in range(previous + 1, stem + 1) if kinds[i] in ("prefix", "stem"))
            )
        edges = [*starts, len(morphs)]
        members = [self._member(morphs, kinds, *span) for span in pairwise(edges)]
        # Members that make a set phrase stay together: verjaardag, and not verjaren and dag.
        while len(members) > 1:
            joined = [
                self._member(morphs, kinds, *span) for span in zip(edges, edges[2:], strict=False)
            ]
            leads = [self._lead(word, members[i : i + 2]) for i, word in enumerate(joined)]
            best = leads.index(max(leads))
            if leads[best] < (SET_PHRASE if len(members) > 2 else OPAQUE):
                return tuple(members)
            members[best : best + 2] = [joined[best]]
            del edges[best + 1]
        return ()

    def _lead(self, word: str, members: list[str]) -> float:
        """How much commoner a word's paradigm is than its rarest member's."""
        if word not in self.lexicon.ranks:
            return -np.inf
        return self._standing(word) - min(map(self._standing, members))

    def _standing(self, word: str) -> float:
        if (rank := self.lexicon.ranks.get(word)) is None:
            return -UNPAIRED_COST
        return self._paradigm_counts[rank] - UNPAIRED_COST * (not self.paired[self.lemma_of[rank]])

    def _member(self, morphs: Sequence[str], kinds: Sequence[Kind], start: int, end: int) -> str:
        text = "".join(morphs[start : end - (kinds[end - 1] == "joiner")])
        # A compound's lemma already ends in a dictionary form.
        return text if end == len(morphs) else self.word_for(text)

    def word_for(self, text: str) -> str:
        """The dictionary word that stands inside a compound as `text`."""
        rank, lemma = self.lexicon.ranks.get(text), self._restore(text, " ", MEMBER_COST)
        if lemma is None or self.lexicon.words[lemma][0] != text[0]:
            return text
        # A form that outdoes its lemma is a word to its speakers: data, not datum.
        log_counts = self._columns[1]
        outdoes = rank is not None and log_counts[rank] > log_counts[lemma] + MEMBER_COST
        return text if outdoes else self.lexicon.words[lemma]

    def _restore(self, stem: str, following: str, cost: float) -> int | None:
        """The lemma that a stem stands for, given the letter after it."""
        (lemma_of, log_counts), ranks = self._columns, self.lexicon.ranks
        rank = ranks.get(stem)
        plain = None if rank is None else lemma_of[rank]
        if not following:
            return plain
        alone, followed = self._stems
        if (lemma := followed.get(stem + following)) is not None:
            return lemma
        if (altered := alone.get(stem)) is None:
            completed = (ranks.get(stem + rest) for rest in self._completions)
            altered = min(
                (at for at in completed if at is not None and lemma_of[at] == at), default=None
            )
        if rank is None or altered is None:
            return altered if rank is None else plain
        cost -= UNPAIRED_COST * (self.paired[altered] and not self.paired[rank])
        return altered if log_counts[altered] > log_counts[rank] + cost else plain


@cache
def _spans(stem: int, n_morphs: int) -> list[tuple[int, int]]:
    """What is left as affixes come off: the fewest first, and suffixes before prefixes."""
    spans = product(range(stem + 1), range(stem + 1, n_morphs + 1))
    return sorted(spans, key=lambda span: (span[0] - span[1], span[0]))[1:]
