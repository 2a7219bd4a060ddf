"""The `evidence` method: score every gap of the vocabulary, then teach that to n-grams."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly

from ..letters import Letters
from ..network import Network, sigmoid
from ..rules.graph import RuleGraph
from ..vocabulary import Vocabulary
from ..word_vectors import WordVectors
from .adaptation import adapt
from .agreement import agreement_signals
from .gaps import Gaps
from .meaning import meaning_signals
from .ngrams import LetterModel, SparseLearner, all_feature_slots, ngram_scores, table_size
from .priors import (
    compete,
    inherit,
    mend_changed_letters,
    name_cost,
    plain_inflection,
    richness_bias,
    whole_word_cost,
)
from .readings import Evidence
from .signals import Signals
from .spelling import spelling_signals
from .stored import StoredCuts

WEIGHTS_PATH = Path(__file__).with_name("weights.json")
SHARPNESS = 1.5  # N-grams learn better from firmer targets.
N_STORED = 30_000
STORED_SHARE = 0.8  # The rest of a stored word's score comes from the n-grams.
LABEL_REPEATS = 5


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

    def __init__(
        self, vocabulary: Vocabulary, labels: dict[str, np.ndarray], weights: Weights, seed: int
    ) -> None:
        self.labels, self.weights, self.rng = labels, weights, np.random.default_rng(seed)
        self.evidence = Evidence(Gaps(vocabulary.including(list(labels))))
        signals = spelling_signals(self.evidence)
        draft = signals.scores(weights.draft)
        self.bias = richness_bias(draft)
        signals |= agreement_signals(self.evidence, sigmoid(self._adapted(signals, draft)))
        self.scores = signals.scores(weights.agreement)
        # The signals fill most of the memory, and only adaptation reads them again.
        self.signals = signals if labels else Signals({}, {}, {}, signals.mirror)

    def _adapted(self, signals: Signals, scores: np.ndarray) -> np.ndarray:
        if not self.labels:
            return scores
        return adapt(self.evidence.gaps, signals, scores, self.labels, self.rng)

    def finish(self, vectors: WordVectors | None, graph: RuleGraph | None) -> LetterModel:
        return distil(self.evidence.gaps, self._final_scores(vectors, graph), self.labels, self.rng)

    def _final_scores(self, vectors: WordVectors | None, graph: RuleGraph | None) -> np.ndarray:
        """Each gap's log-odds of being a cut."""
        evidence, signals, scores = self.evidence, self.signals, self.scores.copy()
        if vectors is not None:
            meaning = meaning_signals(evidence, vectors, graph, scores)
            scores += meaning.scores(self.weights.meaning)
            signals |= meaning
        forward = evidence.forward
        scores += self.bias - name_cost(evidence)
        scores -= whole_word_cost(evidence) * (1 - plain_inflection(forward, scores))
        scores = mend_changed_letters(forward, scores)
        return self._adapted(signals, compete(forward.side, inherit(forward.side, scores)))


def distil(
    gaps: Gaps, scores: np.ndarray, labels: dict[str, np.ndarray], rng: np.random.Generator
) -> LetterModel:
    """Teach the scores to n-grams, and store them for the words where commonness matters."""
    words, labelled = gaps.vocabulary.words, gaps.of_words(labels)
    targets = sigmoid(SHARPNESS * scores)
    if labels:
        targets[labelled] = np.concatenate(list(labels.values()))
    size, n_passes = table_size(len(gaps)), 1 + 200_000 // (len(gaps) + 10_000)
    slots, learner = all_feature_slots(words, size), SparseLearner(size, rate=0.12)
    order = np.append(np.tile(np.arange(len(gaps)), n_passes), np.tile(labelled, LABEL_REPEATS))
    for batch in np.array_split(rng.permutation(order), len(order) // 1024 + 1):
        features = slots.take(batch, axis=0).astype(np.intp)
        learner.update(features, sigmoid(learner.scores(features)) - targets[batch])
    # Undoing the sharpness makes the n-grams' confidence comparable with the stored words'.
    learner.weights /= SHARPNESS
    table, common = learner.quantised(), Letters.of(words[:N_STORED])
    blend, positions = ngram_scores(table, common), common.gaps[0]
    blend[positions] += STORED_SHARE * (scores[: len(positions)] - blend[positions])
    return LetterModel(table, StoredCuts.of(common, sigmoid(blend)))
