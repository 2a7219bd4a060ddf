"""Teach the vocabulary's scores to n-grams, which cut any word quickly."""

import numpy as np

from ...numeric.network import sigmoid
from ...segmentation.ngrams import (
    LetterModel,
    SparseLearner,
    all_feature_slots,
    ngram_scores,
    table_size,
)
from ...segmentation.stored import StoredCuts
from ...text.letters import Letters
from .gaps import Gaps

SHARPNESS = 1.5  # N-grams learn better from firmer targets.
N_STORED = 30_000
STORED_SHARE = 0.8  # The rest of a stored word's score comes from the n-grams.
LABEL_REPEATS = 5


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
