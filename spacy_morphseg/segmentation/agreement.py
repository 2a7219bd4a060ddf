"""Evidence from a draft segmentation of the whole vocabulary, so that words are cut alike."""

import numpy as np

from ..letters import number
from .readings import Evidence, Reading
from .signals import Columns, Signals, compact


def agreement_signals(evidence: Evidence, draft: np.ndarray) -> Signals:
    """`draft` is each gap's probability of being a cut."""
    mirror = evidence.gaps.mirror
    forward = _side_agreement(evidence.forward, draft)
    backward = _side_agreement(evidence.backward, draft[mirror])
    return _morph_signals(evidence, draft) | Signals({}, forward, backward, mirror)


def _morph_signals(evidence: Evidence, draft: np.ndarray) -> Signals:
    """How well known the draft's morphs are that a cut would leave, or that no cut would."""
    side, mirror = evidence.gaps.forward, evidence.gaps.mirror
    commonness, cut = evidence.forward.commonness, draft > 0.5
    is_edge = np.zeros(len(side.letters), bool)
    is_edge[side.position[cut]] = is_edge[side.letters.starts] = is_edge[side.letters.ends] = True
    edges_so_far, edges = np.cumsum(is_edge), np.flatnonzero(is_edge)
    start, end = edges[edges_so_far[side.position - 1] - 1], edges[edges_so_far[side.position]]
    spans = (start, side.position), (side.position, end), (start, end)
    # (3, gaps): the morph to the left of each gap, to its right, and across it.
    hashes = np.stack([side.letters.hash(*span) for span in spans])
    morphs, words = number(hashes.ravel()).reshape(3, -1), side.index.find(hashes)
    outermost = start == side.start, end == side.end

    def uses(which: int, weights: np.ndarray) -> np.ndarray:
        return np.bincount(morphs[which], weights, morphs.max() + 1).astype(np.float32)

    def log_uses(totals: np.ndarray, which: int, own: np.ndarray | int = 0) -> np.ndarray:
        return np.log1p(np.maximum(totals[morphs[which]] - own, 0))

    at_edge = uses(0, draft * outermost[0]), uses(1, draft * outermost[1])
    inside = uses(1, draft * ~outermost[1])

    def one_side(which: int) -> Columns:
        columns = {
            "morph length": np.log(spans[which][1] - spans[which][0], dtype=np.float32),
            "morph is outermost": outermost[which],
            "morph is a word": words[which] >= 0,
            "morph commonness": commonness[words[which]],
            "morph at this edge": log_uses(at_edge[which], which, draft * outermost[which]),
            "morph inside": log_uses(inside, which, draft * ~outermost[which]),
            "morph at that edge": log_uses(at_edge[1 - which], which),
        }
        return compact(columns)

    shared = {
        "draft": draft,
        "draft odds": np.log((draft + 0.002) / (1.002 - draft)),
        "other cuts": np.minimum(np.bincount(side.word, draft)[side.word] - draft, 10),
        "joined morph": log_uses(at_edge[0] + at_edge[1] + inside, 2, ~cut),
        "joined morph is a word": words[2] >= 0,
        "joined commonness": commonness[words[2]],
    }
    backward = {name: values[mirror] for name, values in one_side(1).items()}
    return Signals(compact(shared), one_side(0), backward, mirror)


def _side_agreement(reading: Reading, draft: np.ndarray) -> Columns:
    side = reading.side
    before, after = side.before(draft), side.after(draft)
    attaches = reading.affix.mean_of_others(draft)
    columns = {
        "cut before": before,
        "cut two before": side.before(before),
        "affix cut before": side.before(attaches),
        "affix cut after": side.after(attaches),
        "base is cut": side.base.mean_of_others(draft),
        "base is cut earlier": side.base.mean_of_others(before),
        "base is cut later": side.base.mean_of_others(after),
        "base is cut before others": np.log1p(
            np.maximum(side.base.sum(draft) - reading.branch.sum(draft), 0)
        ),
        "branch is cut": reading.branch.mean_of_others(draft),
        "affix is cut often": np.log1p(np.maximum(reading.affix.sum(draft) - draft, 0)),
    }
    return compact(columns) | reading.pooled("cut", draft)
