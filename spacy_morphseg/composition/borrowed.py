"""In a pruned table, most words only borrow the row that was trained for another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..text.words import fold

# What a borrowed row is trusted for, as a cosine with the true one. Those of en_core_web_md reach
# about 0.5, but the rest of them is another word's meaning, and not mere noise.
BORROWED_ACCURACY = 0.35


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

    @classmethod
    def none(cls, table: np.ndarray) -> Owners:
        """As if every word only borrowed its row."""
        return cls([""] * len(table), table[:, 0].copy())

    def lends(self, row: int, word: str, table: np.ndarray) -> bool:
        """Whether the row is another word's than this folded one."""
        is_learnt = row < len(self.words) and table[row, 0] == self.first_values[row]
        return is_learnt and self.words[row] != word
