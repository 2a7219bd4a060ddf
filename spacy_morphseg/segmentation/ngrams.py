"""A cut model that sees only letters. It carries the vocabulary's evidence to unseen words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np

from ..numeric.arrays import ranges, slices
from ..numeric.network import sigmoid
from ..numeric.threads import spread
from ..text.letters import Letters
from .morph_bigrams import MorphBigrams
from .stored import StoredCuts

EVERY_SIZE = 1, 2, 3, 4, 5, 6  # Of n-grams, to learn from a few labelled words.
SIZES = 3, 5, 7  # A vocabulary teaches these nearly as well, and they take half the time.
SHORT_SIZES = 2, 3, 4  # For a short list, whose long n-grams seldom come again.
ROW = 8  # An n-gram's row holds a weight for each of the n + 1 gaps that it touches.
COMPOUND_GAIN = 5  # In log-odds, for a gap between two known words.
STEP = 1 / 32  # Weights are stored as multiples of this, a byte each.


def _ngram_rows(
    letters: Letters, n_rows: int, sizes: Sequence[int]
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each n and position: the n-gram's row, and whether it stays within one word."""
    shift = np.uint64(65 - n_rows.bit_length())
    is_letter = letters.codes != ord("\n")
    within = np.ones(len(letters), bool)
    for n in range(1, max(sizes) + 1):
        within = within[: max(len(letters) + 1 - n, 0)]
        if n > 2:
            within = within & is_letter[n - 2 : -1]
        if n in sizes:
            hashes = letters.ngram_hashes(n)
            yield n, np.right_shift(hashes, shift, out=hashes).view(np.int64), within


def _edge_slots(
    letters: Letters, positions: np.ndarray, word: np.ndarray, size: int
) -> Iterator[np.ndarray]:
    """The slots of all that precedes each gap, and of all that follows it."""
    for span in ((letters.starts - 1)[word], positions), (positions, (letters.ends + 1)[word]):
        hashes = letters.hash(*span)
        # N-gram rows come from the top bits. Other bits keep a short head apart from its n-gram.
        hashes >>= np.uint64(20)
        hashes &= np.uint64(size - 1)
        yield hashes.view(np.int64)


def feature_slots(
    letters: Letters, size: int, gaps: np.ndarray | slice, sizes: Sequence[int] = EVERY_SIZE
) -> np.ndarray:
    """(gaps, features): where some gaps' weights are in a table. `size` stands for none."""
    positions, word = (values[gaps] for values in letters.gaps)
    columns = [slots.astype(np.int32) for slots in _edge_slots(letters, positions, word, size)]
    for n, rows, within in _ngram_rows(letters, size // ROW, sizes):
        slots = np.full(len(letters) + ROW, size, np.int32)
        slots[: len(rows)] = np.where(within, rows * ROW, size)
        columns += [slots.take(positions - before) + before for before in range(n + 1)]
    return np.minimum(np.array(columns).T, size, order="C")


def all_feature_slots(words: Sequence[str], size: int, sizes: Sequence[int]) -> np.ndarray:
    """`feature_slots` for a whole vocabulary, without temporaries of that size."""

    def of_part(part: slice) -> np.ndarray:
        return feature_slots(Letters.of(words[part]), size, slice(None), sizes)

    n_features = 2 + sum(sizes) + len(sizes)  # Two edges, and each n-gram that touches a gap.
    slots, end = np.empty((sum(map(len, words)) - len(words), n_features), np.int32), 0
    for rows in spread(of_part, slices(len(words), 4000)):
        end += len(rows)
        slots[end - len(rows) : end] = rows
    return slots


class SparseLearner:
    """Logistic regression on feature slots, by AdaGrad."""

    def __init__(self, size: int, rate: float) -> None:
        self.rate = rate
        # Each weight lies beside its sum of squared slopes, so one cache miss fetches both.
        self._cells = np.tile(np.array([0, 0.1], np.float32), size + 1)

    def scores(self, slots: np.ndarray) -> np.ndarray:
        return np.einsum("ij->i", self._cells.take(2 * slots))

    def update(self, slots: np.ndarray, errors: np.ndarray) -> None:
        slopes, cells = np.repeat(errors.astype(np.float32), slots.shape[1]), 2 * slots.ravel()
        weights, squares = self._cells, self._cells[1:]
        np.add.at(squares, cells, slopes * slopes)
        np.add.at(weights, cells, -self.rate * slopes / np.sqrt(squares.take(cells)))
        weights[-2] = 0

    @property
    def weights(self) -> np.ndarray:
        return self._cells[:-2:2]

    def quantised(self, divisor: float = 1) -> np.ndarray:
        steps = np.rint(self.weights / np.float32(divisor * STEP))
        return np.clip(steps, -127, 127).astype(np.int8)


def table_size(n_gaps: int) -> int:
    return 1 << min(max(n_gaps.bit_length() + 3, 16), 22)


def ngram_scores(
    weights: np.ndarray, letters: Letters, sizes: Sequence[int] = EVERY_SIZE
) -> np.ndarray:
    """The log-odds of a cut at each position: the sum of the weights at its feature slots."""
    # One 8-byte read fetches a whole row, and a mask keeps the gaps that the n-gram touches.
    table = weights.view("<u8")
    totals = np.zeros((len(letters), ROW), np.int16)
    for n, rows, within in _ngram_rows(letters, len(table), sizes):
        touched = table.take(rows)
        touched &= np.uint64(256 ** (n + 1) - 1)
        touched *= within
        totals[: len(rows)] += touched.view(np.int8).reshape(-1, ROW)
    scores = totals[:, 0].copy()
    for before in range(1, max(sizes) + 1):
        scores[before:] += totals[:-before, before]
    positions, word = letters.gaps
    heads, tails = map(weights.take, _edge_slots(letters, positions, word, len(weights)))
    scores[positions] += np.add(heads, tails, dtype=np.int16)
    return scores * np.float32(STEP)


@dataclass
class LetterModel:
    """What the `evidence` method leaves: stored cuts for known words, n-grams for the rest."""

    weights: np.ndarray
    stored: StoredCuts
    sizes: Sequence[int] = SIZES
    finds_words: bool = True  # Whether known words beside a gap in a new one count.
    word_gain: float = 0  # In log-odds, for a gap with a known word on one side only.
    # A short list's labelled words, and the share of a score that comes from their morphs.
    analyses: Sequence[Sequence[str]] = ()
    morph_share: float = 0

    @cached_property
    def _bigrams(self) -> MorphBigrams:
        return MorphBigrams(self.analyses)

    def probabilities(self, letters: Letters) -> np.ndarray:
        entries = self.stored.find(letters)
        new = np.flatnonzero(entries < 0)
        # Setting the new words apart pays only if many words are known.
        if 2 * len(new) > len(entries):
            probabilities = self._guess(letters)
        else:
            probabilities = np.zeros(len(letters), np.float32)
        if 0 < 2 * len(new) <= len(entries):
            guessed = Letters.of(letters.words(new))
            positions = ranges(letters.starts[new], letters.lengths[new] + 1)[0]
            probabilities[positions] = self._guess(guessed)[1:]
        probabilities[0] = probabilities[letters.starts] = probabilities[letters.ends] = 0
        return self.stored.overwrite(letters, entries, probabilities)

    def _guess(self, letters: Letters) -> np.ndarray:
        scores, positions = ngram_scores(self.weights, letters, self.sizes), letters.gaps[0]
        if self.finds_words:
            self._add_word_gains(letters, scores)
        if self.morph_share:
            by_morphs = self._bigrams.log_odds(letters)
            scores[positions] += self.morph_share * (by_morphs - scores[positions].clip(-6, 6))
        return sigmoid(scores)

    def _add_word_gains(self, letters: Letters, scores: np.ndarray) -> None:
        positions, half = letters.gaps[0], COMPOUND_GAIN / 2
        doubtful = np.flatnonzero(np.abs(scores[positions] + half) < half)
        after = self.stored.has_word_after(letters, doubtful)
        if not self.word_gain:
            doubtful, after = doubtful[after], after[after]
        gains = np.array([0, self.word_gain, COMPOUND_GAIN], np.float32)
        n_words = np.add(after, self.stored.has_word_before(letters, doubtful), dtype=np.intp)
        scores[positions[doubtful]] += gains[n_words]

    def evidence(self, left: str, right: str, is_cut: bool) -> Iterator[str]:
        yield from self.stored.evidence(left, right, is_cut)
        for part in left, right:
            if len(part) > 2 and self.stored.find(Letters(part))[0] >= 0:
                yield f"{part} is known"
        contexts = sorted(self._contexts(left, right).items(), key=itemgetter(1), reverse=is_cut)
        yield ", ".join(f"{context} {weight:+.1f}" for context, weight in contexts[:3])

    def _contexts(self, left: str, right: str) -> dict[str, float]:
        """What the letters around one gap add to its log-odds."""
        slots = feature_slots(
            Letters(left + right), len(self.weights), np.array([len(left) - 1]), self.sizes
        )
        left, right = f"^{left}", f"{right}$"
        sizes = [(before, n - before) for n in self.sizes for before in range(n + 1)]
        totals: dict[str, float] = defaultdict(float)
        for (before, after), slot in zip(
            [(len(left), 0), (0, len(right)), *sizes], slots[0], strict=False
        ):
            if slot < len(self.weights) and before <= len(left) and after <= len(right):
                totals[f"{left[len(left) - before :]}|{right[:after]}"] += self.weights[slot] * STEP
        return totals

    def without(self, hashes: np.ndarray) -> LetterModel:
        return replace(self, stored=self.stored.without(hashes))

    def to_dict(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"stored": self.stored.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> LetterModel:
        parts: dict[str, Any] = {"stored": StoredCuts(**data["stored"])}
        return cls(**data | parts)
