"""Choose, among a lemma's candidates, the known word from which it is derived."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product

import numpy as np

from ..data.labels import Kind
from ..numeric.arrays import best_of_each
from ..segmentation.cutter import Cutter
from .candidates import PREFIX, SUFFIX, Candidates
from .compounds import Compounds
from .lemmas import new_queries
from .linker import Queries
from .table import Lexicon

MAX_ENDING = 2  # Of a lemma. A shorter stem is a compound's first member: chair-men.
SHOWN_ODDS = 5  # Of two relatives, the one that the morphs show is the base.
LIST_SIZE = "known words"
N_FUNCTION_WORDS = 300  # Among this many of the commonest words, those that have no other forms.


@dataclass
class Bases:
    lexicon: Lexicon
    cutter: Cutter
    compounds: Compounds

    @cached_property
    def _own_stems(self) -> np.ndarray:
        """Each word's length without a lemma's own ending: habl-ar."""
        lexicon, lengths = self.lexicon, self.lexicon.words.lengths.copy()
        forms = np.flatnonzero(lexicon.stem_lengths)[::-1]  # The commonest is written last.
        lengths[lexicon.lemma_of[forms]] = lexicon.stem_lengths[forms]
        return lengths.clip(lexicon.words.lengths - MAX_ENDING, lexicon.words.lengths)

    @cached_property
    def _order(self) -> np.ndarray:
        """Edges lead to shorter stems, or to commoner words, so that there is no cycle."""
        order = np.lexsort((-self.lexicon.paradigm_counts, self._own_stems))
        return np.append(order.argsort(), len(order))

    @cached_property
    def _as_affix(self) -> np.ndarray:
        """The log-odds that each word is an affix, where it stands inside another."""
        odds, values = self.cutter.affixes.odds, np.full(len(self.lexicon.words) + 1, -3, "f")
        values[self.lexicon.words.find(list(odds))] = list(map(max, odds.values()))
        return values[:-1]

    def shown(
        self, segmentations: Sequence[Sequence[str]], kinds: Sequence[Sequence[Kind]]
    ) -> np.ndarray:
        """The row of the nearest known word that each lemma's morphs show, or -1."""
        lexicon, spans = self.lexicon, list(map(_spans, segmentations, kinds))
        word = np.arange(len(spans)).repeat(list(map(len, spans)))
        base = self.compounds.rows_for(list(chain.from_iterable(spans)), altered_cost=0)
        own = lexicon.words.find(list(map("".join, segmentations)))[word]
        found = np.flatnonzero((base >= 0) & self._may_lead(own, base))
        return np.pad(base[found], (0, 1), constant_values=-1)[
            best_of_each(word[found], -found, len(spans))
        ]

    def find(self, lemmas: Sequence[str], shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The row of each lemma's likeliest base or -1, and the probability that it has one."""
        queries, found, totals = self.candidates(lemmas)
        signals = np.array(
            [values for _, values in self.signals(queries, found, totals, shown)], "f"
        )
        odds = np.exp(np.minimum(self.lexicon.base_scorer(signals.T), 20))
        base = self.lexicon.lemma_of[found.parent]
        pooled = np.unique(found.word * len(self._order) + base, return_inverse=True)[1]
        # A stem may be a word by accident, and have lost its base's last letter: writ-er.
        cut = queries.letters.starts[found.word] + self.lexicon.words.lengths[base] - 1
        lost_one = (found.kind == SUFFIX) & np.isin(found.joint - cut, (0, 1))
        lost_one &= queries.cuts.take(cut, mode="clip") > 0.5
        is_shown = (base == shown[found.word]) | lost_one
        merits = np.bincount(pooled, odds)[pooled] * np.where(is_shown, SHOWN_ODDS, 1)
        best = np.pad(base, (0, 1), constant_values=-1)[
            best_of_each(found.word, merits, len(lemmas))
        ]
        return best, 1 - 1 / (1 + np.bincount(found.word, odds, len(lemmas)))

    def _may_lead(self, word: np.ndarray, base: np.ndarray) -> np.ndarray:
        """A function word or an affix is no root."""
        is_particle = (base < N_FUNCTION_WORDS) | (self._as_affix[base] > 0)
        is_word = (self.lexicon.n_forms[base] > 1) | ~is_particle
        return is_word & (self._order[base] < self._order[word])

    def candidates(self, lemmas: Sequence[str]) -> tuple[Queries, Candidates, np.ndarray]:
        lexicon, rows = self.lexicon, self.lexicon.words.find(lemmas)
        queries = new_queries(lexicon, lemmas, self.cutter.model)
        queries.ranks[rows >= 0] = known = rows[rows >= 0]
        queries.log_counts[rows >= 0] = lexicon.words.log_counts[known]
        found = Candidates.of(queries.letters, queries.cuts, lexicon.words, widely=True)
        allowed = self._may_lead(queries.ranks[found.word], lexicon.lemma_of[found.parent])
        return queries, *lexicon.linker.rules.recurring(found[allowed], queries.letters)

    def signals(
        self, queries: Queries, found: Candidates, totals: np.ndarray, shown: np.ndarray
    ) -> Iterator[tuple[str, np.ndarray]]:
        """Those that find a form's lemma, and what is known of both words' paradigms."""
        lexicon, letters = self.lexicon, queries.letters
        # The fitted lists differ too little in length to say what a short one means.
        yield from (s for s in lexicon.linker.signals(queries, found, totals) if s[0] != LIST_SIZE)
        base, own = lexicon.lemma_of[found.parent], queries.ranks[found.word]
        is_known = own < len(lexicon.words)
        own, counts = own * is_known, lexicon.paradigm_counts
        yield "morphs show it", base == shown[found.word]
        yield "morphs show any", shown[found.word] >= 0
        yield "likeliest cut", np.maximum.reduceat(queries.cuts, letters.starts)[found.word]
        yield "parent is a lemma", base == found.parent
        yield "base is paired", lexicon.paired[base]
        yield "base's forms", np.log(lexicon.n_forms[base], dtype="f")
        yield "base's lead", np.clip(counts[base] - counts[own] * is_known, -8, 8)
        yield "parent's share", lexicon.words.log_counts[found.parent] - counts[base]
        yield "base as an affix", self._as_affix[base]
        yield "base's stem", np.log(self._own_stems[base], dtype="f")
        yield "letters lost", self.letters_lost(queries, found)
        yield "is paired", lexicon.paired[own] & is_known
        yield "forms", np.log1p(lexicon.n_forms[own] * is_known, dtype="f")
        stem = np.where(is_known, self._own_stems[own], letters.lengths[found.word])
        yield "stem gained", np.clip(stem - self._own_stems[base], 0, 6)
        removed = lexicon.words.index.find(found.removed)
        yield "affix is a word", (removed >= 0) * self._as_affix[removed]
        yield "candidates", np.log(np.bincount(found.word)[found.word], dtype="f")

    def letters_lost(self, queries: Queries, found: Candidates) -> np.ndarray:
        """How much of its base's stem a word lacks. A sibling has an affix of its own there."""
        base = self.lexicon.lemma_of[found.parent]
        shared = found.joint - queries.letters.starts[found.word]
        return np.clip(self._own_stems[base] - shared, 0, 4) * (found.kind != PREFIX)


def _spans(morphs: Sequence[str], kinds: Sequence[Kind]) -> list[str]:
    """What is left as affixes come off: the fewest first, and suffixes before prefixes."""
    if kinds.count("stem") != 1:
        return []
    stem = kinds.index("stem")
    spans = sorted(
        product(range(stem + 1), range(stem + 1, len(morphs) + 1)), key=lambda s: s[0] - s[1]
    )
    return ["".join(morphs[start:end]) for start, end in spans[1:]]
