"""The default method: weigh the evidence for every gap, and teach the result to n-grams."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...errors import MorphsegError
from ...rules.graph import RuleGraph
from ...segmentation.cutter import CutModel
from ...segmentation.ngrams import LetterModel
from ..registry import Learnt, Method, methods


@methods.register("evidence")
@dataclass(frozen=True)
class Evidence(Method):
    needs_vectors = False
    refines_vectors = True

    max_words: int = 240_000  # The commonest words, which are learnt from.

    def __post_init__(self) -> None:
        if self.max_words < 1:
            raise MorphsegError("max_words must be positive.")

    @property
    def forest_words(self) -> int:
        return self.max_words

    def start(self, data: TrainingData) -> Callable[..., Learnt]:
        from .learning import EvidenceLearner  # Loading a pipeline needs only `load`.

        return EvidenceLearner(data, self.max_words).finish

    def learn(
        self, data: TrainingData, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> CutModel:
        return self.start(data)(vectors, graph).model

    @staticmethod
    def load(stored: dict[str, Any], graph: RuleGraph | None, lang: str) -> LetterModel:
        return LetterModel.from_dict(stored)
