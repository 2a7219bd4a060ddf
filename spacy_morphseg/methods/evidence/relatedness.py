"""Evidence for a cut from running text: how related the words are, and which are names."""

import numpy as np

from ...data.word_vectors import WordVectors
from ...numeric.arrays import pair_cosines
from .signals import Named, Signals, compact
from .splits import BothWays, Splits


def vector_signals(directions: BothWays, vectors: WordVectors, scores: np.ndarray) -> Signals:
    """`scores` are each gap's log-odds of being a cut, from spelling alone."""
    gaps = directions.gaps
    vocabulary = gaps.vocabulary
    words, vectors = vocabulary.among(vectors)
    units = vectors.units() if len(words) else vectors.table[:0]
    # These have one value for each word, and a last one for "no word".
    unit_of = np.full(len(vocabulary.words) + 1, -1, np.int32)
    unit_of[words] = np.arange(len(words))
    is_name = np.array([*map(vocabulary.capitalised.__contains__, vocabulary.words), False])

    def directed(splits: Splits) -> Named:
        parent, sibling = splits.parents.word, np.append(gaps.word, -1)[splits.sibling]
        # A name takes suffixes, but does not come from a common noun: Washington, washing.
        base_is_name = is_name[np.where(parent >= 0, parent, sibling)]
        yield "name from no name", is_name[gaps.word] & ~base_is_name
        yield from _relatedness("parent", splits, units, unit_of[gaps.word], unit_of[parent])
        yield from _relatedness("sibling", splits, units, unit_of[gaps.word], unit_of[sibling])

    shared = [("odds", np.clip(scores, -6, 6)), ("commonness", gaps.commonness[gaps.word])]
    return Signals(compact(shared), *directions.signals(directed))


def _relatedness(
    name: str, splits: Splits, units: np.ndarray, own: np.ndarray, other: np.ndarray
) -> Named:
    """`own` and `other` are rows of `units`, or -1, for each gap."""
    spread = 1.0
    if len(units):
        pairs = np.random.default_rng(0).integers(len(units), size=(2, 5000))
        spread = float(pair_cosines(units, *pairs).std()) + 0.02
    known = (own >= 0) & (other >= 0)
    # 0 for unrelated words and near 1 for relatives, whatever the table's width.
    related = np.zeros(len(own), np.float32)
    related[known] = np.tanh(pair_cosines(units, own[known], other[known]) / (4 * spread))
    yield f"{name} is related", related
    yield f"{name} is unrelated", known - related
    for label, groups in ("affix", splits.affix), ("base", splits.base):
        share = groups.sum(related - np.float32(0.5) * known) / (groups.sum(known) + 2)
        yield f"{name} is related, by {label}", share
