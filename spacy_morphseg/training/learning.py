"""From words, labels and vectors to a morphology."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..evaluation.assessment import assess
from ..lexicon.table import Lexicon
from ..methods.forest.finishing import finished
from ..methods.forest.kinds import learn_affixes
from ..methods.forest.learning import lexicon_from_cuts
from ..methods.reading.glosses import learn_glossary
from ..methods.reading.learning import learn_reader
from ..methods.reading.treebank import MIN_TOKENS, learn_habits, treebank_pairs
from ..methods.registry import Learnt
from ..rules.graph import RuleGraph
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import CutModel, Cutter
from ..starter import starter_sources, with_starter
from ..storage.morphology import Morphology, TablePrint
from .settings import Settings

MIN_CHECKED_WORDS = 5
N_COMPARED, N_CHANGES_SHOWN = 20_000, 200
N_SAMPLE_WORDS, N_SAMPLED = 2000, 50_000


class Learner:
    def __init__(self, data: TrainingData, settings: Settings) -> None:
        self._pairs = dict(sorted(data.lemmas.items()))
        self._has_treebank = sum(map(len, data.treebank)) >= MIN_TOKENS
        pairs = treebank_pairs(data.treebank, data.lang, withholds=self._has_treebank)
        data = replace(data, lemmas=pairs | self._pairs)
        wanted = settings.options.starter and not (data.starter_gold or data.dictionary)
        self.data, self.settings = with_starter(data) if wanted else data, settings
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
        cutter, lexicon, untaught = self._learn(vectors, graph)
        lexicon = finished(lexicon, cutter, data)
        reader = learn_reader(data, lexicon)
        if self._has_treebank:
            reader.habits = learn_habits(data.treebank, reader, lexicon, cutter, data.seed)
        reader.pairs = self._pairs if self._has_treebank else dict(sorted(data.lemmas.items()))
        model = Morphology(
            cutter=cutter,
            lexicon=lexicon,
            reader=reader,
            glossary=learn_glossary(data.gold, data.glossed, data.lang, data.seed),
            method=options.method,
            composition=options.composition,
            summary=self._summary(vectors),
            graph=graph,
            gold=dict(sorted(data.gold.items())),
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
    ) -> tuple[Cutter, Lexicon, CutModel | None]:
        data = self.data
        finish, self._finish = self._finish or self.settings.method.start(data), None
        model, lexicon, untaught = finish(vectors, graph)
        lexicon = lexicon or lexicon_from_cuts(data, model, self.settings.method.forest_words)
        affixes = learn_affixes(model, lexicon, (data.starter_gold, data.gold), data.lang)
        gold = dict(sorted(data.gold.items()))
        return Cutter.of(data.lang, model, affixes, gold), lexicon, untaught

    def _changes(self, cutter: Cutter, untaught: CutModel) -> dict[str, Any]:
        words = self.data.vocabulary.shareable(N_COMPARED)
        before = Cutter.of(cutter.lang, untaught, cutter.affixes, {}).segment(words)
        pairs = zip(before, cutter.segment(words), strict=True)
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        return {"among": len(words), "count": len(changed), "words": changed[:N_CHANGES_SHOWN]}

    def _summary(self, vectors: WordVectors | None) -> dict[str, Any]:
        data, common = self.data, self.data.vocabulary.shareable(N_SAMPLED)
        return {
            "settings": self.settings.to_dict(),
            "words": len(data.vocabulary.words),
            "vectors": len(vectors.words) if vectors else 0,
            "labelled": len(data.gold),
            "sample": list(common[:: len(common) // N_SAMPLE_WORDS + 1]),
            "pairs": self._pairs,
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
