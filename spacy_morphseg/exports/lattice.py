"""All the ways to spell some words with some pieces, and what each piece does for a loss."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import HashIndex
from ..text.letters import Letters

MAX_PIECE_LENGTH = 20
TINY = np.finfo(float).tiny


def substrings(letters: Letters) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each length that a piece may have, with the word and the start of each such substring."""
    for length in range(1, MAX_PIECE_LENGTH + 1):
        start, word = ranges(letters.starts, np.maximum(letters.lengths - length + 1, 0))
        yield length, word, start


@dataclass
class Lattice:
    """An edge for each place where a piece fits, in order of its end's offset in its word."""

    piece: np.ndarray
    word: np.ndarray
    start: np.ndarray  # Positions in the words' letters.
    end: np.ndarray

    def __getitem__(self, chosen: np.ndarray) -> Lattice:
        return Lattice(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @classmethod
    def of(cls, letters: Letters, piece_hashes: np.ndarray) -> Lattice:
        index, columns = HashIndex(piece_hashes), []
        for length, word, start in substrings(letters):
            piece = index.find(letters.hash(start, start + length)).astype(np.intp)
            columns.append([column[piece >= 0] for column in (piece, word, start, start + length)])
        edges = cls(*map(np.concatenate, zip(*columns, strict=True)))
        return edges[np.lexsort((edges.end, edges.end - letters.starts[edges.word]))]

    def effects(
        self, letters: Letters, scores: np.ndarray, losses: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each piece: the expected loss's slope in its score, and its rise if the piece goes.

        A path's probability grows with the sum of its pieces' `scores`, and its loss is the sum
        of its edges' `losses`. This is forward-backward in the expectation semiring.
        """
        start, end, weights = self.start, self.end, np.exp(scores)[self.piece]
        offsets = end - letters.starts[self.word]
        bounds = offsets.searchsorted(np.arange(offsets[-1] + 2)).tolist()
        steps = [slice(*pair) for pair in pairwise(bounds)]

        def sweep(
            origins: np.ndarray, source: np.ndarray, target: np.ndarray, order: list[slice]
        ) -> tuple[np.ndarray, np.ndarray]:
            """The total weight of the paths to each position, and their mean loss."""
            mass, loss = np.zeros(len(letters)), np.zeros(len(letters))
            mass[origins] = 1
            for step in order:
                reached, weight = mass[source[step]], weights[step]
                np.add.at(
                    loss, target[step], weight * (loss[source[step]] + reached * losses[step])
                )
                np.add.at(mass, target[step], weight * reached)
            return mass, loss / np.maximum(mass, TINY)

        before, loss_before = sweep(letters.starts, start, end, steps)
        after, loss_after = sweep(letters.ends, end, start, steps[::-1])
        whole = letters.starts[self.word]
        share = before[start] * weights * after[end] / after[whole]
        slopes = share * (loss_before[start] + losses + loss_after[end] - loss_after[whole])
        rises, n = self._rises(share, slopes, len(letters)), len(scores)
        return np.bincount(self.piece, slopes, n), np.bincount(self.piece, rises, n)

    def _rises(self, share: np.ndarray, slopes: np.ndarray, n_positions: int) -> np.ndarray:
        """For each edge, the expected loss of the paths that avoid it, less that of all paths."""
        rises = -slopes / np.maximum(1 - share, 0.4)
        # Near 1, a share's complement is lost to rounding. Sum its rivals for its first letter.
        leads = share > 0.6
        covered, rival = ranges(self.start, (self.end - self.start) * ~leads)
        mass, excess = (np.bincount(covered, x[rival], n_positions) for x in (share, slopes))
        rises[leads] = (excess / np.maximum(mass, TINY))[self.start[leads]]
        return rises
