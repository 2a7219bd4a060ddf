"""Many words as one array, so that any of their substrings can be hashed and grouped at once."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from .words import code_points

# Stored models hold these hashes: changing a constant changes the file format.
_BASE = 0x9E3779B97F4A7C15
_MIX = np.uint64(0xD6E8FEB86659FD93)
_USUAL_LENGTH = 1 << 18  # The powers for this many letters are worked out only once.


def _powers(n: int) -> tuple[np.ndarray, np.ndarray]:
    """What weighs the letter at each position, and what undoes that for a start there."""
    rising, falling = (np.cumprod(np.full(n, b, np.uint64)) for b in (_BASE, pow(_BASE, -1, 2**64)))
    return rising, falling * _MIX


_usual_powers = cache(lambda: _powers(_USUAL_LENGTH))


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
    def of(cls, words: Sequence[str]) -> "Letters":
        return cls("\n".join(words))

    def __len__(self) -> int:
        return len(self.codes)

    def words(self, indices: np.ndarray | list[int]) -> list[str]:
        starts, ends = (self.starts[indices] - 1).tolist(), (self.ends[indices] - 1).tolist()
        return [self.lines[start:end] for start, end in zip(starts, ends, strict=True)]

    @cached_property
    def _sums(self) -> tuple[np.ndarray, np.ndarray]:
        n = len(self)
        weights, scales = _usual_powers() if n < _USUAL_LENGTH else _powers(n + 1)
        sums = np.zeros(n + 1, np.uint64)
        np.cumsum(np.multiply(self.codes, weights[:n], out=sums[1:]), out=sums[1:])
        return sums, scales[: n + 1]

    def hash(self, start: np.ndarray | slice, end: np.ndarray | slice) -> np.ndarray:
        """A 64-bit hash of each `codes[start:end]`. The empty string's is 0."""
        sums, scales = self._sums
        hashes = sums[end] - sums[start]
        hashes *= scales[start]
        return hashes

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
    members = shifts[owners]
    members += np.arange(len(owners))
    return members, owners


def combine(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    """The hash of an ordered pair of hashes."""
    return ((first ^ (first >> np.uint64(29))) * _MIX + second) * _MIX


def _sorted_with_places(hashes: np.ndarray) -> tuple[np.ndarray, np.uint64]:
    """The hashes in order, each with its index in place of its low bits, and those bits' mask."""
    # This is several times faster than argsort.
    low = np.uint64(2 ** len(hashes).bit_length() - 1)
    packed = hashes & ~low
    packed |= np.arange(len(hashes), dtype=np.uint32)
    packed.sort()
    return packed, low


def number(hashes: np.ndarray) -> np.ndarray:
    """Give equal hashes equal ids, from 0 up."""
    packed, low = _sorted_with_places(hashes)
    order = np.bitwise_and(packed, low, out=np.empty(len(packed), np.int32), casting="unsafe")
    packed |= low
    ids = np.zeros(len(hashes), np.int32)
    ids[order[1:]] = np.cumsum(packed[1:] != packed[:-1], dtype=np.int32)
    return ids


def first_of_each(ids: np.ndarray) -> np.ndarray:
    """Where each of the ids that `number` gave first occurs."""
    firsts = np.full(ids.max(initial=-1) + 1, len(ids))
    np.minimum.at(firsts, ids, np.arange(len(ids)))
    return firsts


def starts_of_runs(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


class HashIndex:
    """Finds hashes in a fixed list: an open-addressing table that is probed in batches."""

    def __init__(self, hashes: np.ndarray) -> None:
        bits = len(hashes).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        self._hashes = np.append(hashes, np.uint64(0))
        packed, low = _sorted_with_places(hashes)
        order = (packed & low).view(np.int64)
        first = order[starts_of_runs(hashes[order])]
        keys, rank = hashes[first], np.arange(len(first))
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
