"""From a vocabulary to a model."""

import logging
from dataclasses import asdict, dataclass, replace
from typing import Any

from .composition.fitting import fit_composer
from .errors import MorphsegError
from .evaluation.assessment import assess
from .letters import Letters
from .model import Composer, Model, TablePrint
from .rules.graph import RuleGraph
from .rules.sequences import SequenceComposer
from .segmentation import DEFAULT_GRANULARITY
from .segmentation.bigram import BigramModel
from .segmentation.evidence import GapScorer, Weights
from .segmentation.kinds import Affixes
from .segmentation.labels import gap_labels
from .segmentation.paths import PathModel
from .segmentation.segmenter import CutModel, Segmenter
from .segmentation.semantic import parse_vocabulary
from .segmentation.stored import StoredCuts, mark_cuts
from .vocabulary import Gold, Vocabulary
from .word_vectors import WordVectors
from .words import split_at

logger = logging.getLogger("spacy_morphseg")
METHODS = ("evidence", "semantic", "bigram", "rules")
COMPOSITIONS = ("family", "sequences")
MIN_CHECKED_WORDS = 5
N_SAMPLE_WORDS = 2000
N_AFFIX_WORDS = 50_000  # The commonest words, from which kinds are learnt.


@dataclass(frozen=True)
class Settings:
    method: str = "evidence"
    composition: str = "family"
    max_words: int = 300_000  # The commonest words, from which `evidence` learns.
    graph_words: int = 0  # 0: as many as the method and the composition need.
    threshold: float | None = None  # For `semantic` and `bigram`. None derives it.
    conditional: bool = True  # False gives Equation 5 as printed.
    check_gold: bool = False  # Also score a segmenter that was denied a fifth of the gold.
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in ("method", METHODS), ("composition", COMPOSITIONS):
            if (value := getattr(self, name)) not in choices:
                raise MorphsegError(f"Unknown {name} {value!r}. Choose from {', '.join(choices)}.")
        if self.max_words < 1 or self.graph_words < 0 or self.seed < 0:
            raise MorphsegError("max_words must be positive, and graph_words and seed at least 0.")

    def graph_size(self) -> int:
        # As one signal among many, the graph is worth only the seconds that a small one takes.
        alone = self.method == "rules" or self.composition == "sequences"
        return self.graph_words or (100_000 if alone else 30_000)


@dataclass
class Learner:
    vocabulary: Vocabulary
    gold: Gold
    settings: Settings
    weights: Weights | None = None  # In place of the shipped ones.
    _scorer: GapScorer | None = None

    def start(self) -> "Learner":
        """Do now what needs no vectors. It is optional, and holds much memory until the end."""
        if self.settings.method == "evidence":
            self._scorer = self._new_scorer()
        return self

    def model(self, vectors: WordVectors | None) -> Model:
        settings, words = self.settings, self.vocabulary.words
        if vectors is None and (settings.method != "evidence" or settings.composition != "family"):
            is_default = settings.method == "evidence"
            job = "Composition" if is_default else f"The {settings.method} method"
            raise MorphsegError(
                f"{job} needs word vectors. Pass --corpus or --vectors, or use a pipeline with a "
                "table of words (floret has none)."
            )
        graph = composer = table = None
        if vectors is not None:
            graph, composer = _learn_rules(vectors, self.vocabulary.lang, settings)
            table = TablePrint.of(vectors.table)
        segmenter, common = self.segmenter(vectors, graph), words[:N_AFFIX_WORDS]
        summary = {
            "settings": asdict(settings),
            "words": len(words),
            "vectors": len(vectors.words) if vectors else 0,
            "labelled": len(self.gold),
            "sample": list(common[:: len(common) // N_SAMPLE_WORDS + 1]),
        }
        if settings.check_gold and len(self.gold) >= MIN_CHECKED_WORDS:
            summary["check"] = self._check_gold(vectors, graph)
        return Model(settings.method, segmenter, graph, composer, table, summary)

    def segmenter(self, vectors: WordVectors | None, graph: RuleGraph | None) -> Segmenter:
        model = self._cut_model(vectors, graph)
        letters = Letters.of(self.vocabulary.words[:N_AFFIX_WORDS])
        positions = letters.gaps[0]
        affixes = Affixes.learn(letters, positions[model.probabilities(letters)[positions] > 0.5])
        labelled = {word: self.gold[word][0] for word in sorted(self.gold)}
        return Segmenter(self.vocabulary.lang, model, affixes, labelled)

    def _new_scorer(self) -> GapScorer:
        common = self.vocabulary.commonest(self.settings.max_words)
        labels = gap_labels(self.gold, common.lang)
        return GapScorer(common, labels, self.weights or Weights.load(), self.settings.seed)

    def _cut_model(self, vectors: WordVectors | None, graph: RuleGraph | None) -> CutModel:
        if self.settings.method == "evidence":
            scorer, self._scorer = self._scorer or self._new_scorer(), None
            return scorer.finish(vectors, graph)
        if self.settings.method == "rules":
            assert graph is not None
            return PathModel(graph, self.vocabulary.lang)
        assert vectors is not None
        return _learn_ustun_can(self.vocabulary, vectors, self.settings)

    def _check_gold(self, vectors: WordVectors | None, graph: RuleGraph | None) -> dict[str, Any]:
        held_out = {word: self.gold[word] for word in sorted(self.gold)[2::5]}
        rest = {word: self.gold[word] for word in self.gold if word not in held_out}
        segmenter = replace(self, gold=rest).segmenter(vectors, graph)
        note = "These are a fifth of your labelled words, cut by a model that saw only the others."
        return assess(segmenter.segment, held_out, DEFAULT_GRANULARITY) | {"note": note}


def _learn_rules(
    vectors: WordVectors, lang: str, settings: Settings
) -> tuple[RuleGraph, Composer | None]:
    common = vectors.commonest(settings.graph_size())
    graph = RuleGraph.induce(common, seed=settings.seed)
    # A pruned table keeps too few of a word's relatives to compose it rightly.
    if vectors.pruned:
        logger.warning("The vectors are pruned, as in spaCy's md pipelines: none is composed.")
        return graph, None
    if settings.composition == "sequences":
        return graph, SequenceComposer(graph, common.rows)
    return graph, fit_composer(vectors, lang, settings.seed)


def _learn_ustun_can(vocabulary: Vocabulary, vectors: WordVectors, settings: Settings) -> CutModel:
    parses = parse_vocabulary(vocabulary, vectors, settings.threshold)
    if settings.method == "semantic":
        letters = Letters.of(list(parses))
        return StoredCuts.of(letters, mark_cuts(letters, parses.values()))
    counts = vocabulary.counts.tolist()
    analyses = (
        (split_at(word, cuts), counts[vocabulary.index[word]]) for word, cuts in parses.items()
    )
    return BigramModel.estimate(analyses, settings.conditional)
