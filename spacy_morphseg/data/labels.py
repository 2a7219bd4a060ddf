"""Words whose morphs, and perhaps their kinds, are known."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

Kind = Literal["prefix", "stem", "suffix", "joiner"]
# Each labelled word's analyses, as morphs that spell it. The first is the preferred one.
Gold = Mapping[str, Sequence[tuple[str, ...]]]


class KindedMorphs(tuple[str, ...]):
    """An analysis whose label also gave each morph's kind, as in `non- govern -ment`."""

    kinds: tuple[Kind, ...]

    def __new__(cls, morphs: Iterable[str], kinds: Iterable[Kind] = ()) -> KindedMorphs:
        self = super().__new__(cls, morphs)
        self.kinds = tuple(kinds)
        return self


def kinds_of(morphs: Sequence[str]) -> tuple[Kind, ...]:
    """Empty if the label gave none."""
    return morphs.kinds if isinstance(morphs, KindedMorphs) else ()
