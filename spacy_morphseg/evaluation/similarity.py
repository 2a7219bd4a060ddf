"""Spearman's correlation between cosines and people's judgements."""

from collections.abc import Callable, Sequence

import numpy as np

from ..numeric.arrays import unit_length


def score_similarity(
    pairs: Sequence[tuple[str, str, float]], embed: Callable[[list[str]], np.ndarray]
) -> tuple[float, float]:
    """Spearman's rho over all pairs, and the share of pairs in which both words have a vector.

    `embed` gives zeros for a word with no vector, so such a pair has similarity 0.
    """
    first = unit_length(embed([pair[0] for pair in pairs]))
    second = unit_length(embed([pair[1] for pair in pairs]))
    ranks = _ranks((first * second).sum(1)), _ranks(np.array([pair[2] for pair in pairs]))
    rho = np.corrcoef(*ranks)[0, 1] if all(np.ptp(values) for values in ranks) else 0.0
    return float(rho), float((first.any(1) & second.any(1)).mean())


def _ranks(values: np.ndarray) -> np.ndarray:
    _, inverse, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[inverse]
