"""Fit a scorer of readings to tokens whose lemmas are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...analysis.offers import Offers
from ...analysis.reader import CAPITALISED, NAME, PLAIN, probabilities
from ...numeric.arrays import ranges
from ...numeric.network import Gradient, Network, fit_network
from ...segmentation.ngrams import SparseLearner
from ...text.letters import hash_words
from ...text.words import fold_all

BATCH = 256
N_CASES = 3


def right_answers(
    offers: Offers, possible: np.ndarray, lemmas: Sequence[str], are_names: np.ndarray, lang: str
) -> np.ndarray:
    """(offers, cases): which give each token the lemma that it has, as it is written."""
    offered = hash_words(offers.lemmas(np.arange(len(possible))))
    is_right = offered == hash_words(fold_all(lemmas, lang))[offers.token]
    capitals = np.array([(w != w.lower(), w[1:] != w[1:].lower()) for w in lemmas], bool)
    wanted = np.where(are_names | capitals[:, 1], NAME, CAPITALISED) * capitals[:, 0]
    case, offer = wanted[offers.token], np.arange(len(possible))
    for instead in CAPITALISED, PLAIN:
        case = np.where(possible[offer, case], case, instead)
    return np.eye(N_CASES, dtype=bool)[case] & is_right[:, None]


@dataclass
class Choices:
    """Arrays but `weights` have a row for each offer, in order of token."""

    token: np.ndarray
    signals: np.ndarray
    scores: np.ndarray  # (offers, cases): what the scorer's are added to
    right: np.ndarray  # (offers, cases)
    weights: np.ndarray  # (tokens,)
    slots: np.ndarray | None = None  # (offers, features), for `learner`

    def fit(
        self, steps: int, units: int, decay: float, seed: int, learner: SparseLearner | None = None
    ) -> Network:
        """Maximise the probability of each token's right answers, where it has any."""
        rng, sizes = np.random.default_rng(seed), np.bincount(self.token, None, len(self.weights))
        firsts = np.cumsum(sizes) - sizes
        weights = self.weights * (np.bincount(self.token, self.right.any(1), len(sizes)) > 0)

        def gradient(rows: np.ndarray, token: np.ndarray, scores: np.ndarray) -> np.ndarray:
            scores = scores + self.scores[rows]
            if learner and self.slots is not None:
                slots = N_CASES * self.slots[rows, None] + np.arange(N_CASES)[:, None]
                slots = slots.reshape(scores.size, -1)
                scores += learner.scores(slots).reshape(scores.shape)
            wanted = probabilities(np.where(self.right[rows], scores, -np.inf), token)
            errors = probabilities(scores, token) - wanted
            if learner:
                learner.update(slots, errors.ravel())
            return errors / BATCH

        def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
            for batch in rng.choice(len(sizes), (steps, BATCH), p=weights / weights.sum()):
                rows, token = ranges(firsts[batch], sizes[batch])
                yield self.signals[rows], partial(gradient, rows, token)

        sample = self.signals[:: len(self.signals) // 50_000 + 1].astype(np.float32)
        return fit_network(
            sample, batches(), steps=steps, units=units, decay=decay, rng=rng, shape=(N_CASES,)
        )
