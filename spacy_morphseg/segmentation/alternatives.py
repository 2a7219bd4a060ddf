"""A word's likeliest segmentations."""

import heapq
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..errors import MorphsegError
from ..text.runs import inside_grapheme
from ..text.words import split_at
from .batch import Batch
from .cutter import Cutter

# Errors come together in some words, so the plain product of the gaps' probabilities is too low.
SHARPNESS = 1.25
MIN_DOUBT = 0.0125  # And no model is sure of a gap, since conventions differ.


def alternatives(
    cutter: Cutter, word: str, n: int, granularity: float
) -> list[tuple[tuple[str, ...], float]]:
    """Up to `n` segmentations with their probabilities: `segment`'s, then the likeliest others."""
    if n < 1:
        raise MorphsegError(f"n must be at least 1, not {n}.")
    [(batch, probabilities, is_cut)] = cutter.decide([word], granularity)
    chosen = set((np.flatnonzero(is_cut[1:-1]) + 1).tolist())
    gaps = _open_gaps(batch) if cutter.labelled_cuts(word) is None else np.empty(0, np.intp)
    cut = probabilities[gaps].astype(float)
    cut = (cut**SHARPNESS / (cut**SHARPNESS + (1 - cut) ** SHARPNESS)).clip(
        MIN_DOUBT, 1 - MIN_DOUBT
    )
    # Gaps are decided one by one, so each segmentation is the likeliest with some overturned.
    best = np.maximum(cut, 1 - cut)
    likeliest = chosen.difference(gaps.tolist()).union(gaps[cut > 0.5].tolist())
    costs = dict(zip(gaps.tolist(), np.log(best / (1 - best)).tolist(), strict=True))
    first = chosen ^ likeliest
    others = (overturned for overturned in _cheapest_subsets(costs) if overturned != first)
    return [
        (
            split_at(word, sorted(likeliest ^ overturned)) if word else (),
            float(best.prod() * np.exp(-sum(costs[gap] for gap in overturned))),
        )
        for overturned in (first, *islice(others, n - 1))
    ]


def _open_gaps(batch: Batch) -> np.ndarray:
    """The offsets that the model decides, and not punctuation or a grapheme."""
    undecided = batch.unfold(np.full(len(batch.letters), 0.5, np.float32))[:-1] == 0.5
    return np.flatnonzero(undecided & ~inside_grapheme(batch.shape))


def _cheapest_subsets(costs: dict[int, float]) -> Iterator[set[int]]:
    """All subsets of the keys, by rising total cost."""
    keys = sorted(costs, key=costs.__getitem__)
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    while queue:
        _, ranks = heapq.heappop(queue)
        yield {keys[rank] for rank in ranks}
        # Each subset comes from just one other: by adding the next key, or moving on to it.
        if (following := ranks[-1] + 1 if ranks else 0) < len(keys):
            for subset in {(*ranks, following), (*ranks[:-1], following)}:
                heapq.heappush(queue, (sum(costs[keys[rank]] for rank in subset), subset))
