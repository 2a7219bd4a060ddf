"""All that the attributes say of one word, in a form that needs no model to read."""

from typing import Any, NamedTuple

import srsly

from ..segmentation.cutter import Morph, affixes_of, stem_of
from ..text.words import fold


class Word(NamedTuple):
    analysis: tuple[Morph, ...]
    prefixes: tuple[str, ...]
    suffixes: tuple[str, ...]
    segmented: str
    stem: str

    @classmethod
    def of(cls, analysis: tuple[Morph, ...], lang: str) -> "Word":
        affixes = (affixes_of(analysis, kind, lang) for kind in ("prefix", "suffix"))
        segmented = fold(" ".join([morph.text for morph in analysis]), lang)
        return cls(analysis, *affixes, segmented, stem_of(analysis, lang))

    @property
    def morphs(self) -> tuple[str, ...]:
        return tuple([morph.text for morph in self.analysis])

    @property
    def last_suffix(self) -> str:
        return "".join(self.suffixes[-1:])

    def to_json(self) -> str:
        return srsly.json_dumps(self)

    @classmethod
    def from_fields(cls, fields: list[Any]) -> "Word":
        """From what `to_json` wrote, once it is parsed."""
        analysis = tuple(Morph(*morph) for morph in fields[0])
        return cls(analysis, *(tuple(f) if isinstance(f, list) else f for f in fields[1:]))
