"""Why a word is cut as it is, and where its vector comes from."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Token
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..analysis.analyser import Reading
from ..analysis.context import Flag, Tokens
from ..lexicon.edits import rule_between
from ..rules.candidates import Source
from ..rules.graph import Step
from ..segmentation.morph import Morph
from ..storage.morphology import Morphology
from ..text.orthography import in_script_of
from ..text.runs import runs_of
from ..text.words import fold
from .state import VocabState
from .surroundings import Surroundings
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
    lemma: str
    parts: tuple[str, ...]
    bases: tuple[str, ...]
    gaps: list[Gap]
    path: list[Step]
    vector: Origin
    sources: list[Source]
    readings: list[Reading]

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
        yield f"  lemma   {self.lemma}"
        for lemma, morphs, probability in self.readings if self.readings[1:] else ():
            yield f"    {probability:.2f}  {lemma}  {'-'.join(morphs)}"
        if self.parts[1:]:
            yield f"  parts   {' + '.join(self.parts)}"
        yield f"  stem    {self.stem}"
        origins = {"table": "its own row in the table", "composed": "composed from", "none": "none"}
        yield f"  vector  {origins[self.vector]}"
        for relative, rules, weight in self.sources[:N_SOURCES_SHOWN]:
            how = ", ".join(map(str, rules)) or "unchanged"
            yield f"    {weight:.2f}  {relative}  {how}"


def as_tokens(word: str | Token, state: VocabState) -> Tokens:
    """A token in its Doc. A word with a capital may stand inside a sentence, or open it."""
    if isinstance(word, Token):
        return Surroundings([word.doc], state.context, state.model.reads_neighbours).tokens(
            [word.i]
        )
    is_open = state.context and word != word.lower()
    flags = [Flag.CAPITAL, Flag.CAPITAL | Flag.OPENS_SENTENCE] if is_open else [0]
    return Tokens([word] * len(flags), np.array(flags))


def explain(token: str | Token, state: VocabState, vocab: Vocab) -> Explanation:
    model, word = state.model, str(token)
    tokens = as_tokens(token, state)
    (found,) = model.analyse(
        tokens if isinstance(token, Token) else Tokens.bare([word]), state.granularity
    )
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
    chain = dict.fromkeys(
        [in_script_of(fold(word, model.cutter.lang), word, model.cutter.lang), *found.bases]
    )
    path = [Step(rule_between(*edge), edge[1]) for edge in pairwise(chain)]  # type: ignore[arg-type]
    values = found.analysis, found.stem, found.lemma, found.parts, found.bases
    readings = model.readings(tokens, state.granularity)
    return Explanation(word, *values, gaps, path, *_vector(word, model, vocab), readings)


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
    run = next((run for run in runs_of(word, segmenter.lang) if run.start < offset < run.end), None)
    if segmenter.labelled_cuts(word) is not None:
        yield "you labelled this word"
    elif run is None:
        yield "punctuation"
    else:
        left = fold(word[run.start : offset], segmenter.lang)
        right = fold(word[offset : run.end], segmenter.lang)
        yield from segmenter.model.evidence(left, right, is_cut)
