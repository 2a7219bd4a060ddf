"""The relatives that the derivation forest knows: a word's parents, forms and derivatives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..lexicon.walks import Entry
from ..numeric.hashes import HashIndex
from ..text.letters import Letters

Describe = Callable[[list[str]], Sequence[Entry]]  # For folded words.
N_PARENTS = 5
N_KIN_TIES = 2 * N_PARENTS + 1  # The first of `ties`, each of which shows a true relative.
N_FORMS, N_DERIVATIVES = 8, 12  # The commonest words that share the lemma, and the stem.


class Lineage(NamedTuple):
    """Some words' places in the forest."""

    lemmas: np.ndarray  # (words,), hashed
    stems: np.ndarray  # (words,), hashed
    # (words, N_PARENTS): the lemma, base, root, first part and last part, as known words or -1
    parents: np.ndarray

    @classmethod
    def of(cls, entries: Sequence[Entry], known: HashIndex) -> Lineage:
        names: list[str] = []
        for found in entries:
            bases, parts = found.bases[1:] or ("",), found.parts if found.parts[1:] else ("",)
            names += found.stem, found.lemma, bases[0], bases[-1], parts[0], parts[-1]
        hashes = Letters.of(names).word_hashes()[: len(names)].reshape(-1, 1 + N_PARENTS)
        stems, lemmas = (hashes[:, :2].T >> np.uint64(32)).astype(np.uint32)
        return cls(lemmas, stems, known.find(hashes[:, 1:]))


@dataclass
class ForestIndex:
    describe: Describe
    known: Lineage  # Of the commonest known words.
    _last: dict[str, Entry] = field(default_factory=dict)

    def entries(self, words: list[str]) -> Sequence[Entry]:
        """The last words that were new are kept, since each step of composing asks for them."""
        last = self._last
        if not all(word in last for word in words):
            self._last = last = dict(zip(words, self.describe(words), strict=True))
        return [last[word] for word in words]

    def lineage(self, words: Letters, own: np.ndarray, index: HashIndex) -> Lineage:
        """`own` is each word's place in the `index` of known words, or -1."""
        new = np.flatnonzero((own < 0) | (own >= len(self.known.stems)))
        lineage = Lineage(*(values.take(own, axis=0, mode="clip") for values in self.known))
        described = Lineage.of(self.entries(words.words(new)), index)
        for values, of_new in zip(lineage, described, strict=True):
            values[new] = of_new
        return lineage

    @cached_property
    def _sorted(self) -> list[tuple[np.ndarray, np.ndarray]]:
        keys = self.known.lemmas, self.known.stems
        return [(np.sort(values), values.argsort(kind="stable")) for values in keys]

    def relatives(self, lineage: Lineage) -> np.ndarray:
        """(words, slots): known words, or -1."""
        columns = [lineage.parents]
        wanted = (lineage.lemmas, N_FORMS), (lineage.stems, N_DERIVATIVES)
        for (keys, n), (values, order) in zip(wanted, self._sorted, strict=True):
            places = values.searchsorted(keys)[:, None] + np.arange(n)
            inside = places < values.searchsorted(keys, "right")[:, None]
            columns.append(np.where(inside, order.take(places, mode="clip"), -1))
        return np.hstack(columns)

    def ties(self, lineage: Lineage, word: np.ndarray, relative: np.ndarray) -> list[np.ndarray]:
        """Signals for pairs: which parent the relative is, and what the two share."""
        described = relative < len(self.known.stems)
        lemmas, stems = (values.take(relative, mode="clip") for values in self.known[:2])
        parents = lineage.parents[word].T
        is_parent = parents == relative
        # A parent's other forms mean what it means.
        parent_lemmas = self.known.lemmas.take(parents[1:], mode="clip")
        return [
            *is_parent,
            *(described & (parents[1:] >= 0) & (parent_lemmas == lemmas)),
            described & (lemmas == lineage.lemmas[word]),
            described & (stems == lineage.stems[word]),
            described,
            parents[-1] >= 0,
        ]
