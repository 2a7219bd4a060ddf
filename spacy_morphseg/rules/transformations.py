"""Test candidate rules against the vector space, and keep the pairs that they explain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..data.word_vectors import WordVectors
from ..progress import progress
from .candidates import KINDS, AffixSplits, Rule
from .neighbours import FAR, Neighbours


@dataclass(frozen=True)
class RuleSettings:
    sample_size: int = 1000
    hit_rank: int = 100
    min_hits: int = 10
    edge_rank: int = 30
    edge_cosine: float = 0.5
    shortlist: int = 8  # The directions of a rule whose ranks are measured.


class RuleScore(NamedTuple):
    """How well a rule's best direction explains the rule's other pairs."""

    rule: Rule
    direction: tuple[int, int]
    n_pairs: int
    hit_rate: float
    hit_rate_10: float  # The slides' Acc10.


# One edge of the multigraph: a rule and a direction that lead from one word to another.
TRANSFORMATION = np.dtype(
    [("pair", "i4", 2), ("rule", "i4"), ("direction", "i4", 2), ("rank", "i2"), ("cosine", "f4")]
)


class _Trial(NamedTuple):
    rule: Rule
    pairs: np.ndarray  # (pairs, 2), the sample first
    shortlist: np.ndarray  # The pairs whose offsets are tried as directions.
    hopeful: np.ndarray  # (pairs, shortlist): whether the rank is worth measuring


class RuleInducer:
    def __init__(self, vectors: WordVectors, settings: RuleSettings, seed: int = 0) -> None:
        self.settings = settings
        self.neighbours = Neighbours(vectors.units())
        self.splits = {kind: AffixSplits(vectors.words, kind) for kind in KINDS}
        self.rng = np.random.default_rng(seed)

    def candidates(self) -> list[Rule]:
        """The rules that link enough words to near neighbours to stand a chance."""
        near = self.neighbours.indices[:, : self.settings.hit_rank]
        source, target = np.repeat(np.arange(len(near)), near.shape[1]), near.ravel()
        return sorted(
            rule
            for splits in self.splits.values()
            for rule in splits.rules_linking(source, target, self.settings.min_hits)
        )

    def evaluate(self, rules: Sequence[Rule]) -> tuple[list[RuleScore], np.ndarray]:
        """Score the rules that link any words. The transformations index that list."""
        plans = (self._plan(rule) for rule in progress("Testing rules", rules))
        trials = [trial for trial in plans if trial is not None]
        queries = [np.empty((2, 0, 2), np.int32)]
        for trial in trials:
            pair, direction = np.nonzero(trial.hopeful)
            queries.append(trial.pairs[np.stack([pair, trial.shortlist[direction]])])
        ranks, cosines = self.neighbours.measure(*np.concatenate(queries, axis=1))
        ends = np.cumsum([batch.shape[1] for batch in queries])
        scores, edges = [], [np.empty(0, TRANSFORMATION)]
        for index, trial in enumerate(trials):
            span = slice(ends[index], ends[index + 1])
            rank, cosine = np.full(trial.hopeful.shape, FAR), np.zeros(trial.hopeful.shape)
            rank[trial.hopeful], cosine[trial.hopeful] = ranks[span], cosines[span]
            scores.append(self._score(trial, rank))
            edges.append(self._lexicalise(trial, index, rank, cosine))
        return scores, np.concatenate(edges)

    def _plan(self, rule: Rule) -> _Trial | None:
        """Measuring every pair against every other's offset takes days, so shortlist offsets."""
        settings, neighbours = self.settings, self.neighbours
        pairs = self.rng.permutation(self.splits[rule.kind].pairs(rule)).astype(np.int32)
        if len(pairs) < 2:
            return None
        sample = pairs[: settings.sample_size]
        likely = neighbours.forecast(sample, sample, settings.edge_rank)
        np.fill_diagonal(likely, False)
        shortlist = np.array(cover(likely, 2, settings.shortlist) or [0])
        hopeful = neighbours.forecast(pairs, sample[shortlist], FAR)
        # A pair's own offset explains it perfectly, and proves nothing.
        hopeful[shortlist, np.arange(len(shortlist))] = False
        return _Trial(rule, pairs, shortlist, hopeful)

    def _score(self, trial: _Trial, ranks: np.ndarray) -> RuleScore:
        sample = ranks[: self.settings.sample_size]
        hits = (sample <= self.settings.hit_rank).sum(0)
        best = hits.argmax()
        rates = np.array([hits[best], (sample[:, best] <= 10).sum()]) / (len(sample) - 1)
        start, end = trial.pairs[trial.shortlist[best]].tolist()
        return RuleScore(trial.rule, (start, end), len(trial.pairs), *rates.tolist())

    def _lexicalise(
        self, trial: _Trial, rule: int, ranks: np.ndarray, cosines: np.ndarray
    ) -> np.ndarray:
        settings = self.settings
        chosen = cover(ranks <= settings.hit_rank, settings.min_hits, settings.shortlist)
        close = (ranks <= settings.edge_rank) & (cosines >= settings.edge_cosine)
        pair, column = np.nonzero(close[:, chosen])
        direction = np.array(chosen, np.intp)[column]
        edges = np.empty(len(pair), TRANSFORMATION)
        edges["pair"], edges["rule"] = trial.pairs[pair], rule
        edges["direction"] = trial.pairs[trial.shortlist[direction]]
        edges["rank"], edges["cosine"] = ranks[pair, direction], cosines[pair, direction]
        return edges


def cover(hits: np.ndarray, min_hits: int, limit: int) -> list[int]:
    """Take the direction (column) that explains most pairs (rows), drop those, and repeat."""
    chosen: list[int] = []
    while len(chosen) < limit:
        explained = hits.sum(0)
        best = int(explained.argmax())
        if explained[best] < min_hits:
            break
        chosen.append(best)
        hits = hits[~hits[:, best]]
    return chosen
