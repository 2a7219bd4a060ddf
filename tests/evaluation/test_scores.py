import numpy as np
import pytest

from spacy_morphseg.evaluation import score_boundaries, score_similarity, score_word_pairs
from spacy_morphseg.evaluation.assessment import commonest_errors, list_errors


def test_boundaries_are_pooled_over_words():
    predictions = [("a", "b", "c"), ("de",), ("f", "g")]
    gold = [[("a", "bc")], [("d", "e")], [("f", "g")]]
    assert score_boundaries(predictions, gold) == pytest.approx((2 / 3, 2 / 3, 2 / 3, 1 / 3))


def test_the_closest_and_then_the_shortest_analysis_counts():
    gold = [[("abc",), ("a", "b", "c"), ("a", "bc")]]
    assert score_boundaries([("a", "bc")], gold) == (1, 1, 1, 1)


def test_word_pairs():
    gold = {"cats": [("cat", "PL")], "dogs": [("dog", "PL")], "bus": [("bus",)]}
    predicted = {"cats": [("cat", "s")], "dogs": [("dog", "s")], "bus": [("bu", "s")]}
    # cats and dogs each have one right partner of two, and bus has none.
    assert score_word_pairs(predicted, gold) == pytest.approx((1 / 3, 1, 1 / 2))


def test_a_pair_with_no_vector_has_similarity_zero():
    vectors = {"a": [1, 0], "b": [1, 0.1], "c": [-1, 0], "missing": [0, 0]}
    pairs = [("a", "b", 9), ("a", "missing", 1), ("a", "c", 5)]
    result = score_similarity(pairs, lambda words: np.array([vectors[word] for word in words]))
    assert result == pytest.approx((0.5, 2 / 3))


def test_errors_are_grouped_by_the_morph_after_the_cut():
    predictions = [("bu", "s"), ("ga", "s"), ("cats",), ("dog",)]
    errors = list_errors(predictions, [[("bus",)], [("gas",)], [("cat", "s")], [("dog",)]])
    groups = [(e["kind"], e["morph"], e["count"]) for e in commonest_errors(errors, 5)]
    assert groups == [("extra", "s", 2), ("missed", "s", 1)]
