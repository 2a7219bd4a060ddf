import pickle
import subprocess
import sys

import numpy as np
import pytest
import wordfreq

from spacy_morphseg.segmentation.batch import Batch
from spacy_morphseg.text.orthography import (
    Orthography,
    basic_replacements,
    in_script_of,
    orthography_of,
)
from spacy_morphseg.text.words import fold


def cut(token, lang, n_last):
    """The token's morphs, if a model cuts the last letters off each folded run."""
    batch = Batch([token], lang)
    by_position = np.zeros(len(batch.letters), np.float32)
    by_position[np.maximum(batch.letters.ends - n_last, 0)] = 1
    return batch.morphs(batch.unfold(by_position) > 0)[0]


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("ro", "Ştiinţă", "știință"),
        ("ar", "كِتَابٌ", "كتـاب"),
        ("he", "סְפָרִים", "ספרים"),
        ("sr", "Љубави", "ljubavi"),
        ("de", "Arbeits\xadplatz", "arbeitsplatz"),
    ],
)
def test_two_spellings_share_the_key_that_wordfreq_lists(lang, first, second):
    assert (
        fold(first, lang) == fold(second, lang) == wordfreq.preprocess.preprocess_text(second, lang)
    )


@pytest.mark.parametrize(
    ("lang", "morphs"),
    [
        ("sr", ("љубављ", "ом")),
        ("sr", ("уче", "њ")),
        ("he", ("סְפָרִ", "ים")),
        ("de", ("Stra\xadß", "en")),
        ("de", ("Fuß", "e\xadn")),
    ],
)
def test_cuts_fall_in_the_users_own_letters(lang, morphs):
    assert cut("".join(morphs), lang, 2) == morphs


@pytest.mark.parametrize("mark", "'’ʼ‘")
def test_every_apostrophe_starts_a_clitic(mark):
    assert fold(f"ev{mark}de", "tr") == "ev'de"
    assert cut(f"ev{mark}de", "tr", 0) == ("ev", f"{mark}de")


def test_a_key_is_shown_in_the_script_of_its_token():
    assert in_script_of("ljubav", "Љубави", "sr") == "љубав"
    assert in_script_of("jedinjenje", "једињења", "sr") == "једињење"
    assert in_script_of("ljubav", "Ljubavi", "sr") == "ljubav"
    assert in_script_of("web", "webе", "ru") == "web"


def test_format_1_keeps_its_keys_and_its_apostrophes():
    old = pickle.loads(pickle.dumps(Orthography("ro", basic_replacements("ro"))))
    assert fold("Şi\xadul’", old) == "şi\xadul'"
    assert cut("evʼde", old, 0) == ("evʼde",)


def test_a_stored_orthography_needs_no_wordfreq():
    code = (
        "import pickle, sys; from spacy_morphseg.text.words import fold;"
        "assert fold('\\u0409', pickle.load(sys.stdin.buffer)) == 'lj';"
        "assert 'wordfreq' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(orthography_of("sr")), check=True
    )
