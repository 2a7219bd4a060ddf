"""Case folding with offsets kept, and cuts as offsets. Training and look-up share them."""

import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, batched, pairwise, takewhile

import numpy as np

from .orthography import basic_replacements, orthography_of


def fold(text: str, lang: str) -> str:
    """The form in which words are matched: composed, in one spelling, and case-folded."""
    text = orthography_of(lang).respell(unicodedata.normalize("NFC", text))
    return unicodedata.normalize("NFC", text.casefold())


def fold_all(words: Iterable[str], lang: str) -> list[str]:
    """Several times faster than one by one, unless a word holds a line break."""
    folded: list[str] = []
    # In blocks, because one loose accent makes a whole text slow to compose.
    for block in batched(words, 500, strict=False):
        lines = fold("\n".join(block), lang).split("\n")
        folded += lines if len(lines) == len(block) else [fold(word, lang) for word in block]
    return folded


def unfolded_offsets(word: str, lang: str) -> dict[int, int]:
    """Map offsets in `fold(word)` to offsets in `word`. One inside `ß` has no entry."""
    starts = fold_all([word[:end] for end in range(len(word) + 1)], lang)
    return {len(start): end for end, start in enumerate(starts)} | {0: 0}


def cuts_of(morphs: Sequence[str]) -> set[int]:
    return set(accumulate(map(len, morphs[:-1])))


def split_at(word: str, cuts: Iterable[int]) -> tuple[str, ...]:
    """`cuts` are in rising order."""
    return tuple(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))


def shared_edges(first: str, second: str) -> tuple[int, int]:
    """How many letters two words share at their start, and at their end."""

    def shared(pairs: Iterable[tuple[str, str]]) -> int:
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    forward = zip(first, second, strict=False)
    return shared(forward), shared(zip(first[::-1], second[::-1], strict=False))


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def with_marker(codes: np.ndarray, cuts: np.ndarray, marker: str) -> str:
    """The text of some code points, with a marker before each of the rising `cuts`."""
    marked = np.empty(len(codes) + len(cuts) * len(marker), "<u4")
    is_text = np.ones(len(marked), bool)
    places = cuts + len(marker) * np.arange(len(cuts))
    for char in marker:
        marked[places], is_text[places] = ord(char), False
        places += 1
    marked[np.flatnonzero(is_text)] = codes
    return str(marked.data, "utf-32-le", "surrogatepass")


def capitalised(word: str, lang: str) -> str:
    """With the capital that folds back to its first letter: İ for a Turkish i."""
    first = word[:1]
    is_turkic = first == "i" and "İ" in orthography_of(lang).replacements
    return ("İ" if is_turkic else first.title()) + word[1:]


def lower_case(word: str, lang: str) -> str:
    """Unlike `fold`, it keeps ß, ς and the word's own script."""
    for char, plain in basic_replacements(lang).items():
        word = word.replace(char, plain)
    return unicodedata.normalize("NFC", word.lower())


def unaccented(text: str, keeps_marks: bool = False) -> str:
    """Folded text without diacritics or stress marks. Other scripts' vowel signs stay.

    `keeps_marks` leaves those that are characters of their own, so that the length stays.
    """
    if text.isascii():
        return text
    for char in set(text):
        if (plain := _plain_letter(char)) != char and (plain or not keeps_marks):
            text = text.replace(char, plain)
    return text


@cache
def _plain_letter(char: str) -> str:
    if "\u0300" <= char <= "\u036f":
        return ""
    # ł, ø and ı have no decomposition, but their names tell.
    name = unicodedata.name(char, "")
    if name.startswith("LATIN"):
        with suppress(KeyError):
            return unicodedata.lookup(name.replace("DOTLESS ", "").partition(" WITH ")[0])
    parts = unicodedata.normalize("NFD", char)
    return char if any(map(_plain_letter, parts[1:])) else parts[0]
