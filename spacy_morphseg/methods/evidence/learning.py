"""The steps of the `evidence` method, in order."""

import numpy as np

from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...numeric.network import sigmoid
from ...rules.graph import RuleGraph
from ...segmentation.ngrams import SHORT_SIZES, SIZES, LetterModel, ngram_scores
from ..forest.agreement import SURE
from ..forest.learning import ForestLearner
from ..registry import Learnt
from .calibration import N_LONG, shortness
from .distillation import store_cuts, teach_ngrams
from .scorer import GapScorer
from .weights import Weights

N_COMMON = 30_000
NGRAM_SHARE = 0.3  # Of a rarer word's scores. Such a word has little evidence of its own.
COMMON_COST = 2  # In log-odds, times a word's commonness.
N_SHORT = 35_000  # At this many words, short and long n-grams do equally well.
# N-grams that met few words would leave new ones whole. In log-odds, for the shortest lists:
UNSEEN_BIAS, WORD_GAIN = 1, 2
# Many labels teach a convention, which relatives must not take back. From this many, a word
# keeps that share of its own scores. It is under half, so a labelled word still leads its forms.
N_CONVENTION, OWN_SHARE = 100, 0.45


class EvidenceLearner:
    """What needs no vectors is done when it is made."""

    def __init__(self, data: TrainingData, max_words: int) -> None:
        self.scorer = scorer = GapScorer(data, max_words, Weights.load())
        self.labelled = scorer.gaps.of_words(scorer.labels)
        known = scorer.gaps.vocabulary.index
        self.firm = scorer.gaps.of_words(word for word in data.starter_gold if word in known)
        cuts = sigmoid(self._with_labels(scorer.scores.copy()))
        self.forest = ForestLearner(data, scorer.gaps.vocabulary, cuts)
        scorer.scores -= self._whole_word_costs()
        self.has_labels = bool(data.gold or data.starter_gold)

    def _whole_word_costs(self) -> np.ndarray:
        """A common lemma is learnt whole: mother, not moth-er. A dictionary knows better."""
        relatives, commonness = self.forest.relatives, self.scorer.gaps.commonness[:-1]
        # A short list shows too few paradigms to tell its lemmas.
        weight = COMMON_COST * (1 - shortness(len(commonness)))
        costs = weight * np.maximum(commonness - commonness[:N_LONG][-1], 0)
        costs[relatives.linker.paired[relatives.lemma]] = 0
        return costs[relatives.word] * (relatives.inside_lemma & ~self.scorer.follows_parent())

    def _with_labels(self, scores: np.ndarray) -> np.ndarray:
        if labels := self.scorer.labels:
            scores[self.labelled] = SURE * (2 * np.concatenate(list(labels.values())) - 1)
        return scores

    def _agreed(self, scores: np.ndarray) -> np.ndarray:
        agreed = self.forest.relatives.agree(scores, self.labelled, self.firm)
        share = OWN_SHARE * min(len(self.scorer.labels) / N_CONVENTION, 1)
        return agreed + share * (np.clip(scores, -SURE, SURE) - agreed)

    def finish(self, vectors: WordVectors | None, graph: RuleGraph | None) -> Learnt:
        scorer, relatives, labelled = self.scorer, self.forest.relatives, self.labelled
        letters, words = relatives.letters, scorer.gaps.vocabulary.words
        signals = dict(relatives.signals()) if self.has_labels else None
        scores = self._with_labels(scorer.final_scores(vectors, signals))
        short, sizes = shortness(len(words)), SHORT_SIZES if len(words) < N_SHORT else SIZES
        for_unseen = self._agreed(scores) + UNSEEN_BIAS * short
        table = teach_ngrams(words, sizes, for_unseen, labelled, scorer.rng)
        share = NGRAM_SHARE * (relatives.word >= N_COMMON)
        share[labelled] = share[self.firm] = 0
        shift = share * (ngram_scores(table, letters, sizes)[relatives.position] - scores)
        scores = self._agreed(scores + shift)
        forest = self.forest.finish(scores > 0)
        stored = store_cuts(letters, scores, forest.stem_lengths)
        model = LetterModel(table, stored, sizes, word_gain=WORD_GAIN * short**0.5)
        if scorer.untaught is None:
            return Learnt(model, forest)
        untaught = relatives.agree(scorer.untaught + shift, labelled[:0], self.firm)
        return Learnt(model, forest, store_cuts(letters, untaught, forest.stem_lengths))
