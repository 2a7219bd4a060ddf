"""Cut probabilities that are looked up, not worked out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import HashIndex
from ..text.letters import Letters

MIN_MEMBER = 4  # Shorter strings are words by accident.


def mark_cuts(letters: Letters, cuts: Iterable[Sequence[int]]) -> np.ndarray:
    """Each word's cut offsets as a probability, 0 or 1, for each position."""
    starts = letters.starts.tolist()
    probabilities = np.zeros(len(letters), np.float32)
    probabilities[[at + cut for at, word in zip(starts, cuts, strict=True) for cut in word]] = 1
    return probabilities


@dataclass
class StoredCuts:
    hashes: np.ndarray  # (words,)
    lengths: np.ndarray  # (words,)
    levels: np.ndarray  # (gaps,): probabilities in 255ths

    @classmethod
    def of(cls, letters: Letters, probabilities: np.ndarray) -> StoredCuts:
        return cls.of_gaps(letters.word_hashes(), letters.lengths, probabilities[letters.gaps[0]])

    @classmethod
    def of_gaps(cls, hashes: np.ndarray, lengths: np.ndarray, cuts: np.ndarray) -> StoredCuts:
        return cls(hashes, lengths.astype(np.uint8), np.rint(cuts * 255).astype(np.uint8))

    @cached_property
    def _index(self) -> tuple[HashIndex, np.ndarray]:
        sizes = self.lengths.astype(np.intp) - 1
        return HashIndex(self.hashes), np.cumsum(sizes) - sizes

    def without(self, hashes: np.ndarray) -> StoredCuts:
        kept = ~np.isin(self.hashes, hashes)
        levels = self.levels[kept.repeat(self.lengths.astype(np.intp) - 1)]
        return StoredCuts(self.hashes[kept], self.lengths[kept], levels)

    def find(self, letters: Letters) -> np.ndarray:
        """Each word's entry, or -1."""
        return self._index[0].find(letters.word_hashes())

    def has_word_before(self, letters: Letters, gaps: np.ndarray) -> np.ndarray:
        position, word = letters.gaps
        return self._holds(letters, letters.starts[word[gaps]], position[gaps], MIN_MEMBER)

    def has_word_after(self, letters: Letters, gaps: np.ndarray) -> np.ndarray:
        position, word = letters.gaps
        return self._holds(letters, position[gaps], letters.ends[word[gaps]], MIN_MEMBER + 1)

    def _holds(
        self, letters: Letters, start: np.ndarray, end: np.ndarray, least: int
    ) -> np.ndarray:
        found = end - start >= least
        long = np.flatnonzero(found)
        found[long] = self._index[0].find(letters.hash(start[long], end[long])) >= 0
        return found

    def overwrite(
        self, letters: Letters, entries: np.ndarray, probabilities: np.ndarray
    ) -> np.ndarray:
        """Give each word the probabilities of its entry, if it has one."""
        offsets = self._index[1]
        known = np.flatnonzero(entries >= 0)
        if len(known):
            starts, entries = letters.starts[known] + 1, entries[known]
            positions, word = ranges(starts, self.lengths[entries].astype(np.intp) - 1)
            levels = self.levels[positions + (offsets[entries] - starts)[word]]
            probabilities[positions] = levels / np.float32(255)
        return probabilities

    def probabilities(self, letters: Letters) -> np.ndarray:
        return self.overwrite(letters, self.find(letters), np.zeros(len(letters), np.float32))

    def evidence(self, left: str, right: str, is_cut: bool) -> list[str]:
        return ["decided in training"] * int(self.find(Letters(left + right))[0] >= 0)

    def to_dict(self) -> dict[str, Any]:
        return {"hashes": self.hashes, "lengths": self.lengths, "levels": self.levels}
