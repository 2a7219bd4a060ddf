"""What an unseen string is: a new word with relatives, a slip, two words, or nothing known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ..lexicon.walks import Entry
from ..numeric.arrays import best_of_each
from ..numeric.network import Network
from ..text.letters import Letters, hash_words
from .lineage import Lineage
from .misspellings import Slips, Speller
from .relatives import TableWords

NOTHING, DERIVED, MISSPELT, MISSPELT_STEM, RUN_TOGETHER = range(5)
DESCRIPTIONS = {
    MISSPELT: "misspelling",
    MISSPELT_STEM: "misspelt stem",
    RUN_TOGETHER: "run together",
}
# For each kind. A dictionary's word is seldom nonsense, and never a slip: addiction, addition.
LISTED_ODDS = np.array([0.2, 1, 0, 0, 0])
# Of being nothing known. New words lie further from their parents than the table's own do.
COINED_ODDS = 0.05
MIN_PARENT = 4  # A shorter word is inside others by chance.
MIN_WEIGHT = 0.1  # A less likely option only blurs the vector.
_STRETCH = re.compile(r"(.)\1\1").search
_DOUBLE = partial(re.compile(r"(.)\1").sub, r"\1")  # Writes double letters once.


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
    is_listed: np.ndarray  # Whether the dictionary has the string.
    has_parent: np.ndarray  # Whether its lemma, base or part is another known word.
    is_coined: np.ndarray  # The same, and it has no capital.
    signals: np.ndarray


@dataclass
class Chooser:
    """Arrays have a value for each known word."""

    words: TableWords
    is_name: np.ndarray
    is_listed: np.ndarray  # In the dictionary. A large table holds many misspellings too.
    network: Network | None = None  # An option's score. It is None only while it is fitted.

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.words)

    def weights(self, options: Options) -> np.ndarray:
        """Each word's add up to 1, or to 0 if it is likeliest to be nothing known."""
        assert self.network is not None
        odds, word = np.exp(self.network(options.signals).clip(-30, 30)), options.word
        odds *= np.where(options.is_listed, LISTED_ODDS[options.kind], 1)
        odds[options.is_coined & (options.kind == NOTHING)] *= COINED_ODDS
        shares = odds / np.bincount(word, odds)[word]
        is_known = np.bincount(word, shares * (options.kind == NOTHING)) < 0.5
        shares *= (options.kind != NOTHING) & is_known[word] & (shares > MIN_WEIGHT)
        return shares / np.maximum(np.bincount(word, shares), 1e-9)[word]

    def options(self, written: Sequence[str], keys: Sequence[str], estimates: Estimates) -> Options:
        letters, each, forest = Letters.of(keys), np.arange(len(keys)), self.words.forest
        entries = forest.entries(list(keys)) if forest else list(map(Entry.whole, keys))
        lemmas = [entry.lemma for entry in entries]
        # A word is no slip for itself, nor for its own lemma.
        own = np.column_stack([self.words.index.find(hash_words(w)) for w in (keys, lemmas)])
        # A known ending may hide a stem's slip.
        inflected = np.flatnonzero([a != b for a, b in zip(keys, lemmas, strict=True)])
        slips = self._speller.slips(keys, each, own)
        stems = self._speller.slips([lemmas[at] for at in inflected], inflected, own)
        parents = Lineage.of(entries, self.words.index).parents
        joined, members = self._run_together(letters, parents[:, 1:3])
        derived = np.flatnonzero(estimates.quality > 0)
        groups = [
            (each, NOTHING, 0 * each, None),
            (derived, DERIVED, estimates.nearest[derived], None),
            (slips.word, MISSPELT, slips.known, slips),
            (stems.word, MISSPELT_STEM, stems.known, stems),
            (joined, RUN_TOGETHER, members, None),
        ]
        word = np.concatenate([group[0] for group in groups])
        kind = np.repeat([group[1] for group in groups], [len(group[0]) for group in groups])
        known = np.vstack([np.broadcast_to(g[2].T, (2, len(g[0]))).T for g in groups])
        is_something, is_parent = kind != NOTHING, (parents >= 0) & (parents != own[:, :1])
        longest = self.words.letters.lengths[parents].max(1, where=is_parent, initial=1)
        of_words = [
            estimates.signals,
            estimates.quality,
            (own[:, 1] >= 0) & (own[:, 1] != own[:, 0]),
            np.log1p(letters.lengths),
            np.log(longest),
            [(word[:1].isupper(), word.isupper(), bool(_STRETCH(word))) for word in written],
        ]
        columns = [
            kind[:, None] == np.arange(RUN_TOGETHER + 1),
            np.sort(np.log(known + 20.0)) * is_something[:, None],
            self.is_name[known].any(1) & is_something,
            self.is_listed[known].all(1) & is_something,
            np.log(self.words.letters.lengths[known].min(1)) * is_something,
            np.vstack([_slip_signals(group[3], len(group[0])) for group in groups]),
            np.column_stack(of_words)[word],
        ]
        is_listed = np.array([entry.is_listed for entry in entries], bool)[word]
        signals = np.column_stack(columns).astype(np.float32)
        has_parent = longest >= MIN_PARENT
        is_coined = has_parent & np.array(list(map(str.islower, written)), bool)
        return Options(word, kind, known, is_listed, has_parent[word], is_coined[word], signals)

    def _run_together(self, letters: Letters, bases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The words that are two known ones, and the two whose rarer one is commonest."""
        joint, word = letters.gaps
        spans = (letters.starts[word], joint), (joint, letters.ends[word])
        members = np.column_stack([self.words.index.find(letters.hash(*span)) for span in spans])
        # What stands beside a word's own base is an affix: government-less.
        is_derived = (members[:, :, None] == bases[word, None]).any((1, 2))
        found = np.flatnonzero((members >= 0).all(1) & ~is_derived)
        best = best_of_each(word[found], -members[found].max(1), len(letters.starts))
        return np.flatnonzero(best >= 0), members[found[best[best >= 0]]]

    def to_list(self) -> list[Any]:
        assert self.network is not None
        return [self.is_name, self.is_listed, self.network.to_dict()]

    @classmethod
    def from_list(cls, words: TableWords, data: list[Any]) -> Chooser:
        is_name, is_listed, network = data
        return cls(words, is_name, is_listed, Network.from_dict(network))


def _slip_signals(slips: Slips | None, n: int) -> np.ndarray:
    """How likely each slip is. Other options have zeros."""
    signals = np.zeros((n, 13), np.float32)
    if slips and n:
        signals[:, :3] = slips.edits[:, None] == np.arange(3)
        signals[:, 3] = np.diff(slips.word, prepend=-1) > 0
        signals[:, 4:6] = slips.accents
        signals[:, 6:] = [
            (
                typed[0] == meant[0],
                typed[-1] == meant[-1],
                max(len(typed) - len(meant), 0),
                max(len(meant) - len(typed), 0),
                sorted(typed) == sorted(meant),
                set(typed) == set(meant),
                _DOUBLE(typed) == _DOUBLE(meant),
            )
            for typed, meant in zip(slips.typed, slips.meant, strict=True)
        ]
    return signals
