"""A segmenter's scores on gold words, over all granularities, and its commonest errors."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from ..text.words import cuts_of
from .boundaries import Morphs, closest_analysis, score_boundaries

Segment = Callable[[list[str], float], Sequence[Morphs]]
GRANULARITIES = [step / 20 for step in range(1, 20)]


def list_errors(
    predictions: Sequence[Morphs], gold: Sequence[Sequence[Morphs]]
) -> list[tuple[Morphs, Morphs]]:
    """Each wrong prediction with the gold analysis that is nearest to it."""
    return [
        (predicted, closest_analysis(predicted, analyses))
        for predicted, analyses in zip(predictions, gold, strict=True)
        if all(cuts_of(predicted) != cuts_of(morphs) for morphs in analyses)
    ]


def commonest_errors(errors: Sequence[tuple[Morphs, Morphs]], n: int) -> list[dict[str, Any]]:
    """Wrong cuts, grouped by the morph that follows them."""
    counts: Counter[tuple[str, str]] = Counter()
    examples = defaultdict(list)
    for predicted, true in errors:
        for kind, own, other in ("extra", predicted, true), ("missed", true, predicted):
            for cut, morph in zip(accumulate(map(len, own)), own[1:], strict=False):
                if cut not in cuts_of(other):
                    counts[kind, morph] += 1
                    examples[kind, morph].append([list(predicted), list(true)])
    return [
        {"kind": kind, "morph": morph, "count": count, "example": examples[kind, morph][0]}
        for (kind, morph), count in counts.most_common(n)
    ]


def assess(
    segment: Segment, gold: Mapping[str, Sequence[Morphs]], granularity: float
) -> dict[str, Any]:
    words, analyses = list(gold), list(gold.values())
    predictions = segment(words, granularity)
    return {
        "words": len(words),
        "score": score_boundaries(predictions, analyses)._asdict(),
        "curve": [score_boundaries(segment(words, g), analyses)[:2] for g in GRANULARITIES],
        "errors": commonest_errors(list_errors(predictions, analyses), 10),
    }
