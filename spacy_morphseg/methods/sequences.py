"""The slides' composition: the first winning rule sequence, walked backwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ..composition.lineage import Describe
from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..rules.candidates import Source
from ..rules.graph import RuleGraph, Step
from .registry import Composition, compositions

RARE_COUNT = 100


@dataclass
class SequenceComposer:
    graph: RuleGraph
    rows: np.ndarray  # Each graph word's row in the table.

    def _winner(self, word: str, strict: bool = False) -> list[Step]:
        # From less text than the slides' billion words, most base words have no edge into them.
        attempts = product(
            (True,) if strict else (True, False), dict.fromkeys([word, word.lower()])
        )
        winners = (self.graph.first_winner(spelling, demand) for demand, spelling in attempts)
        return next(filter(None, winners), [])

    def compose(self, words: Sequence[str], table: np.ndarray, strict: bool = False) -> np.ndarray:
        """A row for each word, of zeros where no sequence fires."""
        vectors = np.zeros((len(words), table.shape[1]), np.float32)
        for vector, word in zip(vectors, words, strict=True):
            if steps := self._winner(word, strict):
                vector += table[self.rows[self.graph.index[steps[-1].word]]]
                for start, end in self.graph.directions[tuple(step.rule for step in steps)]:
                    vector += table[self.rows[start]] - table[self.rows[end]]
        return vectors

    def sources(self, word: str, table: np.ndarray) -> list[Source]:
        steps = self._winner(word)
        rules = tuple(step.rule.inverse() for step in reversed(steps))
        return [Source(steps[-1].word, rules, 1.0)] if steps else []

    def replace_rare_rows(
        self, words: Sequence[str], counts: np.ndarray, table: np.ndarray
    ) -> None:
        """Embed rare words like unseen ones, in place."""
        # In a small corpus nearly every word is seen fewer than 100 times.
        rare = np.flatnonzero(counts < min(RARE_COUNT, counts.sum() / 1e6))
        composed = self.compose([words[index] for index in rare.tolist()], table, strict=True)
        found = composed.any(1)
        table[rare[found]] = composed[found]

    def to_dict(self) -> dict[str, Any]:
        return {"rows": self.rows}


@compositions.register("sequences")
@dataclass(frozen=True)
class Sequences(Composition):
    graph_words = 100_000

    def learn(
        self,
        data: TrainingData,
        vectors: WordVectors,
        graph: RuleGraph | None,
        describe: Describe | None = None,
    ) -> SequenceComposer:
        assert graph is not None
        return SequenceComposer(graph, vectors.rows[: len(graph.words)])

    def improve_rows(
        self,
        composer: SequenceComposer,
        words: Sequence[str],
        counts: np.ndarray,
        table: np.ndarray,
    ) -> None:
        composer.replace_rare_rows(words, counts, table)

    @staticmethod
    def load(
        stored: dict[str, Any], graph: RuleGraph | None, describe: Describe | None = None
    ) -> SequenceComposer:
        assert graph is not None
        return SequenceComposer(graph, stored["rows"])
