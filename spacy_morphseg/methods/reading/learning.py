"""What the reader needs to know of one language."""

from pathlib import Path

import numpy as np

from ...analysis.reader import Reader
from ...data.dictionary import Dictionary
from ...data.training_data import TrainingData
from ...lexicon.table import Lexicon
from ...text.letters import hash_words
from ..shared_weights import read_weights

WEIGHTS_PATH = Path(__file__).with_name("weights.json")
N_COVERED = 1000
MAX_NAMES = 100  # Among that many common words, those that have only a capital.


def learn_reader(data: TrainingData, lexicon: Lexicon) -> Reader:
    network, dictionary = read_weights(WEIGHTS_PATH)["reader"], data.dictionary
    words = lexicon.words[np.arange(min(len(lexicon.counts), N_COVERED))]
    # The user's pairs serve as a dictionary if they come near to being one.
    if dictionary is None and lexicon.paired[: len(words)].mean() > 0.5 and data.lemmas:
        dictionary = Dictionary.of(list(data.lemmas), list(data.lemmas.values()), data.lang)
    if dictionary is None:
        return Reader(network)
    found = dictionary.find(hash_words(words))
    capitalises_nouns = len(set(found.word) - set(found.word[~found.has_capital])) > MAX_NAMES
    return Reader(network, dictionary, capitalises_nouns)
