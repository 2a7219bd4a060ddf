"""How finely a whole list should be cut. Sparse lists and bound stems give low scores."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...numeric.network import sigmoid
from .splits import Directions

N_SHORTEST, N_LONG = 500, 50_000
CLEAR = 2  # In log-odds.
MIN_BOUND = 0.005  # Of a list's clear cuts, those with no word on either side are seldom fewer.


class GapKinds(NamedTuple):
    """One value for each gap."""

    is_first: np.ndarray  # In its word.
    is_free: np.ndarray  # Whether there is a word on either side.

    @classmethod
    def of(cls, directions: Directions) -> "GapKinds":
        suffixes, prefixes = directions.suffixes, directions.prefixes
        return cls(suffixes.base_length == 1, suffixes.is_word | prefixes.is_word)


def shortness(n_words: int) -> float:
    """From 0 for a long list to 1 for the shortest, by the logarithm of its size."""
    return float(np.clip(np.log(N_LONG / n_words) / np.log(N_LONG / N_SHORTEST), 0, 1))


def list_traits(scores: np.ndarray, kinds: GapKinds, n_words: int) -> dict[str, float]:
    """What a list's bias is a weighted sum of. The limits are those of the lists fitted on."""
    cuts = sigmoid(scores)
    traits = {
        "constant": 1,
        "doubt": np.clip(np.average(1 - cuts, weights=cuts), 0.2, 0.7),
        "first letter is cut": min(cuts[kinds.is_first].mean(), 0.25),
        "bound cuts": np.log(max(np.average(~kinds.is_free, weights=cuts), 0.02) + 0.01),
    }
    short = {f"{name}, if short": shortness(n_words) * value for name, value in traits.items()}
    return {name: float(value) for name, value in (traits | short).items()}


def bound_costs(scores: np.ndarray, kinds: GapKinds) -> np.ndarray:
    """Where thousands of clear cuts all have a word beside them, others are likely chance."""
    is_bound = ~kinds.is_free[scores > CLEAR]
    share = (is_bound.sum() + 1) / (len(is_bound) + 1)
    return np.float32(max(np.log(MIN_BOUND / share), 0)) * ~kinds.is_free


def list_bias(traits: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in traits.items())
