"""One piece of a word."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from ..data.labels import Kind


class _Fields(NamedTuple):
    text: str
    kind: Kind
    start: int
    end: int
    confidence: float


class Morph(_Fields):
    """These three lie outside the tuple, so that a Morph unpacks into five values."""

    canonical: str = ""  # A stem in dictionary spelling, or an affix's commonest variant.
    gloss: str = ""
    is_clitic: bool = False

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)


def as_morphs(
    texts: Sequence[str], kinds: Sequence[Kind], confidences: Iterator[float]
) -> tuple[Morph, ...]:
    ends = list(accumulate(map(len, texts)))
    return tuple(map(_new_morph, zip(texts, kinds, [0, *ends], ends, confidences, strict=False)))


# Several times quicker than calling the class.
_new_morph = partial(tuple.__new__, Morph)
