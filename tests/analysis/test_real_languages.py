"""Everyday words, and words and sentences from public bug reports against other tools.

The expected values are model-labelled. Those that we miss are listed in known-misses.txt.
"""

from functools import lru_cache
from pathlib import Path

import pytest
import spacy

from benchmarks.word_scores import answer, passes, read_table

FOLDER = Path(__file__).parent
MISSES = set((FOLDER / "known-misses.txt").read_text("utf-8").splitlines())
N_WORDS = 40_000  # With all of wordfreq's, seventeen trainings would take five minutes.


@lru_cache(maxsize=1)
def pipeline(lang):
    nlp = spacy.blank(lang)
    segmenter = nlp.add_pipe("morph_segmenter", config={"set_lemmas": True})
    segmenter.initialize(options={"max_words": N_WORDS})
    return nlp


def everyday_word(nlp, word, attribute, expected):
    value = nlp(word)[0]._.get(attribute)
    assert (value if attribute == "lemma" else " ".join(value)) == expected


def hard_word(nlp, words, kind, expected):
    assert passes(nlp.get_pipe("morph_segmenter").learnt.describe, kind, words, expected)


def hard_sentence(nlp, sentence, word, attribute, expected):
    assert answer(nlp, sentence, word, attribute) in expected.split("|")


def cases():
    for lang, word, *values in read_table(FOLDER / "everyday-words.tsv"):
        for attribute, expected in zip(("morphs", "lemma", "parts", "bases"), values, strict=True):
            yield lang, everyday_word, (word, attribute, expected)
    for lang, kind, words, expected in read_table(FOLDER / "hard-words.tsv"):
        yield lang, hard_word, (words, kind, expected)
    for lang, _, *case in read_table(FOLDER / "hard-sentences.tsv"):
        yield lang, hard_sentence, case


def as_parameter(lang, check, case):
    name = " ".join([lang, *case[:-1]])
    marks = [pytest.mark.xfail(raises=AssertionError)] * (name in MISSES)
    return pytest.param(lang, check, case, id=name, marks=marks)


CASES = [as_parameter(*case) for case in sorted(cases(), key=lambda case: case[0])]


@pytest.mark.parametrize(("lang", "check", "case"), CASES)
def test_real_language(lang, check, case, english):
    check(with_lemmas(english) if lang == "en" else pipeline(lang), *case)


@lru_cache(maxsize=1)
def with_lemmas(english):
    nlp = spacy.blank("en")
    segmenter = nlp.add_pipe("morph_segmenter", config={"set_lemmas": True})
    segmenter.from_bytes(english.get_pipe("morph_segmenter").to_bytes())
    return nlp


def test_each_known_miss_is_a_case():
    assert {case.id for case in CASES} >= MISSES
