"""The `evidence` method: score every gap of the vocabulary, then teach that to n-grams."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly

from ..letters import Letters
from ..network import Network, sigmoid
from ..rules.graph import RuleGraph
from ..vocabulary import Vocabulary
from .adaptation import adapt
from .agreement import agreement_signals
from .gaps import Gaps
from .meaning import meaning_signals
from .ngrams import LetterModel, SparseLearner, feature_slots, ngram_scores, table_size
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


def learn_evidence(
    vocabulary: Vocabulary,
    graph: RuleGraph | None,
    labels: dict[str, np.ndarray],
    weights: Weights,
    seed: int,
) -> LetterModel:
    rng = np.random.default_rng(seed)
    gaps = Gaps(vocabulary.including(list(labels)))
    scores = score_gaps(Evidence(gaps), weights, graph, labels, rng)
    return distil(gaps, scores, labels, rng)


def score_gaps(
    evidence: Evidence,
    weights: Weights,
    graph: RuleGraph | None,
    labels: dict[str, np.ndarray],
    rng: np.random.Generator,
) -> np.ndarray:
    """Each gap's log-odds of being a cut."""
    gaps = evidence.gaps
    signals = spelling_signals(evidence)
    draft = signals.scores(weights.draft)
    bias = richness_bias(draft)
    if labels:
        draft = adapt(gaps, signals, draft, labels, rng)
    signals |= agreement_signals(evidence, sigmoid(draft))
    scores = signals.scores(weights.agreement)
    if not labels:
        del signals  # They fill most of the memory, and only adaptation reads them again.
    if gaps.vocabulary.vectors is not None:
        meaning = meaning_signals(evidence, graph, scores)
        scores += meaning.scores(weights.meaning)
        if labels:
            signals |= meaning
    scores += bias - name_cost(evidence)
    scores -= whole_word_cost(evidence) * (1 - plain_inflection(evidence.forward, scores))
    scores = mend_changed_letters(evidence.forward, scores)
    scores = compete(gaps.forward, inherit(gaps.forward, scores))
    return adapt(gaps, signals, scores, labels, rng) if labels else scores


def distil(
    gaps: Gaps, scores: np.ndarray, labels: dict[str, np.ndarray], rng: np.random.Generator
) -> LetterModel:
    """Teach the scores to n-grams, and store them for the words where commonness matters."""
    letters, labelled = gaps.forward.letters, gaps.of_words(labels)
    targets = sigmoid(SHARPNESS * scores)
    if labels:
        targets[labelled] = np.concatenate(list(labels.values()))
    size, n_passes = table_size(len(gaps)), 1 + 200_000 // (len(gaps) + 10_000)
    slots, learner = feature_slots(letters, size, slice(None)), SparseLearner(size, rate=0.12)
    order = np.append(np.tile(np.arange(len(gaps)), n_passes), np.tile(labelled, LABEL_REPEATS))
    for batch in np.array_split(rng.permutation(order), len(order) // 1024 + 1):
        features = slots.take(batch, axis=0).astype(np.intp)
        learner.update(features, sigmoid(learner.scores(features)) - targets[batch])
    # Undoing the sharpness makes the n-grams' confidence comparable with the stored words'.
    learner.weights /= SHARPNESS
    table, common = learner.quantised(), Letters.of(gaps.vocabulary.words[:N_STORED])
    blend, positions = ngram_scores(table, common), common.gaps[0]
    blend[positions] += STORED_SHARE * (scores[: len(positions)] - blend[positions])
    return LetterModel(table, StoredCuts.of(common, sigmoid(blend)))
