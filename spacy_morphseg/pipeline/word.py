"""All that the attributes say of one word."""

import json
from functools import cached_property
from typing import Any

from ..derivation.description import Description
from ..errors import MorphsegError
from ..segmentation.cutter import affixes_of
from ..segmentation.morph import NO_FOREST, Morph
from ..text.words import fold

_FOLDED = "prefixes", "suffixes", "segmented"


class Word:
    """Once stored, it needs no model to be read."""

    def __init__(self, description: Description, lang: str) -> None:
        self.description, self._lang = description, lang

    def get(self, name: str) -> Any:
        value = getattr(self.description if name in Description._fields else self, name)
        if value is None:
            raise MorphsegError(NO_FOREST.format("lemmas, parts or bases"))
        return value

    @property
    def morphs(self) -> tuple[str, ...]:
        return tuple([morph.text for morph in self.description.analysis])

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        return affixes_of(self.description.analysis, "prefix", self._lang)

    @cached_property
    def suffixes(self) -> tuple[str, ...]:
        return affixes_of(self.description.analysis, "suffix", self._lang)

    @cached_property
    def segmented(self) -> str:
        return fold(" ".join(self.morphs), self._lang)

    @property
    def last_suffix(self) -> str:
        return "".join(self.suffixes[-1:])

    @cached_property
    def as_json(self) -> str:
        analysis, *fields = self.description
        morphs = [(*morph, vars(morph).get("canonical")) for morph in analysis]
        # srsly's JSON changes the last digit of some floats.
        return json.dumps([morphs, *map(self.get, _FOLDED), *fields], ensure_ascii=False)

    @classmethod
    def from_json(cls, parsed: list[Any]) -> Word:
        values: list[Any] = [tuple(each) if isinstance(each, list) else each for each in parsed]
        morphs, *fields = values
        analysis = tuple([Morph(*morph[:-1]) for morph in morphs])
        for morph, (*_, canonical) in zip(analysis, morphs, strict=True):
            if canonical is not None:
                morph.canonical = canonical
        word = cls(Description(analysis, *fields[len(_FOLDED) :]), "")
        vars(word).update(zip(_FOLDED, fields, strict=False))
        return word
