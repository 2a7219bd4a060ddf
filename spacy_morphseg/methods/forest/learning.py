"""The steps from a vocabulary's cuts to its lexicon."""

from dataclasses import replace

import numpy as np

from ...data.training_data import TrainingData
from ...data.vocabulary import Vocabulary
from ...lexicon.table import Lexicon
from ...segmentation.cutter import CutModel
from ...text.letters import Letters
from .agreement import Agreement
from .inflection import Paradigms
from .pairs import Pairs
from .weights import ForestWeights


class ForestLearner:
    """Finds the paradigms when it is made. The cuts may still change before `finish`."""

    def __init__(self, data: TrainingData, vocabulary: Vocabulary, cuts: np.ndarray) -> None:
        """`cuts` has a probability for each gap of the vocabulary's words."""
        self.weights, self.counts = ForestWeights.load(), np.rint(vocabulary.counts)
        paradigms = Paradigms.of(vocabulary, cuts, Pairs.of(replace(data, vocabulary=vocabulary)))
        self.linker, self.lemma_of, self.endings = paradigms.lemmas(self.weights.linker)
        self.agreement = Agreement(Letters.of(vocabulary.words), self.linker, self.lemma_of)

    def finish(self, is_cut: np.ndarray) -> Lexicon:
        """Its lemmas' edges are still to be stored."""
        columns = self.counts, self.lemma_of, self.agreement.stem_lengths(is_cut)
        return Lexicon(self.linker, self.endings, self.weights.bases, *columns)


def lexicon_from_cuts(data: TrainingData, model: CutModel, n_words: int) -> Lexicon:
    vocabulary = data.vocabulary.commonest(n_words)
    letters = Letters.of(vocabulary.words)
    cuts = model.probabilities(letters)[letters.gaps[0]]
    return ForestLearner(data, vocabulary, cuts).finish(cuts > 0.5)
