"""How finely a whole list should be cut. Sparse lists and bound stems give low scores."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...numeric.network import sigmoid
from .agreement import MAX_ODDS
from .splits import BothWays

N_SHORTEST, N_LONG, N_LONGEST = 500, 50_000, 200_000
LONGEST_GAIN = 0.5  # In log-odds. Few of the lists that were fitted on are longer than `N_LONG`.
# The traits' ranges in the lists that were fitted on.
LIMITS = {
    "doubt": (0.2, 0.7),
    "first letter is cut": (0, 0.25),
    "bound cuts": (-3.5, 0),
    "spread": (1.9, 3.15),  # Past this a language is rich, and is cut no finer for it.
}
CLEAR = 2  # In log-odds.
MIN_BOUND = 0.005  # Of a list's clear cuts, those with no word on either side are seldom fewer.


class GapKinds(NamedTuple):
    """One value for each gap."""

    is_first: np.ndarray  # In its word.
    is_free: np.ndarray  # Whether there is a word on either side.

    @classmethod
    def of(cls, directions: BothWays) -> GapKinds:
        suffixes, prefixes = directions.suffixes, directions.prefixes
        return cls(suffixes.base_length == 1, suffixes.is_word | prefixes.is_word)


def shortness(n_words: int) -> float:
    """From 0 for a long list to 1 for the shortest, by the logarithm of its size."""
    return float(np.clip(np.log(N_LONG / n_words) / np.log(N_LONG / N_SHORTEST), 0, 1))


def list_traits(scores: np.ndarray, kinds: GapKinds, n_words: int) -> dict[str, float]:
    """What a list's bias is a weighted sum of."""
    cuts = sigmoid(scores)
    measured = {
        "doubt": np.average(1 - cuts, weights=cuts),
        "first letter is cut": cuts[kinds.is_first].mean(),
        "bound cuts": np.log(np.average(~kinds.is_free, weights=cuts) + 0.01),
        "spread": np.clip(scores, -MAX_ODDS, MAX_ODDS).std(),
    }
    scaled = {name: float(np.interp(x, LIMITS[name], (-2, 2))) for name, x in measured.items()}
    spread = scaled.pop("spread")
    traits = {"constant": 1.0} | scaled
    # In a long list, scores that lie close together mark a plain language, which is cut less.
    long = {"constant": 1.0, "doubt": traits["doubt"], "spread": spread}
    short = shortness(n_words)
    return (
        traits
        | {f"{name}, if short": short * value for name, value in traits.items()}
        | {f"{name}, if long": max(1 - 3 * short, 0) * value for name, value in long.items()}
    )


def bound_costs(scores: np.ndarray, kinds: GapKinds) -> np.ndarray:
    """Where thousands of clear cuts all have a word beside them, others are likely chance."""
    is_bound = ~kinds.is_free[scores > CLEAR]
    share = (is_bound.sum() + 1) / (len(is_bound) + 1)
    return np.float32(max(np.log(MIN_BOUND / share), 0)) * ~kinds.is_free


def as_finely_as(scores: np.ndarray, calibrated: np.ndarray) -> np.ndarray:
    """Shift scores to make about as many cuts as others, by one step of Newton's method."""
    cuts = sigmoid(scores)
    return scores + (sigmoid(calibrated) - cuts).sum() / ((cuts * (1 - cuts)).sum() + 1)


def list_bias(traits: Mapping[str, float], weights: Mapping[str, float], n_words: int) -> float:
    gain = np.interp(np.log(n_words), np.log([N_LONG, N_LONGEST]), (0, LONGEST_GAIN))
    return float(gain) + sum(weights[name] * value for name, value in traits.items())
