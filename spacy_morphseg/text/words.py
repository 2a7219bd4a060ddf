"""Case folding with offsets kept, and cuts as offsets. Training and look-up share them."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, pairwise, takewhile

import numpy as np

TURKIC = frozenset({"az", "ba", "crh", "gag", "kk", "tr", "tt"})


def fold(text: str, lang: str) -> str:
    """The form in which words are matched: composed, case-folded, with one apostrophe."""
    text = unicodedata.normalize("NFC", text)
    if lang in TURKIC:
        text = text.replace("I", "ı").replace("İ", "i")
    return unicodedata.normalize("NFC", text.casefold()).replace("\u2019", "'")


def fold_all(words: Collection[str], lang: str) -> list[str]:
    """Several times faster than one by one. The words must hold no line break."""
    return fold("\n".join(words), lang).split("\n") if words else []


def unfolded_offsets(word: str, lang: str) -> dict[int, int]:
    """Map offsets in `fold(word)` to offsets in `word`. One inside `ß` has no entry."""
    return {len(fold(word[:end], lang)): end for end in range(len(word) + 1)}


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
