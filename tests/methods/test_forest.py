from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_morphseg.data.dictionary import Dictionary
from spacy_morphseg.data.endings import Endings
from spacy_morphseg.data.labels import KindedMorphs
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.display.report import render_report
from spacy_morphseg.lexicon.candidates import Candidates
from spacy_morphseg.lexicon.compounds import Compounds
from spacy_morphseg.lexicon.lemmas import guess_lemmas
from spacy_morphseg.lexicon.linker import Linker, Queries
from spacy_morphseg.lexicon.table import Lexicon
from spacy_morphseg.lexicon.words import KnownWords
from spacy_morphseg.methods.evidence.distillation import store_cuts
from spacy_morphseg.methods.forest.learning import ForestLearner
from spacy_morphseg.methods.forest.pairs import Pairs
from spacy_morphseg.numeric.arrays import roots
from spacy_morphseg.segmentation.ngrams import LetterModel
from spacy_morphseg.starter import with_starter
from spacy_morphseg.starter.dictionary import dictionary_code, dictionary_source
from spacy_morphseg.text.letters import Letters, hash_words
from spacy_morphseg.text.lines import Lines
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


def test_a_new_words_lemma_is_the_same_alone_and_in_any_batch(english_words):
    segmenter = spacy.blank("en").add_pipe("morph_segmenter")
    model = segmenter.initialize(words=english_words, starter=False).learnt
    known = model.lexicon.words[np.arange(500, 3500)]
    words = [a + b[-3:] for a, b in zip(known, known[::-1], strict=True)]
    words += ["Straßen", "men's", "re-walked", "New York", "3", ".", " ", "Cafés"]
    expected = [found.spelling for found in model.describe(words)]
    assert [found.spelling for found in model.describe(words[::-1])] == expected[::-1]
    assert [model.describe([word])[0].spelling for word in words[::20]] == expected[::20]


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


def dictionary_of(pairs):
    return Dictionary.of(list(pairs), list(pairs.values()), "de")


def data_of(counts, starter_lemmas=None, **given):
    dictionary = starter_lemmas and dictionary_of(starter_lemmas)
    return TrainingData(Vocabulary.from_counts("de", counts), dictionary=dictionary, **given)


def test_a_form_goes_to_the_lemma_that_explains_its_count():
    counts = {"rang": 50, "ringen": 4, "ringt": 2, "muss": 50, "müssen": 40, "musste": 30}
    pairs = {"Rang": "Rang", "rang": "ringen", "ringt": "ringen", "ringen": "ringen"}
    pairs |= {"Muss": "Muss", "muss": "müssen", "musste": "müssen", "Straßen": "Straße"}
    found = Pairs.of(data_of(counts, starter_lemmas=pairs))
    assert (found.lemmas["rang"], found.lemmas["muss"]) == ("rang", "müssen")


def test_the_users_pairs_and_labels_outrank_the_dictionary():
    data = data_of(
        {"news": 2, "new": 3}, starter_lemmas={"news": "new", "News": "News", "went": "wend"}
    )
    found = Pairs.of(replace(data, gold={"news": [("news",)]}, lemmas={"went": "go"})).lemmas
    assert (found["news"], found["went"]) == ("news", "go")


def test_a_sure_rule_overrules_a_dictionary_that_lists_a_form_as_a_word():
    pairs = {word: word[:5] for word in toy.COUNTS if not word.startswith("pre")}
    wrong = toy.STEMS[50] + "lar"
    data = data_of(toy.COUNTS, starter_lemmas=pairs | {wrong: wrong})
    letters = Letters.of(data.vocabulary.words)
    cuts = letters.gaps[0] - letters.starts[letters.gaps[1]] == 5
    learner = ForestLearner(data, data.vocabulary, cuts.astype("f"))
    words = learner.linker.words
    assert words[learner.lemma_of[words.find([wrong])]] == [toy.STEMS[50]]


def agreed(analyses, pairs, labelled=(), sure=3, firm=()):
    """Words, commonest first, with the cuts that their gaps' own scores give."""
    words = [analysis.replace("-", "") for analysis in analyses]
    data = data_of({word: 100 - rank for rank, word in enumerate(words)}, lemmas=pairs)
    marks = [
        [gap in cuts_of(a.split("-")) for gap in range(1, len(w))]
        for a, w in zip(analyses, words, strict=True)
    ]
    scores = np.where(np.concatenate(marks), sure, -2.0)
    relatives = ForestLearner(data, data.vocabulary, np.zeros(len(scores))).agreement
    own, starters = (np.flatnonzero(np.isin(relatives.word, ranks)) for ranks in (labelled, firm))
    is_cut = relatives.agree(scores, own, starters) > 0
    cuts = (relatives.offset[is_cut & (relatives.word == rank)] for rank in range(len(words)))
    return ["-".join(split_at(word, own)) for word, own in zip(words, cuts, strict=True)]


def test_a_form_is_cut_where_it_leaves_its_lemma():
    assert agreed(["go", "going"], {"going": "go"}) == ["go", "go-ing"]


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
        KnownWords(Lines("company\nwurm\nmacht"), np.zeros(3)),
        Letters(word.replace("-", "")),
    )
    cuts = np.arange(len(letters)) == 1 + word.index("-")
    assert set(lexicon[Candidates.of(letters, cuts, lexicon).parent]) == {parent}


def test_a_dictionary_word_needs_a_word_behind_its_cut():
    pairs = {word: word for word in ("hal", "haltung", "samsung")}
    assert agreed(["hal", "hal-tung", "sam-sung"], pairs, sure=1) == ["hal", "hal-tung", "samsung"]


def test_the_longest_known_ending_decides_a_guess_but_only_beside_a_cut():
    forms = {"cats": "cat", "dogs": "dog", "pigs": "pig", "ponies": "pony", "cities": "city"}
    known, letters = Letters.of([*forms, *forms.values()]), Letters("rats\nbabies")
    endings = Endings.learn(known, np.arange(5), np.arange(5, 10))
    for cut, expected in (1, ["rat", "baby"]), (0, ["rats", "babies"]):
        queries = Queries(letters, np.full(len(letters), cut), None, None)
        assert guess_lemmas(endings, queries) == expected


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
        ("gsw", None),
        ("be", None),
    ],
)
def test_the_dictionary_is_that_of_the_language_itself(lang, code):
    assert dictionary_code(lang) == code


def test_the_dictionary_is_met_folded_and_keeps_its_capitals_and_spellings():
    pairs = {"Straßen": "Straße", "Straße": "Straße", "dass": "dass", "daß": "daß", "USA": "USA"}
    dictionary = dictionary_of(pairs | {"Essen": "Essen", "essen": "essen", "aß": "essen"})
    found = dictionary.find(hash_words(["strassen", "ass", "nichts"]))
    assert dictionary.lemmas[found.lemma] == ["strasse", "essen"]
    assert dictionary.has_capital[found.lemma].tolist() == [True, False]
    assert dictionary.spellings == {"strasse": "straße", "Usa": "USA"}


def test_a_dictionarys_own_terms_are_named():
    assert (
        "GPL" in dictionary_source("pt")["license"]
        and "GPL" not in dictionary_source("en")["license"]
    )


def test_a_pairs_lemma_does_not_run_on_through_another_pair():
    first, second, third = toy.STEMS[:3]
    pairs = {first + "lar": second, second: third}
    assert lemmas([first + "lar", second], words=toy.COUNTS, lemmas=pairs) == [second, third]


def test_a_pair_may_hold_a_hyphen_or_an_apostrophe():
    pairs = {"mothers-in-law": "mother-in-law", "o'er": "over"}
    assert lemmas([*pairs, "O’er"], words=toy.COUNTS, lemmas=pairs) == [*pairs.values(), "over"]


def test_a_list_that_the_starter_does_not_know_gets_none_of_it():
    data = with_starter(TrainingData(Vocabulary.from_counts("en", toy.COUNTS)))
    assert not data.starter_gold and not data.dictionary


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
    words = KnownWords(Lines("birthday\ncake\nday\nbirth"), np.array([9, 9, 9, 5], "f"))
    linker = Linker(words, np.ones(4, bool), None, None)
    compounds = Compounds(Lexicon(linker, None, None, np.ones(4), np.arange(4), np.zeros(4, int)))
    cut = ["birth", "day", "cake"], ["birth", "day"]
    assert compounds.members(cut, [["stem"] * 3, ["stem"] * 2], [False] * 2) == [
        ["birthday", "cake"],
        cut[1],
    ]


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
