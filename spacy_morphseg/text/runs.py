"""Split a token into runs of letters, and the cuts that its punctuation makes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import regex

from .orthography import orthography_of
from .words import code_points

MAX_WORD_LENGTH = 100  # Longer runs of letters are not words, and stay whole.
MAX_TOKEN_LENGTH = 1000
HYPHENS = "-\u2010\u2011\u05be"
APOSTROPHES = "'\u2019"
OUTER_PUNCTUATION = '.,;:!?¡¿"()[]{}<>«»‹›“”„‘‚…–—*،؛؟।\ufeff'

# A token's shape has one of these codes, or a punctuation mark, for each character.
LETTER, MARK, LINK, DIGIT, SYMBOL, SPACE = b"amv0# "
_SHAPES = np.zeros(0x110000, np.uint8)
# A mark holds on to the character before it, and a link to the one after it too. A virama
# links in every script, which is stricter than Unicode's grapheme rules.
_MARK = regex.compile(r"[\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=V}\p{GCB=T}\xad]")
_LINK = regex.compile(r"[\p{ccc=Virama}\p{GCB=ZWJ}\p{GCB=Prepend}\p{GCB=L}]")
_FIRST_TO_LAST_WORD = re.compile(rb"[a0].*[a0]")
_SPACES = re.compile(rb" +")
_ADDRESS = re.compile(rb"[@_=\\]|://|^/|[a0]\.[a0]|/.*/")
_RUN = re.compile(rb"(?<![amv0])a[amv]*(?![amv0])")
_HYPHEN = re.compile(rb"(?<=[amv0])-|^-(?=a)")
_CLITIC = re.compile(rb"(?<=[amv0.])'|(?<=[amv0]):(?=a)")
_HOST = re.compile(rb"[amv0]{2,}[':]\Z")


def shape_of(text: str, lang: str) -> np.ndarray:
    """The shape code of each character."""
    orthography = orthography_of(lang)
    codes = code_points(orthography.with_plain_apostrophes(text))
    shape = _SHAPES.take(codes)
    if not shape.all():
        for code in set(codes[shape == 0].tolist()):
            _SHAPES[code] = _shape_code(chr(code))
        shape = _SHAPES.take(codes)
    for letter in orthography.letters:
        shape[codes == ord(letter)] = LETTER
    return shape


def _shape_code(char: str) -> int:
    category = unicodedata.category(char)
    if _LINK.match(char):
        return LINK
    if _MARK.match(char):
        return MARK
    if category[0] in "LN":
        return LETTER if category[0] == "L" else DIGIT
    if char in HYPHENS or char in APOSTROPHES:
        return ord("-" if char in HYPHENS else "'")
    if char in "@_=\\:/.":
        return ord(char)
    return SPACE if char.isspace() else SYMBOL


def inside_grapheme(shape: np.ndarray) -> np.ndarray:
    """For each character, whether a cut before it could split a grapheme."""
    links = shape == LINK
    inside = links | (shape == MARK)
    inside[1:] |= links[:-1]
    return inside


class Run(NamedTuple):
    """Letters that a model may cut. In `Ankara'daki`, the host of `daki` is `Ankara`."""

    start: int
    end: int
    host_length: int


class Outline(NamedTuple):
    runs: tuple[Run, ...]
    cuts: tuple[int, ...]  # Those that punctuation makes.


@lru_cache(maxsize=20_000)
def outline(shape: bytes) -> Outline:
    """Split a token, given its shape. A merged token is cut around the spaces between its words."""
    if SPACE not in shape:
        return _outline_of_word(shape)
    words = _FIRST_TO_LAST_WORD.search(shape)
    spaces = _SPACES.finditer(shape, *words.span()) if words else ()
    edges = [edge for space in spaces for edge in space.span()]
    runs, cuts = [], set(edges)
    for at, end in pairwise([0, *edges, len(shape)]):
        word = _outline_of_word(shape[at:end])
        runs += [Run(at + run.start, at + run.end, run.host_length) for run in word.runs]
        cuts.update(at + cut for cut in word.cuts)
    return Outline(tuple(runs), tuple(sorted(cuts)))


def _outline_of_word(shape: bytes) -> Outline:
    """Numbers, addresses and symbols have no runs or cuts."""
    spans = [] if _ADDRESS.search(shape) else [run.span() for run in _RUN.finditer(shape)]
    if not spans:
        return Outline((), ())
    cuts = {clitic.start() for clitic in _CLITIC.finditer(shape)}
    cuts.update(edge for hyphen in _HYPHEN.finditer(shape) for edge in hyphen.span())
    runs = []
    for start, end in spans:
        host = _HOST.search(shape, max(start - MAX_WORD_LENGTH, 0), start)
        if end - start <= MAX_WORD_LENGTH:
            runs.append(Run(start, end, len(host[0]) - 1 if host else 0))
    return Outline(tuple(runs), tuple(sorted(cuts - {0, len(shape)})))


def outlines_of(tokens: Sequence[str], lang: str) -> list[Outline]:
    shapes, edges = (
        shape_of("".join(tokens), lang).tobytes(),
        accumulate(map(len, tokens), initial=0),
    )
    return [outline(shapes[a:b] * (b - a <= MAX_TOKEN_LENGTH)) for a, b in pairwise(edges)]


def runs_of(token: str, lang: str) -> tuple[Run, ...]:
    return outlines_of([token], lang)[0].runs


def are_runs(tokens: Sequence[str], lang: str) -> np.ndarray:
    """Whether each token is one whole run, as most are."""
    lengths = np.fromiter(map(len, tokens), np.intp, len(tokens))
    shape, ends = shape_of("".join(tokens) + " ", lang), np.cumsum(lengths)
    whole = (lengths > 0) & (lengths <= MAX_WORD_LENGTH) & (shape[ends - lengths] == LETTER)
    others = np.flatnonzero((shape != LETTER) & (shape != MARK) & (shape != LINK))[:-1]
    whole[ends.searchsorted(others, "right")] = False
    return whole


def trim(chunk: str, lang: str) -> tuple[str, int]:
    """A chunk of running text without the punctuation around it, and where that starts."""
    opening, closing = outer_marks(orthography_of(lang).written_letters)
    rest = chunk.lstrip(opening)
    return rest.rstrip(closing), len(chunk) - len(rest)


@cache
def outer_marks(letters: str) -> tuple[str, str]:
    """What may stand before a word, and after it, and is no part of it."""
    opening, closing = (
        "".join(mark for mark in marks if mark not in letters)
        for marks in (OUTER_PUNCTUATION + APOSTROPHES, OUTER_PUNCTUATION)
    )
    return opening, closing


def is_one_run(word: str, lang: str) -> bool:
    if word.isalpha():
        return len(word) <= MAX_WORD_LENGTH
    return [run[:2] for run in runs_of(word, lang)] == [(0, len(word))]
