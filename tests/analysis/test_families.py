import pytest

from spacy_morphseg.analysis.families import Families
from spacy_morphseg.lexicon.edits import rule_between
from tests import toy

B = toy.STEMS[1]


@pytest.fixture(scope="module")
def relatives(english):
    return english.get_pipe("morph_segmenter").families


def test_families_base_forms_and_variants(segmenter):
    forms = {B + suffix for suffix in toy.SUFFIXES}
    assert set(segmenter.family(B + "lar")) == forms - {B + "lar"}
    assert segmenter.base_form(B.title() + "lardan") == B
    assert set(segmenter.variants(B)) == forms - {B}
    stem = toy.UNSEEN[0][:5]
    assert toy.UNSEEN[0] in set(segmenter.variants(stem, unseen=True)) - set(
        segmenter.variants(stem)
    )
    assert (segmenter.family("qqq"), segmenter.base_form("42")) == ([], "42")


def test_a_paradigm_comes_commonest_first(relatives):
    assert relatives.forms("Went")[:3] == ["go", "going", "went"]
    assert relatives.forms("qqqzzz") == []


def test_a_family_needs_no_vectors_and_comes_nearest_first(relatives):
    family = relatives.family("ungovernable")
    assert family[0] == "governable" and family.index("govern") < family.index("government")
    assert "happiness" in relatives.family("happy") and "hat" not in relatives.family("hated")


def test_an_explanation_shows_the_chain_of_rules(english):
    text = str(english.get_pipe("morph_segmenter").explain("teachers"))
    assert "teachers -[suffix:s:ε]-> teacher -[suffix:er:ε]-> teach" in text


@pytest.mark.parametrize(
    ("word", "parent", "rule"),
    [
        ("companies", "company", "suffix:ies:y"),
        ("stopped", "stop", "suffix:ped:ε"),
        ("kitabı", "kitap", "suffix:bı:p"),
        ("würmer", "wurm", "suffix:er:ε, ü:u"),
        ("sang", "sing", "a:i"),
        ("unhappy", "happy", "prefix:un:ε"),
        ("went", "go", "suffix:went:go"),
    ],
)
def test_rules_hold_spelling_changes(word, parent, rule):
    assert str(rule_between(word, parent)) == rule


def test_base_form_and_family_follow_the_granularity(english):
    model = english.get_pipe("morph_segmenter").learnt
    assert [Families(model, g).base_form("darkness") for g in (0, 0.5)] == ["darkness", "dark"]
    assert "dark" not in Families(model, 0).family("darkness")


def test_a_familys_members_agree_on_its_root(relatives):
    assert {relatives.base_form(word) for word in relatives.family("govern")} == {"govern"}


def test_a_paradigm_holds_what_the_reader_gives_its_lemma(relatives):
    assert "gone" in relatives.forms("go")


def test_terms_have_kinds_and_weights_and_no_first_letters(english):
    segmenter = english.get_pipe("morph_segmenter")
    (found,) = segmenter.weighted_terms(["Footballers"])
    assert [term[:2] for term in found][:2] == [("footballers", "form"), ("footballer", "lemma")]
    assert {term.text for term in found if term.kind == "root"} == {"football"}
    police, policy, accented, plain = map(
        set, segmenter.terms(["police", "policy", "café", "cafe"])
    )
    assert not police & policy and accented & plain


def test_a_name_is_not_reduced_to_a_common_word(english):
    terms = english.get_pipe("morph_segmenter").terms
    assert terms(["Palmer", "Dickens"]) == [("palmer",), ("dickens",)]
    assert terms(["Governments"]) == terms(["governments"])


def test_a_compounds_stem_is_never_an_invented_word(english):
    tokens = english("swimmingpools writingdesk")
    assert [token._.stem for token in tokens] == ["swimmingpool", "writingdesk"]
    assert [len(token._.parts) for token in tokens] == [2, 2]


def test_a_name_keeps_diacritics_that_the_dictionary_lacks(english):
    token = english("We met Sebastián there.")[2]
    assert token._.morphs == ("Sebastián",)
    assert english.get_pipe("morph_segmenter").readings(token)[0].lemma == "Sebastián"
