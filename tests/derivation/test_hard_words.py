"""Words from public bug reports against stemmers. The expected values are model-labelled."""

from functools import cache
from pathlib import Path

import pytest
import spacy

from benchmarks.word_scores import passes, read_table

CASES = read_table(Path(__file__).with_name("hard-words.tsv"))
STILL_WRONG = set()


@cache
def describer(lang):
    segmenter = spacy.blank(lang).add_pipe("morph_segmenter")
    return segmenter.initialize(options={"max_words": 40_000}).learnt.describe


@pytest.mark.parametrize(("lang", "kind", "words", "expected"), CASES)
def test_hard_words(lang, kind, words, expected, english, request):
    if words in STILL_WRONG:
        request.applymarker(pytest.mark.xfail(strict=True))
    describe = (
        english.get_pipe("morph_segmenter").learnt.describe if lang == "en" else describer(lang)
    )
    assert passes(describe, kind, words, expected)
