"""Weigh a word's relatives, and take the mean of their vectors."""

from dataclasses import dataclass

import numpy as np

from ..numeric.network import Network
from ..text.letters import Letters
from .directions import direction_keys
from .lineage import N_KIN_TIES
from .relatives import Relatives, TableWords
from .signals import RuleRecord, relative_signals

N_BEST = 24  # The relatives that are averaged.
N_DIRECTED = 4  # The best relatives, whose rules' directions are applied.
MAX_RARER = 100  # In ranks.
BLOCK = 512  # Words a ranking. More overflow the cache, and with fewer, threads wait for the GIL.


def by_slot(found: Relatives, values: np.ndarray, n_words: int, missing: float = 0) -> np.ndarray:
    """Spread values for each relative into (words, slots, ...)."""
    spread = np.full((n_words, found.n_slots, *values.shape[1:]), missing, values.dtype)
    spread[found.word, found.slot] = values
    return spread


def softmax(scores: np.ndarray) -> np.ndarray:
    """Along rows. One with nothing but -inf gives zeros."""
    weights = np.exp(scores - scores.max(1, keepdims=True, initial=-1e30))
    return weights / np.maximum(weights.sum(1, keepdims=True), 1e-30)


@dataclass
class Ranking:
    """Some words' best relatives. Arrays are (words, N_BEST), best first."""

    found: Relatives
    entries: np.ndarray  # Into `found`, or -1.
    relatives: np.ndarray
    weights: np.ndarray
    signals: np.ndarray  # (words, signals): the relatives' weighted mean
    keys: np.ndarray  # For `Directions`.


@dataclass
class RelativeRanker:
    """The known words, and what it takes to weigh them as relatives."""

    lexicon: TableWords
    record: RuleRecord
    attention: Network  # A relative's score. The weights are the softmax of the scores.

    def ranking(self, words: Letters, kin_only: bool = False) -> Ranking:
        """`kin_only` leaves out those that only their spelling suggests."""
        found, n_words = self.lexicon.relatives(words), len(words.starts)
        hashes = self.lexicon.rule_hashes(words, found)
        signals = relative_signals(self.lexicon, words, found, self.record.signals(hashes))
        scores = self.attention(signals)
        if kin_only and found.ties:
            # A far rarer word is no guide to a common one: ons to on.
            own = self.lexicon.index.find(words.word_hashes())[found.word] % len(self.lexicon)
            is_kin = np.any(found.ties[:N_KIN_TIES], axis=0) & (
                found.relative < MAX_RARER * (own + 10)
            )
            scores[~is_kin] = -np.inf
        scores = by_slot(found, scores, n_words, -np.inf)
        best = np.arange(n_words)[:, None], np.argsort(-scores, kind="stable")[:, :N_BEST]
        entries = by_slot(found, np.arange(len(signals)), n_words, -1)[best]
        weights = softmax(scores[best])
        # A last entry, of zeros, stands for the relatives that a word lacks.
        signals = np.concatenate([signals, np.zeros((1, signals.shape[1]), np.float32)])
        hashes = np.concatenate([hashes, np.zeros((3, 1), np.uint64)], axis=1)
        return Ranking(
            found,
            entries,
            np.pad(found.relative, (0, 1))[entries],
            weights,
            (weights[:, None] @ signals[entries])[:, 0],
            direction_keys(words, hashes[:, entries[:, :N_DIRECTED]]),
        )


@dataclass
class Space:
    """Where the known words are in a table, and the centre and radius of their rows."""

    rows: np.ndarray
    mean: np.ndarray
    norms: np.ndarray  # Each known word's distance from the mean.

    def average(self, ranking: Ranking, table: np.ndarray) -> np.ndarray:
        """The weighted mean of the relatives' centred unit vectors."""
        weights = ranking.weights / self.norms[ranking.relatives]
        total = (weights[:, None] @ table[self.rows[ranking.relatives]])[:, 0]
        return total - weights.sum(1, keepdims=True) * self.mean


def quality_signals(ranking: Ranking, averages: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    agreement, spread = np.linalg.norm(averages, axis=1), (ranking.weights**2).sum(1)
    return np.column_stack([ranking.signals, agreement, spread, spelling, np.ones_like(spread)])
