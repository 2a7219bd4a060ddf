"""Why a word is cut as it is, and where its vector comes from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from spacy.strings import get_string_id
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..rules.candidates import Source
from ..rules.graph import Step
from ..segmentation.cutter import Morph
from ..storage.morphology import Morphology
from ..text.runs import runs_of
from ..text.words import fold
from .state import VocabState
from .vectors import ComposingVectors

NEAR_MISS = 0.25  # Gaps that are not cut are shown from this probability up.
N_SOURCES_SHOWN = 8
Origin = Literal["table", "composed", "none"]


class Gap(NamedTuple):
    offset: int
    probability: float
    is_cut: bool
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    word: str
    analysis: tuple[Morph, ...]
    stem: str
    lemma: str | None
    parts: tuple[str, ...] | None
    bases: tuple[str, ...] | None
    gaps: list[Gap]
    path: list[Step]
    vector: Origin
    sources: list[Source]

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{self.word}: " + " + ".join(f"{m.text} ({m.kind})" for m in self.analysis)
        for offset, probability, is_cut, evidence in self.gaps:
            gap = f"{self.word[:offset]}|{self.word[offset:]}"
            verdict = "cut" if is_cut else "no cut"
            yield f"  {verdict:6}  {gap}  {probability:.2f}  {'; '.join(evidence)}"
        steps = "".join(f" -[{rule}]-> {word}" for rule, word in self.path)
        yield f"  path    {self.word}{steps}" if steps else "  path    none"
        if self.lemma is not None:
            yield f"  lemma   {self.lemma}"
        if self.parts and self.parts[1:]:
            yield f"  parts   {' + '.join(self.parts)}"
        yield f"  stem    {self.stem}"
        origins = {"table": "its own row in the table", "composed": "composed from", "none": "none"}
        yield f"  vector  {origins[self.vector]}"
        for relative, rules, weight in self.sources[:N_SOURCES_SHOWN]:
            how = ", ".join(map(str, rules)) or "unchanged"
            yield f"    {weight:.2f}  {relative}  {how}"


def explain(word: str, state: VocabState, vocab: Vocab) -> Explanation:
    model = state.model
    (found,) = model.describe([word], state.granularity)
    cuts = {morph.start for morph in found.analysis[1:]}
    gaps = [
        Gap(
            offset,
            probability,
            offset in cuts,
            tuple(_evidence(word, offset, offset in cuts, state)),
        )
        for offset, probability in enumerate(model.cutter.probabilities([word])[0].tolist())
        if offset in cuts or probability >= NEAR_MISS
    ]
    path = model.relatives.path(word) if model.forest or model.graph else []
    return Explanation(word, *found[:5], gaps, path, *_vector(word, model, vocab))


def _vector(word: str, model: Morphology, vocab: Vocab) -> tuple[Origin, list[Source]]:
    vectors = vocab.vectors
    row = vectors.key2row.get(get_string_id(word))
    if vectors.mode == "floret" or (row is not None and (vectors[word] == vectors.data[row]).all()):
        return "table", []
    sources = []
    if model.composer and isinstance(vectors, ComposingVectors) and word in vectors:
        sources = model.composer.sources(word, to_numpy(vectors.data))
    return "composed" if sources else "none", sources


def _evidence(word: str, offset: int, is_cut: bool, state: VocabState) -> Iterator[str]:
    segmenter = state.model.cutter
    run = next((run for run in runs_of(word) if run.start < offset < run.end), None)
    if segmenter.labelled_cuts(word) is not None:
        yield "you labelled this word"
    elif run is None:
        yield "punctuation"
    else:
        left = fold(word[run.start : offset], segmenter.lang)
        right = fold(word[offset : run.end], segmenter.lang)
        yield from segmenter.model.evidence(left, right, is_cut)
