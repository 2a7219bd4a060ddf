"""Words whose morphs, and perhaps their kinds and glosses, are known."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

Kind = Literal["prefix", "stem", "suffix", "joiner"]
# Each labelled word's analyses, as morphs that spell it. The first is the preferred one.
Gold = Mapping[str, Sequence[tuple[str, ...]]]
# Each word of a treebank: its form, its lemma or "", and whether it is a name.
Sentence = Sequence[tuple[str, str, bool]]
UNKNOWN = "***"  # Toolbox's gloss for a morph that it does not know.


class Morpheme(NamedTuple):
    form: str  # The underlying one.
    gloss: str = ""
    mark: str = "-"  # What stands before it: one of - = ~, or < and > at an infix's edges.


# What one morph stands for: a morpheme with any zero ones beside it, or none for a hyphen.
Unit = tuple[Morpheme, ...]


class KindedMorphs(tuple[str, ...]):
    """An analysis whose label also gave each morph's kind or morphemes. Either may be empty."""

    kinds: tuple[Kind, ...]
    units: tuple[Unit, ...]

    def __new__(
        cls, morphs: Iterable[str], kinds: Iterable[Kind] = (), units: Iterable[Any] = ()
    ) -> KindedMorphs:
        self = super().__new__(cls, morphs)
        self.kinds, self.units = tuple(kinds), tuple(map(as_unit, units))
        return self


# A sentence of interlinear text: each token, with its label if it has one.
Glossed = list[tuple[str, KindedMorphs | None]]


def as_unit(morphemes: Iterable[Sequence[str]]) -> Unit:
    return tuple([Morpheme(*morpheme) for morpheme in morphemes])


def kinds_of(morphs: Sequence[str]) -> tuple[Kind, ...]:
    """Empty if the label gave none."""
    return morphs.kinds if isinstance(morphs, KindedMorphs) else ()


def units_of(morphs: Sequence[str]) -> tuple[Unit, ...]:
    return morphs.units if isinstance(morphs, KindedMorphs) else ()


def packed(morphs: Sequence[str]) -> tuple[Any, ...]:
    """As plain data: the arguments of a `KindedMorphs`."""
    return tuple(morphs), kinds_of(morphs), units_of(morphs)
