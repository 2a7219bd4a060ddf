"""Small numbers, filed under hashes in one sorted array."""

from dataclasses import dataclass

import numpy as np

from .arrays import ranges
from .hashes import order_of


@dataclass
class Multimap:
    """An entry is a hash with a value in place of its low `bits`. A hash's values rise."""

    entries: np.ndarray
    bits: int

    @classmethod
    def of(cls, hashes: np.ndarray, values: np.ndarray, bits: int) -> Multimap:
        entries = hashes & ~np.uint64(2**bits - 1)
        entries |= values.astype(np.uint64)
        entries.sort()
        return cls(entries, bits)

    def find(self, hashes: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The lowest values, the index of the hash that found each, and how many that has."""
        low = np.uint64(2**self.bits - 1)
        # Searches in order mostly read what the last one left in the processor's cache.
        order, (firsts, sizes) = order_of(hashes), np.empty((2, len(hashes)), np.intp)
        rising = hashes[order]
        firsts[order] = self.entries.searchsorted(rising & ~low)
        sizes[order] = self.entries.searchsorted(rising | low, "right")
        sizes -= firsts
        places, owner = ranges(firsts, np.minimum(sizes, most))
        return (self.entries[places] & low).view(np.int64), owner, sizes[owner]

    def first(self, hashes: np.ndarray) -> np.ndarray:
        """Each hash's lowest value, or -1."""
        values, owner, _ = self.find(hashes, 1)
        found = np.full(len(hashes), -1)
        found[owner] = values
        return found
