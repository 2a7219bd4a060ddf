"""Evidence from a draft segmentation of the whole vocabulary, so that words are cut alike."""

import numpy as np

from ...numeric.arrays import slices
from ...numeric.hashes import distinct
from ...numeric.threads import in_parallel
from .gaps import BLOCK, GapIndex
from .signals import Named, Signals, compact
from .statistics import AffixStats, GapStats

Spans = list[tuple[np.ndarray, np.ndarray]]


def agreement_signals(evidence: GapStats, draft: np.ndarray) -> Signals:
    """`draft` is each gap's probability of being a cut."""
    mirror = evidence.gaps.mirror
    morphs = _morph_signals(evidence, draft)
    sides = in_parallel(
        lambda: compact(_side_agreement(evidence.forward, draft)),
        lambda: compact(_side_agreement(evidence.backward, draft[mirror])),
    )
    return morphs | Signals({}, *sides, mirror)


def _morph_signals(evidence: GapStats, draft: np.ndarray) -> Signals:
    """How well known the draft's morphs are that a cut would leave, or that no cut would."""
    side, mirror = evidence.gaps.forward, evidence.gaps.mirror
    commonness, cut = evidence.forward.commonness, draft > 0.5
    spans = _spans(side, cut)
    morphs, words = _identify(side, spans)
    outermost = spans[2][0] == side.start, spans[2][1] == side.end

    def uses(which: int, weights: np.ndarray) -> np.ndarray:
        return np.bincount(morphs[which], weights, len(words)).astype(np.float32)

    def log_uses(totals: np.ndarray, which: int, own: np.ndarray | int = 0) -> np.ndarray:
        return np.log1p(np.maximum(totals[morphs[which]] - own, 0))

    at_edge = uses(0, draft * outermost[0]), uses(1, draft * outermost[1])
    inside = uses(1, draft * ~outermost[1])

    def one_side(which: int) -> Named:
        yield "morph length", np.log(spans[which][1] - spans[which][0], dtype=np.float32)
        yield "morph is outermost", outermost[which]
        yield "morph is a word", words[morphs[which]] >= 0
        yield "morph commonness", commonness[words[morphs[which]]]
        yield "morph at this edge", log_uses(at_edge[which], which, draft * outermost[which])
        yield "morph inside", log_uses(inside, which, draft * ~outermost[which])
        yield "morph at that edge", log_uses(at_edge[1 - which], which)

    def shared() -> Named:
        yield "draft", draft
        yield "draft odds", np.log((draft + 0.002) / (1.002 - draft))
        yield "other cuts", np.minimum(np.bincount(side.word, draft)[side.word] - draft, 10)
        yield "joined morph", log_uses(at_edge[0] + at_edge[1] + inside, 2, ~cut)
        yield "joined morph is a word", words[morphs[2]] >= 0
        yield "joined commonness", commonness[words[morphs[2]]]

    sides = in_parallel(
        lambda: compact(one_side(0)),
        lambda: compact((name, values[mirror]) for name, values in one_side(1)),
    )
    return Signals(compact(shared()), *sides, mirror)


def _spans(side: GapIndex, cut: np.ndarray) -> Spans:
    """The draft's morph to the left of each gap, to its right, and across it."""
    is_edge = np.zeros(len(side.letters), bool)
    is_edge[side.position[cut]] = is_edge[side.letters.starts] = is_edge[side.letters.ends] = True
    so_far, edges = np.cumsum(is_edge, dtype=np.int32), np.flatnonzero(is_edge).astype(np.int32)
    start, end = edges[so_far[side.position - 1] - 1], edges[so_far[side.position]]
    return [(start, side.position), (side.position, end), (start, end)]


def _identify(side: GapIndex, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
    """(spans, gaps): an id for each morph. And for each id, the word that it is, or -1."""
    hashes = np.empty((len(spans), len(side.position)), np.uint64)
    for row, (start, end) in zip(hashes, spans, strict=True):
        for block in slices(len(row), BLOCK):
            row[block] = side.letters.hash(start[block], end[block])
    unique, morphs = distinct(hashes)
    return morphs, side.index.find(unique)


def _side_agreement(reading: AffixStats, draft: np.ndarray) -> Named:
    side, base, branch, affix = reading.side, reading.side.base, reading.branch, reading.affix
    before, attaches = side.before(draft), affix.mean_of_others(draft)
    yield "cut before", before
    yield "cut two before", side.before(before)
    yield "affix cut before", side.before(attaches)
    yield "affix cut after", side.after(attaches)
    yield "base is cut", base.mean_of_others(draft)
    yield "base is cut earlier", base.mean_of_others(before)
    yield "base is cut later", base.mean_of_others(side.after(draft))
    yield "base is cut before others", np.log1p(np.maximum(base.sum(draft) - branch.sum(draft), 0))
    yield "branch is cut", branch.mean_of_others(draft)
    yield "affix is cut often", np.log1p(np.maximum(affix.sum(draft) - draft, 0))
    yield from reading.pooled("cut", draft)
