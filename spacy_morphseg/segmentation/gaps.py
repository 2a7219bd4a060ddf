"""The gaps between the letters of a vocabulary, grouped by what stands around them."""

from collections.abc import Iterable

import numpy as np

from ..letters import HashIndex, Letters, number, ranges
from ..vocabulary import Vocabulary


class Groups:
    """A partition of the gaps. Every statistic comes back with one value for each gap."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.ids = number(hashes).astype(np.int32)
        self._sizes = np.bincount(self.ids).astype(np.float32)

    @property
    def sizes(self) -> np.ndarray:
        return self._sizes.take(self.ids)

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.ids, values).astype(np.float32).take(self.ids)

    def mean_of_others(self, values: np.ndarray) -> np.ndarray:
        """The mean over the group's other gaps, shrunk towards 0 when they are few."""
        return (self.sum(values) - values) / (self.sizes + 1)

    def first(self, among: np.ndarray) -> np.ndarray:
        """The lowest of the gap indices `among` in each gap's group, or -1."""
        lowest = np.full(len(self.ids), len(self.ids))
        np.minimum.at(lowest, self.ids[among], among)
        lowest[lowest == len(self.ids)] = -1
        return lowest.take(self.ids)


class Side:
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
        self.base = Groups(self.base_hashes())
        self.base_word = self.index.find(self.base_hashes())
        self.is_first = self.position == self.start + 1
        self.is_last = self.position == self.end - 1

    def base_hashes(self) -> np.ndarray:
        return self.letters.hash(self.start, self.position)

    def context(self, before: int, after: int) -> Groups:
        """Group by the letters around the gap, as far as the word's edges."""
        start = np.maximum(self.position - before, self.start - 1)
        return Groups(self.letters.hash(start, np.minimum(self.position + after, self.end + 1)))

    def before(self, values: np.ndarray, edge: int = 0) -> np.ndarray:
        """The values at the previous gap of the same word."""
        return np.where(self.is_first, edge, np.roll(values, 1))

    def after(self, values: np.ndarray, edge: int = 0) -> np.ndarray:
        return np.where(self.is_last, edge, np.roll(values, -1))


class Gaps:
    """Both readings of a vocabulary's gaps."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.forward = Side(Letters.of(vocabulary.words))
        self.backward = Side(Letters.of([word[::-1] for word in vocabulary.words]))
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
