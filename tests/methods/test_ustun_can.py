from itertools import combinations, pairwise
from math import exp

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg import MorphsegError
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.methods.bigram import END, START, Bigram, BigramModel
from spacy_morphseg.methods.semantic import Semantic, parse
from spacy_morphseg.numeric.arrays import unit_length
from spacy_morphseg.text.letters import Letters
from tests import toy

TABLE_1 = {
    ("fearless", "fearlessly"): 0.34,
    ("fearles", "fearless"): 0.14,
    ("fear", "fearless"): 0.26,
}
ANALYSES = [(["ab"], 5), (["ab", "a"], 3), (["ba", "a", "bb"], 2)]


def test_table_1():
    asked = []

    def cosine(shorter, word):
        asked.append((shorter, word))
        return TABLE_1.get((shorter, word), -1)

    assert parse("fearlessly", cosine, 0.25) == [4, 8]
    assert asked[0] == ("fearlessl", "fearlessly")
    assert asked[-2:] == [("fea", "fear"), ("fe", "fear")]


def test_each_method_derives_its_own_threshold():
    # Each form has a cosine of 0.2 with its stem, which one pair of strangers in ten reaches.
    stems, others = unit_length(np.random.default_rng(0).standard_normal((2, 400, toy.WIDTH)))
    others = unit_length(others - stems * (stems * others).sum(1, keepdims=True))
    table = np.vstack([stems, 0.2 * stems + 0.98 * others]).astype(np.float32)
    words = [*toy.STEMS, *(stem + "lar" for stem in toy.STEMS)]
    data = TrainingData(Vocabulary.from_counts("tr", dict.fromkeys(words, 1)))
    vectors, letters = WordVectors(words, np.arange(800), table), Letters(words[-1])
    assert Semantic().learn(data, vectors, None).probabilities(letters).max() > 0.5
    assert "lar" not in Bigram().learn(data, vectors, None).bigrams


def test_an_unseen_root_costs_more_the_longer_it_is():
    assert BigramModel.estimate(ANALYSES).cuts("ccccabb") == [4, 5]


def test_estimates_are_weighted_by_frequency_and_smoothed():
    model = BigramModel.estimate(ANALYSES)
    # 17 morphs in all; two roots and the unseen one.
    assert exp(model.log_root("ab")) == pytest.approx((8 + 1) / (17 + 3))
    # Ten words start; a, bb or the end may follow.
    assert exp(model.log_transition(START, "a")) == pytest.approx((5 + 1) / (10 + 3))


def test_equation_5_as_printed_divides_by_all_bigrams():
    model = BigramModel.estimate(ANALYSES, conditional=False)
    assert exp(model.log_transition(START, "a")) == pytest.approx((5 + 1) / (17 + 5))


@given(st.text("ab", min_size=1, max_size=7))
def test_viterbi_finds_the_likeliest_of_all_segmentations(word):
    model = BigramModel.estimate(ANALYSES)

    def likelihood(cuts):
        root, *suffixes = (word[a:b] for a, b in pairwise([0, *cuts, len(word)]))
        if not set(suffixes) <= {"a", "bb"}:
            return -1e9
        steps = pairwise([START, *suffixes, END])
        return model.log_root(root) + sum(model.log_transition(*step) for step in steps)

    every = [cuts for n in range(len(word)) for cuts in combinations(range(1, len(word)), n)]
    assert likelihood(model.cuts(word)) == pytest.approx(max(map(likelihood, every)))


@pytest.mark.parametrize(
    ("method", "unseen_morphs"), [("semantic", 1), ("bigram", 2), ("rules", 2)]
)
def test_the_papers_methods_through_the_component(method, unseen_morphs, toy_files, tmp_path):
    nlp = spacy.blank("tr")
    segmenter = nlp.add_pipe("morph_segmenter")
    segmenter.initialize(
        words=toy_files.words, starter=False, vectors=toy_files.vectors, method=method
    )
    nlp.to_disk(tmp_path)
    known, unseen = spacy.load(tmp_path)(f"{toy.STEMS[1]}nun {toy.UNSEEN[0]}")._.morphs
    assert segmenter.segment(["", "a-b", "42"]) == [(), ("a", "-", "b"), ("42",)]
    assert known == (toy.STEMS[1], "nun")
    assert len(unseen) == unseen_morphs


@pytest.mark.parametrize("method", ["semantic", "bigram", "rules"])
def test_the_papers_methods_need_vectors(method, toy_files):
    with pytest.raises(MorphsegError, match=f"The {method} method needs word vectors"):
        spacy.blank("tr").add_pipe("morph_segmenter").initialize(
            words=toy_files.words, starter=False, method=method
        )
