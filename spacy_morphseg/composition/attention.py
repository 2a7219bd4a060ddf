"""How far each relative can be trusted. It is learnt by rebuilding the table's own words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..numeric.hashes import HashIndex, distinct
from ..numeric.network import Gradient, Network, fit_network, minibatches
from ..text.letters import Letters
from .relatives import N_SLOTS, REACH, Lexicon, Relatives, affix_hashes

MIN_USES = 3
STEPS, BATCH = 1000, 128


@dataclass
class RuleRecord:
    """How often each rule, and each half of one, links known words, and their total cosine."""

    hashes: np.ndarray
    uses: np.ndarray
    cosines: np.ndarray

    @classmethod
    def tally(cls, hashes: np.ndarray, cosines: np.ndarray) -> "RuleRecord":
        unique, ids = distinct(hashes.ravel())
        uses, totals = np.bincount(ids), np.bincount(ids, np.tile(cosines, len(hashes)))
        kept = uses >= MIN_USES
        return cls(unique[kept], uses[kept].astype(np.float32), totals[kept].astype(np.float32))

    @cached_property
    def _lookup(self) -> tuple[HashIndex, np.ndarray, np.ndarray]:
        zero = np.float32(0)
        return HashIndex(self.hashes), np.append(self.uses, zero), np.append(self.cosines, zero)

    def signals(self, hashes: np.ndarray, own: np.ndarray | None = None) -> list[np.ndarray]:
        """`own` holds cosines that were tallied for these very pairs, and must not count."""
        index, uses, cosines = self._lookup
        entry = index.find(hashes)
        uses, cosines = uses.take(entry), cosines.take(entry)
        if own is not None:
            known = uses > MIN_USES
            uses, cosines = (uses - 1) * known, (cosines - own) * known
        return [*(cosines / (uses + 4)), *np.log1p(uses)]


def relative_signals(
    lexicon: Lexicon, words: Letters, found: Relatives, record: list[np.ndarray]
) -> np.ndarray:
    """(relatives, signals). `record` is what `RuleRecord.signals` says of them."""
    core, length = found.core, words.lengths[found.word]
    stripped = found.stripped[0] + found.stripped[1]
    # In a compound, what is added is itself a word.
    rest = lexicon.index.find(np.stack(affix_hashes(words, found.word, found.added)))
    longest = np.zeros(len(words.starts), np.intp)
    np.maximum.at(longest, found.word, core)
    columns = [
        *record,
        np.minimum(core, 12),
        core / length,
        core / longest[found.word],
        core == 3,
        *np.sqrt(np.stack([*found.added, *found.stripped]), dtype=np.float32),
        stripped == 0,
        core == length,
        found.slot >= 4 * REACH,
        np.log(found.relative + 100, dtype=np.float32),
        *((rest >= 0) * np.clip(np.stack(found.added) - 2, 0, 3)),
    ]
    return np.array(columns, np.float32).T


def by_slot(found: Relatives, values: np.ndarray, n_words: int, missing: float = 0) -> np.ndarray:
    """Spread values for each relative into (words, slots, ...)."""
    spread = np.full((n_words, N_SLOTS, *values.shape[1:]), missing, values.dtype)
    spread[found.word, found.slot] = values
    return spread


def softmax(scores: np.ndarray) -> np.ndarray:
    """Along rows. One with nothing but -inf gives zeros."""
    weights = np.exp(scores - scores.max(1, keepdims=True, initial=-1e30))
    return weights / np.maximum(weights.sum(1, keepdims=True), 1e-30)


def fit_attention(
    signals: np.ndarray,
    relatives: np.ndarray,
    targets: np.ndarray,
    units: np.ndarray,
    rng: np.random.Generator,
) -> Network:
    """Learn scores whose softmax, as weights on a word's relatives, points at the word.

    `signals` is (words, slots, signals), and `relatives` is (words, slots) with -1 for none.
    """

    def gradient(batch: np.ndarray, scores: np.ndarray) -> np.ndarray:
        weights = softmax(np.where(relatives[batch] >= 0, scores.reshape(-1, N_SLOTS), -np.inf))
        votes, target = units[relatives[batch]], units[targets[batch]]
        mean = (weights[:, None] @ votes)[:, 0]
        norm = np.linalg.norm(mean, axis=1, keepdims=True) + 1e-6
        cosine = (mean * target).sum(1, keepdims=True) / norm
        d_weights = (votes @ ((cosine * mean / norm - target) / norm)[:, :, None])[:, :, 0]
        d_scores = weights * (d_weights - (weights * d_weights).sum(1, keepdims=True))
        return d_scores.ravel() / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for batch in minibatches(len(targets), BATCH, STEPS, rng):
            yield signals[batch].reshape(-1, signals.shape[2]), partial(gradient, batch)

    sample = signals[:2000][relatives[:2000] >= 0]
    return fit_network(sample, batches(), steps=STEPS, units=24, decay=0.02, rng=rng, rate=0.02)
