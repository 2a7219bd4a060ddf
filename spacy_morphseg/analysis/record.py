"""One token's analysis, and its form in a stored Doc."""

import json
from collections.abc import Sequence
from typing import Any

from ..segmentation.morph import Morph

# A stored record's values, in order.
FIELDS = (
    *("analysis", "prefixes", "suffixes", "segmented"),
    *("stem", "lemma", "parts", "bases", "spelling", "gloss"),
)
_EXTRAS = "canonical", "gloss", "is_clitic"


class Analysis:
    """A row of a batch, whose columns are its attributes. `spelling` is the lemma as written."""

    __slots__ = "batch", "row"

    def __init__(self, batch: Any, row: int) -> None:
        self.batch, self.row = batch, row

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.batch, name)[self.row]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and self.record == other.record

    def __repr__(self) -> str:
        return f"Analysis({self.record})"


def column(analyses: Sequence[Analysis], name: str) -> list[Any]:
    """Several times quicker than asking each."""
    return [getattr(each.batch, name)[each.row] for each in analyses]


def cached_size(analysis: Analysis) -> int:
    """In characters."""
    return len(analysis.batch.texts[analysis.row]) + 1


def as_record(analysis: Sequence[Morph], *values: Any) -> str:
    morphs = [(*morph, morph.canonical, morph.gloss, morph.is_clitic) for morph in analysis]
    # srsly's JSON changes the last digit of some floats.
    return json.dumps([morphs, *values], ensure_ascii=False)


class Stored:
    """A batch that was written out. It needs no model to be read."""

    def __init__(self, records: Sequence[str]) -> None:
        self.record = records

    def __getattr__(self, name: str) -> list[Any]:
        if name not in (*FIELDS, "morphs", "last_suffix"):
            raise AttributeError(name)
        rows = [[*row, ""] for row in json.loads(f"[{','.join(self.record)}]")]
        for at, field in enumerate(FIELDS):
            values: list[Any] = [tuple(r[at]) if isinstance(r[at], list) else r[at] for r in rows]
            setattr(self, field, [tuple(map(_morph, own)) for own in values] if not at else values)
        self.morphs = [tuple([morph.text for morph in own]) for own in self.analysis]
        self.last_suffix = ["".join(own[-1:]) for own in self.suffixes]
        return getattr(self, name)


def _morph(values: list[Any]) -> Morph:
    morph = Morph(*values[:5])
    vars(morph).update(zip(_EXTRAS, values[5:], strict=False))
    return morph
