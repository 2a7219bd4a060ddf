"""Find the known words that share a stretch of letters, the core, with new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numeric.hashes import HashIndex, combine
from ..rules.candidates import Rule
from ..text.letters import Letters
from .lineage import ForestIndex

MIN_CORE = 3
MAX_KEY_LENGTH = 48
SORT_WIDTH = 20  # The letters that count in sorting.
REACH = 10  # Neighbours taken on either side of a word's place in sorted order.
N_HEADS, N_TAILS, N_INNER = 4, 3, 2  # Known words taken from inside a word.


@dataclass
class Relatives:
    """Flat arrays with an entry for each (word, relative), in order of word."""

    word: np.ndarray
    slot: np.ndarray  # Which of a word's `n_slots` sources found it.
    relative: np.ndarray
    # The letters that the word has, and that the relative has, before and after the core.
    added: tuple[np.ndarray, np.ndarray]
    stripped: tuple[np.ndarray, np.ndarray]
    core: np.ndarray
    n_slots: int
    ties: list[np.ndarray]  # What the forest says of each pair, if there is a forest.


def affix_hashes(
    letters: Letters, word: np.ndarray, sizes: tuple[np.ndarray, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    start, end = letters.starts[word], letters.ends[word]
    return letters.hash(start, start + sizes[0]), letters.hash(end - sizes[1], end)


def _shared_stretches(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, ...]:
    """For rows of padded code points: the longest shared stretch, and its start in each."""
    second = np.ascontiguousarray(second.T)
    # (letters of the second, pairs): the stretch that ends there, and the best so far.
    runs = np.zeros((len(second) + 1, len(first)), np.uint8)
    best, ends = np.zeros_like(runs), np.zeros_like(runs)
    for end, codes in enumerate(first.T, 1):
        runs[1:] = (runs[:-1] + 1) * ((second == codes) & (codes > 0))
        np.copyto(ends, end, where=runs > best)
        np.maximum(best, runs, out=best)
    at = best.argmax(0), np.arange(len(first))
    size = best[at].astype(np.intp)
    return size, ends[at] - size, at[0] - size


def _codes(letters: Letters, words: np.ndarray) -> np.ndarray:
    """(words, longest) code points, padded with zeros."""
    lengths = letters.lengths[words, None]
    steps = np.arange(lengths.max(initial=0))
    return letters.codes.take(letters.starts[words, None] + steps, mode="clip") * (steps < lengths)


def _padded(letters: Letters, backwards: bool) -> np.ndarray:
    """(words, SORT_WIDTH) code points, padded with zeros."""
    steps = np.arange(SORT_WIDTH)
    at = (letters.ends - 1)[:, None] - steps if backwards else letters.starts[:, None] + steps
    return letters.codes.take(at, mode="clip") * (steps < letters.lengths[:, None])


def _as_strings(padded: np.ndarray) -> np.ndarray:
    return padded.view(f"<U{SORT_WIDTH}").ravel()


class TableWords:
    """Known words, commonest first, sorted by their beginnings and by their ends."""

    def __init__(self, lines: str, orders: Sequence[np.ndarray] | None = None) -> None:
        self.lines = lines
        if orders is None:
            paddings = (_padded(self.letters, backwards) for backwards in (False, True))
            orders = [_as_strings(p).argsort(kind="stable").astype(np.int32) for p in paddings]
        self.orders = orders
        self.forest: ForestIndex | None = None

    @cached_property
    def letters(self) -> Letters:
        return Letters(self.lines)

    @cached_property
    def index(self) -> HashIndex:
        return HashIndex(self.letters.word_hashes())

    @cached_property
    def _sorted(self) -> list[np.ndarray]:
        return [_padded(self.letters, bool(side))[self.orders[side]] for side in (0, 1)]

    def __len__(self) -> int:
        return len(self.orders[0])

    def word(self, index: int) -> str:
        return self.letters.words([index])[0]

    def relatives(self, words: Letters) -> Relatives:
        """A known word is not its own relative."""
        own = self.index.find(words.word_hashes())
        found = [self._neighbours(words, own, side) for side in (0, 1)] + [self._contained(words)]
        # Each is (words, slots): the relative, the core's length, and its start in each word.
        table = np.concatenate(found, axis=2)
        table[0, table[1] < MIN_CORE] = -1
        if self.forest:
            lineage = self.forest.lineage(words, own, self.index)
            others = self._aligned(words, self.forest.relatives(lineage), own, table[0])
            table = np.concatenate([table, others], axis=2)
        word, slot = np.nonzero(valid := table[0] >= 0)
        relative, core, offset, in_front = (values[valid] for values in table)
        added = offset, words.lengths[word] - core - offset
        stripped = in_front, self.letters.lengths[relative] - core - in_front
        ties = self.forest.ties(lineage, word, relative) if self.forest else []
        return Relatives(word, slot, relative, added, stripped, core, table.shape[2], ties)

    def _aligned(
        self, words: Letters, relative: np.ndarray, own: np.ndarray, found: np.ndarray
    ) -> np.ndarray:
        """Find the cores of those among the forest's relatives that spelling has not `found`."""
        table = np.full((4, *relative.shape), -1)
        word, slot = np.nonzero((relative >= 0) & (relative != own[:, None]))
        # A relative counts where it first occurs.
        listed = np.hstack([found, relative])
        is_new = (listed[word] == relative[word, slot, None]).argmax(1) == found.shape[1] + slot
        word, slot = word[is_new], slot[is_new]
        codes = _codes(words, word), _codes(self.letters, relative[word, slot])
        table[:, word, slot] = relative[word, slot], *_shared_stretches(*codes)
        return table

    def _neighbours(self, words: Letters, own: np.ndarray, side: int) -> np.ndarray:
        """The words with the longest shared beginning (side 0) or ending (side 1)."""
        padded, known = _padded(words, bool(side)), self._sorted[side]
        place = _as_strings(known).searchsorted(_as_strings(padded))[:, None]
        steps = np.arange(-REACH, REACH)
        places = place + steps + ((steps >= 0) & (own >= 0)[:, None])
        differs = known.take(places, axis=0, mode="clip") != padded[:, None]
        differs[:, :, -1] = True
        core = np.minimum(differs.argmax(2), words.lengths[:, None])
        relative = self.orders[side].take(places, mode="clip").astype(np.intp)
        relative[(places < 0) | (places >= len(known)) | (relative == own[:, None])] = -1
        lengths = words.lengths[:, None], self.letters.lengths[relative]
        return np.stack([relative, core, *(side * (length - core) for length in lengths)])

    def _contained(self, words: Letters) -> np.ndarray:
        """The longest known words that begin each word, that end it, and that lie inside it."""
        longest = int(words.lengths.max(initial=MIN_CORE))
        size, offset = np.mgrid[longest - 1 : MIN_CORE - 1 : -1, :longest].reshape(2, -1)
        fits = offset + size <= longest
        size, offset = size[fits], offset[fits]
        word, span = np.nonzero((offset + size + (offset == 0)) <= words.lengths[:, None])
        size, offset = size[span], offset[span]
        start = words.starts[word] + offset
        known = self.index.find(words.hash(start, start + size))
        hit = np.flatnonzero(known >= 0)
        word, size, offset, known = word[hit], size[hit], offset[hit], known[hit]
        is_head, is_tail = offset == 0, offset + size == words.lengths[word]
        parts = []
        for among, n in (is_head, N_HEADS), (is_tail, N_TAILS), (~is_head & ~is_tail, N_INNER):
            chosen = np.flatnonzero(among)
            rank = np.arange(len(chosen)) - word[chosen].searchsorted(word[chosen])
            chosen, rank = chosen[rank < n], rank[rank < n]
            part = np.zeros((4, len(words.starts), n), np.intp)
            part[:3, word[chosen], rank] = known[chosen], size[chosen], offset[chosen]
            parts.append(part)
        return np.concatenate(parts, axis=2)

    def rule_hashes(self, words: Letters, found: Relatives) -> np.ndarray:
        """(3, relatives): hashes of what is added, of what is stripped, and of both together."""
        added = combine(*affix_hashes(words, found.word, found.added))
        stripped = combine(*affix_hashes(self.letters, found.relative, found.stripped))
        one, two = np.uint64(1), np.uint64(2)
        return np.stack([combine(added, one), combine(stripped, two), combine(added, stripped)])

    def describe(self, word: str, found: Relatives, entry: int) -> tuple[str, tuple[Rule, ...]]:
        """One relative, and the rules that turn it into the word."""
        relative, core = self.word(found.relative[entry]), found.core[entry]
        old, new = found.stripped[0][entry], found.added[0][entry]
        rules = (
            Rule("prefix", relative[:old], word[:new]),
            Rule("suffix", relative[old + core :], word[new + core :]),
        )
        return relative, tuple(rule for rule in rules if rule.old or rule.new)
