"""A last look at each gap, beside its word's other gaps and its word's parent."""

import numpy as np

from ...numeric.network import Network, sigmoid
from .agreement import MAX_ODDS
from .signals import Named, Signals, compact

# Each of these matters in a few languages or words, and a mean over languages dilutes it.
REVIEWED = {
    "list size",
    "commonness",
    "free base",
    "has a parent",
    "parent's lead",
    "parent lost a letter",
    "parent changed a letter",
    "affix is cut from words",
    "inflects a parent",
    "inflects a parent after",
}


def review_signals(signals: Signals, word: np.ndarray, scores: np.ndarray) -> Signals:
    odds = np.clip(scores, -MAX_ODDS, MAX_ODDS)

    def rivals(*steps: int) -> Named:
        """Two cuts a letter apart are often one cut in doubt."""
        for step in steps:
            moved = np.where(np.roll(word, step) == word, np.roll(odds, step), -MAX_ODDS)
            yield f"odds {abs(step)} before", moved
            yield f"cut {abs(step)} before", sigmoid(moved)

    shared = compact([("odds", odds), ("cut", sigmoid(odds))])
    return Signals(shared, compact(rivals(1, 2)), compact(rivals(-1, -2))) | signals.only(REVIEWED)


def reviewed(
    signals: Signals, word: np.ndarray, scores: np.ndarray, network: Network
) -> np.ndarray:
    return scores + review_signals(signals, word, scores).scores(network)
