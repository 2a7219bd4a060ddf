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
WORDS_A_HEAD = 4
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
    def _heads(self) -> tuple[HashIndex, np.ndarray, np.ndarray, np.ndarray]:
        letters = self.letters
        sizes = np.clip(letters.lengths - MIN_HEAD + 1, 0, MAX_REST + 1)
        rest, word = ranges(np.zeros_like(sizes), sizes)
        hashes = letters.hash(letters.starts[word], letters.ends[word] - rest)
        ids = number(hashes)
        # A head that is a word always keeps its place. One packed sort beats lexsort.
        cost = np.clip(8 * (40 - self.log_counts[word] + REST_COST * rest), 1, 511) * (rest > 0)
        packed = (ids.astype(np.int64) << 9 | cost.astype(np.int64)) << 26 | np.arange(len(ids))
        order = np.sort(packed) & (1 << 26) - 1
        firsts = np.flatnonzero(starts_of_runs(ids[order]))
        totals = np.diff(firsts, append=len(ids))
        return HashIndex(hashes[order[firsts]]), firsts, totals, word[order]

    def sharing(self, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The likeliest words that begin with some hashed heads.

        Returns the words, the head of each, and how many words begin with that head.
        """
        index, firsts, totals, words = self._heads
        group = index.find(heads)
        known = np.flatnonzero(group >= 0)
        sizes = totals[group[known]]
        places, owner = ranges(firsts[group[known]], np.minimum(sizes, WORDS_A_HEAD))
        return words[places], known[owner], sizes[owner]

    @cached_property
    def _masked(self) -> tuple[HashIndex, np.ndarray]:
        letters = self.letters
        words = np.flatnonzero(letters.lengths[:N_CHANGEABLE] > 2)
        hashes = masked_hashes(letters, letters.starts[words], letters.ends[words])
        return HashIndex(hashes.T.ravel()), np.append(words.repeat(len(DEPTHS)), -1)

    def differing(self, masked: np.ndarray) -> np.ndarray:
        """The commonest word with each of some masked hashes, or -1."""
        index, words = self._masked
        return words[index.find(masked)]

    def prepare(self) -> None:
        """Build the indexes now, so that threads do not each build their own."""
        _ = self.index, self._heads, self._masked
