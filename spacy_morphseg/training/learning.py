"""From words, labels and vectors to a morphology."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..composition.composer import Composer
from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..evaluation.assessment import assess
from ..rules.graph import RuleGraph
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import CutModel, Cutter
from ..segmentation.kinds import Affixes
from ..storage.morphology import Morphology, TablePrint
from ..text.letters import Letters
from .settings import Settings

logger = logging.getLogger("spacy_morphseg")
MIN_CHECKED_WORDS = 5
N_SAMPLE_WORDS = 2000
N_AFFIX_WORDS = 50_000  # The commonest words, from which kinds are learnt.


@dataclass
class Learner:
    data: TrainingData
    settings: Settings
    _finish: Callable[..., CutModel] | None = None

    def start(self) -> "Learner":
        """Do now what needs no vectors. It is optional, and holds much memory until the end."""
        self._finish = self.settings.method.start(self.data)
        return self

    def model(self, vectors: WordVectors | None) -> Morphology:
        settings, options, data = self.settings, self.settings.options, self.data
        graph = composer = table = None
        if vectors is None:
            self._refuse_if_vectors_are_needed()
        else:
            graph, composer = self._learn_rules(vectors)
            table = TablePrint.of(vectors.table)
        cutter, common = self.cutter(vectors, graph), data.vocabulary.words[:N_AFFIX_WORDS]
        summary = {
            "settings": settings.to_dict(),
            "words": len(data.vocabulary.words),
            "vectors": len(vectors.words) if vectors else 0,
            "labelled": len(data.gold),
            "sample": list(common[:: len(common) // N_SAMPLE_WORDS + 1]),
        }
        if options.check_gold and len(data.gold) >= MIN_CHECKED_WORDS:
            summary["check"] = self._check_gold(vectors, graph)
        names = options.method, options.composition
        return Morphology(
            *names,
            cutter,
            graph,
            composer,
            table,
            summary,
            dict(sorted(data.gold.items())),
            dict(sorted(data.lemmas.items())),
        )

    def cutter(self, vectors: WordVectors | None, graph: RuleGraph | None) -> Cutter:
        data = self.data
        finish, self._finish = self._finish or self.settings.method.start(data), None
        model = finish(vectors, graph)
        letters = Letters.of(data.vocabulary.words[:N_AFFIX_WORDS])
        positions = letters.gaps[0]
        affixes = Affixes.learn(letters, positions[model.probabilities(letters)[positions] > 0.5])
        labelled = {word: data.gold[word][0] for word in sorted(data.gold)}
        return Cutter(data.lang, model, affixes, labelled)

    def _refuse_if_vectors_are_needed(self) -> None:
        for part in "method", "composition":
            if getattr(self.settings, part).needs_vectors:
                raise MorphsegError(
                    f"The {getattr(self.settings.options, part)} {part} needs word vectors. Pass "
                    "--corpus or --vectors, or use a pipeline with a table of words (floret has "
                    "none)."
                )

    def _learn_rules(self, vectors: WordVectors) -> tuple[RuleGraph, Composer | None]:
        graph = RuleGraph.induce(vectors.commonest(self.settings.graph_words), seed=self.data.seed)
        # A pruned table keeps too few of a word's relatives to compose it rightly.
        if vectors.pruned:
            logger.warning("The vectors are pruned, as in spaCy's md pipelines: none is composed.")
            return graph, None
        return graph, self.settings.composition.learn(self.data, vectors, graph)

    def _check_gold(self, vectors: WordVectors | None, graph: RuleGraph | None) -> dict[str, Any]:
        gold = self.data.gold
        held_out = {word: gold[word] for word in sorted(gold)[2::5]}
        rest = {word: gold[word] for word in gold if word not in held_out}
        cutter = Learner(replace(self.data, gold=rest), self.settings).cutter(vectors, graph)
        note = "These are a fifth of your labelled words, cut by a model that saw only the others."
        return assess(cutter.segment, held_out, DEFAULT_GRANULARITY) | {"note": note}
