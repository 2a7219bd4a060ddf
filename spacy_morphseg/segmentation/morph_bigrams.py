"""Which labelled morphs follow which. N-grams of letters cannot see that a whole word parses."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..numeric.hashes import HashIndex, combine, distinct
from ..text.letters import Letters, hash_words

SIZES = np.arange(1, 11)  # Of a morph.
SMOOTHING = 3  # The uses that each kind of follower leaves for those that were never seen.
LETTER_SMOOTHING = 5
SUREST = 0.997


class Tally:
    """How often each hash occurs."""

    def __init__(self, hashes: np.ndarray) -> None:
        self.hashes, ids = distinct(hashes)
        self._index, self._counts = HashIndex(self.hashes), np.append(np.bincount(ids), 0)

    def __getitem__(self, hashes: np.ndarray) -> np.ndarray:
        return self._counts[self._index.find(hashes)]


class MorphBigrams:
    """A new morph is as likely as its spelling. The empty one, hashed as 0, is a word's edge."""

    def __init__(self, analyses: Sequence[Sequence[str]]) -> None:
        morphs = list(chain.from_iterable(("", *own) for own in analyses))
        hashes = hash_words(morphs)
        pairs = combine(hashes, np.roll(hashes, -1))
        self._uses, self._pairs, self._total = Tally(hashes), Tally(pairs), len(hashes)
        self._followers = Tally(hashes[np.unique(pairs, return_index=True)[1]])
        self._n_rare = 1 + np.count_nonzero(self._uses[self._uses.hashes] == 1)
        letters = Letters.of(sorted(set(morphs) - {""}))
        codes = letters.codes.astype(np.uint64)
        self._letters, self._n_letters = Tally(combine(codes, codes)), len(codes)
        self._letter_pairs = Tally(combine(codes[:-1], codes[1:]))

    def _next_letter(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The log of its probability."""
        prior = (self._letters[combine(second, second)] + 0.1) / self._n_letters
        seen = self._letter_pairs[combine(first, second)] + LETTER_SMOOTHING * prior
        return np.log(seen / (self._letters[combine(first, first)] + LETTER_SMOOTHING))

    def _morphs(self, letters: Letters) -> tuple[np.ndarray, np.ndarray]:
        """(positions, sizes): the hash of each morph that ends there, and its probability."""
        codes, ends = letters.codes.astype(np.uint64), np.arange(len(letters))[:, None]
        starts, edge = np.maximum(ends - SIZES, 0), np.full_like(codes, ord("\n"))
        so_far = np.cumsum(self._next_letter(np.roll(codes, 1), codes))
        opening, closing = self._next_letter(edge, codes), self._next_letter(codes, edge)
        spelling = np.exp((opening - so_far)[starts] + (so_far + closing)[ends - 1])
        hashes = letters.hash(starts, ends.repeat(len(SIZES), 1))
        return hashes, (self._uses[hashes] + self._n_rare * spelling) / self._total

    def _after(self, first: np.ndarray, second: np.ndarray, alone: np.ndarray) -> np.ndarray:
        """The probability of a morph after another, given the one that it has `alone`."""
        unseen = SMOOTHING * np.maximum(self._followers[first], 1)
        return (self._pairs[combine(first, second)] + unseen * alone) / (self._uses[first] + unseen)

    def log_odds(self, letters: Letters) -> np.ndarray:
        """Of a cut at each gap, by the forward-backward algorithm."""
        hashes, alone = self._morphs(letters)
        forward, backward = np.zeros((2, *hashes.shape))
        hashes[letters.starts], forward[letters.starts, 0] = 0, 1
        steps = []
        for offset in range(1, letters.lengths.max() + 1):
            ends, sizes = letters.starts[letters.lengths >= offset] + offset, slice(offset)
            starts = ends[:, None] - SIZES[sizes]
            step = self._after(hashes[starts], hashes[ends, sizes, None], alone[ends, sizes, None])
            forward[ends, sizes] = (forward[starts] * step).sum(2)
            steps.append((starts, ends, sizes, step))
        edge = np.zeros((1, 1), np.uint64)
        ending = self._uses[edge] / self._total
        backward[letters.ends] = self._after(hashes[letters.ends], edge, ending)
        for starts, ends, sizes, step in reversed(steps):
            backward[starts] += step * backward[ends, sizes, None]
        (gaps, word), paths = letters.gaps, (forward * backward).sum(1)
        # A long word in another script may underflow to 0.
        cuts = np.clip(paths[gaps] / (paths[letters.ends[word]] + 1e-300), 1 - SUREST, SUREST)
        return np.log(cuts / (1 - cuts), dtype=np.float32)
