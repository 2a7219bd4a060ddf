"""When to abstain, and how good a composed vector is likely to be."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.network import Network
from ..text.letters import Letters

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
    def of(cls, words: Letters) -> Spelling:
        counts = np.bincount(_trigrams(words)[0], minlength=2**TRIGRAM_BITS)
        return cls(np.log1p(counts).astype(np.float32))

    def scores(self, words: Letters) -> np.ndarray:
        slots, word = _trigrams(words)
        totals = np.bincount(word, self.log_counts[slots], len(words.starts))
        return (totals / np.maximum(words.lengths, 1)).astype(np.float32)


@dataclass
class QualityModel:
    spelling: Spelling
    gate: Network  # The log-odds that a string is a word and not random letters.
    bar: float  # What the gate must exceed.
    forecast: Network  # The cosine between the composed vector and the true one.

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """The forecast, or 0 to abstain."""
        forecast = self.forecast(signals)
        return forecast * ((forecast > MIN_FORECAST) & (self.gate(signals) > self.bar))

    def to_dict(self) -> dict[str, Any]:
        networks = {"gate": self.gate.to_dict(), "forecast": self.forecast.to_dict()}
        return {"spelling": self.spelling.log_counts, "bar": self.bar, **networks}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> QualityModel:
        gate, forecast = Network.from_dict(data["gate"]), Network.from_dict(data["forecast"])
        return cls(Spelling(data["spelling"]), gate, data["bar"], forecast)
