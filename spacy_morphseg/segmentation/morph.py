"""One piece of a word."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, NamedTuple

from ..data.labels import Kind
from ..errors import MorphsegError

NO_FOREST = (
    "This pipeline was saved before spacy-morphseg learnt lemmas, so it has no {}. Retrain it: "
    "spacy-morphseg train OUTPUT --base PIPELINE, with the data that it learnt from."
)


class _Fields(NamedTuple):
    text: str
    kind: Kind
    start: int
    end: int
    confidence: float


class Morph(_Fields):
    """`canonical` lies outside the tuple, so that a Morph unpacks into five values."""

    @cached_property
    def canonical(self) -> str:
        """A stem in dictionary spelling, or an affix's commonest variant. The forest sets it."""
        raise MorphsegError(NO_FOREST.format("canonical forms"))

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)


def as_morphs(
    texts: Sequence[str], kinds: Sequence[Kind], confidences: Iterator[float]
) -> tuple[Morph, ...]:
    ends = list(accumulate(map(len, texts)))
    return tuple(map(_new_morph, zip(texts, kinds, [0, *ends], ends, confidences, strict=False)))


# Several times quicker than calling the class.
_new_morph = partial(tuple.__new__, Morph)
