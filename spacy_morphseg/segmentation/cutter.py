"""The run-time segmenter: any strings in, morphs that join up to them out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, Protocol

import numpy as np

from ..data.labels import Gold, Kind
from ..numeric.arrays import slices
from ..text.letters import Letters
from ..text.runs import inside_grapheme
from ..text.words import fold_all
from . import DEFAULT_GRANULARITY
from .batch import Batch
from .kinds import Affixes
from .labelled import Labelled

BATCH_SIZE = 4000  # Tokens whose arrays fit the processor's cache.


class CutModel(Protocol):
    def probabilities(self, letters: Letters) -> np.ndarray:
        """The probability of a cut at each position of some folded words: 0 at their edges."""

    def evidence(self, left: str, right: str, is_cut: bool) -> Iterable[str]:
        """Why there is or is no cut between two folded halves of a word."""

    def to_dict(self) -> dict[str, Any]: ...


@dataclass
class Cutter:
    """Where a method takes `names`, it is each token's length as a name, or 0 if it is none."""

    lang: str
    model: CutModel
    affixes: Affixes
    labelled: Labelled
    special: Labelled  # The special cases, which outrank the labels.

    @classmethod
    def of(cls, lang: str, model: CutModel, affixes: Affixes, gold: Gold) -> Cutter:
        labelled = Labelled(lang, {word: analyses[0] for word, analyses in gold.items()})
        return cls(lang, model, affixes, labelled, Labelled(lang))

    def segment(
        self, tokens: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> list[tuple[str, ...]]:
        results: list[tuple[str, ...]] = []
        for batch, _, is_cut in self.decide(tokens, granularity):
            texts, _, firsts = batch.morphs(is_cut)
            results += [texts[a:b] for a, b in pairwise(firsts.tolist())]
        return results

    def measure(
        self, tokens: Sequence[str], granularity: float, names: np.ndarray | None = None
    ) -> tuple[list[tuple[str, ...]], np.ndarray]:
        """Each token's morphs, and the confidence of one morph after another."""
        results: list[tuple[str, ...]] = []
        confidences = [np.zeros(0, np.float32)]
        for batch, probabilities, is_cut in self.decide(tokens, granularity, names):
            texts, offsets, firsts = batch.morphs(is_cut)
            results += [texts[a:b] for a, b in pairwise(firsts.tolist())]
            # A morph is as sure as the least sure decision at its edges or inside it.
            sure = np.where(is_cut, probabilities, 1 - probabilities)
            sure[batch.edges] = 1
            confidences.append(
                np.minimum(np.minimum.reduceat(sure, offsets)[:-1], sure[offsets[1:]])
            )
        return results, np.concatenate(confidences)

    def fold(self, segmentations: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
        texts = list(set(chain.from_iterable(segmentations)))
        folded = dict(zip(texts, fold_all(texts, self.lang), strict=True)).__getitem__
        return [tuple(map(folded, morphs)) for morphs in segmentations]

    def kinds(self, morphs: tuple[str, ...]) -> Sequence[Kind]:
        """Of a token's folded morphs."""
        return self.labelled.kinds.get(morphs) or self.affixes.kinds(morphs)

    def labelled_cuts(self, token: str) -> set[int] | None:
        cuts = self.special.cuts(token)
        return self.labelled.cuts(token) if cuts is None else cuts

    def cuts(
        self, tokens: Sequence[str], granularity: float, names: np.ndarray | None = None
    ) -> np.ndarray:
        """Whether a cut comes before each character of some tokens, laid end to end."""
        decided = self.decide(tokens, granularity, names)
        return np.concatenate([is_cut[:-1] for _, _, is_cut in decided])

    def probabilities(self, tokens: Sequence[str]) -> list[np.ndarray]:
        """For each token, the probability of a cut before each of its characters."""
        return [
            probabilities[start:end]
            for batch, probabilities, _ in self.decide(tokens, DEFAULT_GRANULARITY)
            for start, end in pairwise(batch.edges.tolist())
        ]

    def decide(
        self, tokens: Sequence[str], granularity: float, names: np.ndarray | None = None
    ) -> Iterator[tuple[Batch, np.ndarray, np.ndarray]]:
        """Each batch, with the probability of a cut at each offset, and whether one is made."""
        threshold = min(max(1 - granularity, 0.01), 0.99)
        for part in slices(len(tokens), BATCH_SIZE):
            batch = Batch(tokens[part], self.lang)
            probabilities = batch.unfold(self.model.probabilities(batch.letters))
            if names is not None:
                batch.keep_names(names[part], probabilities)
            self.labelled.apply(batch, probabilities)
            self.special.apply(batch, probabilities)
            probabilities[:-1][inside_grapheme(batch.shape)] = 0
            yield batch, probabilities, probabilities > threshold
