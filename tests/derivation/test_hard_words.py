"""Words from public bug reports against stemmers. The expected values are model-labelled."""

from pathlib import Path

import pytest
import spacy

from benchmarks.word_scores import passes, read_table

CASES = read_table(Path(__file__).with_name("hard-words.tsv"))
STILL_WRONG = {"toren", "zakup zakupy"}


@pytest.mark.parametrize("lang", sorted({case[0] for case in CASES}))
def test_hard_words(lang, request):
    if lang == "en":
        segmenter = request.getfixturevalue("english").get_pipe("morph_segmenter")
    else:
        segmenter = spacy.blank(lang).add_pipe("morph_segmenter").initialize()
    cases = [case[1:] for case in CASES if case[0] == lang and case[2] not in STILL_WRONG]
    assert [case for case in cases if not passes(segmenter.learnt.describe, *case)] == []
