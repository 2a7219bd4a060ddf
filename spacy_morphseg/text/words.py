"""Case folding with offsets kept, and cuts as offsets. Training and look-up share them."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, batched, pairwise, takewhile

import numpy as np

from .orthography import orthography_of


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
