"""Combine, group and find 64-bit hashes, an array at a time."""

import numpy as np

from .arrays import starts_of_runs

# Stored models hold hashes made with this: changing it changes the file format.
MIX = np.uint64(0xD6E8FEB86659FD93)


def combine(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    """The hash of an ordered pair of hashes."""
    return ((first ^ (first >> np.uint64(29))) * MIX + second) * MIX


def bucket(hashes: np.ndarray, bits: int) -> np.ndarray:
    """Ids below `2 ** bits`. It is quicker than `number`, but unequal hashes may share one."""
    return (hashes >> np.uint64(64 - bits)).view(np.int64)


def _sorted_with_places(hashes: np.ndarray) -> tuple[np.ndarray, np.uint64]:
    """The hashes in order, each with its index in place of its low bits, and those bits' mask."""
    # This is several times faster than argsort.
    low = np.uint64(2 ** len(hashes).bit_length() - 1)
    packed = hashes & ~low
    packed |= np.arange(len(hashes), dtype=np.uint32)
    packed.sort()
    return packed, low


def order_of(hashes: np.ndarray) -> np.ndarray:
    """Their indices, in order of their high bits."""
    packed, low = _sorted_with_places(hashes)
    return (packed & low).view(np.int64)


def number(hashes: np.ndarray) -> np.ndarray:
    """Give equal hashes equal ids, from 0 up."""
    packed, low = _sorted_with_places(hashes)
    order = np.bitwise_and(packed, low, out=np.empty(len(packed), np.int32), casting="unsafe")
    packed |= low
    ids = np.zeros(len(hashes), np.int32)
    ids[order[1:]] = np.cumsum(packed[1:] != packed[:-1], dtype=np.int32)
    return ids


def distinct(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each hash once, and for all of them, in their shape, the index into that."""
    ids = number(hashes.ravel()).reshape(hashes.shape)
    values = np.empty(ids.max(initial=-1) + 1, np.uint64)
    values[ids] = hashes
    return values, ids


def first_of_each(ids: np.ndarray) -> np.ndarray:
    """Where each of the ids that `number` gave first occurs."""
    firsts = np.full(ids.max(initial=-1) + 1, len(ids))
    np.minimum.at(firsts, ids, np.arange(len(ids)))
    return firsts


class HashIndex:
    """Finds hashes in a fixed list: an open-addressing table that is probed in batches."""

    def __init__(self, hashes: np.ndarray) -> None:
        bits = len(hashes).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        self._hashes = np.append(hashes, np.uint64(0))
        order = order_of(hashes)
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
