"""Üstün and Can's semantic parsing: cut where what remains still means much the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..data.training_data import TrainingData
from ..data.vocabulary import Vocabulary
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..numeric.arrays import pair_cosines, unit_length
from ..progress import progress
from ..rules.graph import RuleGraph
from ..segmentation.stored import StoredCuts, mark_cuts
from ..text.letters import Letters
from .registry import Method, methods

MIN_ROOT = 2  # The paper's Table 1 stops at two letters.
# A missed cut is lost for good here, so the threshold lets more strangers in than `bigram`'s.
CHANCE_QUANTILE = 0.75


def parse(word: str, cosine: Callable[[str, str], float], threshold: float) -> list[int]:
    """Algorithm 1: the offsets of the cuts. Each form is compared with the last accepted one."""
    cuts: list[int] = []
    for end in range(len(word) - 1, MIN_ROOT - 1, -1):
        if cosine(word[:end], word) > threshold:
            cuts.insert(0, end)
            word = word[:end]
    return cuts


def chance_threshold(units: np.ndarray, quantile: float) -> float:
    """The cosine that this share of pairs of unrelated words stay under."""
    # Rare words' rows all lean one way, so only the commonest are drawn.
    first, second = np.random.default_rng(0).integers(min(len(units), 10_000), size=(2, 20_000))
    return float(np.quantile(pair_cosines(units, first, second), quantile))


def parse_vocabulary(
    vocabulary: Vocabulary, vectors: WordVectors, threshold: float | None, quantile: float
) -> dict[str, list[int]]:
    """The cuts of every word that has a vector. With no threshold, `quantile` derives one."""
    indices, found = vocabulary.among(vectors)
    if not len(indices):
        raise MorphsegError("None of the words has a vector. Are they in the same language?")
    units = unit_length(found.table[found.rows])
    by_word = {vocabulary.words[index]: unit for index, unit in zip(indices, units, strict=True)}
    if threshold is None:
        threshold = chance_threshold(units, quantile)

    def cosine(shorter: str, word: str) -> float:
        return by_word[shorter] @ by_word[word] if shorter in by_word else -1

    return {word: parse(word, cosine, threshold) for word in progress("Parsing", by_word)}


@methods.register("semantic")
@dataclass(frozen=True)
class Semantic(Method):
    threshold: float | None = None  # None derives it from the vectors.

    def learn(
        self, data: TrainingData, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> StoredCuts:
        assert vectors is not None
        parses = parse_vocabulary(data.vocabulary, vectors, self.threshold, CHANCE_QUANTILE)
        letters = Letters.of(list(parses))
        return StoredCuts.of(letters, mark_cuts(letters, parses.values()))

    @staticmethod
    def load(stored: dict[str, Any], graph: RuleGraph | None, lang: str) -> StoredCuts:
        return StoredCuts(**stored)
