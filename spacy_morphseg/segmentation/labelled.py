"""Words that are cut as the user said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..data.labels import Kind, kinds_of
from ..numeric.hashes import HashIndex
from ..text.letters import hash_words
from ..text.runs import trim
from ..text.words import cuts_of, fold, fold_all, unfolded_offsets
from .batch import Batch


@dataclass
class Labelled:
    lang: str
    morphs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    keeps_capitals: bool = False  # Whether a word with a capital stands only for itself.

    @cached_property
    def _folded(self) -> dict[str, tuple[str, ...]]:
        return {word: tuple(fold_all(morphs, self.lang)) for word, morphs in self.morphs.items()}

    @cached_property
    def _cuts(self) -> dict[str, set[int]]:
        return {
            fold(word, self.lang): cuts_of(morphs)
            for word, morphs in self._folded.items()
            if not (self.keeps_capitals and word != word.lower())
        }

    @cached_property
    def kinds(self) -> dict[tuple[str, ...], tuple[Kind, ...]]:
        """Of the folded morphs whose label gave them."""
        pairs = zip(self._folded.values(), map(kinds_of, self.morphs.values()), strict=True)
        return {morphs: kinds for morphs, kinds in pairs if "stem" in kinds}

    @cached_property
    def known_morphs(self) -> set[str]:
        return {morph for morphs in self._folded.values() for morph in morphs}

    @cached_property
    def _index(self) -> HashIndex:
        # A token that is more than letters has an empty run, and must be looked at.
        return HashIndex(hash_words(["", *fold_all(self.morphs, self.lang)]))

    def cuts(self, token: str) -> set[int] | None:
        """The cuts that the user gave this word, in this or another letter case."""
        if not self.morphs:
            return None
        if token in self.morphs:
            return cuts_of(self.morphs[token])
        word, start = trim(token, self.lang)
        if (folded := self._cuts.get(fold(word, self.lang))) is None:
            return None
        offsets = unfolded_offsets(word, self.lang)
        return {start + offsets[cut] for cut in folded if cut in offsets}

    def among(self, words: Sequence[str]) -> list[int]:
        """The places of the folded words that are here."""
        return [at for at, word in enumerate(words) if word in self._cuts] if self.morphs else []

    def apply(self, batch: Batch, probabilities: np.ndarray) -> None:
        if not self.morphs:
            return
        found = self._index.find(batch.letters.word_hashes()[: len(batch.tokens)])
        for index in np.flatnonzero(found >= 0).tolist():
            if (cuts := self.cuts(token := batch.tokens[index])) is not None:
                at = batch.edges[index]
                probabilities[at : at + len(token)] = [gap in cuts for gap in range(len(token))]
