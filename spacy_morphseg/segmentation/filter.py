"""Put markers into running text. It is apart from `markers`, which every command imports."""

from array import array
from collections.abc import Callable

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import first_of_each, number
from ..text.letters import Letters
from ..text.markers import DEFAULT_MARKER, check_marker
from ..text.runs import OUTER_PUNCTUATION
from ..text.words import code_points, with_marker

SLOT_BITS = 21
MAX_TRIMMED = 3  # The cutter itself passes over any more punctuation.
MAX_CACHED_CUTS = 1 << 24
_OUTER = np.bincount(code_points(OUTER_PUNCTUATION), minlength=1 << 16) > 0
# A word's hash, and where its cuts are among all the cached ones.
_ENTRY = np.dtype([("hash", "u8"), ("first", "i4"), ("n_cuts", "i4")])


class Marker:
    """Marks the cuts in text. Only words that it has not met become strings.

    `find_cuts` says, for each character of some words, whether a cut comes before it.
    """

    def __init__(
        self, find_cuts: Callable[[list[str]], np.ndarray], marker: str = DEFAULT_MARKER
    ) -> None:
        check_marker(marker)
        self._find_cuts, self._marker = find_cuts, marker
        self._forget()

    def _forget(self) -> None:
        # A word takes its slot from any other, which keeps the size fixed.
        self._entries = np.zeros(1 << SLOT_BITS, _ENTRY)
        self._offsets = array("i")

    def __call__(self, text: str) -> str:
        if len(self._offsets) > MAX_CACHED_CUTS:
            self._forget()
        if self._marker[0] in text:  # One character is found many times faster than several.
            text = text.replace(self._marker, 2 * self._marker)
        words = _words_in(text)
        hashes = words.word_hashes()
        entries = self._entries.take(_slots(hashes))
        missed = np.flatnonzero(entries["hash"] != hashes)
        if len(missed):
            same = number(hashes[missed])
            new = missed[first_of_each(same)]
            entries[missed] = self._learn(words, new, hashes[new])[same]
        places, word = ranges(entries["first"], entries["n_cuts"])
        cuts = np.frombuffer(self._offsets, np.intc).take(places) + (words.starts - 1).take(word)
        return with_marker(words.codes[1:-1], cuts, self._marker)

    def _learn(self, words: Letters, new: np.ndarray, hashes: np.ndarray) -> np.ndarray:
        texts, edges = words.words(new), np.cumulative_sum(words.lengths[new], include_initial=True)
        cuts = np.flatnonzero(self._find_cuts(texts))
        beside = code_points("".join(texts)).take([cuts - 1, cuts])
        cuts = cuts[(beside != code_points(self._marker)[:, None, None]).all((0, 1))]
        firsts = cuts.searchsorted(edges)
        entries = np.empty(len(new), _ENTRY)
        entries["hash"], entries["n_cuts"] = hashes, np.diff(firsts)
        entries["first"] = len(self._offsets) + firsts[:-1]
        offsets = cuts - edges[:-1].repeat(entries["n_cuts"])
        self._offsets.frombytes(offsets.astype(np.intc).tobytes())
        self._entries[_slots(hashes)] = entries
        return entries


def _words_in(text: str) -> Letters:
    """The chunks between spaces, less their outer punctuation, so that `dog,` is met as `dog`."""
    words = Letters(text, at_spaces=True)
    for edges, step, outermost in (words.ends, -1, -1), (words.starts, 1, 0):
        moving = np.flatnonzero(_is_outer(words.codes.take(edges + outermost)))
        for _ in range(MAX_TRIMMED):
            edges[moving] += step
            moving = moving[_is_outer(words.codes.take(edges[moving] + outermost))]
    np.minimum(words.starts, words.ends, out=words.starts)
    words.lengths = words.ends - words.starts
    return words


def _is_outer(codes: np.ndarray) -> np.ndarray:
    return _OUTER.take(codes, mode="clip")


def _slots(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> np.uint64(64 - SLOT_BITS)).view(np.int64)
