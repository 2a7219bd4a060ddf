"""What a token's surroundings say of it, as flags that mean the same in any language."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import lru_cache

import numpy as np

from ..numeric.arrays import starts_of_runs
from ..numeric.hashes import HashIndex, combine
from ..text.letters import hash_words

LOWER, TITLE, UPPER = range(3)  # A word's letter case.
SPACE, COMMA, QUOTE, STOP = range(4)  # The strongest mark before it. A dash counts as a quote.
WORD = SPACE - 1
MIN_LONG = 4  # Shorter words stay in lower case in a headline.
_MARKS = {",;)]،؛": COMMA, "\"'“”„‘’‚«»‹›([*•-–—>": QUOTE, ".!?…:¿¡؟।。\n\r": STOP}
MARKS = {mark: strength for marks, strength in _MARKS.items() for mark in marks}


class Flag(IntFlag):
    """A token with none is read as a bare word: alone, and as if its case were unknown."""

    CAPITAL = auto()
    LACKS_CAPITAL = auto()  # Among words that have them.
    OPENS_SENTENCE = auto()
    AFTER_QUOTE = auto()
    AFTER_CAPITAL = auto()
    AFTER_OPENING_WORD = auto()
    BEFORE_CAPITAL = auto()
    IN_HEADLINE = auto()
    IN_SHORT_SENTENCE = auto()
    AMONG_CAPITALS = auto()
    LOWER_ELSEWHERE = auto()
    CAPITAL_ELSEWHERE = auto()
    # The rest come from earlier components.
    TAGGED = auto()
    NOUN = auto()
    PROPER_NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ENTITY = auto()
    PLURAL = auto()
    OBLIQUE = auto()
    FINITE = auto()
    PARTICIPLE = auto()
    INFINITIVE = auto()
    COMPARED = auto()


@dataclass
class Tokens:
    """Tokens to read. A column that nothing has filled is empty."""

    texts: Sequence[str]
    flags: np.ndarray
    lemmas: Sequence[str] = ()  # An earlier component's.
    norms: Sequence[str] = ()  # A contraction's full word, or "".
    neighbours: Sequence[tuple[str, str]] = ()  # The tokens before and after.

    @classmethod
    def bare(cls, words: Sequence[str]) -> Tokens:
        return cls(words, np.zeros(len(words), np.int64))

    @classmethod
    def of_sentences(cls, sentences: Sequence[Sequence[str]]) -> Tokens:
        """Each is read alone."""
        texts = [text for sentence in sentences for text in sentence]
        lower = [text.lower() for text in texts]
        rows = [
            (mark_of(text[:1]), (text != key) + (text != key and text.isupper()), len(text))
            for text, key in zip(texts, lower, strict=True)
        ]
        number = np.arange(len(sentences)).repeat(list(map(len, sentences)))
        marks, cases, lengths = np.array(rows, np.intp).reshape(-1, 3).T
        padded = (["", *sentence, ""] for sentence in sentences)
        neighbours = [pair for row in padded for pair in zip(row, row[2:], strict=False)]
        flags = token_flags(marks, cases, lengths, hash_words(lower), number)
        return cls(texts, flags, neighbours=neighbours)

    def __getitem__(self, part: slice) -> Tokens:
        return Tokens(*(column[part] for column in vars(self).values()))


@lru_cache(maxsize=10_000)
def mark_of(first: str) -> int:
    """The strength of a token that begins with this character, or WORD."""
    return WORD if first.isalnum() else MARKS.get(first, SPACE)


def token_flags(
    mark: np.ndarray,
    case: np.ndarray,
    lengths: np.ndarray,
    keys: np.ndarray,
    text: np.ndarray,
    opens: np.ndarray | bool = False,
) -> np.ndarray:
    """`capital_flags`, where marks are tokens too. `opens` is for known starts of sentences."""
    flags, words = np.zeros(len(mark), np.int64), np.flatnonzero((mark == WORD) | (case > LOWER))
    if len(words):
        marks = np.where(opens | starts_of_runs(text), STOP, mark)[: words[-1] + 1]
        before = np.maximum.reduceat(marks, np.append(0, words[:-1] + 1))
        flags[words] = capital_flags(case[words], lengths[words], before, keys[words], text[words])
    return flags


def capital_flags(
    case: np.ndarray, lengths: np.ndarray, mark: np.ndarray, keys: np.ndarray, text: np.ndarray
) -> np.ndarray:
    """The flags of running words. A text's first word must have the `mark` STOP.

    `keys` are the words' hashes in any letter case, and `text` numbers the texts.
    """
    flags, opens, capital = np.zeros(len(case), np.int64), mark == STOP, case != LOWER
    at = np.flatnonzero(capital)
    if not len(at):
        return flags
    starts = np.flatnonzero(opens)
    sentence = starts.searchsorted(at, "right") - 1

    def count(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts, dtype=np.int32)[sentence]

    n_words = np.diff(starts, append=len(case))[sentence]
    is_headline = count(~capital & (lengths >= MIN_LONG)) == 0
    is_telling = ~opens[at] & ~is_headline
    keys = combine(keys, text.astype(np.uint64))
    same = HashIndex(keys[at]).find(keys)
    own, after = same[at], np.minimum(at + 1, len(case) - 1)
    follows = capital[at - 1] & (mark[at] <= SPACE)
    signs = {
        Flag.CAPITAL: True,
        Flag.OPENS_SENTENCE: opens[at],
        Flag.AFTER_QUOTE: mark[at] == QUOTE,
        Flag.AFTER_CAPITAL: follows & ~opens[at - 1],
        Flag.AFTER_OPENING_WORD: follows & opens[at - 1],
        Flag.BEFORE_CAPITAL: capital[after] & (mark[after] <= SPACE) & (after > at),
        Flag.IN_HEADLINE: is_headline,
        Flag.IN_SHORT_SENTENCE: n_words < 3,
        Flag.AMONG_CAPITALS: 4 * count(capital & ~opens) >= n_words,
        Flag.LOWER_ELSEWHERE: np.bincount(same[(same >= 0) & ~capital], None, len(at))[own] > 0,
        Flag.CAPITAL_ELSEWHERE: np.bincount(own, is_telling)[own] > is_telling,
    }
    # Capitals say nothing in a sentence that has no other letters.
    shouts = (count(case != UPPER) == 0) & (n_words > 2)
    flags[:] = Flag.LACKS_CAPITAL.value * np.isin(text, text[at], kind="table")
    flags[at] = sum(flag.value * holds for flag, holds in signs.items()) * ~shouts
    return flags
