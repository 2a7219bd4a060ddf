"""The forms that `segment` writes. Each turns a piece of the input into its part of the output."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, repeat
from typing import Any

import numpy as np

from ..analysis.context import Tokens
from ..analysis.filter import Marker
from ..analysis.record import Analysis, cached_size
from ..analysis.running import Splitter
from ..errors import MorphsegError
from ..pipeline.cache import Cache
from ..storage.folder import Segmenter
from ..text.runs import trim

MAX_CACHED = 1_000_000  # Characters.
_CONLLU_ROW = re.compile(r"(\d+(?:[-.]\d+)?)\t([^\t]+)(?:\t[^\t]*){8}")


@dataclass
class Formatter:
    segmenter: Segmenter
    marker: str
    form: str  # The name of one of the methods below.

    def __call__(self, piece: tuple[str, int]) -> str:
        """`piece` is some text, and its offset in characters from the start of the input."""
        return getattr(self, self.form)(*piece)

    @cached_property
    def _mark(self) -> Callable[[str], str]:
        return Marker(*self.segmenter, self.marker)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.segmenter.model.cutter.lang)

    @cached_property
    def _analyses(self) -> Cache[Analysis]:
        return Cache(MAX_CACHED, cached_size)

    def _analyse(self, tokens: Tokens) -> list[Analysis]:
        """Tokens that are read alike share one analysis."""
        model, granularity, context = self.segmenter
        texts, flags = tokens.texts, tokens.flags * context
        sides = tokens.neighbours if context and model.reads_neighbours else ()

        def make(places: list[int]) -> list[Analysis]:
            own, others = [texts[at] for at in places], [sides[at] for at in places if sides]
            return model.analyse(Tokens(own, flags[places], neighbours=others), granularity)

        keys = map(hash, zip(texts, flags.tolist(), sides or repeat(None), strict=False))
        return self._analyses.get(list(keys), make)

    def _words_in(self, text: str) -> tuple[list[Analysis], list[int]]:
        """The words between spaces, and their offsets."""
        chunks, lang = self._splitter.words(text), self.segmenter.model.cutter.lang
        trimmed = [trim(chunk, lang) for chunk in chunks.words(np.arange(len(chunks.starts)))]
        kept = [at for at, (word, _) in enumerate(trimmed) if word.strip()]
        tokens = Tokens([trimmed[at][0] for at in kept], self._splitter.flags(chunks)[kept])
        starts = chunks.starts.tolist()
        return self._analyse(tokens), [starts[at] - 1 + trimmed[at][1] for at in kept]

    def text(self, text: str, offset: int) -> str:
        return self._mark(text)

    def words(self, text: str, offset: int) -> str:
        from ..readers.gold import gold_line, is_writable

        found = [analysis.morphs for analysis in self._words_in(text)[0]]
        lines = {morphs: gold_line(morphs) * is_writable("".join(morphs)) for morphs in set(found)}
        return "".join(map(lines.__getitem__, found))

    def jsonl(self, text: str, offset: int) -> str:
        encode, (found, starts) = json.JSONEncoder(ensure_ascii=False).encode, self._words_in(text)
        records = {key: encode(_record(own)) for key, own in {id(a): a for a in found}.items()}
        rows = zip(starts, found, strict=True)
        return "".join(f'{{"offset": {offset + at}, {records[id(own)][1:]}\n' for at, own in rows)

    def conllu(self, text: str, offset: int) -> str:
        lines = re.split(r"(\r\n|\r|\n|\ufeff)", text)
        forms = {at: form for at in range(0, len(lines), 2) if (form := _form_in(lines[at]))}
        # Blank lines divide the sentences.
        number = np.cumsum([not line.strip() for line in lines[::2]])
        groups = groupby(forms, lambda at: number[at // 2])
        found = self._analyse(Tokens.of_sentences([[forms[at] for at in own] for _, own in groups]))
        for at, analysis in zip(forms, found, strict=True):
            lines[at] = _with_fields(lines[at], analysis)
        return "".join(lines)


def _record(found: Analysis) -> dict[str, Any]:
    morphs = [morph._asdict() for morph in found.analysis]
    derivation = {name: getattr(found, name) for name in ("lemma", "parts", "bases")}
    return {"word": "".join(found.morphs), "morphs": morphs, **derivation}


def _form_in(line: str) -> str | None:
    """The word on a line of CoNLL-U, if it is written in the text and a field can hold it."""
    if line.startswith("#") or not line.strip():
        return None
    if not (row := _CONLLU_ROW.fullmatch(line)):
        raise MorphsegError(
            f"The line {line[:60]!r} is not CoNLL-U, which has ten columns with tabs between "
            "them. For plain text, leave out --format conllu."
        )
    number, form = row.groups()
    return None if "." in number or "|" in form or form == "_" else form


def _with_fields(line: str, found: Analysis) -> str:
    pieces = [("\t=" if morph.is_clitic else "\t-") + morph.text for morph in found.analysis]
    for at, morph in enumerate(found.analysis[:-1]):
        if morph.is_clitic and morph.kind == "prefix":  # Its mark stands after it.
            pieces[at], pieces[at + 1] = f"\t-{morph.text}", f"\t={pieces[at + 1][2:]}"
    # A word's own hyphen or space stands for the cuts beside it.
    segmented = re.sub(r"^\t.|(?<=[-\s])\t.|\t.(?=[-\s])", "", "".join(pieces)).replace("\t", "")
    gloss = found.gloss.replace("|", "/") * any(morph.gloss for morph in found.analysis)
    columns, _, misc = line.rpartition("\t")
    fields = [] if misc in ("_", "") else misc.split("|")
    for name, value in ("MSeg=", segmented), ("MGloss=", gloss):
        at = next((n for n, own in enumerate(fields) if own.startswith(name)), len(fields))
        fields[at : at + bool(value)] = [name + value] * bool(value)
    return f"{columns}\t{'|'.join(fields)}"
