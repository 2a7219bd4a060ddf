"""The known words, and the indexes that find a word's possible parents among them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..numeric.arrays import ranges, starts_of_runs
from ..numeric.hashes import HashIndex, combine, number
from ..text.letters import Letters
from ..text.runs import MAX_WORD_LENGTH, runs_of

COUNT_STEP = 1 / 8  # Log counts are stored as multiples of this, a byte each.
MIN_HEAD = 2
MAX_REST = 5  # The letters that a parent may have after the head that it shares.
GROUP_SIZE = 4
REST_COST = 0.7  # In log counts, for each of those letters.
N_CHANGEABLE = 40_000  # Only common words change inside: sing, sang.
DEPTHS = np.arange(2, 5)  # How far from a stem's end the letter that changes may be.


def is_one_run(word: str) -> bool:
    if word.isalpha():
        return len(word) <= MAX_WORD_LENGTH
    return [run[:2] for run in runs_of(word)] == [(0, len(word))]


def masked_hashes(letters: Letters, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """(depths, spans): each span's hash but for one letter. Spans have three or more letters."""
    place = np.maximum(end - DEPTHS[:, None], start)
    return combine(letters.hash(start[None], place), letters.hash(place + 1, end[None]))


class WordGroups:
    """For each hash, the few words with the lowest cost, which is from 0 to 63."""

    def __init__(self, hashes: np.ndarray, words: np.ndarray, costs: np.ndarray) -> None:
        ids = number(hashes)
        # One packed sort is several times faster than lexsort.
        packed = (ids.astype(np.int64) << 9 | (8 * costs).astype(np.int64)) << 26
        order = np.sort(packed | np.arange(len(ids))) & (1 << 26) - 1
        self._firsts = np.flatnonzero(starts_of_runs(ids[order])).astype(np.int32)
        self._sizes = np.diff(self._firsts, append=np.int32(len(ids)))
        self._index, self._words = (
            HashIndex(hashes[order[self._firsts]]),
            words[order].astype(np.int32),
        )

    def find(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The words, the index of the hash that found each, and the full size of its group."""
        group = self._index.find(hashes)
        known = np.flatnonzero(group >= 0)
        sizes = self._sizes[group[known]]
        places, owner = ranges(self._firsts[group[known]], np.minimum(sizes, GROUP_SIZE))
        return self._words[places], known[owner], sizes[owner]


class Lexicon:
    """Case-folded words, commonest first."""

    def __init__(self, words: Sequence[str], log_counts: np.ndarray) -> None:
        self.words, self.log_counts = words, log_counts

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def letters(self) -> Letters:
        return Letters.of(self.words)

    @cached_property
    def ranks(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self)), strict=True))

    @cached_property
    def index(self) -> HashIndex:
        return HashIndex(self.letters.word_hashes())

    @cached_property
    def by_head(self) -> WordGroups:
        """The words that begin alike. A head that is a word always keeps its place."""
        letters = self.letters
        sizes = np.clip(letters.lengths - MIN_HEAD + 1, 0, MAX_REST + 1)
        rest, word = ranges(np.zeros_like(sizes), sizes)
        hashes = letters.hash(letters.starts[word], letters.ends[word] - rest)
        return WordGroups(
            hashes, word, (40 - self.log_counts[word] + REST_COST * rest) * (rest > 0)
        )

    @cached_property
    def by_mask(self) -> WordGroups:
        """The common words that differ in one letter."""
        letters = self.letters
        words = np.flatnonzero(letters.lengths[:N_CHANGEABLE] > 2)
        hashes = masked_hashes(letters, letters.starts[words], letters.ends[words]).T.ravel()
        return WordGroups(hashes, words.repeat(len(DEPTHS)), np.zeros(len(hashes)))

    def prepare(self) -> None:
        """Build the indexes now, so that threads do not each build their own."""
        _ = self.index, self.by_head, self.by_mask
