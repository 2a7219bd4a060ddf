"""Score every gap of the vocabulary, with the shared weights and any labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly

from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...numeric.network import Network, sigmoid
from ...rules.graph import RuleGraph
from .adaptation import adapt
from .agreement import agreement_signals
from .gaps import Gaps
from .labels import gap_labels
from .priors import (
    compete,
    inherit,
    mend_changed_letters,
    name_cost,
    plain_inflection,
    richness_bias,
    whole_word_cost,
)
from .relatedness import vector_signals
from .signals import Columns, Signals, compact
from .spelling import spelling_signals
from .statistics import GapStats

WEIGHTS_PATH = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    """The networks that all languages share."""

    draft: Network
    agreement: Network
    meaning: Network

    @classmethod
    def load(cls, path: Path = WEIGHTS_PATH) -> "Weights":
        data = srsly.read_json(path)
        stages = (data[name] for name in ("draft", "agreement", "meaning"))
        return cls(
            *(
                Network.from_dict(stage | {"weights": list(stage["signals"].values())})
                for stage in stages
            )
        )


class GapScorer:
    """Scores the gaps from spelling when it is made, which needs no vectors."""

    def __init__(self, data: TrainingData, max_words: int, weights: Weights) -> None:
        self._teachers = [gap_labels(gold, data.lang) for gold in (data.starter_gold, data.gold)]
        self.labels = labels = self._teachers[0] | self._teachers[1]
        self.weights, self.rng = weights, np.random.default_rng(data.seed)
        self.gaps = Gaps(data.vocabulary.commonest(max_words).including(list(labels)))
        self.evidence = GapStats(self.gaps)
        signals = spelling_signals(self.evidence)
        draft = signals.scores(weights.draft)
        self.bias = richness_bias(draft)
        signals |= agreement_signals(self.evidence, sigmoid(self._adapted(signals, draft)))
        self.scores = signals.scores(weights.agreement)
        # The signals fill most of the memory, and only adaptation reads them again.
        self.signals = signals if labels else Signals({}, {}, {}, signals.mirror)

    def _adapted(self, signals: Signals, scores: np.ndarray) -> np.ndarray:
        # The user's labels come last, so that they outrank the starter's.
        for labels in filter(None, self._teachers):
            scores = adapt(self.evidence.gaps, signals, scores, labels, self.rng)
        return scores

    def final_scores(
        self, vectors: WordVectors | None, graph: RuleGraph | None, extra: Columns | None = None
    ) -> np.ndarray:
        """Each gap's log-odds of being a cut. Only labels can teach what `extra` signals mean."""
        evidence, signals, scores = self.evidence, self.signals, self.scores.copy()
        signals |= Signals(compact((extra or {}).items()), {}, {}, signals.mirror)
        if vectors is not None:
            meaning = vector_signals(evidence, vectors, graph, scores)
            scores += meaning.scores(self.weights.meaning)
            signals |= meaning
        forward = evidence.forward
        scores += self.bias - name_cost(evidence)
        scores -= whole_word_cost(evidence) * (1 - plain_inflection(forward, scores))
        scores = mend_changed_letters(forward, scores)
        return self._adapted(signals, compete(forward.side, inherit(forward.side, scores)))
