"""The default composition: a weighted mean of a word's relatives, fitted to each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...composition.borrowed import Owners
from ...composition.composer import FamilyComposer
from ...composition.lineage import Describe
from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...rules.graph import RuleGraph
from ..registry import Composition, compositions


@compositions.register("family")
@dataclass(frozen=True)
class Family(Composition):
    needs_vectors = False
    refines_vectors = True

    blend_rows: bool = False  # Whether known words' vectors move towards their families too.

    def learn(
        self,
        data: TrainingData,
        vectors: WordVectors,
        graph: RuleGraph | None,
        describe: Describe | None = None,
    ) -> FamilyComposer | None:
        # Loading a pipeline needs only `load`.
        from .fitting import fit_composer, fit_to_pruned, move_borrowers

        if vectors.pruned_keys:
            return fit_to_pruned(vectors, data.vocabulary, describe, data.seed)
        names = data.vocabulary.capitalised
        composer = fit_composer(vectors, data.lang, describe, data.seed, names)
        if composer and self.blend_rows:
            move_borrowers(composer, Owners.none(vectors.table), vectors.table)
        return composer

    def improve_rows(
        self, composer: FamilyComposer, words: Sequence[str], counts: np.ndarray, table: np.ndarray
    ) -> None:
        from .fitting import improve_rows

        improve_rows(composer, words, counts, table)

    @staticmethod
    def load(
        stored: dict[str, Any], graph: RuleGraph | None, describe: Describe | None = None
    ) -> FamilyComposer:
        return FamilyComposer.from_dict(stored, describe)
