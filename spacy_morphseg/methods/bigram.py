"""Üstün and Can's full model: root unigrams and suffix bigrams, decoded with Viterbi."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log
from typing import Any

import numpy as np

from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..rules.graph import RuleGraph
from ..segmentation.stored import mark_cuts
from ..text.letters import Letters
from ..text.words import split_at
from .registry import Method, methods
from .semantic import parse_vocabulary

# Morphs are made of letters, so neither symbol can be one.
START, END = "^", "$"
ALPHABET_SIZE = 30
# The model spreads each suffix that it counts to other words, so it wants only sure cuts.
CHANCE_QUANTILE = 0.98


@dataclass
class BigramModel:
    roots: dict[str, float]
    bigrams: dict[str, dict[str, float]]
    # Equation 5 is written as a conditional, but as printed it divides by all bigrams.
    conditional: bool = True

    @classmethod
    def estimate(
        cls, analyses: Iterable[tuple[Sequence[str], float]], conditional: bool = True
    ) -> BigramModel:
        """Count each word's morphs as often as the word occurs."""
        roots: dict[str, float] = defaultdict(float)
        bigrams: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (root, *suffixes), count in analyses:
            roots[root] += count
            for previous, morph in pairwise([START, *suffixes, END]):
                bigrams[previous][morph] += count
        return cls(dict(roots), {key: dict(row) for key, row in bigrams.items()}, conditional)

    @cached_property
    def _totals(self) -> tuple[float, dict[str, float]]:
        """The logarithms of the denominators of Equations 4 and 5, with add-one smoothing."""
        seen = {previous: sum(row.values()) for previous, row in self.bigrams.items()}
        n_types = sum(map(len, self.bigrams.values()))
        # Each root and each suffix starts one bigram, so K and M are the same number.
        n_morphs = sum(seen.values())
        return log(n_morphs + len(self.roots) + 1), {
            previous: log(total + len(seen) if self.conditional else n_morphs + n_types)
            for previous, total in seen.items()
        }

    def log_root(self, root: str) -> float:
        # All unseen roots share one count. Were it not divided, no long word would be cut.
        spelling = 0 if root in self.roots else len(root) * log(ALPHABET_SIZE)
        return log(self.roots.get(root, 0) + 1) - self._totals[0] - spelling

    def log_transition(self, previous: str, morph: str) -> float:
        return log(self.bigrams[previous].get(morph, 0) + 1) - self._totals[1][previous]

    def cuts(self, word: str) -> list[int]:
        """The likeliest segmentation into any root and known suffixes (Equation 3)."""
        # paths[end][last morph] = (log probability, cuts) of the best path over word[:end]
        paths: list[dict[str, tuple[float, list[int]]]] = [{START: (0, [])}]
        for end in range(1, len(word) + 1):
            paths.append({START: (self.log_root(word[:end]), [])})
            for start in range(1, end):
                if (suffix := word[start:end]) in self.bigrams:
                    score, cuts = self._best(paths[start], suffix)
                    paths[end][suffix] = score, [*cuts, start]
        return self._best(paths[-1], END)[1]

    def _best(
        self, paths: dict[str, tuple[float, list[int]]], morph: str
    ) -> tuple[float, list[int]]:
        return max(
            (score + self.log_transition(previous, morph), cuts)
            for previous, (score, cuts) in paths.items()
        )

    def probabilities(self, letters: Letters) -> np.ndarray:
        return mark_cuts(letters, map(self.cuts, letters.lines.split("\n")))

    def evidence(self, left: str, right: str, is_cut: bool) -> list[str]:
        morphs = split_at(left + right, self.cuts(left + right))
        return [f"the likeliest root and suffixes are {' '.join(morphs)}"]

    def to_dict(self) -> dict[str, Any]:
        return {"roots": self.roots, "bigrams": self.bigrams, "conditional": self.conditional}


@methods.register("bigram")
@dataclass(frozen=True)
class Bigram(Method):
    threshold: float | None = None  # For the semantic parses that are counted. None derives it.
    conditional: bool = True  # False gives Equation 5 as printed.

    def learn(
        self, data: TrainingData, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> BigramModel:
        assert vectors is not None
        counts, index = data.vocabulary.counts.tolist(), data.vocabulary.index
        parses = parse_vocabulary(data.vocabulary, vectors, self.threshold, CHANCE_QUANTILE)
        analyses = ((split_at(word, cuts), counts[index[word]]) for word, cuts in parses.items())
        return BigramModel.estimate(analyses, self.conditional)

    @staticmethod
    def load(stored: dict[str, Any], graph: RuleGraph | None, lang: str) -> BigramModel:
        return BigramModel(**stored)
