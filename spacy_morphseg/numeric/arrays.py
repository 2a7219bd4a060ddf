"""Small array operations that numpy lacks."""

import numpy as np


def slices(n: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, n, size)]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All of `range(start, start + length)` in one array, and the range that each came from."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    shifts = starts - (np.cumsum(lengths) - lengths)
    members = shifts.take(owners)
    members += np.arange(len(owners))
    return members, owners


def starts_of_runs(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def unit_length(vectors: np.ndarray) -> np.ndarray:
    norms = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.maximum(norms, 1e-12)


def pair_cosines(units: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The dot product of rows `first[i]` and `second[i]`, in blocks that fit the cache."""
    cosines = np.empty(len(first), np.float32)
    for block in slices(len(first), 512):
        cosines[block] = np.einsum("ij,ij->i", units[first[block]], units[second[block]])
    return cosines


def best_of_each(groups: np.ndarray, merits: np.ndarray, n_groups: int) -> np.ndarray:
    """The index of each group's highest merit, or -1. Of equals, the last wins."""
    best, order = np.full(n_groups, -1), np.argsort(merits, kind="stable")
    best[groups[order]] = order
    return best


def roots(parent: np.ndarray) -> np.ndarray:
    """Where each chain of parents ends. A cycle ends at its lowest index."""
    far, lowest = parent, np.minimum(parent, np.arange(len(parent)))
    for _ in range(7):
        far, lowest = far[far], np.minimum(lowest, lowest[far])
    return lowest[far]
