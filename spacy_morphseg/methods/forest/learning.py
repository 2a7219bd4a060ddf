"""The steps from a vocabulary's cuts to its forest."""

from dataclasses import replace

import numpy as np

from ...data.training_data import TrainingData
from ...data.vocabulary import Vocabulary
from ...derivation.forest import Forest
from ...segmentation.cutter import CutModel
from ...text.letters import Letters
from .agreement import Relatives
from .inflection import Paradigms
from .pairs import Pairs
from .weights import ForestWeights


class ForestLearner:
    """Finds the paradigms when it is made. The cuts may still change before `finish`."""

    def __init__(self, data: TrainingData, vocabulary: Vocabulary, cuts: np.ndarray) -> None:
        """`cuts` has a probability for each gap of the vocabulary's words."""
        pairs = Pairs.of(replace(data, vocabulary=vocabulary))
        self.lemmatizer = Paradigms.of(vocabulary, cuts, pairs).lemmatizer(
            ForestWeights.load().linker
        )
        self.relatives = Relatives(Letters.of(vocabulary.words), self.lemmatizer)
        self.spellings, self.counts = pairs.spellings, np.rint(vocabulary.counts)

    def finish(self, is_cut: np.ndarray) -> Forest:
        stem_lengths = self.relatives.stem_lengths(is_cut)
        return Forest(self.lemmatizer, stem_lengths, self.spellings, {}, self.counts)


def forest_from_cuts(data: TrainingData, model: CutModel, n_words: int) -> Forest:
    vocabulary = data.vocabulary.commonest(n_words)
    letters = Letters.of(vocabulary.words)
    cuts = model.probabilities(letters)[letters.gaps[0]]
    return ForestLearner(data, vocabulary, cuts).finish(cuts > 0.5)
