"""In a pruned table, most words only borrow the row that was trained for another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..numeric.arrays import unit_length
from ..text.words import fold

N_SAMPLED_ROWS = 300
COPY = 0.999  # Rows with a higher cosine are one word's, in several letter cases.


@dataclass
class Owners:
    """Which word each row was trained for."""

    words: Sequence[str]  # One for each row, folded.
    first_values: np.ndarray  # (rows,): they show when a user has set a row anew
    accuracy: float  # The usual cosine between a borrowed row and the borrower's lost one.

    @classmethod
    def of(cls, keys: Mapping[str, int], table: np.ndarray, lang: str) -> "Owners":
        firsts = {row: word for word, row in reversed(list(keys.items()))}
        words = [fold(firsts.get(row, ""), lang) for row in range(len(table))]
        # An owner, had it lost its row, would have borrowed the nearest other one.
        units = unit_length(np.nan_to_num(table) - np.nanmean(table, axis=0))
        cosines = units[:: len(units) // N_SAMPLED_ROWS + 1] @ units.T
        nearest = cosines.max(1, where=cosines < COPY, initial=0.1)
        return cls(words, table[:, 0].copy(), float(np.median(nearest)))

    def lends(self, row: int, word: str, table: np.ndarray) -> bool:
        """Whether the row is another word's than this folded one."""
        is_learnt = row < len(self.words) and table[row, 0] == self.first_values[row]
        return is_learnt and self.words[row] != word
