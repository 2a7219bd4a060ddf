"""Many words as one array, so that any of their substrings can be hashed and grouped at once."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import MIX
from .words import code_points

# Stored models hold these hashes: changing the base changes the file format.
_BASE = 0x9E3779B97F4A7C15
_UNMIX = np.uint64(pow(int(MIX), -1, 2**64))
_KEPT_POWERS = 1 << 19  # For texts up to this length, the powers are worked out only once.


def _powers(n: int) -> tuple[np.ndarray, np.ndarray]:
    """What weighs the letter at each position, and what undoes that for a start there."""
    rising, falling = (np.cumprod(np.full(n, b, np.uint64)) for b in (_BASE, pow(_BASE, -1, 2**64)))
    return rising, falling * MIX


_kept_powers = cache(_powers)


def rest_hashes(wholes: np.ndarray, heads: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The hashes of what follows some strings' heads, which have these lengths."""
    return (wholes - heads) * np.append(np.uint64(1), _kept_powers(256)[1] * _UNMIX)[lengths]


def hash_words(words: Sequence[str]) -> np.ndarray:
    """Each word's hash. A line break in one would make it two."""
    lines = "\n".join(words)
    if lines.count("\n") >= len(words):
        lines = "\n".join([word.replace("\n", " ") for word in words])
    return Letters(lines).word_hashes()[: len(words)]


class Letters:
    """Words joined by line breaks, with one at either end to stand for a word's edge.

    A position is an index into `codes`. The gap at a position lies before its letter.
    """

    def __init__(self, lines: str, *, at_spaces: bool = False) -> None:
        """With `at_spaces`, spaces, tabs and control characters end words too."""
        self.lines = lines
        self.codes = code_points(f"\n{lines}\n")
        edges = np.flatnonzero(self.codes <= ord(" ") if at_spaces else self.codes == ord("\n"))
        self.starts = edges[:-1] + 1
        self.ends = edges[1:]
        self.lengths = self.ends - self.starts

    @classmethod
    def of(cls, words: Sequence[str]) -> Letters:
        return cls("\n".join(words))

    def __len__(self) -> int:
        return len(self.codes)

    def words(self, indices: np.ndarray | list[int]) -> list[str]:
        starts, ends = (self.starts[indices] - 1).tolist(), (self.ends[indices] - 1).tolist()
        return [self.lines[start:end] for start, end in zip(starts, ends, strict=True)]

    @cached_property
    def _sums(self) -> tuple[np.ndarray, np.ndarray]:
        n = len(self)
        weights, scales = _kept_powers(1 << n.bit_length()) if n < _KEPT_POWERS else _powers(n + 1)
        sums = np.zeros(n + 1, np.uint64)
        np.cumsum(np.multiply(self.codes, weights[:n], out=sums[1:]), out=sums[1:])
        return sums, scales[: n + 1]

    def hash(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """A 64-bit hash of each `codes[start:end]`. The empty string's is 0."""
        sums, scales = self._sums
        hashes = sums.take(end) - sums.take(start)
        hashes *= scales.take(start)
        return hashes

    def ngram_hashes(self, n: int) -> np.ndarray:
        """The `hash` of the `n` letters from each position that has as many."""
        sums, scales = self._sums
        hashes = sums[n:] - sums[:-n]
        hashes *= scales[:-n]
        return hashes

    def word_hashes(self) -> np.ndarray:
        return self.hash(self.starts, self.ends)

    def shared_lengths(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """How many letters each pair of words shares at its start."""
        shared = np.minimum(self.lengths[words], self.lengths[others])
        offsets, pair = ranges(np.zeros_like(shared), shared * (words != others))
        first, second = (self.codes[self.starts[w][pair] + offsets] for w in (words, others))
        differ = np.flatnonzero(first != second)[::-1]  # The first difference is written last.
        shared[pair[differ]] = offsets[differ]
        return shared

    @cached_property
    def gaps(self) -> tuple[np.ndarray, np.ndarray]:
        """The position of every gap inside a word, and the index of its word."""
        return ranges(self.starts + 1, np.maximum(self.lengths - 1, 0))

    @cached_property
    def first_gap(self) -> np.ndarray:
        """The index in `gaps` of each word's first gap, and lastly the number of gaps."""
        return np.cumulative_sum(np.maximum(self.lengths - 1, 0), include_initial=True)
