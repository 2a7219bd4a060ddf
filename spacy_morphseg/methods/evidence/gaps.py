"""The gaps between the letters of a vocabulary, and ways to group them."""

from collections.abc import Iterable

import numpy as np

from ...data.vocabulary import Vocabulary
from ...numeric.arrays import ranges
from ...numeric.hashes import bucket
from ...text.letters import Letters


class Groups:
    """A partition of the gaps. Every statistic comes back with one value for each gap."""

    def __init__(self, ids: np.ndarray) -> None:
        self.ids = ids.astype(np.intp, copy=False)
        sizes = np.bincount(self.ids).astype(np.float32)
        self.n_groups, self.sizes = len(sizes), sizes.take(self.ids)

    def sum(self, values: np.ndarray) -> np.ndarray:
        totals = np.zeros(self.n_groups, np.float32)
        np.add.at(totals, self.ids, values.astype(np.float32, copy=False))
        return totals.take(self.ids)

    def mean_of_others(self, values: np.ndarray) -> np.ndarray:
        """The mean over the group's other gaps, shrunk towards 0 when they are few."""
        means = self.sum(values)
        means -= values
        means /= self.sizes + 1
        return means

    def first(self, among: np.ndarray) -> np.ndarray:
        """The lowest of the gap indices `among` in each gap's group, or -1."""
        lowest = np.full(self.n_groups, len(self.ids))
        np.minimum.at(lowest, self.ids[among], among)
        lowest[lowest == len(self.ids)] = -1
        return lowest.take(self.ids)


class Gaps:
    """Arrays have one value for each gap. Gaps are in the order of their words, commonest first."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.letters = letters = Letters.of(vocabulary.words)
        self.position, self.word = letters.gaps
        self.start, self.end = letters.starts[self.word], letters.ends[self.word]
        # These have one value for each word, and a last one for "no word", whose index is -1.
        self.first_gap = letters.first_gap
        counts = vocabulary.counts
        self.log_count = np.pad(np.log(counts / counts[-1]), (0, 1)).astype(np.float32)
        # From 0 for the rarest words to about 1. Ranks compare across corpus sizes.
        rank = np.searchsorted(-counts, -counts, side="right")
        self.commonness = np.pad(np.log(len(counts) / rank) / 10, (0, 1)).astype(np.float32)

    def __len__(self) -> int:
        return len(self.position)

    def of_words(self, words: Iterable[str]) -> np.ndarray:
        """The gaps of some of the vocabulary's words, in order."""
        indices = np.array([self.vocabulary.index[word] for word in words], np.intp)
        return ranges(self.first_gap[indices], self.letters.lengths[indices] - 1)[0]

    def context(self, span: tuple[int, int]) -> Groups:
        """Group by a few letters before and after the gap, as far as the word's edges."""
        start = np.maximum(self.position - span[0], self.start - 1)
        end = np.minimum(self.position + span[1], self.end + 1)
        return Groups(bucket(self.letters.hash(start, end), max(len(self).bit_length(), 16)))
