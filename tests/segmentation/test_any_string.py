import unicodedata
from itertools import accumulate

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg.analysis.filter import Marker
from spacy_morphseg.segmentation.cutter import Cutter
from spacy_morphseg.segmentation.kinds import Affixes

HARD = [
    *"aIİıßςΣ-'’:. 1\n\0",
    "\u0301",
    "\u200d",
    "👩",
    "🏽",
    "🇹",
    *"कषि्",
    *"كتَّ",
    "ᄒ",
    "ᅡ",
    "ำ",
    "ﬁ",
]
STRINGS = st.text(max_size=20) | st.lists(st.sampled_from([*HARD, "walk", "ing"])).map("".join)


class CutsEverywhere:
    def probabilities(self, letters):
        return (letters.codes > 0).astype("float32")


@pytest.fixture(scope="module")
def learnt(english):
    return english.get_pipe("morph_segmenter")


@given(st.lists(STRINGS, max_size=5), st.sampled_from(["en", "tr"]))
def test_morphs_join_up_and_never_split_a_grapheme(words, lang):
    segmenter = Cutter.of(lang, CutsEverywhere(), Affixes({}), {})
    for word, morphs in zip(words, segmenter.segment(words), strict=True):
        assert "".join(morphs) == word
        assert all(morphs)
        edges = set(accumulate(map(len, regex.findall(r"\X", word))))
        assert set(accumulate(map(len, morphs))) <= edges


@given(words=st.lists(STRINGS, max_size=5))
def test_a_word_is_cut_alike_alone_and_among_others(learnt, words):
    assert learnt.analyse(words) == [learnt.analyse([word])[0] for word in words]


@given(text=STRINGS)
def test_the_filter_marks_the_cuts_of_each_chunk(learnt, text):
    parts = regex.split("([\0- ])", text.replace("+", ""))
    marked = Marker(learnt.learnt, 0.5, False, "+")("".join(parts))
    assert marked == "".join(map("+".join, learnt.segment(parts)))


@given(word=STRINGS.filter(len))
def test_every_analysis_has_a_stem_and_true_offsets(learnt, word):
    (analysis,) = learnt.analyse([word])
    assert "stem" in {morph.kind for morph in analysis}
    assert tuple(word[m.start : m.end] for m in analysis) == learnt.segment([word])[0]


@pytest.mark.parametrize(
    "token",
    [
        "2020-01-02",
        "3.14",
        "https://walking.org/cats",
        "walking@cats.org",
        ":-)",
        "--",
        "a3f9ed",
        " \n",
    ],
)
def test_numbers_addresses_and_symbols_stay_whole(learnt, token):
    assert learnt.segment([token]) == [(token,)]


def test_a_hyphen_is_a_morph_and_an_apostrophe_starts_one(learnt):
    assert learnt.segment(["well-walked", "dogs'", "COVID-19"]) == [
        ("well", "-", "walk", "ed"),
        ("dog", "s", "'"),
        ("COVID", "-", "19"),
    ]


def test_decomposed_accents_are_cut_like_composed_ones(learnt):
    composed, decomposed = learnt.segment(["naïveness", unicodedata.normalize("NFD", "naïveness")])
    assert composed[-1] == "ness"
    assert tuple(unicodedata.normalize("NFC", morph) for morph in decomposed) == composed


@pytest.mark.parametrize("unit", ["walking", "a-", "\u0301", "👩‍👩‍👧"])
def test_a_megabyte_token_stays_whole(learnt, unit):
    token = unit * (1_000_000 // len(unit))
    assert learnt.segment([token]) == [(token,)]
    assert len(learnt.analyse([token])[0]) == 1
