"""What is already known about a language: shipped labels, and a dictionary's lemmas."""

from dataclasses import replace
from pathlib import Path

from ..data.clitics import with_clitics
from ..data.training_data import TrainingData
from ..readers.gold import read_gold
from .dictionary import dictionary_source, load_dictionary

LABELS_PATH = Path(__file__).with_name("labels")
LABELS = {"name": "spacy-morphseg's model-labelled words", "license": "CC BY-SA 4.0"}
N_HOSTS = 150_000  # The commonest words, among which clitics are sought.
N_CHECKED, MIN_KNOWN = 1000, 0.1


def with_starter(data: TrainingData) -> TrainingData:
    dictionary = load_dictionary(data.lang)
    # A list in another script or dialect shares too little with the starter to gain from it.
    if dictionary is None or dictionary.share_of(data.vocabulary.words[:N_CHECKED]) < MIN_KNOWN:
        return data
    path = LABELS_PATH / f"{data.lang}.tsv"
    gold = read_gold(path, data.lang) if path.exists() else {}
    return replace(
        data,
        starter_gold=gold,
        dictionary=with_clitics(dictionary, data.vocabulary.words[:N_HOSTS]),
    )


def starter_sources(data: TrainingData) -> list[dict[str, str]]:
    labels = [LABELS] * bool(data.starter_gold)
    return [dictionary_source(data.lang), *labels] if data.dictionary else labels
