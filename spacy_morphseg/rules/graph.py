"""The acyclic graph of words, its rule sequences, and first-winner analysis of new words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..data.word_vectors import WordVectors
from .candidates import Rule, RuleIndex
from .transformations import TRANSFORMATION, RuleInducer, RuleScore, RuleSettings

MAX_SEQUENCES = 3000  # The rest are mostly seen once, and trying them takes most of the time.
RELIABLE_HIT_RATE = 0.4
Direction = tuple[int, int]  # The offset from one word to another.


class Step(NamedTuple):
    """One move towards a commoner word."""

    rule: Rule
    word: str


@dataclass
class RuleGraph:
    words: Sequence[str]  # Commonest first.
    scores: Sequence[RuleScore]
    edges: np.ndarray  # Transformations, at most one from each word.
    n_transformations: int  # The size of the multigraph that the edges were chosen from.

    @classmethod
    def induce(
        cls, vectors: WordVectors, settings: RuleSettings | None = None, seed: int = 0
    ) -> RuleGraph:
        if len(vectors.words) < 2:
            return cls(vectors.words, [], np.empty(0, TRANSFORMATION), 0)
        inducer = RuleInducer(vectors, settings or RuleSettings(), seed)
        return cls.from_multigraph(vectors.words, *inducer.evaluate(inducer.candidates()))

    @classmethod
    def from_multigraph(
        cls, words: Sequence[str], scores: Sequence[RuleScore], multigraph: np.ndarray
    ) -> RuleGraph:
        """Keep each word's best edge to a commoner word: by rank, then by cosine."""
        edges = multigraph[multigraph["pair"][:, 1] < multigraph["pair"][:, 0]]
        edges = edges[np.lexsort((-edges["cosine"], edges["rank"], edges["pair"][:, 0]))]
        edges = edges[np.unique(edges["pair"][:, 0], return_index=True)[1]]
        used = np.unique(multigraph["rule"])
        edges["rule"] = used.searchsorted(edges["rule"])
        return cls(words, [scores[index] for index in used], edges, len(multigraph))

    @cached_property
    def parents(self) -> dict[str, Step]:
        pairs, rules = self.edges["pair"].tolist(), self.edges["rule"].tolist()
        return {
            self.words[source]: Step(self.scores[rule].rule, self.words[target])
            for (source, target), rule in zip(pairs, rules, strict=True)
        }

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def sequences(self) -> list[tuple[tuple[Rule, ...], int]]:
        """The rules along each path that ends in a fix-point, counted, commonest first."""
        paths = (tuple(step.rule for step in self.path(word)) for word in self.parents)
        return Counter(paths).most_common()

    @cached_property
    def directions(self) -> dict[tuple[Rule, ...], tuple[Direction, ...]]:
        """For each rule sequence, the directions that the edges of its paths most often have."""
        edges = self.edges["direction"].tolist()
        own = {word: (start, end) for word, (start, end) in zip(self.parents, edges, strict=True)}
        counts: Counter[tuple[tuple[Rule, ...], tuple[Direction, ...]]] = Counter()
        for word in self.parents:
            rules, reached = zip(*self.path(word), strict=True)
            counts[rules, tuple(own[source] for source in (word, *reached[:-1]))] += 1
        return dict(path for path, _ in reversed(counts.most_common()))

    @cached_property
    def _targets(self) -> set[str]:
        return {step.word for step in self.parents.values()}

    @cached_property
    def _first_rules(self) -> RuleIndex:
        return RuleIndex(rules[0] for rules, _ in self.sequences[:MAX_SEQUENCES])

    @cached_property
    def best_scores(self) -> list[RuleScore]:
        """The reliable rules, those that explain most pairs first."""
        reliable = (score for score in self.scores if score.hit_rate >= RELIABLE_HIT_RATE)
        return sorted(reliable, key=lambda score: -score.n_pairs * score.hit_rate)

    @cached_property
    def _reliable(self) -> tuple[list[Rule], RuleIndex]:
        rules = [way for score in self.best_scores for way in (score.rule, score.rule.inverse())]
        return rules, RuleIndex(rules)

    def generate(self, word: str) -> Iterator[str]:
        """What each reliable rule, either way round, makes of a word."""
        rules, index = self._reliable
        return filter(None, (rules[place].apply(word) for place in index.fitting(word)))

    def path(self, word: str) -> list[Step]:
        """The edges from a word of the graph to its fix-point."""
        steps = []
        while step := self.parents.get(word):
            steps.append(step)
            word = step.word
        return steps

    def first_winner(self, word: str, strict: bool = True) -> list[Step]:
        """The commonest sequence that reaches a commoner word; if `strict`, one with in-edges."""
        targets = self._targets if strict else self.index
        own_rank = self.index.get(word, len(self.words))
        for place in self._first_rules.fitting(word):
            steps: list[Step] = []
            current = word
            for rule in self.sequences[place][0]:
                if (result := rule.apply(current)) is None:
                    break
                steps.append(Step(rule, current := result))
            else:
                if current in targets and self.index[current] < own_rank:
                    return steps
        return []

    def analyse(self, word: str) -> list[Step]:
        """A path to a fix-point: in the graph for its own words, by the first winner for others."""
        if word in self.index:
            return self.path(word)
        steps = self.first_winner(word)
        return steps + self.path(steps[-1].word) if steps else []

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": "\n".join(self.words),
            "scores": [list(score) for score in self.scores],
            "edges": self.edges.tobytes(),
            "n_transformations": self.n_transformations,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> RuleGraph:
        scores = [RuleScore(Rule(*rule), *rest) for rule, *rest in data["scores"]]
        edges = np.frombuffer(data["edges"], TRANSFORMATION)
        return cls(data["words"].split("\n"), scores, edges, data["n_transformations"])
