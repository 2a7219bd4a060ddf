"""When to abstain, and how good a composed vector is likely to be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.network import Network, fit_network, minibatches, sigmoid
from ..text.letters import Letters

RANDOM_STRINGS_LET_IN = 0.004
MIN_FORECAST = 0.1
TRIGRAM_BITS = 17


def _trigrams(words: Letters) -> tuple[np.ndarray, np.ndarray]:
    """The slot of the trigram around each letter, and the letter's word."""
    positions, word = ranges(words.starts, words.lengths)
    hashes = words.hash(positions - 1, positions + 2)
    return (hashes >> np.uint64(64 - TRIGRAM_BITS)).view(np.int64), word


@dataclass
class Spelling:
    """How usual each trigram of letters is among the known words."""

    log_counts: np.ndarray

    @classmethod
    def of(cls, words: Letters) -> "Spelling":
        counts = np.bincount(_trigrams(words)[0], minlength=2**TRIGRAM_BITS)
        return cls(np.log1p(counts).astype(np.float32))

    def scores(self, words: Letters) -> np.ndarray:
        slots, word = _trigrams(words)
        totals = np.bincount(word, self.log_counts[slots], len(words.starts))
        return (totals / np.maximum(words.lengths, 1)).astype(np.float32)


def random_strings(words: Sequence[str], rng: np.random.Generator, n: int = 8000) -> list[str]:
    """Strings of the language's letters, by which the judge learns when to abstain."""
    letters, counts = np.unique(list("".join(words[:5000])), return_counts=True)
    shares = np.minimum(counts, counts.sum() / 100)
    rows = rng.choice(letters, (n, 14), p=shares / shares.sum())
    return ["".join(row[: 6 + index % 9]) for index, row in enumerate(rows)]


@dataclass
class QualityModel:
    spelling: Spelling
    gate: Network  # The log-odds that a string is a word and not random letters.
    bar: float
    forecast: Network  # The cosine between the composed vector and the true one.

    @classmethod
    def fit(
        cls,
        spelling: Spelling,
        signals: np.ndarray,
        cosines: np.ndarray,
        noise: np.ndarray,
        rng: np.random.Generator,
    ) -> "QualityModel":
        """`signals` are of real words, which reached `cosines`. `noise` is of random strings."""
        real = np.resize(signals, (2 * len(noise), signals.shape[1]))
        is_real = np.arange(len(real) + len(noise)) < len(real)
        gate = _regress(np.vstack([real, noise]), is_real, sigmoid, rng)
        bar = max(float(np.quantile(gate(noise), 1 - RANDOM_STRINGS_LET_IN)), 0)
        return cls(spelling, gate, bar, _regress(signals, cosines, np.asarray, rng))

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """The forecast, or 0 to abstain."""
        forecast = self.forecast(signals)
        return forecast * ((forecast > MIN_FORECAST) & (self.gate(signals) > self.bar))

    def to_dict(self) -> dict[str, Any]:
        networks = {"gate": self.gate.to_dict(), "forecast": self.forecast.to_dict()}
        return {"spelling": self.spelling.log_counts, "bar": self.bar, **networks}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "QualityModel":
        gate, forecast = Network.from_dict(data["gate"]), Network.from_dict(data["forecast"])
        return cls(Spelling(data["spelling"]), gate, data["bar"], forecast)


def _regress(
    inputs: np.ndarray,
    targets: np.ndarray,
    link: Callable[[np.ndarray], np.ndarray],
    rng: np.random.Generator,
) -> Network:
    def gradient(batch: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return (link(scores) - targets[batch]) / len(batch)

    batches = minibatches(len(inputs), 256, 800, rng)
    steps = ((inputs[batch], partial(gradient, batch)) for batch in batches)
    return fit_network(inputs, steps, steps=800, units=16, decay=0.02, rng=rng)
