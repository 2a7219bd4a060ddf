"""The gap scorer's steps, on real words whose labels the shared weights never saw."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import srsly
import wordfreq

from benchmarks.labelled_lists import starter_labels
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.evaluation import score_boundaries
from spacy_morphseg.methods.evidence.agreement import agreement_signals
from spacy_morphseg.methods.evidence.gaps import Gaps
from spacy_morphseg.methods.evidence.labels import gap_labels
from spacy_morphseg.methods.evidence.relatedness import vector_signals
from spacy_morphseg.methods.evidence.review import review_signals
from spacy_morphseg.methods.evidence.scorer import GapScorer
from spacy_morphseg.methods.evidence.spelling import spelling_signals
from spacy_morphseg.methods.evidence.splits import BothWays
from spacy_morphseg.methods.evidence.weights import WEIGHTS_PATH, Weights
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings
from tests import toy

N_WORDS = 15_000
WEIGHTS = Weights.load()
TOY_VECTORS = WordVectors(list(toy.COUNTS), np.arange(len(toy.TABLE)), toy.TABLE)


@cache
def real_words(lang):
    frequencies = wordfreq.get_frequency_dict(lang, "small")
    words = Vocabulary.from_counts(lang, frequencies).commonest(N_WORDS)
    return words.including(list(held_out(lang)))


@cache
def held_out(lang):
    return gap_labels(starter_labels(lang)[1], lang)


def scorer_of(vocabulary, weights=WEIGHTS, **data):
    return GapScorer(TrainingData(vocabulary, **data), 10 * N_WORDS, weights)


def held_out_f1(scorer, scores):
    labels = held_out(scorer.gaps.vocabulary.lang)
    made, wanted = scores[scorer.gaps.of_words(labels)] > 0, np.concatenate([*labels.values()])
    return 2 * wanted[made].sum() / (made.sum() + wanted.sum())


def score_at(scorer, scores, left, right):
    return scores[scorer.gaps.of_words([left + right])[len(left) - 1]]


def changed_words(scorer, scores):
    return set(scorer.gaps.word[(scores > 0) != (scorer.untaught > 0)])


def trained_f1(vocabulary):
    gold = starter_labels(vocabulary.lang)[1]
    cutter = Learner(TrainingData(vocabulary), Settings.of(starter=False)).cutter(None, None)
    return score_boundaries(cutter.segment(list(gold)), gold.values()).f1


@pytest.mark.parametrize(("lang", "floor"), [("de", 0.69), ("en", 0.64), ("tr", 0.7)])
def test_real_words_are_cut_well_with_no_labels(lang, floor):
    assert trained_f1(real_words(lang)) > floor


def test_common_simple_words_stay_whole_in_a_long_list_of_a_plain_language():
    words = Vocabulary.from_counts("en", wordfreq.get_frequency_dict("en")).commonest(50_000)
    cutter = Learner(TrainingData(words), Settings.of(starter=False)).cutter(None, None)
    simple = [word for word, cuts in held_out("en").items() if len(word) > 3 and not cuts.any()]
    assert np.mean([len(morphs) == 1 for morphs in cutter.segment(simple)]) > 0.8


def test_a_thousand_words_teach_enough_to_cut_others():
    assert trained_f1(real_words("tr").commonest(1000)) > 0.46


def test_a_short_list_without_counts_is_still_cut():
    scorer = scorer_of(Vocabulary.from_counts("tr", dict.fromkeys(held_out("tr"), 1)))
    assert held_out_f1(scorer, scorer.scores) > 0.47


@pytest.mark.parametrize("lang", ["de", "en", "tr"])
@pytest.mark.parametrize("stage", ["draft", "review"])
def test_each_network_adds_to_the_scores(stage, lang):
    def best_f1(weights):
        # The list's bias was fitted with every network, so each side takes its own best.
        scorer = scorer_of(real_words(lang), weights)
        return max(held_out_f1(scorer, scorer.scores + bias) for bias in np.arange(-2, 2, 0.1))

    network = getattr(WEIGHTS, stage)
    silent = replace(WEIGHTS, **{stage: replace(network, output=0 * network.output)})
    assert best_f1(WEIGHTS) > best_f1(silent)


@pytest.mark.parametrize(
    ("base", "suffix", "parent"),
    [("mak", "ing", "make"), ("compani", "es", "company"), ("stopp", "ed", "stop")],
)
def test_a_parent_is_found_through_a_change_of_spelling(base, suffix, parent):
    gaps = Gaps(real_words("en"))
    parents = BothWays(gaps).suffixes.parents.word[gaps.of_words([base + suffix])]
    assert parents[len(base) - 1] == gaps.vocabulary.index[parent]


def vector_scores(scorer, strangers=()):
    """Words that begin alike get like vectors, but for the strangers."""
    words, rng = list(scorer.gaps.vocabulary.words), np.random.default_rng(0)
    noise, firsts = rng.standard_normal((len(words), 40), np.float32), {}
    rows = [i if w in strangers else firsts.setdefault(w[:4], i) for i, w in enumerate(words)]
    return scorer.final_scores(WordVectors(words, np.arange(len(words)), noise[rows] + noise / 3))


def test_words_are_less_readily_cut_from_bases_that_mean_something_else():
    scorer = scorer_of(real_words("en"))
    strangers = scorer.gaps.vocabulary.words[3000::20]
    cuts = np.intersect1d(scorer.gaps.of_words(strangers), np.flatnonzero(scorer.scores > 0))
    change = vector_scores(scorer, set(strangers)) - vector_scores(scorer)
    assert change[cuts].mean() < -0.05


def test_a_name_is_less_readily_cut_from_a_common_noun():
    def score(*names):
        scorer = scorer_of(replace(real_words("en"), capitalised=frozenset(names)))
        return score_at(scorer, vector_scores(scorer), "washing", "ton")

    assert score("washington") < score() - 0.2


def test_the_starters_labels_are_kept_and_teach_other_words():
    seen = starter_labels("tr")[0]
    scorer, labels = scorer_of(real_words("tr"), starter_gold=seen), gap_labels(seen, "tr")
    scores = scorer.final_scores(None)
    assert ((scores[scorer.gaps.of_words(labels)] > 0) == np.concatenate([*labels.values()])).all()
    assert held_out_f1(scorer, scores) > 0.91


def test_labels_teach_what_an_extra_signal_means():
    gold = {word: [(word[:2], word[2:])] for word in toy.STEMS[:100]}
    gold |= {word: [(word,)] for word in toy.STEMS[100:200]}
    scorer = scorer_of(Vocabulary.from_counts("tr", toy.COUNTS), gold=gold)
    marked, plain = (scorer.gaps.of_words(toy.STEMS[n : n + 50])[1::4] for n in (200, 250))
    signal = np.zeros(len(scorer.gaps))
    signal[marked] = signal[scorer.gaps.of_words(toy.STEMS[:100])[1::4]] = 1
    scores = scorer.final_scores(None, {"marked": signal})
    assert (scores[marked] > 0).mean() > 0.8 > 0.2 > (scores[plain] > 0).mean()


def test_three_corrections_change_few_other_words():
    morphs = [("bewundern",), ("ham", "burg", "er", "n"), ("ver", "wa", "lt", "un", "gen")]
    scorer = scorer_of(real_words("de"), gold={"".join(own): [own] for own in morphs})
    assert 0 < len(changed_words(scorer, scorer.final_scores(None))) < 0.002 * N_WORDS


def test_the_shipped_weights_are_for_these_signals():
    directions = BothWays(Gaps(Vocabulary.from_counts("tr", toy.COUNTS)))
    zeros, spelling = np.zeros(len(directions.gaps), np.float32), spelling_signals(directions)
    agreement = spelling | agreement_signals(directions, zeros)
    signals = [
        spelling,
        agreement,
        review_signals(agreement, directions.gaps.word, zeros),
        vector_signals(directions, TOY_VECTORS, zeros),
    ]
    stored = srsly.read_json(WEIGHTS_PATH)
    stages = "draft", "agreement", "review", "vectors"
    assert [list(stored[stage]["signals"]) for stage in stages] == [s.names() for s in signals]
