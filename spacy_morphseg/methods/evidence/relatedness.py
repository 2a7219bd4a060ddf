"""Evidence for a cut from the vectors: semantic relatedness, and the rule graph."""

import numpy as np

from ...data.word_vectors import WordVectors
from ...numeric.arrays import pair_cosines
from ...rules.graph import RuleGraph
from ..rules import path_cuts
from .signals import Named, Signals, compact
from .statistics import AffixStats, GapStats


def vector_signals(
    evidence: GapStats, vectors: WordVectors, graph: RuleGraph | None, scores: np.ndarray
) -> Signals:
    """`scores` are each gap's log-odds of being a cut, from spelling alone."""
    vocabulary, mirror = evidence.gaps.vocabulary, evidence.gaps.mirror
    words, vectors = vocabulary.among(vectors)
    units = vectors.units() if len(words) else vectors.table[:0]
    # Each word's row in `units`, with a last entry for "no word".
    unit_of = np.full(len(vocabulary.words) + 1, -1, np.int32)
    unit_of[words] = np.arange(len(words))
    commonness = evidence.forward.commonness[evidence.gaps.forward.word]
    shared = compact([("odds", np.clip(scores, -6, 6)), ("commonness", commonness)])
    sides = evidence.both_ways(lambda reading: compact(_relatedness(reading, units, unit_of)))
    return Signals(shared | compact(_graph_signals(evidence, graph)), *sides, mirror)


def _relatedness(reading: AffixStats, units: np.ndarray, unit_of: np.ndarray) -> Named:
    side = reading.side
    own = unit_of[side.word]
    spread = 1.0
    if len(units):
        pairs = np.random.default_rng(0).integers(len(units), size=(2, 5000))
        spread = float(pair_cosines(units, *pairs).std()) + 0.02
    for name, other in (
        ("base", unit_of[side.base_word]),
        ("sibling", unit_of[reading.sibling_word]),
    ):
        known = (own >= 0) & (other >= 0)
        # 0 for unrelated words and near 1 for relatives, whatever the table's width.
        related = np.zeros(len(own), np.float32)
        related[known] = np.tanh(pair_cosines(units, own[known], other[known]) / (4 * spread))
        yield f"{name} is related", related
        yield f"{name} is unrelated", known - related
        for label, groups in ("affix", reading.affix), ("stem", side.base):
            share = groups.sum(related - np.float32(0.5) * known) / (groups.sum(known) + 2)
            yield f"{label} has related {name}", share


def _graph_signals(evidence: GapStats, graph: RuleGraph | None) -> Named:
    vocabulary, side = evidence.gaps.vocabulary, evidence.gaps.forward
    cut, rooted = np.zeros(len(side.letters), bool), np.zeros(len(vocabulary.words), bool)
    for word, cuts in path_cuts(graph, vocabulary.lang).items() if graph else ():
        if (index := vocabulary.index.get(word)) is not None:
            cut[side.letters.starts[index] + np.array(cuts, np.intp)] = rooted[index] = True
    on_path, known = cut[side.position], rooted[side.word]
    yield "on a path", on_path
    yield "off the path", known & ~on_path
    for name, groups in ("affix", evidence.forward.affix), ("stem", side.base):
        yield f"{name} on paths", groups.sum(on_path) / (groups.sum(known) + 2)
