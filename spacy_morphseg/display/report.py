"""The one-page report that training writes."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from ..analysis.record import Analysis
from ..lexicon.edits import rule_between
from ..segmentation.morph import Morph
from ..storage.morphology import Morphology
from .markup import fill

N_ROWS, N_SAMPLES = 12, 36


def render_report(model: Morphology, granularity: float, assessment: dict[str, Any] | None) -> str:
    found = model.describe(model.summary["sample"], granularity)
    analyses = [each.analysis for each in found]
    return str(
        fill(
            "report.html",
            title=f"Morph segmenter: {model.cutter.lang}",
            model=model,
            morphs_per_word=sum(map(len, analyses)) / max(len(analyses), 1),
            affixes={kind: _commonest(analyses, kind) for kind in ("suffix", "prefix")},
            rules=_commonest_rules(model.summary["sample"], found),
            samples=analyses[:: len(analyses) // N_SAMPLES + 1],
            assessment=assessment,
        )
    )


def _commonest(analyses: list[tuple[Morph, ...]], kind: str) -> list[dict[str, Any]]:
    words = defaultdict(list)
    for analysis in analyses:
        for text in {morph.text for morph in analysis if morph.kind == kind}:
            words[text].append(analysis)
    return [
        {"text": text, "share": len(words[text]) / len(analyses), "examples": words[text][:2]}
        for text in sorted(words, key=lambda text: (-len(words[text]), text))[:N_ROWS]
    ]


def _commonest_rules(words: list[str], found: list[Analysis]) -> list[dict[str, Any]]:
    edges = defaultdict(list)
    for word, each in zip(words, found, strict=True):
        for edge in pairwise(dict.fromkeys([word, *each.bases])):
            edges[str(rule_between(*edge))].append(edge)
    return [
        {"text": rule, "share": len(edges[rule]) / len(words), "example": edges[rule][0]}
        for rule in sorted(edges, key=lambda rule: (-len(edges[rule]), rule))[:N_ROWS]
    ]
