"""The `rules` method: cut a word along its path in the rule graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..rules.graph import RuleGraph, Step
from ..segmentation.stored import mark_cuts
from ..text.letters import Letters
from ..text.words import fold, shared_edges
from .registry import Method, methods


def cuts_along(word: str, steps: Sequence[Step], lang: str) -> list[int]:
    """Offsets in the folded word. Each step cuts where its two words stop agreeing."""
    forms = [fold(form, lang) for form in (word, *(step.word for step in steps))]
    # The part of the word that survives so far, and where the current form starts in the word.
    start, end, shift = 0, len(forms[0]), 0
    cuts = set()
    for step, (before, after) in zip(steps, pairwise(forms), strict=True):
        head, tail = shared_edges(before, after)
        if step.rule.kind == "suffix":
            end = min(end, shift + head)
        else:
            start = max(start, shift + len(before) - tail)
            shift += len(before) - len(after)
        if start >= end:
            break
        cuts |= {start, end}
    return sorted(cuts - {0, len(forms[0])})


@dataclass
class PathModel:
    graph: RuleGraph
    lang: str

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(word, self.lang): word for word in reversed(self.graph.words)}

    def cuts(self, word: str) -> list[int]:
        # The graph keeps case, so a German noun's relatives are capitalised.
        for spelling in (
            [self._spellings[word]] if word in self._spellings else [word, word.title()]
        ):
            if steps := self.graph.analyse(spelling):
                return [cut for cut in cuts_along(spelling, steps, self.lang) if cut < len(word)]
        return []

    def probabilities(self, letters: Letters) -> np.ndarray:
        return mark_cuts(letters, map(self.cuts, letters.lines.split("\n")))

    def evidence(self, left: str, right: str, is_cut: bool) -> list[str]:
        return ["a step of the word's path changes it here"] * is_cut

    def to_dict(self) -> dict[str, Any]:
        return {}


@methods.register("rules")
@dataclass(frozen=True)
class Rules(Method):
    graph_words = 100_000

    def learn(
        self, data: TrainingData, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> PathModel:
        return self.load({}, graph, data.lang)

    @staticmethod
    def load(stored: dict[str, Any], graph: RuleGraph | None, lang: str) -> PathModel:
        assert graph is not None
        return PathModel(graph, lang)
