import numpy as np
import pytest

from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.methods.rules import cuts_along
from spacy_morphseg.methods.sequences import SequenceComposer
from spacy_morphseg.numeric.arrays import unit_length
from spacy_morphseg.rules.candidates import AffixSplits, Rule
from spacy_morphseg.rules.graph import RuleGraph, Step
from spacy_morphseg.rules.neighbours import Neighbours
from spacy_morphseg.rules.transformations import (
    TRANSFORMATION,
    RuleInducer,
    RuleScore,
    RuleSettings,
    cover,
)
from tests import toy

VECTORS = WordVectors(list(toy.COUNTS), np.arange(len(toy.TABLE)), toy.TABLE)
S, UN, NESS = Rule("suffix", "s", ""), Rule("prefix", "un", ""), Rule("suffix", "ness", "")


@pytest.fixture(scope="module")
def graph():
    return RuleGraph.induce(VECTORS)


def test_a_rule_links_every_pair_that_shares_a_stem():
    words = ["stopped", "stopping", "walked", "walking", "talked", "Walking"]
    pairs = AffixSplits(words, "suffix").pairs(Rule("suffix", "ed", "ing"))
    assert sorted(pairs.tolist()) == [[0, 1], [2, 3]]
    assert AffixSplits(words, "prefix").pairs(Rule("prefix", "W", "w")).tolist() == [[5, 3]]
    assert str(UN) == "prefix:un:ε"


def test_neighbours_match_a_search_of_the_whole_table():
    units = unit_length(np.random.default_rng(0).standard_normal((2503, 8), np.float32))
    cosines = units @ units.T
    np.fill_diagonal(cosines, -2)
    neighbours = Neighbours(units)
    found = np.take_along_axis(cosines, neighbours.indices, 1)
    np.testing.assert_allclose(found, -np.sort(-cosines)[:, :256], atol=1e-5)
    np.testing.assert_allclose(neighbours.cosines, found, atol=1e-5)


def test_ranks_match_a_search_of_the_whole_table():
    units = VECTORS.commonest(200).units()
    rng = np.random.default_rng(0)
    pairs, directions = np.hsplit(np.array([rng.permutation(60)[:4] for _ in range(300)]), 2)
    ranks, _ = Neighbours(units).measure(pairs, directions)
    for (source, target), (start, end), rank in zip(pairs, directions, ranks, strict=True):
        cosines = units @ (units[source] + units[end] - units[start])
        assert rank == 1 + (np.delete(cosines, source) > cosines[target] + 1e-5).sum()


def test_a_rule_counts_only_if_it_keeps_meaning():
    rules = [Rule("suffix", "lar", "")]
    shuffled = WordVectors(
        VECTORS.words, np.random.default_rng(0).permutation(VECTORS.rows), toy.TABLE
    )
    (accidental,), _ = RuleInducer(shuffled, RuleSettings()).evaluate(rules)
    (real,), edges = RuleInducer(VECTORS, RuleSettings()).evaluate(rules)
    assert (real.n_pairs, accidental.n_pairs) == (400, 400)
    assert accidental.hit_rate < 0.1 and real.hit_rate_10 > 0.95
    assert edges["rank"].max() <= 30 and edges["cosine"].min() >= 0.5


def test_an_edge_needs_a_high_enough_cosine():
    _, edges = RuleInducer(VECTORS, RuleSettings(edge_cosine=0.97)).evaluate(
        [Rule("suffix", "lar", "")]
    )
    assert edges["cosine"].min() >= 0.97


def test_directions_are_taken_greedily_while_they_explain_enough():
    hits = np.array([[1, 1, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1], [1, 0, 0]], bool)
    assert cover(hits, 2, 8) == [0, 2]


def test_every_path_leads_to_a_commoner_word_with_the_same_stem(graph):
    assert len(graph.parents) > 0.7 * len(graph.words)
    for word, step in graph.parents.items():
        assert graph.index[step.word] < graph.index[word]
        assert step.rule.apply(word) == step.word
        assert word.removeprefix("pre")[:5] == step.word.removeprefix("pre")[:5]


def test_the_slides_example():
    rng = np.random.default_rng(0)
    un, ness, es = 0.5 * rng.standard_normal((3, toy.WIDTH))
    forms = {"{}": 0, "{}ness": ness, "un{}ness": un + ness, "{}nesses": ness + es}
    meanings = {stem: rng.standard_normal(toy.WIDTH) for stem in ["assertive", *toy.STEMS[:150]]}
    true = {f.format(s): meanings[s] + offset for f, offset in forms.items() for s in meanings}
    wanted = true.pop("unassertiveness")
    table = np.array(list(true.values()), np.float32)
    table += 0.02 * rng.standard_normal(table.shape, np.float32)
    graph = RuleGraph.induce(WordVectors(list(true), np.arange(len(table)), table))
    assert graph.path("assertiveness") == [Step(NESS, "assertive")]
    assert graph.analyse("unassertiveness")[0].rule == UN
    assert graph.analyse("unassertiveness")[-1].word == "assertive"
    composer = SequenceComposer(graph, np.arange(len(table)))
    assert toy.cosine(composer.compose(["unassertiveness"], table)[0], wanted) > 0.99


@pytest.fixture
def small_graph():
    words = ["cat", "dog", "kind", "fit", "cats", "dogs", "unkind", "undogs", "fits"]
    multigraph = np.array(
        [
            ((4, 0), 0, (5, 1), 1, 0.8),
            ((4, 1), 0, (5, 1), 2, 0.9),  # A worse rank.
            ((0, 4), 0, (1, 5), 1, 0.9),  # Towards a rarer word.
            ((5, 1), 0, (4, 0), 1, 0.8),
            ((8, 3), 0, (5, 1), 1, 0.8),
            ((7, 5), 1, (6, 2), 1, 0.7),
        ],
        TRANSFORMATION,
    )
    scores = [RuleScore(rule, (8, 3), 2, 1, 1) for rule in (S, UN)]
    return RuleGraph.from_multigraph(words, scores, multigraph)


def test_a_word_keeps_its_best_edge_to_a_commoner_word(small_graph):
    assert small_graph.path("cats") == [Step(S, "cat")]
    assert small_graph.path("cat") == []
    assert small_graph.sequences == [((S,), 3), ((UN, S), 1)]


def test_a_sequence_wins_only_if_an_edge_leads_into_its_result(small_graph):
    assert small_graph.first_winner("uncats") == [Step(UN, "cats"), Step(S, "cat")]
    assert small_graph.first_winner("kinds") == []


def test_each_step_adds_its_own_edges_direction(small_graph):
    table = np.eye(9, dtype=np.float32)
    cat, dog, kind, _, cats, dogs, unkind, *_ = table
    uncats, kinds = SequenceComposer(small_graph, np.arange(9)).compose(["uncats", "kinds"], table)
    assert uncats.tolist() == (cat + (unkind - kind) + (cats - cat)).tolist()
    assert kinds.tolist() == (kind + (dogs - dog)).tolist()  # By the fallback.


def test_rare_words_are_embedded_like_unseen_ones(graph):
    table, counts = toy.TABLE.copy(), np.full(len(toy.TABLE), 100_000)
    counts[-1], table[-1] = 3, 0
    SequenceComposer(graph, VECTORS.rows).replace_rare_rows(VECTORS.words, counts, table)
    assert toy.cosine(table[-1], toy.TABLE[-1]) > 0.9
    assert (table[:-1] == toy.TABLE[:-1]).all()


def test_a_path_cuts_where_its_words_differ():
    steps = [Step(UN, "happiness"), Step(Rule("suffix", "iness", "y"), "happy")]
    assert cuts_along("unhappiness", steps, "en") == [2, 6]
    assert cuts_along("Cats", [Step(Rule("prefix", "C", "c"), "cats"), Step(S, "cat")], "en") == [3]
    assert cuts_along("kind", [Step(NESS.inverse(), "kindness")], "en") == []
