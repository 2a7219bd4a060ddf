"""Correct the shared weights' scores from labelled words."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...numeric.network import Gradient, fit_network, minibatches, sigmoid
from ...segmentation.ngrams import SparseLearner, feature_slots, ngram_scores, table_size
from ...text.letters import Letters
from .gaps import Gaps
from .signals import Signals, compact

Labels = dict[str, np.ndarray]
BATCH = 256
MIN_STEPS = 100
N_HALF = 5  # With this many labels, half of what they teach is applied.
STARTER_MARGIN = 2  # The least log-odds of a starter's label. The user's can overturn that.
N_COMMON = 20_000
N_FREE = 31  # Fewer labels may change only a share of those words: 0.01% for three, 1% for ten.


class Schedule(NamedTuple):
    network_rate: float
    ngram_rate: float
    epochs: int
    max_steps: int


# At higher rates, one more word in the list changes what the starter teaches all the others.
STARTER = Schedule(network_rate=0.001, ngram_rate=0.05, epochs=20, max_steps=600)
USER = Schedule(network_rate=0.003, ngram_rate=0.1, epochs=60, max_steps=3000)


def adapt_to_starter(
    gaps: Gaps, signals: Signals, scores: np.ndarray, labels: Labels, seed: int
) -> np.ndarray:
    scores = scores + _correction(gaps, signals, scores, labels, seed, STARTER)
    labelled, sign = gaps.of_words(labels), 2 * np.concatenate(list(labels.values())) - 1
    scores[labelled] = sign * np.maximum(sign * scores[labelled], STARTER_MARGIN)
    return scores


def adapt_to_user(
    gaps: Gaps, signals: Signals, scores: np.ndarray, labels: Labels, seed: int
) -> np.ndarray:
    """A few labels change only the words most like them. Dozens can change a convention."""
    correction = _correction(gaps, signals, scores, labels, seed, USER)
    n_common = min(len(gaps.vocabulary.words), N_COMMON)
    allowed = int((len(labels) / N_FREE) ** 4 * n_common)
    if allowed >= n_common:
        return scores + correction
    # How much of the correction must go for each common word to keep its cuts.
    common = slice(gaps.first_gap[n_common])
    corrected = scores[common] + correction[common]
    excess = np.zeros(n_common, np.float32)
    np.maximum.at(excess, gaps.word[common], abs(corrected) * (corrected * scores[common] < 0))
    # Taking the same from every gap leaves only those that are most like the labelled ones.
    limit = np.sort(excess)[-allowed - 1]
    return scores + correction - np.clip(correction, -limit, limit)


def _correction(
    gaps: Gaps, signals: Signals, scores: np.ndarray, labels: Labels, seed: int, schedule: Schedule
) -> np.ndarray:
    """What to add to every gap's score: a network over its signals, and its n-grams."""
    signals |= Signals(compact([("score", np.clip(scores, -8, 8))]))
    labelled, targets = gaps.of_words(labels), np.concatenate(list(labels.values()))
    size, rng = table_size(8 * len(labelled)), np.random.default_rng(seed)
    inputs, offsets = np.ascontiguousarray(signals.matrix(labelled)), scores[labelled]
    slots = feature_slots(Letters.of(list(labels)), size, slice(None)).astype(np.intp)
    learner = SparseLearner(size, schedule.ngram_rate)
    steps = min(MIN_STEPS + schedule.epochs * len(labelled) // BATCH, schedule.max_steps)

    def gradient(batch: np.ndarray, correction: np.ndarray) -> np.ndarray:
        own = slots.take(batch, axis=0)
        errors = sigmoid(offsets[batch] + correction + learner.scores(own)) - targets[batch]
        learner.update(own, errors)
        return errors / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for batch in minibatches(len(labelled), BATCH, steps, rng):
            yield inputs.take(batch, axis=0), partial(gradient, batch)

    sample = signals.matrix(slice(0, None, len(gaps) // 5000 + 1))
    network = fit_network(
        sample, batches(), steps=steps, units=32, decay=0.5, rng=rng, rate=schedule.network_rate
    )
    by_letters = ngram_scores(learner.quantised(), gaps.letters)[gaps.position]
    return len(labels) / (len(labels) + N_HALF) * (signals.scores(network) + by_letters)
