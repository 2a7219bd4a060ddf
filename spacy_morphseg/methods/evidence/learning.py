"""The steps of the `evidence` method, in order."""

import numpy as np

from ...data.clitics import clitic_joints
from ...data.training_data import TrainingData
from ...data.word_vectors import WordVectors
from ...numeric.network import sigmoid
from ...rules.graph import RuleGraph
from ...segmentation.ngrams import SHORT_SIZES, SIZES, LetterModel
from ...text.words import split_at
from ..forest.agreement import SURE
from ..forest.learning import ForestLearner
from ..registry import Learnt
from .calibration import N_LONG, shortness
from .distillation import store_cuts, teach_ngrams, with_crossings
from .scorer import GapScorer
from .weights import Weights

COMMON_COST = 2  # In log-odds, times a word's commonness.
N_SHORT = 35_000  # At this many words, short and long n-grams do equally well.
# N-grams that met few words would leave new ones whole. In log-odds, for the shortest lists:
UNSEEN_BIAS, WORD_GAIN = 0.8, 2
# Many labels teach a convention, which relatives must not take back. From this many, a word
# keeps that share of its own scores. It is under half, so a labelled word still leads its forms.
N_CONVENTION, OWN_SHARE = 100, 0.45
# From this many labels, a short list's new words are mostly made of known morphs.
N_PARSING, MORPH_SHARE = 500, 0.4


class EvidenceLearner:
    """What needs no vectors is done when it is made."""

    def __init__(self, data: TrainingData, max_words: int) -> None:
        self.scorer = scorer = GapScorer(data, max_words, Weights.load())
        self.labelled = scorer.gaps.of_words(scorer.labels)
        known = scorer.gaps.vocabulary.index
        self.firm = scorer.gaps.of_words(word for word in data.starter_gold if word in known)
        cuts = sigmoid(self._with_labels(scorer.scores.copy()))
        self.forest = ForestLearner(data, scorer.gaps.vocabulary, cuts)
        self._dictionary = data.dictionary
        scorer.scores -= self._whole_word_costs()
        self.has_labels = bool(data.gold or data.starter_gold)

    def _whole_word_costs(self) -> np.ndarray:
        """A common lemma is learnt whole: mother, not moth-er. A dictionary knows better."""
        agreement, commonness = self.forest.agreement, self.scorer.gaps.commonness[:-1]
        # A short list shows too few paradigms to tell its lemmas.
        weight = COMMON_COST * (1 - shortness(len(commonness)))
        costs = weight * np.maximum(commonness - commonness[:N_LONG][-1], 0)
        costs[agreement.linker.paired[agreement.lemma]] = 0
        return costs[agreement.word] * (agreement.inside_lemma & ~self.scorer.follows_parent())

    def _with_labels(self, scores: np.ndarray) -> np.ndarray:
        if labels := self.scorer.labels:
            scores[self.labelled] = SURE * (2 * np.concatenate(list(labels.values())) - 1)
        return scores

    def _agreed(self, scores: np.ndarray) -> np.ndarray:
        agreed = self.forest.agreement.agree(scores, self.labelled, self.firm)
        share = OWN_SHARE * min(len(self.scorer.labels) / N_CONVENTION, 1)
        return agreed + share * (np.clip(scores, -SURE, SURE) - agreed)

    def _cut_clitics(self, scores: np.ndarray) -> np.ndarray:
        """Each is a morph, whatever the user has not labelled otherwise."""
        if self._dictionary and self._dictionary.clitics:
            gaps, given = self.scorer.gaps, scores[self.labelled]
            for word, joints in clitic_joints(self._dictionary, gaps.vocabulary.words).items():
                own = scores[gaps.first_gap[word] : gaps.first_gap[word + 1]]
                own[joints[0] :] = -SURE / 2
                own[[joint - 1 for joint in joints]] = SURE / 2
            scores[self.labelled] = given
        return scores

    def finish(self, vectors: WordVectors | None, graph: RuleGraph | None) -> Learnt:
        scorer, agreement, labelled = self.scorer, self.forest.agreement, self.labelled
        letters, words = agreement.letters, scorer.gaps.vocabulary.words
        signals = dict(agreement.signals()) if self.has_labels else None
        scores = self._with_labels(scorer.final_scores(vectors, signals))
        short, sizes = shortness(len(words)), SHORT_SIZES if len(words) < N_SHORT else SIZES
        scores = self._cut_clitics(self._agreed(scores))
        taught, targets = with_crossings(words, scores, scorer.rng)
        table = teach_ngrams(taught, sizes, targets + UNSEEN_BIAS * short, labelled, scorer.rng)
        lexicon = self.forest.finish(scores > 0)
        stored = store_cuts(letters, scores, lexicon.stem_lengths)
        model = LetterModel(table, stored, sizes, word_gain=WORD_GAIN * short**0.5)
        if len(words) < N_SHORT and len(scorer.labels) >= N_PARSING:
            pairs = scorer.labels.items()
            model.analyses = [split_at(word, np.flatnonzero(cuts) + 1) for word, cuts in pairs]
            model.morph_share = MORPH_SHARE
        if scorer.untaught is None:
            return Learnt(model, lexicon)
        untaught = agreement.agree(scorer.untaught, labelled[:0], self.firm)
        return Learnt(model, lexicon, store_cuts(letters, untaught, lexicon.stem_lengths))
