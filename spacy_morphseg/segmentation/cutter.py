"""The run-time segmenter: any strings in, morphs that join up to them out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Protocol

import numpy as np

from ..data.labels import Kind, kinds_of
from ..numeric.arrays import slices
from ..numeric.hashes import HashIndex
from ..text.letters import Letters
from ..text.runs import inside_grapheme, trim
from ..text.words import cuts_of, fold, fold_all, unfolded_offsets
from . import DEFAULT_GRANULARITY
from .batch import Batch
from .kinds import Affixes
from .morph import Morph, as_morphs

BATCH_SIZE = 4000  # Tokens whose arrays fit the processor's cache.


class CutModel(Protocol):
    def probabilities(self, letters: Letters) -> np.ndarray:
        """The probability of a cut at each position of some folded words."""

    def evidence(self, left: str, right: str, is_cut: bool) -> Iterable[str]:
        """Why there is or is no cut between two folded halves of a word."""

    def to_dict(self) -> dict[str, Any]: ...


def stem_of(analysis: Sequence[Morph], lang: str) -> str:
    """From the first stem's start to the last stem's end, case-folded."""
    stems = [index for index, morph in enumerate(analysis) if morph.kind == "stem"]
    if not stems:
        return ""
    text = fold("".join([morph.text for morph in analysis[stems[0] : stems[-1] + 1]]), lang)
    return text.lstrip("':") if stems[0] else text


def affixes_of(analysis: Sequence[Morph], kind: Kind, lang: str) -> tuple[str, ...]:
    """Case-folded, and without the apostrophe of `'dan`, so that it matches `dan`."""
    folded = [fold(morph.text, lang) for morph in analysis if morph.kind == kind]
    return tuple([text.lstrip("':") or text for text in folded])


@dataclass
class Cutter:
    lang: str
    model: CutModel
    affixes: Affixes
    labelled: Mapping[str, Sequence[str]]  # The user's own analyses.

    def segment(
        self, tokens: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> list[tuple[str, ...]]:
        results: list[tuple[str, ...]] = []
        for batch, _, is_cut in self.decide(tokens, granularity):
            texts, _, firsts = batch.morphs(is_cut)
            results += [texts[a:b] for a, b in pairwise(firsts.tolist())]
        return results

    def measure(
        self, tokens: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> tuple[list[tuple[str, ...]], Iterator[float]]:
        """Each token's morphs, and the confidence of one morph after another."""
        results: list[tuple[str, ...]] = []
        confidences: list[float] = []
        for batch, probabilities, is_cut in self.decide(tokens, granularity):
            texts, offsets, firsts = batch.morphs(is_cut)
            results += [texts[a:b] for a, b in pairwise(firsts.tolist())]
            # A morph is as sure as the least sure decision at its edges or inside it.
            sure = np.where(is_cut, probabilities, 1 - probabilities).astype(float).round(3)
            sure[batch.edges] = 1
            least = np.minimum(np.minimum.reduceat(sure, offsets)[:-1], sure[offsets[1:]])
            confidences += least.tolist()
        return results, iter(confidences)

    def analyse(
        self, tokens: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> list[tuple[Morph, ...]]:
        """Without the forest, which corrects the kinds and adds the canonical forms."""
        return self.tag(*self.measure(tokens, granularity))

    def tag(
        self, segmentations: Sequence[tuple[str, ...]], confidences: Iterator[float]
    ) -> list[tuple[Morph, ...]]:
        return [
            as_morphs(morphs, self.kinds(keys), confidences)
            for morphs, keys in zip(segmentations, self.fold(segmentations), strict=True)
        ]

    def fold(self, segmentations: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
        texts = list(set(chain.from_iterable(segmentations)))
        folded = dict(zip(texts, fold_all(texts, self.lang), strict=True)).__getitem__
        return [tuple(map(folded, morphs)) for morphs in segmentations]

    def kinds(self, morphs: tuple[str, ...]) -> Sequence[Kind]:
        """Of a token's folded morphs."""
        return self.labelled_kinds.get(morphs) or self.affixes.kinds(morphs)

    @cached_property
    def labelled_kinds(self) -> dict[tuple[str, ...], tuple[Kind, ...]]:
        analyses = [tuple(morphs) for morphs in self.labelled.values()]
        kinds = map(kinds_of, self.labelled.values())
        return {
            keys: own for keys, own in zip(self.fold(analyses), kinds, strict=True) if "stem" in own
        }

    def cuts(self, tokens: Sequence[str], granularity: float = DEFAULT_GRANULARITY) -> np.ndarray:
        """Whether a cut comes before each character of some tokens, laid end to end."""
        return np.concatenate([is_cut[:-1] for _, _, is_cut in self.decide(tokens, granularity)])

    def probabilities(self, tokens: Sequence[str]) -> list[np.ndarray]:
        """For each token, the probability of a cut before each of its characters."""
        return [
            probabilities[start:end]
            for batch, probabilities, _ in self.decide(tokens, DEFAULT_GRANULARITY)
            for start, end in pairwise(batch.edges.tolist())
        ]

    def decide(
        self, tokens: Sequence[str], granularity: float
    ) -> Iterator[tuple[Batch, np.ndarray, np.ndarray]]:
        """Each batch, with the probability of a cut at each offset, and whether one is made."""
        threshold = min(max(1 - granularity, 0.01), 0.99)
        for part in slices(len(tokens), BATCH_SIZE):
            batch = Batch(tokens[part], self.lang)
            probabilities = batch.unfold(self.model.probabilities(batch.letters))
            if self.labelled:
                self._apply_labels(batch, probabilities)
            probabilities[:-1][inside_grapheme(batch.shape)] = 0
            yield batch, probabilities, probabilities > threshold

    @cached_property
    def _folded_labels(self) -> dict[str, set[int]]:
        return {
            fold(word, self.lang): cuts_of([fold(morph, self.lang) for morph in morphs])
            for word, morphs in self.labelled.items()
        }

    def labelled_cuts(self, token: str) -> set[int] | None:
        """The cuts that the user gave this word, in this or another letter case."""
        if token in self.labelled:
            return cuts_of(self.labelled[token])
        word, start = trim(token)
        if (folded := self._folded_labels.get(fold(word, self.lang))) is None:
            return None
        offsets = unfolded_offsets(word, self.lang)
        return {start + offsets[cut] for cut in folded if cut in offsets}

    @cached_property
    def _maybe_labelled(self) -> HashIndex:
        # A token that is more than letters has an empty run, and must be looked at.
        return HashIndex(Letters.of(["", *self._folded_labels]).word_hashes())

    def _apply_labels(self, batch: Batch, probabilities: np.ndarray) -> None:
        found = self._maybe_labelled.find(batch.letters.word_hashes()[: len(batch.tokens)])
        for index in np.flatnonzero(found >= 0).tolist():
            if (cuts := self.labelled_cuts(token := batch.tokens[index])) is not None:
                at = batch.edges[index]
                probabilities[at : at + len(token)] = [gap in cuts for gap in range(len(token))]
