"""What is already known about a language: shipped labels, and a dictionary's lemmas."""

import sys
from dataclasses import replace
from pathlib import Path

from ..data.training_data import TrainingData
from ..readers.gold import read_gold
from ..text.words import fold_all
from .dictionary import dictionary_pairs, dictionary_source

LABELS_PATH = Path(__file__).with_name("labels")
LABELS = {"name": "spacy-morphseg's model-labelled words", "license": "CC BY-SA 4.0"}
N_CHECKED, MIN_KNOWN = 1000, 0.1


def with_starter(data: TrainingData, n_words: int = sys.maxsize) -> TrainingData:
    """The dictionary is asked about the commonest `n_words`, and about all labelled ones."""
    path = LABELS_PATH / f"{data.lang}.tsv"
    gold = read_gold(path, data.lang) if path.exists() else {}
    labelled = fold_all([*gold, *data.gold], data.lang)
    pairs = dictionary_pairs(data.vocabulary.commonest(n_words).including(labelled))
    # A list in another script or dialect shares too little with the starter to gain from it.
    common = set(data.vocabulary.words[:N_CHECKED])
    if len(common.intersection(fold_all(pairs, data.lang))) < MIN_KNOWN * len(common):
        return data
    return replace(data, starter_gold=gold, starter_lemmas=pairs)


def starter_sources(data: TrainingData) -> list[dict[str, str]]:
    return [dictionary_source(data.lang)] * bool(data.starter_lemmas) + [LABELS] * bool(
        data.starter_gold
    )
