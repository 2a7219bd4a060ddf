"""Ranks in the vector space, taken among nearest neighbours."""

from collections.abc import Iterator
from functools import partial
from math import isqrt

import numpy as np

from ..numeric.arrays import slices
from ..numeric.threads import spread
from ..progress import progress

N_NEIGHBOURS = 256
FAR = N_NEIGHBOURS + 1  # The rank of a word that is nowhere near.


class Neighbours:
    """A word plus a direction lies near that word or near the direction's end, so the
    target's rivals are those two words' neighbours."""

    def __init__(self, units: np.ndarray) -> None:
        self.units = units
        n = min(N_NEIGHBOURS, len(units) - 1)
        # (words, n), nearest first.
        self.indices = np.empty((len(units), n), np.int32)
        self.cosines = np.empty((len(units), n), np.float32)
        self.centres = np.empty_like(units)
        blocks = progress("Finding neighbours", slices(len(units), 256))
        for block, nearest, cosines in spread(self._find, blocks):
            self.indices[block], self.cosines[block] = nearest, cosines
            self.centres[block] = units[nearest[:, ::8]].mean(1)

    def _find(self, block: slice) -> tuple[slice, np.ndarray, np.ndarray]:
        units, n = self.units, self.indices.shape[1]
        # The n nearest words lie in the n groups with the best maxima, which are quick to find.
        size = isqrt(len(units) // n)
        n_groups = -(-len(units) // size)
        cosines = np.empty((len(units[block]), size * n_groups), np.float32)
        np.matmul(units[block], units.T, out=cosines[:, : len(units)])
        cosines[:, len(units) :] = -np.inf
        np.fill_diagonal(cosines[:, block], -np.inf)
        groups = np.argpartition(cosines.reshape(-1, size, n_groups).max(1), -n)[:, -n:]
        words = np.hstack([groups + n_groups * place for place in range(size)])
        best = np.argpartition(np.take_along_axis(cosines, words, 1), -n)[:, -n:]
        words = np.take_along_axis(words, best, 1)
        words = np.take_along_axis(words, np.argsort(-np.take_along_axis(cosines, words, 1)), 1)
        return block, words, np.take_along_axis(cosines, words, 1)

    def forecast(self, pairs: np.ndarray, directions: np.ndarray, rank: int) -> np.ndarray:
        """(pairs, directions): whether the target is likely to beat the rivals of that rank.

        A direction is the offset from one word to another, so both arrays are (n, 2).
        """
        (source, target), (start, end) = pairs.T, directions.T
        units, radius = self.units, self.cosines[:, min(rank, self.cosines.shape[1]) - 1]
        sources, targets, offsets = units[source], units[target], units[end] - units[start]
        reach = targets @ offsets.T + np.einsum("ij,ij->i", sources, targets)[:, None]
        near_source = self.centres[source] @ offsets.T + radius[source, None]
        pull = np.einsum("ij,ij->i", units[start], self.centres[end])
        near_end = sources @ self.centres[end].T + (radius[end] - pull)
        return reach > np.maximum(near_source, near_end)

    def measure(self, pairs: np.ndarray, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rank and cosine of each pair's target, seen from its source plus its direction."""
        ranks, cosines = np.ones(len(pairs), np.int16), np.empty(len(pairs), np.float32)
        for near_end, centres in enumerate((pairs[:, 0], directions[:, 1])):
            count = partial(self._count_rivals, pairs, directions, bool(near_end))
            for queries, rivals, cosine in spread(count, progress("Ranking", _bundles(centres))):
                ranks[queries] += rivals
                cosines[queries] = cosine
        return ranks, cosines

    def _count_rivals(
        self, pairs: np.ndarray, directions: np.ndarray, near_end: bool, queries: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """How many neighbours of the source, or else of the direction's end, beat the target."""
        units, source, target = self.units, pairs[queries, 0], pairs[queries, 1]
        start, end = directions[queries, 0], directions[queries, 1]
        rivals = self.indices[(end if near_end else source)[:, 0]]
        sources, rival_units = units[source], units[rivals].transpose(0, 2, 1)
        moved = sources + units[end] - units[start]
        reach = np.einsum("...i,...i", moved, units[target])
        beaten = moved @ rival_units > reach[..., None] + 1e-5
        if near_end:  # The source and its own neighbours are dealt with.
            beaten &= sources @ rival_units < self.cosines[source, -1:] - 1e-5
        cosines = reach / np.sqrt(np.einsum("...i,...i", moved, moved) + 1e-12)
        return queries, beaten.sum(2, dtype=np.int16), cosines


def _bundles(centres: np.ndarray) -> Iterator[np.ndarray]:
    """Indices into `centres`, in small matrices whose rows each hold all of one centre's."""
    order, sizes = np.argsort(centres, kind="stable"), np.bincount(centres)
    starts = np.cumsum(sizes) - sizes
    for size in np.unique(sizes[sizes > 0]).tolist():
        rows = order[starts[sizes == size, None] + np.arange(size)]
        yield from (rows[part] for part in slices(len(rows), 1 + 2048 // (size + 64)))
