"""Find the known words that a string may be a slip for, by SymSpell's index of deletions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from ..numeric.arrays import starts_of_runs
from ..numeric.multimap import Multimap
from ..text.letters import Letters
from ..text.words import unaccented
from .relatives import TableWords

N_INDEXED = 100_000  # The commonest words.
N_TWO_EDITS, MIN_TWO_EDITS = 30_000, 7  # Only common and long words are found through two.
MIN_LENGTH, MAX_LENGTH = 2, 22
N_FOUND = 6  # For each string.
_STRETCH = re.compile(r"(.)\1\1+")


class Slips(NamedTuple):
    """Flat arrays with an entry for each (string, known word), a string's nearest first."""

    word: np.ndarray
    known: np.ndarray
    edits: np.ndarray  # Apart from diacritics and stretched letters.
    accents: np.ndarray  # (entries, 2): the accented letters that only the one or the other has
    typed: list[str]  # The string without those,
    meant: list[str]  # and the known word without diacritics.


class Speller:
    def __init__(self, words: TableWords) -> None:
        self.words = words

    @cached_property
    def _plain(self) -> Letters:
        letters = self.words.letters
        return Letters(unaccented(letters.lines[: letters.ends[:N_INDEXED][-1] - 1]))

    @cached_property
    def _index(self) -> Multimap:
        hashes, words = map(np.concatenate, zip(*_deletions(self._plain, N_TWO_EDITS), strict=True))
        return Multimap.of(hashes, words, N_INDEXED.bit_length())

    def slips(self, strings: Sequence[str], owners: np.ndarray, own: np.ndarray) -> Slips:
        """`owners` says whose each string is, and `own` which known words each is no slip for."""
        plain = unaccented("\n".join(strings)).split("\n")[: len(strings)]
        stretched = [at for at, string in enumerate(plain) if _STRETCH.search(string)]
        plain += [_STRETCH.sub(short, plain[at]) for short in (r"\1", r"\1\1") for at in stretched]
        source = np.array([*range(len(strings)), *stretched, *stretched], np.intp)
        parts = zip(*_deletions(Letters.of(plain), len(plain)), strict=True)
        hashes, string = map(np.concatenate, parts)
        known, query, _ = self._index.find(hashes, N_FOUND)
        pairs = np.sort(string[query] * N_INDEXED + known)
        string, known = np.divmod(pairs[starts_of_runs(pairs)], N_INDEXED)
        typed, meant = np.array(plain, object)[string], np.array(self._plain.words(known), object)
        edits = cpdist(typed, meant, scorer=OSA.distance, dtype=np.int32) if len(known) else known
        word = owners[source[string]]
        order = np.lexsort((known, edits, word))
        is_slip = (edits <= 2) & (known[:, None] != own[word]).all(1)
        order = order[is_slip[order]]
        order = order[np.arange(len(order)) - word[order].searchsorted(word[order]) < N_FOUND]
        written = [strings[at] for at in source[string[order]].tolist()]
        accents = list(map(_lone_accents, written, self.words.letters.words(known[order])))
        columns = word[order], known[order], edits[order], np.reshape(accents, (-1, 2))
        return Slips(*columns, list(typed[order]), list(meant[order]))


def _lone_accents(typed: str, meant: str) -> tuple[int, int]:
    if typed.isascii() and meant.isascii():
        return 0, 0
    first, second = (set(word) - set(unaccented(word)) for word in (typed, meant))
    return len(first - second), len(second - first)


def _deletions(letters: Letters, n_deep: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Hashes of the words as they are and with a letter left out, each with its word."""
    yield np.zeros(0, np.uint64), np.zeros(0, np.intp)
    for length in range(MIN_LENGTH, min(letters.lengths.max(), MAX_LENGTH) + 1):
        words = np.flatnonzero(letters.lengths == length)
        codes = letters.codes[letters.starts[words, None] + np.arange(length)].astype(np.uint64)
        for depth in range(2 + (length >= MIN_TWO_EDITS)):
            n = len(words) if depth < 2 else words.searchsorted(n_deep)
            if n:
                weights = _weights(length, depth)
                yield (codes[:n] @ weights).ravel(), words[:n].repeat(weights.shape[1])


@cache
def _weights(length: int, depth: int) -> np.ndarray:
    """(letters, ways to leave `depth` of them out): each letter's weight in the hash."""
    by_place = np.random.default_rng(0).integers(2**64, size=MAX_LENGTH, dtype=np.uint64)
    kept = np.array(list(combinations(range(length), length - depth)))
    weights = np.zeros((length, len(kept)), np.uint64)
    weights[kept, np.arange(len(kept))[:, None]] = by_place[: length - depth]
    return weights
