"""What is known of each gap, read as a base and a suffix, and as a prefix and a base."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ...numeric.hashes import combine
from ...numeric.threads import in_parallel
from .gaps import GapIndex, Gaps, Groups
from .signals import Named

T = TypeVar("T")
# Letters before and after a gap. Gaps that share them pool their evidence.
CONTEXTS = ((0, 99), (0, 2), (0, 3), (1, 1), (1, 3), (2, 2), (3, 0))


class AffixStats:
    """One side's view of the vocabulary: the statistics that several signals share."""

    def __init__(self, side: GapIndex, counts: np.ndarray) -> None:
        self.side = side
        # One value for each word, and a last one for "no word".
        self.log_count = np.append(np.log(counts / counts[-1]), 0).astype(np.float32)
        # From 0 for the rarest words to about 1. Ranks compare across corpus sizes.
        rank = np.searchsorted(-counts, -counts, side="right")
        self.commonness = np.append(np.log(len(counts) / rank) / 10, 0).astype(np.float32)
        self.contexts = {span: side.context(*span) for span in CONTEXTS}
        self.affix = self.contexts[0, 99]
        self.branch = side.context(99, 1)
        self.is_word = side.base_word >= 0
        self.base_length = (side.position - side.start).astype(np.int32)
        # The words, or -1, that a base is but for its last letter: mak, happi, stopp.
        letters = side.letters
        self.lost_letter = np.where(side.longer_word == side.word, -1, side.longer_word)
        replaced = side.before(self.lost_letter, -1)
        self.changed_letter = np.where(replaced == side.base_word, -1, replaced)
        self.is_doubled = letters.codes[side.position - 1] == letters.codes[side.position - 2]
        # The same gap in the commonest word that continues the base differently, or -1.
        top = side.base.first(np.arange(len(self.is_word)))
        apart = self.branch.ids != self.branch.ids[top]
        self.sibling = np.where(apart, top, side.base.first(np.flatnonzero(apart)))
        self.sibling_word = np.append(side.word, -1).astype(np.int32)[self.sibling]

    def rules(self) -> Groups:
        """Gaps whose affix and whose sibling's affix are the same."""
        affixes = self.side.letters.hash(self.side.position, self.side.end)
        return Groups(combine(affixes, np.where(self.sibling >= 0, affixes[self.sibling], 0)))

    def above_chance(self, values: np.ndarray) -> np.ndarray:
        """Short bases are words, and branch, by accident. Take away what length explains."""
        totals = np.bincount(self.base_length, values)
        means = totals / np.maximum(np.bincount(self.base_length), 1)
        return values - means.astype(np.float32)[self.base_length]

    def pooled(self, name: str, values: np.ndarray) -> Named:
        for (before, after), groups in self.contexts.items():
            yield f"{name} around {before}|{after}", groups.mean_of_others(values)


class GapStats:
    """The gaps of a vocabulary, ready to give signals."""

    def __init__(self, gaps: Gaps) -> None:
        self.gaps = gaps
        counts = gaps.vocabulary.counts
        self.forward, self.backward = in_parallel(
            lambda: AffixStats(gaps.forward, counts), lambda: AffixStats(gaps.backward, counts)
        )

    def both_ways(self, work: Callable[[AffixStats], T]) -> tuple[T, T]:
        return in_parallel(lambda: work(self.forward), lambda: work(self.backward))
