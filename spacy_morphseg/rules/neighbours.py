"""Ranks in the vector space, taken among each word's nearest neighbours."""

from itertools import pairwise

import numpy as np

from ..progress import progress

N_NEIGHBOURS = 256
FAR = N_NEIGHBOURS + 1  # The rank of a word that is nowhere near.


class Neighbours:
    """A direction moves a word only a little, so its neighbours are the target's rivals."""

    def __init__(self, units: np.ndarray) -> None:
        self.units = units
        n = min(N_NEIGHBOURS, len(units) - 1)
        # (words, n), nearest first.
        self.indices = np.empty((len(units), n), np.int32)
        self.cosines = np.empty((len(units), n), np.float32)
        self.centres = np.empty_like(units)
        for start in progress("Finding neighbours", range(0, len(units), 256)):
            block = slice(start, start + 256)
            cosines = units[block] @ units.T
            np.fill_diagonal(cosines[:, block], -np.inf)
            nearest = np.argpartition(cosines, -n)[:, -n:]
            cosines = np.take_along_axis(cosines, nearest, 1)
            order = np.argsort(-cosines)
            self.indices[block] = np.take_along_axis(nearest, order, 1)
            self.cosines[block] = np.take_along_axis(cosines, order, 1)
            self.centres[block] = units[self.indices[block, ::8]].mean(1)

    def leads(self, pairs: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """(pairs, offsets): the target's dot product with the moved source, less what the
        move gives a typical neighbour. Against `cosines`, it forecasts the rank cheaply."""
        source, target = self.units[pairs[:, 0]], self.units[pairs[:, 1]]
        gain = (target - self.centres[pairs[:, 0]]) @ offsets.T
        return gain + np.einsum("ij,ij->i", source, target)[:, None]

    def measure(self, pairs: np.ndarray, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rank and cosine of each pair's target, seen from its source plus its direction.

        A direction is the offset from one word to another: both arrays are (queries, 2).
        """
        ranks, cosines = np.empty(len(pairs), np.int16), np.empty(len(pairs), np.float32)
        order = np.argsort(pairs[:, 0], kind="stable")
        bounds = np.searchsorted(pairs[order, 0], np.arange(len(self.units) + 1)).tolist()
        units = self.units
        for source, (start, end) in enumerate(progress("Ranking", list(pairwise(bounds)))):
            if start == end:
                continue
            queries = order[start:end]
            moved = units[directions[queries, 1]] - units[directions[queries, 0]] + units[source]
            reach = np.einsum("ij,ij->i", moved, units[pairs[queries, 1]])
            rivals = units[self.indices[source]] @ moved.T
            ranks[queries] = 1 + np.count_nonzero(rivals > reach + 1e-5, axis=0)
            cosines[queries] = reach / np.sqrt(np.einsum("ij,ij->i", moved, moved) + 1e-12)
        return ranks, cosines
