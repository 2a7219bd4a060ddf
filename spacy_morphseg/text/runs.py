"""Split a token into runs of letters, and the cuts that its punctuation makes."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .words import code_points

MAX_WORD_LENGTH = 100  # Longer runs of letters are not words, and stay whole.
MAX_TOKEN_LENGTH = 1000
HYPHENS = "-\u2010\u2011\u05be"
APOSTROPHES = "'\u2019"
_OUTER_PUNCTUATION = '.,;:!?¡¿"()[]{}<>«»‹›“”„‘‚…–—*،؛؟।\ufeff'

# A token's shape has one of these codes, or a punctuation mark, for each character.
LETTER, MARK, LINK, DIGIT, SYMBOL, SPACE = b"amv0# "
_SHAPES = np.zeros(0x110000, np.uint8)
# Letters and format characters that Unicode's grapheme rules treat as marks or links.
_ALSO_MARK = re.compile("[\u0e33\u0eb3\u1160-\u11ff\ud7b0-\ud7ff\uff9e\uff9f\u200c\xad]")
_ALSO_LINK = re.compile(
    "[\u0d4e\u1100-\u115f\ua960-\ua97f\u200d\U000111c2\U000111c3\U0001193f\U00011941"
    "\U00011a3a\U00011a84-\U00011a89\U00011d46\U00011f02]"
)
_ADDRESS = re.compile(rb"[@_=\\]|://|^/|[a0]\.[a0]|/.*/")
_RUN = re.compile(rb"(?<![amv0])a[amv]*(?![amv0])")
_HYPHEN = re.compile(rb"(?<=[amv0])-|^-(?=a)")
_CLITIC = re.compile(rb"(?<=[amv0.])'|(?<=[amv0]):(?=a)")
_HOST = re.compile(rb"[amv0]{2,}[':]\Z")


def shape_of(text: str) -> np.ndarray:
    """The shape code of each character."""
    codes = code_points(text)
    shape = _SHAPES.take(codes)
    if not shape.all():
        for code in np.unique(codes[shape == 0]).tolist():
            _SHAPES[code] = _shape_code(chr(code))
        shape = _SHAPES.take(codes)
    return shape


def _shape_code(char: str) -> int:
    category = unicodedata.category(char)
    if unicodedata.combining(char) == 9 or _ALSO_LINK.match(char):
        return LINK
    if category[0] == "M" or _ALSO_MARK.match(char) or "\U0001f3fb" <= char <= "\U0001f3ff":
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
    """Split a token, given its shape. Numbers, addresses and symbols have no runs or cuts."""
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


def runs_of(token: str) -> tuple[Run, ...]:
    return outline(shape_of(token).tobytes()).runs if len(token) <= MAX_TOKEN_LENGTH else ()


def trim(chunk: str) -> tuple[str, int]:
    """A chunk of running text without the punctuation around it, and where that starts."""
    rest = chunk.lstrip(_OUTER_PUNCTUATION + APOSTROPHES)
    return rest.rstrip(_OUTER_PUNCTUATION), len(chunk) - len(rest)
