"""The forms that `segment` writes. Each turns a piece of the input into its part of the output."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ..derivation.description import Description
from ..errors import MorphsegError
from ..segmentation.filter import Marker
from ..storage.morphology import Morphology
from ..text.runs import trim

_CHUNK = re.compile(r"\S+")
_LINE = re.compile(r"[^\r\n\ufeff][^\r\n]*")
_CONLLU_ROW = re.compile(r"(\d+(?:[-.]\d+)?)\t([^\t]+)(?:\t[^\t]*){8}")
_MSEG = re.compile(r"(?<![^|])MSeg=[^|]*")


@dataclass
class Formatter:
    morphology: Morphology
    granularity: float
    marker: str
    form: str  # The name of one of the methods below.

    def __call__(self, piece: tuple[str, int]) -> str:
        """`piece` is some text, and its offset in characters from the start of the input."""
        return getattr(self, self.form)(*piece)

    @cached_property
    def _mark(self) -> Callable[[str], str]:
        cuts = partial(self.morphology.cutter.cuts, granularity=self.granularity)
        return Marker(cuts, self.marker)

    def _segment(self, words: Sequence[str]) -> dict[str, tuple[str, ...]]:
        types = list(set(words))
        return dict(
            zip(types, self.morphology.cutter.segment(types, self.granularity), strict=True)
        )

    def text(self, text: str, offset: int) -> str:
        return self._mark(text)

    def words(self, text: str, offset: int) -> str:
        from ..readers.gold import gold_line, is_writable

        words = [word for word, _ in _words_in(text)]
        morphs = self._segment(words)
        lines = {word: gold_line(morphs[word]) * is_writable(word) for word in morphs}
        return "".join(map(lines.__getitem__, words))

    def jsonl(self, text: str, offset: int) -> str:
        encode, words = json.JSONEncoder(ensure_ascii=False).encode, _words_in(text)
        types = list({word for word, _ in words})
        described = zip(types, self.morphology.describe(types, self.granularity), strict=True)
        records = {word: encode(_record(word, description)) for word, description in described}
        return "".join(f'{{"offset": {offset + at}, {records[word][1:]}\n' for word, at in words)

    def conllu(self, text: str, offset: int) -> str:
        forms = {line: form for line in _LINE.findall(text) if (form := _form_in(line))}
        morphs = self._segment(list(forms.values()))
        rows = {line: _with_mseg(line, morphs[form]) for line, form in forms.items()}
        return _LINE.sub(lambda line: rows.get(line[0], line[0]), text)


def _words_in(text: str) -> list[tuple[str, int]]:
    trimmed = ((trim(chunk[0]), chunk.start()) for chunk in _CHUNK.finditer(text))
    return [(word, at + skipped) for (word, skipped), at in trimmed if word]


def _record(word: str, description: Description) -> dict[str, Any]:
    morphs = [morph._asdict() for morph in description.analysis]
    derivation = {name: getattr(description, name) for name in ("lemma", "parts", "bases")}
    return {"word": word, "morphs": morphs, **derivation}


def _form_in(line: str) -> str | None:
    """The word on a line of CoNLL-U, if it is written in the text and a field can hold it."""
    if line.startswith("#") or line.isspace():
        return None
    if not (row := _CONLLU_ROW.fullmatch(line)):
        raise MorphsegError(
            f"The line {line[:60]!r} is not CoNLL-U, which has ten columns with tabs between "
            "them. For plain text, leave out --format conllu."
        )
    number, form = row.groups()
    return None if "." in number or "|" in form or form == "_" else form


def _with_mseg(line: str, morphs: Sequence[str]) -> str:
    # A word's own hyphen or space stands for the cuts beside it.
    field = "MSeg=" + re.sub(r"(?<=[-\s])\t|\t(?=[-\s])", "", "\t".join(morphs)).replace("\t", "-")
    columns, _, misc = line.rpartition("\t")
    misc, replaced = _MSEG.subn(lambda _: field, misc)
    if not replaced:
        misc = field if misc in ("_", "") else f"{misc}|{field}"
    return f"{columns}\t{misc}"
