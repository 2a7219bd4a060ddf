"""Many words as one array, so that any of their substrings can be hashed and grouped at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .words import code_points

# Stored models hold these hashes: changing a constant changes the file format.
_BASE = 0x9E3779B97F4A7C15
_MIX = np.uint64(0xD6E8FEB86659FD93)


def _powers(base: int, n: int) -> np.ndarray:
    return np.cumprod(np.full(n, base, np.uint64))


class Letters:
    """Words joined by line breaks, with one at either end to stand for a word's edge.

    A position is an index into `codes`. The gap at a position lies before its letter.
    """

    def __init__(self, lines: str) -> None:
        self.lines = lines
        self.codes = code_points(f"\n{lines}\n")
        edges = np.flatnonzero(self.codes == ord("\n"))
        self.starts = edges[:-1] + 1
        self.ends = edges[1:]
        self.lengths = self.ends - self.starts

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        return cls("\n".join(words))

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def _sums(self) -> tuple[np.ndarray, np.ndarray]:
        sums = np.zeros(len(self) + 1, np.uint64)
        np.cumsum(self.codes * _powers(_BASE, len(self)), out=sums[1:])
        return sums, _powers(pow(_BASE, -1, 2**64), len(self) + 1) * _MIX

    def hash(self, start: np.ndarray | slice, end: np.ndarray | slice) -> np.ndarray:
        """A 64-bit hash of each `codes[start:end]`. The empty string's is 0."""
        sums, scales = self._sums
        return (sums[end] - sums[start]) * scales[start]

    def word_hashes(self) -> np.ndarray:
        return self.hash(self.starts, self.ends)

    @cached_property
    def gaps(self) -> tuple[np.ndarray, np.ndarray]:
        """The position of every gap inside a word, and the index of its word."""
        return ranges(self.starts + 1, np.maximum(self.lengths - 1, 0))


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All of `range(start, start + length)` in one array, and the range that each came from."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    shifts = starts - (np.cumsum(lengths) - lengths)
    return np.arange(len(owners)) + shifts[owners], owners


def combine(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    """The hash of an ordered pair of hashes."""
    return ((first ^ (first >> np.uint64(29))) * _MIX + second) * _MIX


def number(hashes: np.ndarray) -> np.ndarray:
    """Give equal hashes equal ids, from 0 up."""
    # Sorting with the index packed in the low bits is several times faster than argsort.
    bits = np.uint64(len(hashes).bit_length())
    packed = np.sort(hashes >> bits << bits | np.arange(len(hashes), dtype=np.uint64))
    keys = packed >> bits
    ids = np.zeros(len(hashes), np.intp)
    ids[(packed ^ keys << bits)[1:].view(np.int64)] = np.cumsum(keys[1:] != keys[:-1])
    return ids


class HashIndex:
    """Finds hashes in a fixed list: an open-addressing table that is probed in batches."""

    def __init__(self, hashes: np.ndarray) -> None:
        bits = len(hashes).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        self._hashes = np.append(hashes, np.uint64(0))
        keys, first = np.unique(hashes, return_index=True)
        rank = np.arange(len(keys))
        slots = np.maximum.accumulate((keys >> self._shift).view(np.int64) - rank) + rank
        self._table = np.full(2**bits + len(keys) + 1, -1, np.int32)
        self._table[slots] = first

    def find(self, hashes: np.ndarray) -> np.ndarray:
        """The first index of each hash in the list, or -1."""
        wanted = hashes.ravel()
        slots = (wanted >> self._shift).view(np.int64)
        found = self._table.take(slots)
        pending = np.flatnonzero((found >= 0) & (self._hashes.take(found) != wanted))
        while len(pending):
            slots[pending] += 1
            found[pending] = tried = self._table.take(slots[pending])
            pending = pending[(tried >= 0) & (self._hashes.take(tried) != wanted[pending])]
        return found.reshape(hashes.shape)
