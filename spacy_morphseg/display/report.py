"""The one-page report that training writes."""

from collections import defaultdict
from typing import Any

from ..segmentation.cutter import Morph
from ..storage.morphology import Morphology
from .markup import fill

N_ROWS, N_SAMPLES = 12, 36


def render_report(model: Morphology, granularity: float, assessment: dict[str, Any] | None) -> str:
    analyses = model.cutter.analyse(model.summary["sample"], granularity)
    return str(
        fill(
            "report.html",
            title=f"Morph segmenter: {model.cutter.lang}",
            model=model,
            morphs_per_word=sum(map(len, analyses)) / len(analyses),
            affixes={kind: _commonest(analyses, kind) for kind in ("suffix", "prefix")},
            rules=_best_rules(model),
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


def _best_rules(model: Morphology) -> list[dict[str, Any]]:
    if model.graph is None:
        return []
    # `suffix:ted:ting` only repeats `suffix:ed:ing`, as does `suffix:ing:ed`.
    best: dict[tuple[str, ...], dict[str, Any]] = {}
    for score in model.graph.best_scores:
        kind, old, new = score.rule
        edge = slice(None, 1) if kind == "suffix" else slice(-1, None)
        if old[edge] != new[edge]:
            words = [model.graph.words[index] for index in score.direction]
            best.setdefault((kind, *sorted([old, new])), {"score": score, "words": words})
    return list(best.values())[:N_ROWS]
