"""The gaps between the letters of a vocabulary, grouped by what stands around them."""

from collections.abc import Iterable

import numpy as np

from ...data.vocabulary import Vocabulary
from ...numeric.arrays import ranges, slices
from ...numeric.hashes import HashIndex, number
from ...numeric.threads import in_parallel
from ...text.letters import Letters

BLOCK = 1 << 16


class Groups:
    """A partition of the gaps. Every statistic comes back with one value for each gap."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.ids = number(hashes)
        self._sizes = np.bincount(self.ids).astype(np.float32)
        # Whole-vocabulary temporaries cost more to allocate than to fill, so work goes in blocks.
        self._blocks = slices(len(hashes), BLOCK)

    @property
    def sizes(self) -> np.ndarray:
        return self._sizes[self.ids]

    def _totals(self, values: np.ndarray) -> np.ndarray:
        totals = np.zeros(len(self._sizes))
        for block in self._blocks:
            np.add.at(totals, self.ids[block], values[block].astype(float))
        return totals.astype(np.float32)

    def sum(self, values: np.ndarray) -> np.ndarray:
        return self._totals(values)[self.ids]

    def mean_of_others(self, values: np.ndarray) -> np.ndarray:
        """The mean over the group's other gaps, shrunk towards 0 when they are few."""
        totals, means = self._totals(values), np.empty(len(values), np.float32)
        for block in self._blocks:
            ids = self.ids[block].astype(np.intp)
            means[block] = (totals.take(ids) - values[block]) / (self._sizes.take(ids) + 1)
        return means

    def first(self, among: np.ndarray) -> np.ndarray:
        """The lowest of the gap indices `among` in each gap's group, or -1."""
        lowest = np.full(len(self._sizes), len(self.ids))
        np.minimum.at(lowest, self.ids[among], among)
        lowest[lowest == len(self.ids)] = -1
        return lowest.astype(np.int32)[self.ids]


class GapIndex:
    """Every gap, read as a base followed by an affix. Reversed words give the other reading.

    Arrays have one value for each gap. Gaps are in the order of their words, commonest first.
    """

    def __init__(self, letters: Letters) -> None:
        self.letters = letters
        self.position, self.word = letters.gaps
        sizes = letters.lengths - 1
        self.first_gap = np.cumsum(sizes) - sizes  # Of each word.
        self.start = letters.starts.astype(np.int32)[self.word]
        self.end = letters.ends.astype(np.int32)[self.word]
        self.index = HashIndex(letters.word_hashes())
        bases = letters.hash(self.start, self.position)
        self.base, self.base_word = Groups(bases), self.index.find(bases)
        # The word, or -1, that the base is but for that word's last letter.
        self.longer_word = HashIndex(letters.hash(letters.starts, letters.ends - 1)).find(bases)
        self.is_first = self.position == self.start + 1
        self.is_last = self.position == self.end - 1

    def context(self, before: int, after: int) -> Groups:
        """Group by the letters around the gap, as far as the word's edges."""
        hashes = np.empty(len(self.position), np.uint64)
        for block in slices(len(hashes), BLOCK):
            start = np.maximum(self.position[block] - before, self.start[block] - 1)
            end = np.minimum(self.position[block] + after, self.end[block] + 1)
            hashes[block] = self.letters.hash(start, end)
        return Groups(hashes)

    def before(self, values: np.ndarray, edge: int = 0) -> np.ndarray:
        """The values at the previous gap of the same word."""
        moved = np.roll(values, 1)
        moved[self.is_first] = edge
        return moved

    def after(self, values: np.ndarray, edge: int = 0) -> np.ndarray:
        moved = np.roll(values, -1)
        moved[self.is_last] = edge
        return moved


class Gaps:
    """Both readings of a vocabulary's gaps."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.forward, self.backward = in_parallel(
            lambda: GapIndex(Letters.of(vocabulary.words)),
            lambda: GapIndex(Letters.of([word[::-1] for word in vocabulary.words])),
        )
        forward = self.forward
        # Each gap's index in the other reading. The mapping is its own inverse.
        self.mirror = np.arange(len(self)) + forward.start + forward.end - 2 * forward.position

    def __len__(self) -> int:
        return len(self.forward.position)

    def of_words(self, words: Iterable[str]) -> np.ndarray:
        """The gaps of some of the vocabulary's words, in order."""
        indices = np.array([self.vocabulary.index[word] for word in words], np.intp)
        side = self.forward
        return ranges(side.first_gap[indices], side.letters.lengths[indices] - 1)[0]
