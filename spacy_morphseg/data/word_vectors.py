"""The rows of a table that the algorithms learn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np


@dataclass(frozen=True)
class WordVectors:
    """Words as written, commonest first, each with the row that was trained for it."""

    words: Sequence[str]
    rows: np.ndarray  # (words,), into `table`
    table: np.ndarray  # (rows, width). It may be the user's, so it is never written to.
    # If most words only borrow a row: every word's row. The first word on a row owns it.
    pruned_keys: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, words: Sequence[str], rows: np.ndarray, table: np.ndarray) -> WordVectors:
        """Keep the rows that can teach something: finite, not zero, and not a copy."""
        probe = np.random.default_rng(0).standard_normal((table.shape[1], 2), np.float32)
        with np.errstate(all="ignore"):
            prints = np.einsum("ij,jk->ik", table, probe)[rows]
        keep = np.sort(np.unique(prints[:, 0] + 1j * prints[:, 1], return_index=True)[1])
        keep = keep[np.isfinite(prints[keep]).all(1) & prints[keep].any(1)]
        return cls(words, rows, table).select(keep)

    def select(self, indices: np.ndarray) -> WordVectors:
        words = [self.words[index] for index in indices.tolist()]
        return replace(self, words=words, rows=self.rows[indices])

    def commonest(self, n: int) -> WordVectors:
        return replace(self, words=self.words[:n], rows=self.rows[:n])

    def mean(self) -> np.ndarray:
        return self.table[self.rows[:: len(self.rows) // 20_000 + 1]].mean(0)

    def units(self) -> np.ndarray:
        """Centred vectors of length 1, so that unrelated words have cosines around 0."""
        units = self.table[self.rows]
        units -= self.mean()
        units /= np.sqrt(np.einsum("ij,ij->i", units, units))[:, None] + np.float32(1e-12)
        return units
