"""From words, labels and vectors to a morphology."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..derivation.forest import Forest
from ..errors import MorphsegError
from ..evaluation.assessment import assess
from ..methods.forest.kinds import learn_affixes
from ..methods.forest.learning import forest_from_cuts
from ..methods.forest.variants import group_variants
from ..methods.registry import Learnt
from ..rules.graph import RuleGraph
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import CutModel, Cutter
from ..starter import starter_sources, with_starter
from ..storage.morphology import Morphology, TablePrint
from .settings import Settings

MIN_CHECKED_WORDS = 5
N_COMPARED, N_CHANGES_SHOWN = 20_000, 200
N_SAMPLE_WORDS = 2000
N_AFFIX_WORDS = 50_000  # The commonest words, from which affixes' variants are learnt.


class Learner:
    def __init__(self, data: TrainingData, settings: Settings) -> None:
        wanted = settings.options.starter and not (data.starter_gold or data.starter_lemmas)
        self.data = with_starter(data, settings.method.forest_words) if wanted else data
        self.settings = settings
        self._finish: Callable[..., Learnt] | None = None

    def start(self) -> Learner:
        """Do now what needs no vectors. It is optional, and holds much memory until the end."""
        self._finish = self.settings.method.start(self.data)
        return self

    def model(self, vectors: WordVectors | None) -> Morphology:
        settings, options, data = self.settings, self.settings.options, self.data
        graph = None
        if vectors is None:
            self._refuse_if_vectors_are_needed()
        elif settings.graph_words:
            graph = RuleGraph.induce(vectors.commonest(settings.graph_words), seed=data.seed)
        cutter, forest, untaught = self._learn(vectors, graph)
        model = Morphology(options.method, options.composition, cutter, self._summary(vectors))
        model.forest, model.graph = self._with_variants(forest, cutter), graph
        model.gold, model.lemmas = (
            dict(sorted(data.gold.items())),
            dict(sorted(data.lemmas.items())),
        )
        if vectors is not None:
            model.composer = settings.composition.learn(data, vectors, graph, model.entries)
            model.table = TablePrint.of(vectors.table)
        if untaught is not None:
            model.summary["changed"] = self._changes(cutter, untaught)
        if options.check_gold and len(data.gold) >= MIN_CHECKED_WORDS:
            model.summary["check"] = self._check_gold(vectors, graph)
        return model

    def cutter(self, vectors: WordVectors | None, graph: RuleGraph | None) -> Cutter:
        return self._learn(vectors, graph)[0]

    def _learn(
        self, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> tuple[Cutter, Forest, CutModel | None]:
        data = self.data
        finish, self._finish = self._finish or self.settings.method.start(data), None
        model, forest, untaught = finish(vectors, graph)
        forest = forest or forest_from_cuts(data, model, self.settings.method.forest_words)
        affixes = learn_affixes(model, forest, (data.starter_gold, data.gold), data.lang)
        labelled = {word: data.gold[word][0] for word in sorted(data.gold)}
        return Cutter(data.lang, model, affixes, labelled), forest, untaught

    def _changes(self, cutter: Cutter, untaught: CutModel) -> dict[str, Any]:
        words = self.data.vocabulary.words[:N_COMPARED]
        before = replace(cutter, model=untaught, labelled={}).segment(words)
        pairs = zip(before, cutter.segment(words), strict=True)
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        return {"among": len(words), "count": len(changed), "words": changed[:N_CHANGES_SHOWN]}

    def _with_variants(self, forest: Forest, cutter: Cutter) -> Forest:
        segmentations = cutter.segment(self.data.vocabulary.words[:N_AFFIX_WORDS])
        words = [(morphs, cutter.kinds(morphs)) for morphs in segmentations]
        return replace(forest, variants=group_variants(words))

    def _summary(self, vectors: WordVectors | None) -> dict[str, Any]:
        data, common = self.data, self.data.vocabulary.words[:N_AFFIX_WORDS]
        return {
            "settings": self.settings.to_dict(),
            "words": len(data.vocabulary.words),
            "vectors": len(vectors.words) if vectors else 0,
            "labelled": len(data.gold),
            "sample": list(common[:: len(common) // N_SAMPLE_WORDS + 1]),
            "sources": starter_sources(data),
        }

    def _refuse_if_vectors_are_needed(self) -> None:
        for part in "method", "composition":
            if getattr(self.settings, part).needs_vectors:
                raise MorphsegError(
                    f"The {getattr(self.settings.options, part)} {part} needs word vectors. Pass "
                    "--corpus or --vectors, or use a pipeline with a table of words (floret has "
                    "none)."
                )

    def _check_gold(self, vectors: WordVectors | None, graph: RuleGraph | None) -> dict[str, Any]:
        gold = self.data.gold
        held_out = {word: gold[word] for word in sorted(gold)[2::5]}
        rest = {word: gold[word] for word in gold if word not in held_out}
        cutter = Learner(replace(self.data, gold=rest), self.settings).cutter(vectors, graph)
        note = "These are a fifth of your labelled words, cut by a model that saw only the others."
        return assess(cutter.segment, held_out, DEFAULT_GRANULARITY) | {"note": note}
