"""The steps of the `evidence` method, in order."""

from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...rules.graph import RuleGraph
from ...segmentation.ngrams import LetterModel
from .distillation import distil
from .scorer import GapScorer, Weights


class EvidenceLearner:
    """What needs no vectors is done when it is made."""

    def __init__(self, data: TrainingData, max_words: int) -> None:
        self.scorer = GapScorer(data, max_words, Weights.load())

    def finish(self, vectors: WordVectors | None, graph: RuleGraph | None) -> LetterModel:
        scorer = self.scorer
        return distil(scorer.gaps, scorer.final_scores(vectors, graph), scorer.labels, scorer.rng)
