"""Put markers into running text. It is apart from `markers`, which every command imports."""

from array import array
from collections.abc import Callable

import numpy as np

from ..numeric.arrays import ranges
from ..text.letters import Letters
from ..text.markers import DEFAULT_MARKER, check_marker
from ..text.words import code_points

SLOT_BITS = 22
MAX_CACHED_CUTS = 1 << 24
# A chunk's hash, and where its cuts are among all the cached ones.
_ENTRY = np.dtype([("hash", "u8"), ("first", "i4"), ("n_cuts", "i4")])


class Marker:
    """Marks the cuts in text. Only chunks between spaces that it has not met become strings.

    `find_cuts` says, for each character of some chunks, whether a cut comes before it.
    """

    def __init__(
        self, find_cuts: Callable[[list[str]], np.ndarray], marker: str = DEFAULT_MARKER
    ) -> None:
        check_marker(marker)
        self._find_cuts, self._marker = find_cuts, marker
        self._forget()

    def _forget(self) -> None:
        # A chunk takes its slot from any other, which keeps the size fixed.
        self._entries = np.zeros(1 << SLOT_BITS, _ENTRY)
        self._offsets = array("i")

    def __call__(self, text: str) -> str:
        if len(self._offsets) > MAX_CACHED_CUTS:
            self._forget()
        chunks = Letters(text.replace(self._marker, 2 * self._marker), at_spaces=True)
        hashes = chunks.word_hashes()
        entries = self._entries.take(_slots(hashes))
        missed = np.flatnonzero(entries["hash"] != hashes)
        if len(missed):
            _, first, same = np.unique(hashes[missed], return_index=True, return_inverse=True)
            entries[missed] = self._learn(chunks, missed[first], hashes)[same]
        places, chunk = ranges(entries["first"], entries["n_cuts"])
        cuts = np.frombuffer(self._offsets, np.intc)[places] + (chunks.starts - 1)[chunk]
        return _insert(chunks.codes[1:-1], cuts, code_points(self._marker))

    def _learn(self, chunks: Letters, new: np.ndarray, hashes: np.ndarray) -> np.ndarray:
        texts, edges = chunks.words(new), np.append(0, np.cumsum(chunks.lengths[new]))
        cuts = np.flatnonzero(self._find_cuts(texts))
        reserved = np.isin(code_points("".join(texts)), code_points(self._marker))
        cuts = cuts[~(reserved[cuts] | reserved[cuts - 1])]
        firsts = cuts.searchsorted(edges)
        entries = np.empty(len(new), _ENTRY)
        entries["hash"], entries["n_cuts"] = hashes[new], np.diff(firsts)
        entries["first"] = len(self._offsets) + firsts[:-1]
        offsets = cuts - edges[:-1].repeat(entries["n_cuts"])
        self._offsets.frombytes(offsets.astype(np.intc).tobytes())
        self._entries[_slots(hashes[new])] = entries
        return entries


def _slots(hashes: np.ndarray) -> np.ndarray:
    return (hashes >> np.uint64(64 - SLOT_BITS)).view(np.int64)


def _insert(codes: np.ndarray, cuts: np.ndarray, marker: np.ndarray) -> str:
    steps = np.ones(len(codes), np.intp)
    steps[:1], steps[cuts] = 0, 1 + len(marker)
    places = np.cumsum(steps, out=steps)
    marked = np.empty(len(codes) + len(cuts) * len(marker), "<u4")
    marked[places], after = codes, places[cuts]
    for back, code in enumerate(marker[::-1], 1):
        marked[after - back] = code
    return str(marked.data, "utf-32-le", "surrogatepass")
