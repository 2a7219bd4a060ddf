"""Micro-averaged precision and recall of the cuts inside words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..text.words import cuts_of

Morphs = Sequence[str]


class BoundaryScore(NamedTuple):
    precision: float
    recall: float
    f1: float
    exact: float


def f_measure(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def closest_analysis(predicted: Morphs, analyses: Sequence[Morphs]) -> Morphs:
    """The analysis that shares most cuts with the prediction, and among those the shortest."""
    cuts = cuts_of(predicted)
    return max(analyses, key=lambda morphs: (len(cuts & cuts_of(morphs)), -len(morphs)))


def score_boundaries(
    predictions: Iterable[Morphs], gold: Iterable[Sequence[Morphs]]
) -> BoundaryScore:
    """Score each word's predicted morphs against that word's gold analyses."""
    right = made = wanted = exact = words = 0
    for predicted, analyses in zip(predictions, gold, strict=True):
        cuts, true = cuts_of(predicted), cuts_of(closest_analysis(predicted, analyses))
        right += len(cuts & true)
        made += len(cuts)
        wanted += len(true)
        exact += any(cuts == cuts_of(morphs) for morphs in analyses)
        words += 1
    precision, recall = right / max(made, 1), right / max(wanted, 1)
    return BoundaryScore(precision, recall, f_measure(precision, recall), exact / max(words, 1))
