import pytest
import spacy
import wordfreq

from spacy_morphseg import MorphsegError
from spacy_morphseg.pipeline.languages import blank_pipeline, language_code


@pytest.mark.parametrize(
    ("given", "code"),
    [("tur", "tr"), ("ENG", "en"), ("pt_BR", "pt"), ("iw", "he"), ("zul", "zu"), ("mul", "xx")],
)
def test_a_language_has_one_code(given, code):
    assert language_code(given) == code


def test_the_codes_of_wordfreq_and_spacy_stand():
    codes = [*wordfreq.available_languages(), "tl", "xx", "grc", "kmr"]
    assert list(map(language_code, codes)) == codes


@pytest.mark.parametrize("given", ["qq", "turkish", ""])
def test_what_is_no_code_is_refused(given):
    with pytest.raises(MorphsegError, match="is not a language code"):
        language_code(given)


@pytest.mark.parametrize("lang", ["vi", "fil", "sh"])
def test_a_language_that_spacy_cannot_make_still_gets_a_pipeline(lang):
    assert [token.text for token in blank_pipeline(lang)("a b.c d")][::2] == ["a", "d"]


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_lists_of_pieces_of_words_are_not_learnt_from(lang):
    with pytest.raises(MorphsegError, match="--words"):
        spacy.blank("xx").add_pipe("morph_segmenter").initialize(lang=lang)


def test_cyrillic_serbian_is_cut_as_latin_serbian_is():
    segmenter = spacy.blank("xx").add_pipe("morph_segmenter").initialize(lang="sr")
    # One letter is two in Latin, so the offsets differ.
    assert segmenter.segment(["пријатељима", "prijateljima"]) == [
        ("пријатељ", "има"),
        ("prijatelj", "ima"),
    ]
    (found,) = segmenter.learnt.describe(["Градовима"])
    assert (found.lemma, found.stem, found.spelling) == ("град",) * 3
