from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_morphseg.data.labels import KindedMorphs
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.derivation.bases import BaseFinder
from spacy_morphseg.derivation.candidates import Candidates
from spacy_morphseg.derivation.endings import EndingRules
from spacy_morphseg.derivation.lexicon import Lexicon
from spacy_morphseg.display.report import render_report
from spacy_morphseg.methods.evidence.distillation import store_cuts
from spacy_morphseg.methods.forest.inflection import roots
from spacy_morphseg.methods.forest.learning import ForestLearner
from spacy_morphseg.methods.forest.pairs import Pairs
from spacy_morphseg.segmentation.ngrams import LetterModel
from spacy_morphseg.starter import with_starter
from spacy_morphseg.starter.dictionary import dictionary_code, dictionary_pairs
from spacy_morphseg.text.letters import Letters
from spacy_morphseg.text.words import cuts_of, split_at
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings
from tests import toy


def lemmas(words, /, **settings):
    segmenter = spacy.blank("xx").add_pipe("morph_segmenter")
    segmenter.initialize(**{"lang": "en", "starter": False} | settings)
    return [found.lemma for found in segmenter.learnt.describe(words)]


def test_rules_find_lemmas_with_no_starter(english_words):
    words = ["companies", "walked", "stopped", "hoping", "corner", "teacher", "dishcloths"]
    expected = ["company", "walk", "stop", "hope", "corner", "teacher", "dishcloth"]
    assert lemmas(words, words=english_words) == expected


def test_a_new_words_lemma_is_the_same_alone_in_any_batch_and_in_its_description(english_words):
    segmenter = spacy.blank("en").add_pipe("morph_segmenter")
    model = segmenter.initialize(words=english_words, starter=False).learnt
    known = model.forest.lexicon.words[500:3500]
    words = [a + b[-3:] for a, b in zip(known, known[::-1], strict=True)]
    words += ["Straßen", "men's", "re-walked", "New York", "3", ".", " ", "Cafés"]
    expected = [(found.lemma, found.spelling) for found in model.describe(words)]
    assert model.lemmatise(words, 0.5) == expected
    assert model.lemmatise(words[::-1], 0.5) == expected[::-1]
    assert [model.lemmatise([word], 0.5)[0] for word in words[::20]] == expected[::20]


def test_pairs_teach_the_words_outside_them():
    pairs = {
        stem + ending: stem + "nun" for stem in toy.STEMS[:40] for ending in ("lar", "dan", "")
    }
    words = [stem + "dan" for stem in toy.STEMS[200:210]]
    assert lemmas(words, words=toy.COUNTS) == toy.STEMS[200:210]
    assert lemmas(words, words=toy.COUNTS, lemmas=pairs) == [s + "nun" for s in toy.STEMS[200:210]]


def test_pairs_teach_a_change_inside_the_stem():
    plurals = {stem[:3] + "ü" + stem[4] + "er": stem for stem in toy.STEMS if stem[3] == "u"}
    taught, others = dict(list(plurals.items())[:40]), dict(list(plurals.items())[40:])
    found = lemmas(list(others), words=toy.COUNTS | dict.fromkeys(plurals, 2), lemmas=taught)
    assert np.mean(np.array(found) == list(others.values())) > 0.9


def data_of(counts, **pairs):
    return TrainingData(Vocabulary.from_counts("de", counts), **pairs)


def test_a_form_goes_to_the_lemma_that_explains_its_count():
    counts = {"rang": 50, "ringen": 4, "ringt": 2, "muss": 50, "müssen": 40, "musste": 30}
    pairs = {"Rang": "Rang", "rang": "ringen", "ringt": "ringen", "ringen": "ringen"}
    pairs |= {"Muss": "Muss", "muss": "müssen", "musste": "müssen", "Straßen": "Straße"}
    found = Pairs.of(data_of(counts, starter_lemmas=pairs))
    assert (found.lemmas["rang"], found.lemmas["muss"]) == ("rang", "müssen")
    assert found.spellings == {"strasse": "straße"}


def test_the_users_pairs_and_labels_outrank_the_dictionary():
    data = data_of({"news": 2, "new": 3}, starter_lemmas={"news": "new", "went": "wend"})
    found = Pairs.of(replace(data, gold={"news": [("news",)]}, lemmas={"went": "go"})).lemmas
    assert (found["news"], found["went"]) == ("news", "go")


def test_a_sure_rule_overrules_a_dictionary_that_lists_a_form_as_a_word():
    pairs = {word: word[:5] for word in toy.COUNTS if not word.startswith("pre")}
    wrong = toy.STEMS[50] + "lar"
    data = data_of(toy.COUNTS, starter_lemmas=pairs | {wrong: wrong})
    letters = Letters.of(data.vocabulary.words)
    cuts = letters.gaps[0] - letters.starts[letters.gaps[1]] == 5
    lemmatizer = ForestLearner(data, data.vocabulary, cuts.astype("f")).lemmatizer
    assert lemmatizer([wrong], None) == [toy.STEMS[50]]


def agreed(analyses, pairs, labelled=(), sure=3, firm=()):
    """Words, commonest first, with the cuts that their gaps' own scores give."""
    words = [analysis.replace("-", "") for analysis in analyses]
    data = data_of({word: 100 - rank for rank, word in enumerate(words)}, lemmas=pairs)
    marks = [
        [gap in cuts_of(a.split("-")) for gap in range(1, len(w))]
        for a, w in zip(analyses, words, strict=True)
    ]
    scores = np.where(np.concatenate(marks), sure, -2.0)
    relatives = ForestLearner(data, data.vocabulary, np.zeros(len(scores))).relatives
    own, starters = (np.flatnonzero(np.isin(relatives.word, ranks)) for ranks in (labelled, firm))
    is_cut = relatives.agree(scores, own, starters) > 0
    cuts = (relatives.offset[is_cut & (relatives.word == rank)] for rank in range(len(words)))
    return ["-".join(split_at(word, own)) for word, own in zip(words, cuts, strict=True)]


def test_a_form_is_cut_where_it_leaves_its_lemma():
    assert agreed(["go", "going"], {"going": "go"}) == ["go", "go-ing"]


def test_an_ending_is_cut_alike_in_all_its_uses():
    forms = [f"{stem}-lla" for stem in toy.STEMS[:9]]
    pairs = {form.replace("-", ""): form[:5] for form in forms}
    assert agreed([*forms[:-1], forms[-1][:-1] + "-a"], pairs) == forms


@pytest.mark.parametrize(("n_firm", "expected"), [(4, "teacher-a"), (5, "teach-er-a")])
def test_one_label_outvotes_a_few_of_the_starters_but_not_many(n_firm, expected):
    forms = ["teacher-z", *(f"teach-er-{letter}" for letter in "abcde"[:n_firm])]
    pairs = {form.replace("-", ""): "teacher" for form in forms}
    found = agreed(forms, pairs, sure=2.0, labelled=[0], firm=range(1, len(forms)))
    assert found[:2] == ["teacher-z", expected]


def test_a_paradigm_follows_its_majority_or_its_label():
    forms, pairs = (
        ["teach-er-a", "teach-er-b", "teacher-c"],
        {f"teacher{x}": "teacher" for x in "abc"} | {"teach": "teach"},
    )
    assert agreed(forms, pairs)[2] == "teach-er-c"
    assert agreed(forms, pairs, labelled=[2]) == ["teacher-a", "teacher-b", "teacher-c"]


@pytest.mark.parametrize(
    ("word", "parent"), [("compani-es", "company"), ("würm-er", "wurm"), ("ge-macht", "macht")]
)
def test_one_rule_leads_to_a_candidate_parent(word, parent):
    lexicon, letters = (
        Lexicon(["company", "wurm", "macht"], np.zeros(3)),
        Letters(word.replace("-", "")),
    )
    cuts = np.arange(len(letters)) == 1 + word.index("-")
    assert {lexicon.words[at] for at in Candidates.of(letters, cuts, lexicon).parent} == {parent}


def test_a_dictionary_word_needs_a_word_behind_its_cut():
    pairs = {word: word for word in ("hal", "haltung", "samsung")}
    assert agreed(["hal", "hal-tung", "sam-sung"], pairs, sure=1) == ["hal", "hal-tung", "samsung"]


def test_a_word_inherits_the_cuts_of_its_base():
    assert agreed(["kind-ness", "kindness-ful", "un-kindness"], {})[1:] == [
        "kind-ness-ful",
        "un-kind-ness",
    ]


def test_a_new_form_inherits_the_cuts_of_a_stored_stem():
    letters = Letters.of(["abcdxy"])
    stored = store_cuts(letters, np.array([-9, 9, -9, 9, -9]), np.array([4]))
    always_cuts = np.full(2**16, 20, np.int8)
    cuts = LetterModel(always_cuts, stored).probabilities(Letters("abcdz"))[2:6] > 0.5
    assert cuts.tolist() == [False, True, False, True]


def test_the_longest_known_ending_decides_a_guess_but_only_beside_a_cut():
    forms = {"cats": "cat", "dogs": "dog", "pigs": "pig", "ponies": "pony", "cities": "city"}
    known, letters = Letters.of([*forms, *forms.values()]), Letters("rats\nbabies")
    endings = EndingRules.learn(known, np.arange(5), np.arange(5, 10))
    assert endings.guess(letters, np.ones(len(letters))) == ["rat", "baby"]
    assert endings.guess(letters, np.zeros(len(letters))) == ["rats", "babies"]


def test_a_cycle_of_parents_ends_at_its_commonest_word():
    assert roots(np.array([0, 2, 3, 1, 3, 0])).tolist() == [0, 1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("lang", "code"),
    [
        ("de", "de"),
        ("sh", "hbs"),
        ("hr", "hbs"),
        ("fil", "tl"),
        ("la", None),
        ("zu", None),
        ("be", None),
    ],
)
def test_the_dictionary_is_that_of_the_language_itself(lang, code):
    assert dictionary_code(lang) == code


def test_the_dictionary_is_met_in_its_own_spelling():
    pairs = dictionary_pairs(Vocabulary.from_counts("el", {"δρόμους": 1}))
    assert pairs["δρόμους"] == "δρόμος"


def test_a_list_that_the_starter_does_not_know_gets_none_of_it():
    data = with_starter(TrainingData(Vocabulary.from_counts("en", toy.COUNTS)))
    assert not data.starter_gold and not data.starter_lemmas


def test_the_starters_terms_are_named(english):
    licences = [
        source["license"]
        for source in english.get_pipe("morph_segmenter").learnt.summary["sources"]
    ]
    assert any("ODbL" in licence for licence in licences)


def test_a_label_with_a_long_ending_does_not_make_a_form_its_own_lemma():
    gold = {"walking": [("walk", "ing")], "evening": [("evening",)]}
    assert Pairs.of(data_of({"walk": 1}, gold=gold)).certain == {"evening"}


def test_a_new_word_gains_a_cut_between_two_known_words():
    letters = Letters.of(["data", "vault"])
    stored, doubting = (
        store_cuts(letters, np.full(7, -9), np.zeros(2, int)),
        np.full(2**16, -2, "i1"),
    )
    model = LetterModel(doubting, stored)
    cuts = [
        np.flatnonzero(model.probabilities(Letters(w)) > 0.5) - 1
        for w in ("datavault", "datavaulx")
    ]
    assert [own.tolist() for own in cuts] == [[4], []]


def test_a_set_phrase_stays_one_part():
    lexicon = Lexicon(["birthday", "cake", "day", "birth"], np.array([9, 9, 9, 5], "f"))
    finder = BaseFinder(lexicon, np.arange(4), np.ones(4, bool), np.zeros(4, int))
    assert finder.parents(["birth", "day", "cake"], ["stem"] * 3) == ("birthday", "cake")
    assert finder.parents(["birth", "day"], ["stem"] * 2) == ("birth", "day")


def test_labels_teach_kinds_and_the_report_lists_what_they_changed():
    gold = {
        f"pre{stem}": KindedMorphs(["pre", stem], ["stem", "stem"]) for stem in toy.STEMS[:60:3]
    }
    gold |= {f"{stem}miz": KindedMorphs([f"{stem}miz"], ["stem"]) for stem in toy.STEMS[:40]}
    data = data_of(toy.COUNTS, gold={word: [morphs] for word, morphs in gold.items()})
    model = Learner(data, Settings.of(starter=False)).model(None)
    (found,) = model.describe([f"pre{toy.STEMS[300]}"])
    assert [morph.kind for morph in found.analysis] == ["stem", "stem"]
    stem = toy.STEMS[5]
    assert f"<bdi>{stem}·miz</bdi> → <bdi>{stem}miz</bdi>" in render_report(model, 0.5, None)
