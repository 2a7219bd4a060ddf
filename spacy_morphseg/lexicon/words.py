"""The known words, and the indexes that find a word's possible parents among them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import HashIndex, combine
from ..numeric.multimap import Multimap
from ..text.letters import Letters, hash_words
from ..text.lines import Lines
from ..text.words import unaccented

COUNT_STEP = 1 / 8  # Log counts are stored as multiples of this, a byte each.
ROW_BITS, COST_BITS = 23, 9
MIN_HEAD = 2
MAX_REST = 5  # The letters that a parent may have after the head that it shares.
REST_COST = 0.7  # In log counts, for each of those letters.
N_CHANGEABLE = 40_000  # Only common words change inside: sing, sang.
DEPTHS = np.arange(2, 5)  # How far from a stem's end the letter that changes may be.


def masked_hashes(letters: Letters, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """(depths, spans): each span's hash but for one letter. Spans have three or more letters."""
    place = np.maximum(end - DEPTHS[:, None], start)
    return combine(letters.hash(start[None], place), letters.hash(place + 1, end[None]))


class KnownWords:
    """Case-folded words, commonest first. A word's row is its place among them."""

    def __init__(self, lines: Lines, log_counts: np.ndarray) -> None:
        self.lines, self.log_counts = lines, log_counts

    def __len__(self) -> int:
        return len(self.log_counts)

    def __getitem__(self, rows: np.ndarray) -> list[str]:
        return self.lines[rows]

    def find(self, words: Sequence[str]) -> np.ndarray:
        """Each word's row, or -1."""
        return self.index.find(hash_words(words))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.lines.starts) - 1

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.lines.text)

    @cached_property
    def hashes(self) -> np.ndarray:
        return np.concatenate([letters.word_hashes() for _, letters in self.lines.blocks()])

    @cached_property
    def index(self) -> HashIndex:
        return HashIndex(self.hashes)

    @cached_property
    def by_head(self) -> Multimap:
        """The rows that begin alike, each below its cost. A head that is a word comes first."""
        parts = []
        for first, letters in self.lines.blocks():
            sizes = np.clip(letters.lengths - MIN_HEAD + 1, 0, MAX_REST + 1)
            rest, word = ranges(np.zeros_like(sizes), sizes)
            hashes = letters.hash(letters.starts[word], letters.ends[word] - rest)
            costs = (40 - self.log_counts[first + word] + REST_COST * rest) * (rest > 0)
            values = (costs / COUNT_STEP).astype(np.int64) << ROW_BITS | first + word
            parts.append(Multimap.of(hashes, values, ROW_BITS + COST_BITS).entries)
        entries = np.concatenate(parts)
        entries.sort()
        return Multimap(entries, ROW_BITS + COST_BITS)

    @cached_property
    def by_mask(self) -> Multimap:
        """The common words that differ in one letter."""
        rows = np.flatnonzero(self.lengths[:N_CHANGEABLE] > 2)
        letters = Letters.of(self[rows])
        hashes = masked_hashes(letters, letters.starts[: len(rows)], letters.ends[: len(rows)])
        return Multimap.of(hashes.T.ravel(), rows.repeat(len(DEPTHS)), ROW_BITS)

    @cached_property
    def by_plain_letters(self) -> Multimap:
        """The words that have diacritics, under their letters without them."""
        blocks = (Letters(unaccented(letters.lines)) for _, letters in self.lines.blocks())
        hashes = np.concatenate([letters.word_hashes() for letters in blocks])
        rows = np.flatnonzero(hashes != self.hashes)
        return Multimap.of(hashes[rows], rows, ROW_BITS)

    def prepare(self) -> None:
        """Build the indexes now, so that threads do not each build their own."""
        _ = self.letters, self.index, self.by_head, self.by_mask
