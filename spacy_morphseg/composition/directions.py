"""What an affix or a rule adds to the mean of a word's relatives."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numeric.hashes import HashIndex, combine
from ..text.letters import Letters

ENDINGS, BEGINNINGS = (1, 2, 3, 4, 5), (2, 3, 4)


def direction_keys(words: Letters, rules: np.ndarray) -> np.ndarray:
    """(keys, words): each word's edges, and the rules of its best relatives.

    `rules` is (3, words, relatives): hashes of what is added, of what is stripped, and of both.
    """
    starts, ends = words.starts, words.ends
    keys = [words.hash(np.maximum(ends - n, starts), ends + 1) for n in ENDINGS]
    keys += [words.hash(starts - 1, np.minimum(starts + n, ends)) for n in BEGINNINGS]
    keys += [rules[0, :, 0], *rules[1].T, rules[2, :, 0]]
    # The same hash means something else at another place in this list.
    return combine(np.stack(keys), np.arange(len(keys), dtype=np.uint64)[:, None])


@dataclass
class Directions:
    hashes: np.ndarray  # (keys,)
    offsets: np.ndarray  # (keys, width), float16

    @cached_property
    def _lookup(self) -> tuple[HashIndex, np.ndarray]:
        # The last row, of zeros, serves the keys that are not found.
        return HashIndex(self.hashes), np.pad(self.offsets.astype(np.float32), ((0, 1), (0, 0)))

    def total(self, keys: np.ndarray) -> np.ndarray:
        index, offsets = self._lookup
        return offsets[index.find(keys)].sum(0)
