"""Scores for `nlp.evaluate`. Gold morphs are in `token._.gold_morphs` on the reference."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..evaluation import score_boundaries
from ..text.words import split_at
from ..training.checks import as_analyses
from .extensions import of_doc

SCORE_NAMES = ("morphs_p", "morphs_r", "morphs_f", "morphs_exact")
LEMMA_SCORE = "morphs_lemma_acc"


def score_morphs(examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
    examples = list(examples)
    return _score_cuts(examples) | {LEMMA_SCORE: _score_lemmas(examples)}


def _score_lemmas(examples: list[Example]) -> float | None:
    """Over the reference's tokens that have a lemma. One that was split differently is wrong."""
    right = total = 0
    for example in examples:
        if example.reference.has_annotation("LEMMA"):
            gold = example.get_aligned("LEMMA", as_string=True)
            pairs = zip(gold, of_doc("spelling", example.predicted), strict=True)
            right += sum(true == lemma for true, lemma in pairs)
            total += sum(bool(token.lemma) for token in example.reference)
    return right / total if total else None


def _score_cuts(examples: list[Example]) -> dict[str, float | None]:
    predictions, gold = [], []
    for example in examples:
        edges = _morph_edges(example.predicted)
        at = 0
        for token in example.reference:
            start, at = at, at + _width(token.text)
            if not (label := token._.gold_morphs):
                continue
            # Where the tokenizer split a gold word, that split counts as a cut.
            inner = [n for n in range(1, len(token)) if start + _width(token.text[:n]) in edges]
            predictions.append(split_at(token.text, inner))
            gold.append(as_analyses(token.text, label))
    if not gold:
        return dict.fromkeys(SCORE_NAMES)
    return dict(zip(SCORE_NAMES, score_boundaries(predictions, gold), strict=True))


def _width(text: str) -> int:
    # An example's two Docs may differ in white space.
    return len("".join(text.split()))


def _morph_edges(doc: Doc) -> set[int]:
    return set(accumulate(_width(morph) for morphs in of_doc("morphs", doc) for morph in morphs))


def make_scorer() -> Callable[..., dict[str, float | None]]:
    return score_morphs
