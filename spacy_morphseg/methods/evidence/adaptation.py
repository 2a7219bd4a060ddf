"""Correct the shared weights' scores from words that the user labelled."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...numeric.network import Gradient, fit_network, minibatches, sigmoid
from ...segmentation.ngrams import SparseLearner, feature_slots, ngram_scores, table_size
from .gaps import Gaps
from .signals import Signals

BATCH = 256
EPOCHS, MAX_STEPS = 40, 5000
HALF_TRUST_WORDS = 10  # A handful of words should nudge the model, not replace it.


def adapt(
    gaps: Gaps,
    signals: Signals,
    scores: np.ndarray,
    labels: dict[str, np.ndarray],
    rng: np.random.Generator,
) -> np.ndarray:
    """Add a correction to every gap's score: a network over its signals, and its n-grams."""
    labelled, targets = gaps.of_words(labels), np.concatenate(list(labels.values()))
    letters, size = gaps.forward.letters, table_size(8 * len(labelled))
    inputs = np.ascontiguousarray(signals.matrix(labelled))
    slots = feature_slots(letters, size, labelled)
    learner = SparseLearner(size, rate=0.1)
    steps = min(100 + EPOCHS * len(labelled) // BATCH, MAX_STEPS)

    def gradient(batch: np.ndarray, correction: np.ndarray) -> np.ndarray:
        total = scores[labelled[batch]] + correction + learner.scores(slots[batch])
        errors = sigmoid(total) - targets[batch]
        learner.update(slots[batch], errors)
        return errors / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for batch in minibatches(len(labelled), BATCH, steps, rng):
            yield inputs[batch], partial(gradient, batch)

    sample = signals.matrix(slice(0, None, len(gaps) // 5000 + 1))
    network = fit_network(sample, batches(), steps=steps, units=32, decay=2, rng=rng, rate=0.005)
    by_letters = ngram_scores(learner.quantised(), letters)[gaps.forward.position]
    trust = len(labels) / (len(labels) + HALF_TRUST_WORDS)
    return scores + trust * (signals.scores(network) + by_letters)
