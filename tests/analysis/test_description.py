import pickle
from collections import defaultdict

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.text.words import cuts_of, shared_edges


@pytest.fixture(scope="module")
def model(english):
    return english.get_pipe("morph_segmenter").learnt


@pytest.mark.parametrize(
    ("word", "lemma", "stem", "bases"),
    [
        ("Companies", "company", "company", ("company",)),
        ("hated", "hate", "hate", ("hate",)),
        ("stopped", "stop", "stop", ("stop",)),
        ("better", "good", "good", ("good",)),
        ("sang", "sing", "sing", ("sing",)),
        ("evening", "evening", "evening", ("evening",)),
        ("organizations", "organization", "organize", ("organization", "organize")),
        pytest.param(
            *("unhappiness", "unhappiness", "happy", ("unhappiness", "unhappy", "happy")),
            marks=pytest.mark.xfail(reason="It leads through happiness."),
        ),
        ("bakers", "baker", "bake", ("baker", "bake")),
        ("developed", "develop", "develop", ("develop",)),
        ("footballs", "football", "football", ("football",)),
        ("dog's", "dog", "dog", ("dog",)),
        ("n't", "not", "not", ("not",)),
        ("1990", "1990", "1990", ("1990",)),
    ],
)
def test_lemmas_stems_and_bases(model, word, lemma, stem, bases):
    (found,) = model.describe([word])
    assert (found.lemma, found.stem, found.bases) == (lemma, stem, bases)


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Footballs", ("foot", "ball")),
        ("overlooked", ("overlook",)),
        ("well-walked", ("well", "walk")),
    ],
)
def test_parts(model, word, parts):
    assert model.describe([word])[0].parts == parts


def test_a_new_word_takes_a_rule_into_the_forest_or_loses_its_ending(model):
    words = ["fearlessnesses", "zorblatts"]
    assert model.lexicon.words.find(words).tolist() == [-1, -1]
    related, unrelated = model.describe(words)
    assert (related.lemma, related.stem) == ("fearlessness", "fear")
    assert unrelated.lemma == "zorblatt"


def test_canonical_forms_lie_outside_the_tuple_and_survive_a_pickle(model):
    analysis = pickle.loads(pickle.dumps(model.describe(["Unhappiness"])[0].analysis))
    assert [morph.canonical for morph in analysis] == ["un", "happy", "ness"]
    assert analysis[1][:4] == ("happi", "stem", 2, 7) and len(analysis[1]) == 5
    assert analysis[1]._asdict()["canonical"] == "happy"


@pytest.mark.parametrize("word", ["nonviolent", "antiwar", "childhood", "non-governmental"])
def test_affixes_that_are_words_too_are_no_stems(model, word):
    kinds = {morph.text: morph.kind for morph in model.describe([word])[0].analysis}
    affixes = {"non": "prefix", "anti": "prefix", "hood": "suffix"}
    assert kinds.items() & affixes.items()


def test_a_users_morphs_overrule_the_lexicon(english):
    cut = ("even", "ing"), ("walked",), ("walk", "ed")
    odd, whole, usual = map(english.get_pipe("morph_segmenter").state.with_morphs, cut)
    assert (odd.stem, whole.stem, whole.lemma, usual.lemma) == ("even", "walked", "walked", "walk")


COMMON = [word for word in wordfreq.top_n_list("en", 20_000) if word.isalpha()]
MISS = pytest.mark.xfail(reason="The dictionary has kilometre as a form of kilometer.")


@pytest.mark.parametrize(
    "words", [[w for w in COMMON if w != "kilometres"], pytest.param(["kilometres"], marks=MISS)]
)
def test_a_paradigm_is_cut_alike_and_shares_its_stem(model, words):
    found = model.describe(words)
    lemmas, stems = model.describe([each.lemma for each in found]), defaultdict(set)
    for word, form, lemma in zip(words, found, lemmas, strict=True):
        stems[form.lemma].add(form.stem)
        if lemma.lemma != form.lemma:  # It is also another's form, as being is of be.
            continue
        own, other = ([morph.text for morph in each.analysis] for each in (form, lemma))
        shared = shared_edges(word, form.lemma)[0]
        assert all(cut > shared - 2 for cut in cuts_of(own) ^ cuts_of(other)), word
    assert all(len(own) == 1 for own in stems.values())


PIECES = st.sampled_from([*"-'’ :.1ßİa", "un", "walk", "ball", "ing", "es", "\u0301", "\xad"])


@given(words=st.lists(st.text(max_size=12) | st.lists(PIECES, max_size=6).map("".join), max_size=4))
def test_any_string_has_one_description_alone_or_among_others(model, words):
    together = model.describe(words)
    assert together == [model.describe([word])[0] for word in words]
    for word, found in zip(words, together, strict=True):
        assert "".join(morph.text for morph in found.analysis) == word
        assert found.bases[0] == found.lemma and (
            len(found.parts) > 1 or found.parts == (found.lemma,)
        )
        assert all(isinstance(morph.canonical, str) for morph in found.analysis)


@given(morphs=st.lists(PIECES, min_size=1, max_size=5).map(tuple))
def test_any_morphs_can_be_described(english, morphs):
    found = english.get_pipe("morph_segmenter").state.with_morphs(morphs)
    assert tuple(morph.text for morph in found.analysis) == morphs


def test_a_saved_forest_gives_the_same_answers(model):
    words = [word + ending for word in model.summary["sample"] for ending in ("", "ingness")]
    assert Morphology.from_bytes(model.to_bytes()).describe(words) == model.describe(words)


@pytest.mark.parametrize(("word", "spelling"), [("Zorblaßers", "zorblaßer"), ("ΛΌΓΟΣ", "λόγος")])
def test_a_lemma_can_be_had_in_its_real_spelling(model, word, spelling):
    assert model.describe([word])[0].spelling == spelling
