"""What Docs hold that bears on their tokens' readings."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import spacy.parts_of_speech
from spacy import attrs
from spacy.tokens import Doc

from ..analysis.context import WORD, Flag, Tokens, mark_of, token_flags
from ..numeric.arrays import starts_of_runs
from ..numeric.hashes import combine
from ..text.runs import APOSTROPHES

_ATTRS = [
    *(attrs.IDX, attrs.ORTH, attrs.LOWER, attrs.PREFIX, attrs.IS_UPPER, attrs.LENGTH),
    *(attrs.SENT_START, attrs.NORM, attrs.POS, attrs.MORPH, attrs.ENT_TYPE, attrs.LEMMA),
]
_TAGS = {
    "NOUN": Flag.NOUN,
    "PROPN": Flag.PROPER_NOUN,
    "VERB": Flag.VERB,
    "AUX": Flag.VERB,
    "ADJ": Flag.ADJECTIVE,
}
_FEATURES = {
    "Number=Plur": Flag.PLURAL,
    "VerbForm=Fin": Flag.FINITE,
    "VerbForm=Part": Flag.PARTICIPLE,
    "VerbForm=Ger": Flag.PARTICIPLE,
    "VerbForm=Inf": Flag.INFINITIVE,
    "Degree=Cmp": Flag.COMPARED,
    "Degree=Sup": Flag.COMPARED,
}
_NOT_NAMES = "", "CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"


class Surroundings:
    """The tokens of some Docs, laid end to end. Those with equal keys are read alike."""

    def __init__(self, docs: Sequence[Doc], context: bool, neighbours: bool) -> None:
        self._strings, wanted = docs[0].vocab.strings, _ATTRS if context else _ATTRS[:2]
        table = np.concatenate([doc.to_array(wanted).reshape(-1, len(wanted)) for doc in docs])
        self.places = table[:, :2].copy()  # Each token's offset, and its text's hash.
        self.keys = self._orths = self.places[:, 1]
        self._flags = np.zeros(len(table), np.int64)
        self._hashes: dict[str, np.ndarray] = {}  # Of the strings for the columns of `Tokens`.
        if context and len(table):
            self._read(table, np.arange(len(docs)).repeat(list(map(len, docs))), neighbours)

    def _read(self, table: np.ndarray, text: np.ndarray, neighbours: bool) -> None:
        idx, orth, lower, first, upper, length, opens, norm, pos, morph, entity, lemma = table.T
        mark, has_capital = self._each(first, mark_of), (orth != lower) & (lower != 0)
        case = has_capital * (1 + upper.astype(np.intp))
        self._flags = token_flags(mark, case, length, lower, text, opens == 1)
        if pos.any():
            tags = self._each(pos, _tag_flags, lambda tag: spacy.parts_of_speech.NAMES[tag] or "")
            tags |= self._each(morph, _feature_flags)
            tags |= self._each(entity, lambda label: Flag.ENTITY * (label not in _NOT_NAMES))
            self._flags |= tags * (pos != 0)
        # A norm may be any other word, as doktor is for Dr., so only a contraction's counts.
        fused = np.append((idx + length)[:-1] == idx[1:], False) & ~np.roll(
            starts_of_runs(text), -1
        )
        is_word = (mark == WORD) | (self._each(first, lambda char: char in APOSTROPHES) > 0) & (
            length > 1
        )
        fused &= is_word & np.roll(is_word, -1)
        is_contracted = (fused | np.roll(fused, 1)) & (norm != lower)
        self._hashes = {"lemmas": lemma * (pos != 0), "norms": norm * is_contracted}
        if neighbours:
            self._hashes["before"] = np.roll(orth, 1) * ~starts_of_runs(text)
            self._hashes["after"] = np.roll(orth * ~starts_of_runs(text), -1)
        extra = self._flags.view(np.uint64)
        for hashes in self._hashes.values():
            extra = combine(extra, hashes)
        self.keys = orth + extra

    def _each(
        self, hashes: np.ndarray, value: Callable[..., int], name: Callable | None = None
    ) -> np.ndarray:
        unique, ids = np.unique(hashes, return_inverse=True)
        names = map(name or self._strings.__getitem__, unique.tolist())
        return np.array(list(map(value, names)), np.int64)[ids]

    def tokens(self, places: list[int]) -> Tokens:
        def strings(hashes: np.ndarray | None) -> list[str]:
            return [] if hashes is None else [self._strings[key] for key in hashes[places].tolist()]

        found = {name: strings(own) for name, own in self._hashes.items() if own.any()}
        sides = (strings(self._hashes.get(side)) for side in ("before", "after"))
        columns = found.get("lemmas", ()), found.get("norms", ()), list(zip(*sides, strict=True))
        return Tokens(strings(self._orths), self._flags[places], *columns)


def _tag_flags(tag: str) -> int:
    return Flag.TAGGED | _TAGS.get(tag, 0)


@lru_cache(maxsize=10_000)
def _feature_flags(features: str) -> int:
    own = features.split("|")
    is_oblique = any(each.startswith("Case=") and each != "Case=Nom" for each in own)
    return sum({_FEATURES.get(each, 0) for each in own}) | Flag.OBLIQUE * is_oblique
