"""Choose each morph's morphemes among those that the user gave it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..data.labels import Unit, as_unit
from ..numeric.arrays import best_of_each
from ..numeric.hashes import bucket, combine
from ..text.letters import hash_words

SLOT_BITS = 20
Morphs = Sequence[str]  # Folded.
Sides = tuple[str, str]  # The folded tokens before and after.


class Options(NamedTuple):
    """Flat arrays with an entry for each (morph, unit). Morphs are counted through all words."""

    morph: np.ndarray
    unit: np.ndarray
    slots: np.ndarray  # (entries, features)


@dataclass
class Glossary:
    units: Sequence[Unit]
    by_morph: Mapping[str, Sequence[int]]  # Each folded morph's units, commonest first.
    has_glosses: bool
    weights: np.ndarray | None = None  # With None, the commonest wins.

    def options(self, words: Sequence[Morphs], neighbours: Sequence[Sides]) -> Options:
        own = [self.by_morph.get(morph, ()) for morph in chain.from_iterable(words)]
        morph = np.arange(len(own)).repeat(list(map(len, own)))
        unit = np.fromiter(chain.from_iterable(own), np.intp, len(morph))
        rows = [traits for pair in zip(words, neighbours, strict=True) for traits in _traits(*pair)]
        traits = hash_words(list(chain.from_iterable(rows))).reshape(len(rows), -1)[morph]
        traits = combine(traits, np.arange(1, traits.shape[1] + 1, dtype=np.uint64))
        # A gloss behaves alike under all the forms that it has.
        glosses = hash_words([" ".join([m.gloss for m in self.units[at]]) for at in unit.tolist()])
        names = (unit + 1).astype(np.uint64), glosses
        slots = np.hstack([combine(traits, name[:, None]) for name in names])
        return Options(morph, unit, bucket(slots, SLOT_BITS))

    def choose(self, words: Sequence[Morphs], neighbours: Sequence[Sides]) -> list[list[Unit]]:
        """A unit for each morph of each word. An unknown morph's is empty."""
        if not any(words):
            return [[] for _ in words]
        found = self.options(words, neighbours)
        scores = -1e-6 * (np.arange(len(found.morph)) - found.morph.searchsorted(found.morph))
        if self.weights is not None:
            scores += self.weights[found.slots].sum(1, dtype=float)
        best = best_of_each(found.morph, scores, sum(map(len, words)))
        units = (self.units[found.unit[at]] if at >= 0 else () for at in best.tolist())
        return [[next(units) for _ in morphs] for morphs in words]

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Glossary:
        parts: dict[str, Any] = {"units": list(map(as_unit, data["units"]))}
        return cls(**data | parts)


def _traits(morphs: Morphs, sides: Sides) -> list[list[str]]:
    """For each morph, what stands beside it in its word and in its sentence."""
    padded, word, (before, after) = ["^", "^", *morphs, "$", "$"], "".join(morphs), sides
    stem, rows = max(morphs, key=len, default=""), []
    for far, left, morph, right, further in zip(*(padded[n:] for n in range(5)), strict=False):
        edges = f"{left == '^'} {right == '$'}"
        inside = [morph, edges, word, left, right, f"{left} {right}", f"{far} {left}", stem]
        inside += [f"{right} {further}", left[-1:], morphs[0], morphs[-1]]
        outside = [before, after, before[-2:], after[-2:], after[:1], before[:1], f"{word} {after}"]
        rows.append([*inside, *outside, f"{word} {before}", f"{edges} {after[:1].isalpha()}"])
    return rows
