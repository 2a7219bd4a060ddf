"""What an unseen string is: a new word with relatives, a slip, two words, or nothing known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..numeric.arrays import best_of_each
from ..numeric.network import Network
from ..text.letters import Letters, hash_words
from .misspellings import Slips, Speller
from .relatives import TableWords

NOTHING, DERIVED, MISSPELT, MISSPELT_STEM, RUN_TOGETHER = range(5)
DESCRIPTIONS = {
    MISSPELT: "misspelling",
    MISSPELT_STEM: "misspelt stem",
    RUN_TOGETHER: "run together",
}
MIN_WEIGHT = 0.1  # A less likely option only blurs the vector.
_STRETCH = re.compile(r"(.)\1\1").search


class Estimates(NamedTuple):
    """What some words' morphological relatives give, a row each."""

    vectors: np.ndarray
    quality: np.ndarray  # 0 to abstain.
    signals: np.ndarray
    nearest: np.ndarray  # The weightiest relative.


class Options(NamedTuple):
    """Flat arrays with an entry for each (word, option)."""

    word: np.ndarray
    kind: np.ndarray
    known: np.ndarray  # (options, 2): two words that ran together, or one word twice
    signals: np.ndarray


@dataclass
class Chooser:
    words: TableWords
    is_name: np.ndarray  # (known words,)
    network: Network | None = None  # An option's score. It is None only while it is fitted.

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.words)

    def weights(self, options: Options) -> np.ndarray:
        """Each word's add up to 1, or to 0 if it is likeliest to be nothing known."""
        assert self.network is not None
        odds, word = np.exp(self.network(options.signals).clip(-30, 30)), options.word
        shares = odds / np.bincount(word, odds)[word]
        is_known = np.bincount(word, shares * (options.kind == NOTHING)) < 0.5
        shares *= (options.kind != NOTHING) & is_known[word] & (shares > MIN_WEIGHT)
        return shares / np.maximum(np.bincount(word, shares), 1e-9)[word]

    def options(self, written: Sequence[str], keys: Sequence[str], estimates: Estimates) -> Options:
        letters, each = Letters.of(keys), np.arange(len(keys))
        own = self.words.index.find(letters.word_hashes())
        # A known ending may hide a stem's slip.
        lemmas = (
            [e.lemma for e in self.words.forest.describe(list(keys))] if self.words.forest else keys
        )
        inflected = np.flatnonzero([a != b for a, b in zip(keys, lemmas, strict=True)])
        lemma = np.full(len(keys), -1)
        lemma[inflected] = self.words.index.find(hash_words(lemmas))[inflected]
        # A word is no slip for itself, nor for its own lemma.
        own = np.column_stack([own, lemma])
        slips = self._speller.slips(keys, each, own)
        stems = (
            self._speller.slips([lemmas[at] for at in inflected], inflected, own)
            if len(inflected)
            else None
        )
        joined, members = self._run_together(letters)
        derived = np.flatnonzero(estimates.quality > 0)
        groups = [
            (each, NOTHING, 0 * each, None),
            (derived, DERIVED, estimates.nearest[derived], None),
            (slips.word, MISSPELT, slips.known, slips),
            *([(stems.word, MISSPELT_STEM, stems.known, stems)] if stems else []),
            (joined, RUN_TOGETHER, members, None),
        ]
        word = np.concatenate([group[0] for group in groups])
        kind = np.repeat([group[1] for group in groups], [len(group[0]) for group in groups])
        known = np.vstack([np.broadcast_to(g[2].T, (2, len(g[0]))).T for g in groups])
        of_slips = np.vstack([_slip_signals(g[3], len(g[0])) for g in groups])
        rarity, is_something = np.log(known + 20.0), kind != NOTHING
        of_words = np.column_stack(
            [
                estimates.signals,
                estimates.quality,
                lemma >= 0,
                np.log1p(letters.lengths),
                [(word[:1].isupper(), word.isupper(), bool(_STRETCH(word))) for word in written],
            ]
        )
        columns = [
            kind[:, None] == np.arange(RUN_TOGETHER + 1),
            np.sort(rarity) * is_something[:, None],
            self.is_name[known].any(1) & is_something,
            np.log(self.words.letters.lengths[known].min(1)) * is_something,
            of_slips,
            of_words[word],
        ]
        return Options(word, kind, known, np.column_stack(columns).astype(np.float32))

    def _run_together(self, letters: Letters) -> tuple[np.ndarray, np.ndarray]:
        """The words that are two known ones, and the two whose rarer one is commonest."""
        joint, word = letters.gaps
        spans = (letters.starts[word], joint), (joint, letters.ends[word])
        members = np.column_stack([self.words.index.find(letters.hash(*span)) for span in spans])
        found = np.flatnonzero((members >= 0).all(1))
        best = best_of_each(word[found], -members[found].max(1), len(letters.starts))
        return np.flatnonzero(best >= 0), members[found[best[best >= 0]]]


def _slip_signals(slips: Slips | None, n: int) -> np.ndarray:
    """How likely each slip is. Other options have zeros."""
    signals = np.zeros((n, 10), np.float32)
    if slips and n:
        signals[:, :3] = slips.edits[:, None] == np.arange(3)
        signals[:, 3] = np.diff(slips.word, prepend=-1) > 0
        signals[:, 4:] = [
            (
                typed[0] == meant[0],
                typed[-1] == meant[-1],
                max(len(typed) - len(meant), 0),
                max(len(meant) - len(typed), 0),
                sorted(typed) == sorted(meant),
                set(typed) == set(meant),
            )
            for typed, meant in zip(slips.typed, slips.meant, strict=True)
        ]
    return signals
