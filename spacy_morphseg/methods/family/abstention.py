"""Learn to tell words from random strings, and to forecast a composed vector's quality."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ...composition.quality import QualityModel, Spelling
from ...numeric.network import Network, fit_network, minibatches, sigmoid

RANDOM_STRINGS_LET_IN = 0.004
STEPS, BATCH = 800, 256


def random_strings(words: Sequence[str], rng: np.random.Generator, n: int = 8000) -> list[str]:
    """Strings of the language's letters, for which there should be no vector."""
    letters, counts = np.unique(list("".join(words[:5000])), return_counts=True)
    shares = np.minimum(counts, counts.sum() / 100)
    rows = rng.choice(letters, (n, 14), p=shares / shares.sum()).tolist()
    return ["".join(row[: 6 + index % 9]) for index, row in enumerate(rows)]


def fit_quality(
    spelling: Spelling,
    signals: np.ndarray,
    cosines: np.ndarray,
    noise: np.ndarray,
    rng: np.random.Generator,
) -> QualityModel:
    """`signals` are of real words, which reached `cosines`. `noise` is of random strings."""
    real = np.resize(signals, (2 * len(noise), signals.shape[1]))
    is_real = np.arange(len(real) + len(noise)) < len(real)
    gate = _regress(np.vstack([real, noise]), is_real, sigmoid, rng)
    bar = max(float(np.quantile(gate(noise), 1 - RANDOM_STRINGS_LET_IN)), 0)
    return QualityModel(spelling, gate, bar, _regress(signals, cosines, np.asarray, rng))


def _regress(
    inputs: np.ndarray,
    targets: np.ndarray,
    link: Callable[[np.ndarray], np.ndarray],
    rng: np.random.Generator,
) -> Network:
    def gradient(batch: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return (link(scores) - targets[batch]) / len(batch)

    batches = minibatches(len(inputs), BATCH, STEPS, rng)
    steps = ((inputs[batch], partial(gradient, batch)) for batch in batches)
    return fit_network(inputs, steps, steps=STEPS, units=16, decay=0.02, rng=rng)
