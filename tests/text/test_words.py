import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.numeric.hashes import HashIndex, number
from spacy_morphseg.text.letters import Letters
from spacy_morphseg.text.runs import outline, runs_of, shape_of
from spacy_morphseg.text.words import fold, split_at, unfolded_offsets


@pytest.mark.parametrize(
    ("text", "lang", "folded"),
    [
        ("IŞIK", "tr", "ışık"),
        ("İstanbul", "tr", "istanbul"),
        ("I\u0307stanbul", "tr", "istanbul"),
        ("ISLAND", "en", "island"),
        ("Straße", "de", "strasse"),
        ("λόγος", "el", "λόγοσ"),
        ("cafe\u0301’s", "en", "café's"),
    ],
)
def test_fold(text, lang, folded):
    assert fold(text, lang) == folded


def test_no_offset_falls_inside_a_sharp_s():
    assert unfolded_offsets("Fußb", "de") == {0: 0, 1: 1, 2: 2, 4: 3, 5: 4}


@pytest.mark.parametrize("token", ["1990", "3-4", "a1b2c3", "http://a.org/cats", "me@cats.org"])
def test_numbers_and_addresses_hold_no_words(token):
    assert runs_of(token, "xx") == ()


@pytest.mark.parametrize(
    "morphs",
    [
        ("United", " ", "States"),
        ("5", "  ", "million"),
        ("see", " ", "a.org/b-c"),
        ("mot\xa0:",),
        ("\n\n",),
    ],
)
def test_a_merged_token_is_cut_around_the_spaces_between_its_words(morphs):
    token = "".join(morphs)
    assert split_at(token, outline(shape_of(token, "xx").tobytes()).cuts) == morphs


def test_a_vocabulary_counts_folded_runs_but_not_clitics():
    vocabulary = Vocabulary.from_counts("tr", {"Ev": 2, "ev-li": 3, "ev'de": 1, "42": 9})
    assert dict(zip(vocabulary.words, vocabulary.counts, strict=True)) == {"ev": 6, "li": 3}


def test_only_words_that_are_nearly_always_capitalised_count_as_such():
    counts = {"Paris": 50, "paris": 1, "The": 30, "the": 100}
    assert Vocabulary.from_counts("en", counts).with_case_from(counts).capitalised == {"paris"}


def test_broken_zero_and_copied_rows_teach_nothing():
    table = np.array([[1, 2], [np.nan, 1], [0, 0], [1, 2], [3, 1]], np.float32)
    assert WordVectors.of(list("abcde"), np.arange(5), table).words == ["a", "e"]


@given(st.lists(st.text("abç😀", max_size=4), min_size=1), st.text("abç😀", max_size=4))
def test_hashes_find_and_group_equal_words_only(words, query):
    hashes = Letters.of(words).word_hashes()
    found = HashIndex(hashes).find(Letters(query).word_hashes())[0]
    assert found == (words.index(query) if query in words else -1)
    ids = number(hashes).tolist()
    assert [ids.index(id_) for id_ in ids] == [words.index(word) for word in words]
