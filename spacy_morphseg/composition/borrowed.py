"""In a pruned table, most words only borrow the row that was trained for another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..text.words import fold

# The usual cosine between a row of en_core_web_md and its borrower's own in en_core_web_lg.
BORROWED_ACCURACY = 0.5


@dataclass
class Owners:
    """Which word each row was trained for."""

    words: Sequence[str]  # One for each row, folded.
    first_values: np.ndarray  # (rows,): they show when a user has set a row anew

    @classmethod
    def of(cls, keys: Mapping[str, int], table: np.ndarray, lang: str) -> Owners:
        firsts = {row: word for word, row in reversed(list(keys.items()))}
        words = [fold(firsts.get(row, ""), lang) for row in range(len(table))]
        return cls(words, table[:, 0].copy())

    def lends(self, row: int, word: str, table: np.ndarray) -> bool:
        """Whether the row is another word's than this folded one."""
        is_learnt = row < len(self.words) and table[row, 0] == self.first_values[row]
        return is_learnt and self.words[row] != word
