"""Evidence from a draft segmentation of the whole vocabulary, so that words are cut alike."""

import numpy as np

from ...numeric.hashes import bucket
from ...numeric.network import sigmoid
from .gaps import Gaps
from .signals import Named, Signals, compact
from .splits import BothWays, Splits

MAX_ODDS = 8
DRAFT_THRESHOLD = 0.4


def agreement_signals(directions: BothWays, scores: np.ndarray) -> Signals:
    """`scores` are the draft's log-odds."""
    draft = sigmoid(scores)
    shared = compact([("draft odds", np.clip(scores, -MAX_ODDS, MAX_ODDS))])
    relatives = directions.signals(lambda splits: _relatives(splits, draft))
    return Signals(shared, *relatives) | _morph_signals(directions.gaps, draft)


def _morph_signals(gaps: Gaps, draft: np.ndarray) -> Signals:
    """How well known the morphs are that a cut would leave, or that no cut would."""
    letters, position, is_cut = gaps.letters, gaps.position, draft > DRAFT_THRESHOLD
    is_edge = np.zeros(len(letters), bool)
    is_edge[position[is_cut]] = is_edge[letters.starts] = is_edge[letters.ends] = True
    so_far, edges = np.cumsum(is_edge), np.flatnonzero(is_edge)
    # The nearest other cuts or word edges, on either side of each gap.
    start, end = edges[so_far[position - 1] - 1], edges[so_far[position]]
    bits = max(len(gaps).bit_length() + 2, 18)
    left, right, joined = (
        bucket(letters.hash(*span), bits)
        for span in ((start, position), (position, end), (start, end))
    )
    commonness = np.zeros(1 << bits, np.float32)
    commonness[bucket(letters.word_hashes(), bits)] = 0.3 + gaps.commonness[:-1]

    def uses(morph: np.ndarray, weights: np.ndarray) -> np.ndarray:
        totals = np.zeros(1 << bits, np.float32)
        np.add.at(totals, morph, weights)
        return totals

    def log_others(totals: np.ndarray, morph: np.ndarray, own: np.ndarray) -> np.ndarray:
        return np.log(np.maximum(totals.take(morph) - own, 0) + 1)

    opens, closes = start == gaps.start, end == gaps.end
    first, last = uses(left, draft * opens), uses(right, draft * closes)
    inside = uses(right, draft * ~closes)

    def beside(morph: np.ndarray, length: np.ndarray, outer: np.ndarray, edge: np.ndarray) -> Named:
        yield "morph length", np.log(length, dtype=np.float32)
        yield "morph is outermost", outer
        yield "morph's commonness", commonness.take(morph)
        yield "morph at the edge", log_others(edge, morph, draft * outer)
        yield "morph inside", log_others(inside, morph, draft * ~outer)

    shared = [
        ("joined morph", log_others(first + last + inside, joined, ~is_cut)),
        ("joined morph's commonness", commonness.take(joined)),
    ]
    return Signals(
        compact(shared),
        compact(beside(left, position - start, opens, first)),
        compact(beside(right, end - position, closes, last)),
    )


def _relatives(splits: Splits, draft: np.ndarray) -> Named:
    """How the draft cuts nearby gaps, and other words with the same base or affix."""
    gaps, base, branch, affix = splits.gaps, splits.base, splits.branch, splits.affix
    before, by_affix = splits.before(draft), affix.mean_of_others(draft)
    yield "cut before", before
    yield "cut two before", splits.before(before)
    yield "cuts by affix", by_affix
    yield "cuts by affix after", splits.after(by_affix)
    yield from splits.pooled("cuts", draft, (3, 0), (1, 1), (2, 2))
    yield "base is cut later", base.mean_of_others(splits.after(draft))
    in_branch = branch.sum(draft)
    yield "base is cut before others", np.log(np.maximum(base.sum(draft) - in_branch, 0) + 1)
    yield "branch is cut", (in_branch - draft) / (branch.sizes + 1)
    yield "branch's commonest is cut", draft.take(branch.first(np.arange(len(gaps))))
    # An inflection is nearly always cut from a word, and is no commoner than its parent.
    regular = affix.sum(draft * splits.is_word) / (affix.sum(splits.is_word) + 5)
    inflects = regular**2 * (splits.parents.word >= 0) * sigmoid(2 * splits.parents.lead + 2)
    yield "affix is cut from words", regular
    yield "inflects a parent", inflects
    yield "inflects a parent after", splits.after(inflects)
