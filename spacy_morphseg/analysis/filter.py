"""Put markers into running text. It is apart from `markers`, which every command imports."""

from array import array

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import bucket, combine, first_of_each, number
from ..text.letters import Letters
from ..text.markers import DEFAULT_MARKER, check_marker
from ..text.words import code_points, with_marker
from .analyser import Analyser
from .context import Flag, Tokens
from .running import Splitter

SLOT_BITS = 21
MAX_CACHED_CUTS = 1 << 24
# A word's hash, and where its cuts are among all the cached ones.
_ENTRY = np.dtype([("hash", "u8"), ("first", "i4"), ("n_cuts", "i4")])


class Marker:
    """Marks the cuts in text. Only words that it has not met become strings."""

    def __init__(
        self, model: Analyser, granularity: float, context: bool, marker: str = DEFAULT_MARKER
    ) -> None:
        check_marker(marker)
        self._model, self._granularity, self._context = model, granularity, context
        self._marker, self._splitter = marker, Splitter(model.cutter.lang)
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
        words = self._splitter.words(text)
        flags = self._splitter.flags(words) if self._context else np.zeros_like(words.starts)
        flags *= flags & Flag.CAPITAL.value  # Only a name's cuts depend on its reading.
        hashes = combine(words.word_hashes(), flags.view(np.uint64))
        entries = self._entries.take(bucket(hashes, SLOT_BITS))
        missed = np.flatnonzero(entries["hash"] != hashes)
        if len(missed):
            same = number(hashes[missed])
            new = missed[first_of_each(same)]
            entries[missed] = self._learn(words, new, hashes[new], flags[new])[same]
        places, word = ranges(entries["first"], entries["n_cuts"])
        cuts = np.frombuffer(self._offsets, np.intc).take(places) + (words.starts - 1).take(word)
        return with_marker(words.codes[1:-1], cuts, self._marker)

    def _learn(
        self, words: Letters, new: np.ndarray, hashes: np.ndarray, flags: np.ndarray
    ) -> np.ndarray:
        texts, edges = words.words(new), np.cumulative_sum(words.lengths[new], include_initial=True)
        cuts = np.flatnonzero(self._model.cuts(Tokens(texts, flags), self._granularity))
        beside = code_points("".join(texts)).take([cuts - 1, cuts])
        cuts = cuts[(beside != code_points(self._marker)[:, None, None]).all((0, 1))]
        firsts = cuts.searchsorted(edges)
        entries = np.empty(len(new), _ENTRY)
        entries["hash"], entries["n_cuts"] = hashes, np.diff(firsts)
        entries["first"] = len(self._offsets) + firsts[:-1]
        offsets = cuts - edges[:-1].repeat(entries["n_cuts"])
        self._offsets.frombytes(offsets.astype(np.intc).tobytes())
        self._entries[bucket(hashes, SLOT_BITS)] = entries
        return entries
