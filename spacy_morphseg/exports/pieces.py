"""Choose and score a Unigram model's pieces, so that words take few and are cut at their morphs.

It starts from many pieces. Each step moves the scores down the slope of the expected loss, and
drops the pieces that matter least.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..numeric.hashes import first_of_each, number
from ..text.letters import Letters
from ..text.words import fold_all
from .lattice import Lattice, substrings

CANDIDATES_A_PIECE = 6
MAX_FRAGMENT = 5  # The length of a piece that is not made of whole morphs.
# A candidate's first weight, by how many of its two edges are a morph's.
EDGE_WEIGHTS = np.array([0.0015, 0.0075, 0.05])
N_WARM_UP, N_PRUNING, N_SETTLING = 4, 20, 8
RATE, DECAY = 0.5, 0.8
MIN_SCORE = -20  # With `MAX_WORD`, this keeps the weight of any path within a float's range.
MAX_WORD = 32


@dataclass
class Sample:
    """Words to spell, each after a space."""

    letters: Letters
    is_cut: np.ndarray  # (positions,)
    piece_costs: np.ndarray  # (words,): the loss for each piece that a word takes,
    error_costs: np.ndarray  # and for each cut that is wrong or missing.

    def losses(self, lattice: Lattice) -> np.ndarray:
        """(edges,), up to a constant for each word."""
        errors = np.where(self.is_cut, -1, 1)
        errors[self.letters.starts + 1] = errors[self.letters.ends] = 0
        return self.piece_costs[lattice.word] + self.error_costs[lattice.word] * errors[lattice.end]


def fit_pieces(sample: Sample, size: int, lang: str) -> dict[str, float]:
    """At most `size` pieces with their scores. Every single letter is among them."""
    pieces, weights = _candidates(sample, CANDIDATES_A_PIECE * size)
    letters = Letters.of(pieces)
    lattice = Lattice.of(sample.letters, letters.word_hashes())
    # A piece shares its score with its capitalised twin, so that both cut a word alike.
    twin = number(Letters.of(fold_all(pieces, lang)).word_hashes())
    scores = np.log(np.bincount(twin, weights)).clip(MIN_SCORE, 0)
    squares, kept, losses = np.zeros(len(scores)), np.arange(len(pieces)), sample.losses(lattice)
    for step, n_kept in enumerate(_schedule(len(pieces), size), 1):
        slopes, rises = lattice.effects(sample.letters, scores[twin], losses)
        slopes = np.bincount(twin, slopes)
        squares = DECAY * squares + (1 - DECAY) * slopes**2
        scores -= RATE * slopes / (np.sqrt(squares / (1 - DECAY**step)) + 1e-7)
        scores = scores.clip(MIN_SCORE, 0)
        if n_kept < len(kept):
            # A piece that does harm needs a lower score. Only one that does nothing can go.
            worth = np.where(letters.lengths == 1, np.inf, np.abs(rises))
            kept = kept[np.argsort(-worth[kept], kind="stable")[:n_kept]]
            stays = np.isin(lattice.piece, kept)
            lattice, losses = lattice[stays], losses[stays]
    return {pieces[index]: float(scores[twin[index]]) for index in kept}


def _schedule(n_candidates: int, size: int) -> Sequence[int]:
    """How many pieces are left after each step. The last to go are chosen with most care."""
    spare = np.r_[np.ones(N_WARM_UP), np.linspace(1, 0, N_PRUNING) ** 2.5, np.zeros(N_SETTLING)]
    return (size + spare * (n_candidates - size)).astype(int).tolist()


def _candidates(sample: Sample, n: int) -> tuple[list[str], np.ndarray]:
    """The `n` weightiest runs of morphs and short fragments."""
    letters, is_edge = sample.letters, sample.is_cut.astype(np.int8)
    is_edge[letters.starts] = is_edge[letters.ends] = 1
    costs, columns = sample.piece_costs + sample.error_costs, []
    for length, word, start in substrings(letters):
        edges = is_edge[start] + is_edge[start + length]
        fits = (edges == 2) | (length <= MAX_FRAGMENT)
        columns.append(
            (start[fits], start[fits] + length, (costs[word] * EDGE_WEIGHTS[edges])[fits])
        )
    start, end, weights = map(np.concatenate, zip(*columns, strict=True))
    ids = number(letters.hash(start, end))
    first, totals = first_of_each(ids), np.bincount(ids, weights)
    start, end = start[first], end[first]
    best = np.lexsort((-totals, end - start > 1))[:n]
    return [
        letters.lines[a - 1 : b - 1] for a, b in zip(start[best], end[best], strict=True)
    ], totals[best]
