"""Every gap as a split into a base and an affix, and the words that stand behind the base."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...numeric.hashes import combine, number
from ...numeric.threads import in_parallel, spread
from .gaps import Gaps, Groups
from .signals import Columns, Named, compact

# Letters of the base and of the affix. Gaps that share them pool their evidence.
CONTEXTS = ((0, 3), (3, 0), (1, 3), (3, 1), (1, 1), (2, 2))
MIN_BASE = 3  # Shorter bases are a letter away from some word by accident.
REGULAR_SHARE = 0.1  # Of an ending's words, those that must show the same change of spelling.


class Parents(NamedTuple):
    """The word behind each gap's base, as it stands or through a change of spelling."""

    word: np.ndarray  # The commonest of them, or -1.
    lead: np.ndarray  # Its log count less that of the gap's word.
    lost_letter: np.ndarray  # The share of this ending's words whose parent lost the same one.


class Splits:
    """The gaps read in one direction: a base and a suffix, or a prefix and a base.

    Names and comments speak of suffixes. Words are indices into the vocabulary, or -1 for none.
    """

    # These two are shared with the other direction, so `BothWays` sets them.
    affix: Groups
    around: dict[tuple[int, int], Groups]

    def __init__(self, gaps: Gaps, *, prefixes: bool) -> None:
        self.gaps, self._step = gaps, -1 if prefixes else 1
        letters, position = gaps.letters, gaps.position
        start, end = (position, gaps.end) if prefixes else (gaps.start, position)
        self.base_length = end - start
        self._base_lengths = Groups(self.base_length)
        has_gaps = np.flatnonzero(letters.lengths > 1)
        edges = gaps.first_gap[has_gaps], gaps.first_gap[has_gaps + 1] - 1
        self.shortest, self.longest = edges[:: self._step]  # Each word's gaps with such bases.
        self._base_letter = letters.codes.take(position if prefixes else position - 1)
        self._word_letter = letters.codes.take(letters.starts if prefixes else letters.ends - 1)

        # Bases and words are numbered together, as the nodes of a trie.
        nodes = number(np.concatenate([letters.hash(start, end), letters.word_hashes()]))
        word_nodes = nodes[len(gaps) :]
        self.base = Groups(nodes[: len(gaps)])
        # The base with one more letter.
        self.branch = Groups(self.after(self.base.ids, word_nodes[has_gaps]))
        word_of = np.full(len(nodes), -1, np.int32)
        word_of[word_nodes] = np.arange(len(word_nodes))
        self.base_word = word_of.take(self.base.ids)
        self.is_word = self.base_word >= 0

        # The same gap in the commonest word that continues the base differently, or -1.
        top = self.base.first(np.arange(len(gaps)))
        apart = self.branch.ids != self.branch.ids.take(top)
        self.sibling = np.where(apart, top, self.base.first(np.flatnonzero(apart)))

    def before(self, values: np.ndarray, edge: np.ndarray | int = 0) -> np.ndarray:
        """The values at the same word's gap whose base is a letter shorter."""
        moved = np.roll(values, self._step)
        moved[self.shortest] = edge
        return moved

    def after(self, values: np.ndarray, edge: np.ndarray | int = 0) -> np.ndarray:
        moved = np.roll(values, -self._step)
        moved[self.longest] = edge
        return moved

    @cached_property
    def parents(self) -> Parents:
        gaps, affix = self.gaps, self.affix
        # A word that is the base and one more letter: mak-ing, make.
        longer = np.append(gaps.word, -1).take(self.base.first(self.longest))
        at = np.flatnonzero((longer >= 0) & (longer != gaps.word) & (self.base_length >= MIN_BASE))
        letter = self._word_letter[longer[at]].astype(np.uint64)
        alike = number(combine(affix.ids[at].view(np.uint64), letter))
        share = np.zeros(len(gaps), np.float32)
        share[at] = (np.bincount(alike)[alike] - 1) / (affix.sizes[at] + 5)
        lost = np.where(share > REGULAR_SHARE, longer, -1)
        # What is a lost letter at one gap is a changed one at the next: compan-ies, compani-es.
        changed = self.before(lost, -1)
        is_doubled = self._base_letter == self.before(self._base_letter)
        undoubled = np.where(is_doubled, self.before(self.base_word, -1), -1)  # stopp-ed, stop
        # Read as unsigned, -1 is the rarest word of all.
        candidates = np.array([self.base_word, lost, changed, undoubled], np.int32)
        word = candidates.view(np.uint32).min(0).view(np.int32)
        return Parents(word, self.lead_of(word), share)

    def lead_of(self, word: np.ndarray) -> np.ndarray:
        """By how much other words' log counts exceed those of the gaps' own words."""
        log_count = self.gaps.log_count
        return np.clip(log_count.take(word) - log_count.take(self.gaps.word), -6, 6) * (word >= 0)

    def pooled(self, name: str, values: np.ndarray, *spans: tuple[int, int]) -> Named:
        """The values' means at other gaps with the same letters around them."""
        for span in spans:
            yield f"{name} around {span[0]}|{span[1]}", self.around[span].mean_of_others(values)

    def above_chance(self, values: np.ndarray) -> np.ndarray:
        """Short bases are words, and branch, by accident. Take away what length explains."""
        return values - self._base_lengths.sum(values) / self._base_lengths.sizes


class BothWays:
    """Both ways to read a vocabulary's gaps. The base of one is the affix of the other."""

    def __init__(self, gaps: Gaps) -> None:
        self.gaps = gaps
        self.suffixes, self.prefixes = in_parallel(
            lambda: Splits(gaps, prefixes=False), lambda: Splits(gaps, prefixes=True)
        )
        self.suffixes.affix, self.prefixes.affix = self.prefixes.base, self.suffixes.base
        around = dict(zip(CONTEXTS, spread(gaps.context, CONTEXTS), strict=True))
        self.suffixes.around = around
        self.prefixes.around = {(after, before): around[before, after] for before, after in around}

    def signals(self, of: Callable[[Splits], Named]) -> tuple[Columns, Columns]:
        return in_parallel(lambda: compact(of(self.suffixes)), lambda: compact(of(self.prefixes)))
