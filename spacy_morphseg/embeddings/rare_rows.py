"""Correct what skip-gram does to rare words, from the corpus that it was trained on."""

from itertools import repeat
from pathlib import Path

import numpy as np

from ..numeric.arrays import starts_of_runs, unit_length
from ..numeric.threads import spread
from ..progress import progress

RARE, COMMON = 100, 1000  # Counts. The words between the two are well trained, yet typical.
WINDOW = 8
BLOCK_SIZE = 1 << 21


def without_frequency(table: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Centred unit rows. Rare words' rows all lean one way, which makes them seem alike."""
    units = unit_length(table)
    trend = np.vander(np.log(np.minimum(counts, RARE) / RARE), 3).astype(np.float32)
    # The ridge keeps the trend from fitting a handful of rare rows exactly.
    lean = np.linalg.solve(trend.T @ trend + 20 * np.eye(3, dtype=np.float32), trend.T @ units)
    return unit_length(units - trend @ lean)


def _is_typical(counts: np.ndarray) -> np.ndarray:
    return (counts >= RARE) & (counts < COMMON)


def can_reembed(counts: np.ndarray, width: int) -> bool:
    """Whether enough words are typical to fit the map from contexts to rows."""
    return bool(_is_typical(counts).sum() >= 10 * width)


def reembed_rare_words(
    text: Path, words: list[str], counts: np.ndarray, table: np.ndarray
) -> np.ndarray:
    """Give each rare word a linear map of the mean of its contexts, as in à la carte embedding.

    A few steps of gradient descent make poor use of a word's few contexts.
    """
    typical = _is_typical(counts)
    contexts = unit_length(_sum_contexts(text, words, counts, table))
    contexts = unit_length(contexts - contexts[typical].mean(0))
    mapping = np.linalg.lstsq(contexts[typical], table[typical], rcond=1e-4)[0]
    return without_frequency(np.where((counts < RARE)[:, None], contexts @ mapping, table), counts)


def _sum_contexts(
    text: Path, words: list[str], counts: np.ndarray, table: np.ndarray
) -> np.ndarray:
    from scipy.sparse import csr_matrix  # It comes with gensim.

    index = {word: row for row, word in enumerate(words)}
    # Frequent words say little, and are discounted as in skip-gram's subsampling.
    weighted = table * np.minimum(np.sqrt(1e-4 * counts.sum() / counts), 1, dtype="f")[:, None]
    steps = np.delete(np.arange(-WINDOW, WINDOW + 1, dtype=np.int32), WINDOW)
    nearness = (1 - np.abs(steps) / (WINDOW + 1)).astype(np.float32)

    def sum_block(lines: list[str]) -> tuple[np.ndarray, np.ndarray]:
        rows = np.fromiter(map(index.get, "".join(lines).split(), repeat(-1)), np.int32)
        rows = rows[rows >= 0]
        at = np.flatnonzero(counts[rows] < COMMON)
        at = at[np.argsort(rows[at], kind="stable")]
        firsts = np.flatnonzero(starts_of_runs(rows[at]))
        around = rows.take(at[:, None] + steps, mode="clip").ravel()
        cells = np.tile(nearness, len(at)), around, np.append(firsts, len(at)) * len(steps)
        return rows[at[firsts]], csr_matrix(cells, (len(firsts), len(words))) @ weighted

    totals = np.zeros_like(table)
    with text.open(encoding="utf-8") as file:
        blocks = progress("Reading contexts", iter(lambda: file.readlines(BLOCK_SIZE), []))
        for rows, sums in spread(sum_block, blocks):
            totals[rows] += sums
    return totals
