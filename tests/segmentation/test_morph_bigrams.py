import numpy as np

from spacy_morphseg.methods.evidence.distillation import N_FILLED, with_crossings
from spacy_morphseg.segmentation.morph_bigrams import MorphBigrams
from spacy_morphseg.text.letters import Letters
from spacy_morphseg.text.words import split_at
from tests import toy

A, B, *OTHERS = toy.STEMS
ANALYSES = [(A,), (B + "ki",)]
ANALYSES += [own for stem in OTHERS for own in [(stem,), (stem, "ki"), ("na", stem, "ki", "s")]]


def cut(*words):
    letters = Letters.of(words)
    odds = np.split(MorphBigrams(ANALYSES).log_odds(letters), letters.first_gap[1:-1])
    return [split_at(w, np.flatnonzero(own > 0) + 1) for w, own in zip(words, odds, strict=True)]


def test_a_new_word_is_parsed_into_labelled_morphs():
    assert cut(f"na{A}kis", f"na{B}kiki") == [("na", A, "ki", "s"), ("na", B + "ki", "ki")]


def test_words_of_no_length_and_of_another_script_are_whole():
    words = "", "a", "ж" * 100
    assert cut(*words) == [(word,) for word in words]


def test_a_short_list_is_filled_with_its_heads_under_its_endings():
    scores = np.array([-1, -1, 3, -2, -4, -4, -4], np.float32)
    words, targets = with_crossings(["catsu", "door"], scores, np.random.default_rng(0))
    assert len(words) == N_FILLED and set(words[2:]) == {"catsu", "catsusu", "doorsu"}
    at = Letters.of(words).first_gap[words.index("doorsu")]
    assert targets[at : at + 5].tolist() == [-4, -4, -4, 3, -2]
