"""The words of running text that no tokenizer has split, with their flags. A line is one text."""

import numpy as np

from ..text.letters import Letters
from ..text.orthography import orthography_of
from ..text.runs import outer_marks
from ..text.words import code_points
from .context import LOWER, MARKS, SPACE, STOP, TITLE, UPPER, capital_flags

MAX_TRIMMED = 3  # The cutter itself passes over any more punctuation.
MAX_TITLE = 3  # The letters of Mrs. or J., whose stop ends no sentence.
N_CHARACTERS = 0x3100  # Later ones are taken for letters that have no case.


class Splitter:
    def __init__(self, lang: str) -> None:
        outer = outer_marks(orthography_of(lang).written_letters)[1]
        self._is_outer = np.bincount(code_points(outer), minlength=1 << 16) > 0
        characters = list(map(chr, range(N_CHARACTERS)))
        self._is_capital = np.array(list(map(str.isupper, characters)))
        self._lower = np.array([ord(char.lower()[0]) for char in characters], np.uint64)
        self._marks = np.array([MARKS.get(char, SPACE) for char in characters], np.int8)

    def words(self, text: str) -> Letters:
        """The chunks between spaces, less their outer punctuation: `dog,` is met as `dog`."""
        words = Letters(text, at_spaces=True)
        for edges, step, outermost in (words.ends, -1, -1), (words.starts, 1, 0):
            moving = np.flatnonzero(
                self._is_outer.take(words.codes.take(edges + outermost), mode="clip")
            )
            for _ in range(MAX_TRIMMED):
                edges[moving] += step
                codes = words.codes.take(edges[moving] + outermost)
                moving = moving[self._is_outer.take(codes, mode="clip")]
        # A hyphen that opens a word is cut off, and one that follows a mark is not: :-D
        hyphens = np.flatnonzero(words.codes.take(words.starts) == ord("-"))
        words.starts[hyphens] -= words.codes.take(words.starts[hyphens] - 1) > ord(" ")
        np.minimum(words.starts, words.ends, out=words.starts)
        words.lengths = words.ends - words.starts
        return words

    def flags(self, words: Letters) -> np.ndarray:
        flags, at = np.zeros(len(words.starts), np.int64), np.flatnonzero(words.lengths)
        codes, starts, ends = words.codes, words.starts[at], words.ends[at]
        first, second, last = (codes.take(place) for place in (starts, starts + 1, ends - 1))
        opens, goes_on, closes = (
            self._is_capital.take(c, mode="clip") for c in (first, second, last)
        )
        case = np.where(opens & closes, UPPER, TITLE * (opens | goes_on))
        line = np.flatnonzero((codes == ord("\n")) | (codes == ord("\r"))).searchsorted(starts)
        before = np.append(0, ends[:-1])[: len(at)]
        # The marks at both edges of the gap between two words, and just inside them.
        places = (
            before,
            np.minimum(before + 1, starts - 1),
            np.maximum(starts - 2, before),
            starts - 1,
        )
        mark = np.max([self._marks.take(codes.take(p), mode="clip") for p in places], axis=0)
        is_title = (case > LOWER) & (ends - starts <= MAX_TITLE) & (codes.take(ends) == ord("."))
        mark[1:][is_title[:-1]] = SPACE
        mark[np.diff(line, prepend=0) > 0] = STOP
        keys = words.hash(starts + 1, ends) + self._lower.take(first, mode="clip")
        flags[at] = capital_flags(case, ends - starts, mark, keys, line)
        return flags
