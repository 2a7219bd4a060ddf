"""The ways in which people write a word's morphs: `ev de`, `ev-de`, `ev @@de`, `un- kind -ly`."""

import re
from collections.abc import Iterable, Iterator

from ..data.labels import Kind, KindedMorphs, units_of
from ..data.morphemes import overt, split_morphemes
from ..text.runs import HYPHENS
from ..text.words import fold_all, split_at, unfolded_offsets
from .alignment import align

Analyses = list[tuple[str, ...]]
MAX_EDITS = 0.5  # As a share of the word's letters.
_CUT_MARKS = "-+/@|=·"
# By whether a hyphen stands before the morph, and after it.
_KINDS: dict[tuple[bool, bool], Kind] = {
    (False, False): "stem",
    (False, True): "prefix",
    (True, False): "suffix",
    (True, True): "joiner",
}
_LABELLED = re.compile(r"((?:\\:|[^:])+):.+")


def spell(word: str, fields: list[str], lang: str) -> Analyses:
    """Group `fields` into analyses in the word's own letters. Empty if they do not spell it."""
    key, *folded = fold_all([word, *fields], lang)
    found = _align(key, folded) or _align(key, fold_all(list(_without_labels(fields)), lang))
    offsets = None if word.isascii() else unfolded_offsets(word, lang)
    analyses: Analyses = []
    for kinds in found:
        if offsets:
            kinds = {offsets[at]: kind for at, kind in kinds.items() if at in offsets}
        morphs = split_at(word, list(kinds)[1:])
        has_kinds = "stem" in kinds.values() and len(set(kinds.values())) > 1
        analyses.append(with_kinds(morphs, kinds.values()) if has_kinds else morphs)
    return analyses


def underlying(word: str, fields: list[str], lang: str) -> KindedMorphs | None:
    """An analysis whose morphemes need not spell the word: `esyu-bi-ł`, `na mrlz Ø`, `b<um>ili`."""
    fields = [field for field in fields if field != "~"]
    morphemes = split_morphemes("-".join(fields).replace("+", "-").replace("@@", ""))
    label = align(word, morphemes, lang, MAX_EDITS) if morphemes[1:] else None
    if label and len(fields) == len(morphemes) and any("-" in field for field in fields):
        sides = (_KINDS[field[0] == "-", field[-1] == "-"] for field in fields)
        kind_of = dict(zip(morphemes, sides, strict=True))
        kinds = [kind_of[overt(unit)] if unit else "joiner" for unit in label.units]
        label.kinds = tuple(kinds) * ("stem" in kinds)
    return label


def with_kinds(morphs: tuple[str, ...], kinds: Iterable[Kind]) -> KindedMorphs:
    """A hyphen of the word's own, standing alone, is a joiner."""
    pairs = zip(morphs, kinds, strict=True)
    return KindedMorphs(
        morphs,
        [kind if morph.strip(HYPHENS) else "joiner" for morph, kind in pairs],
        units_of(morphs),
    )


def _without_labels(fields: list[str]) -> Iterator[str]:
    """Morpho Challenge writes `morph:label`, and `~` for an empty morph."""
    for field in fields:
        morph = match[1] if (match := _LABELLED.fullmatch(field)) else field
        if morph != "~":
            yield morph.replace("\\:", ":")


def _align(word: str, fields: list[str]) -> list[dict[int, Kind]]:
    """Each analysis, as the kind of the morph at each start.

    A mark is the word's own if the word has it at that place. Any other is a cut.
    """
    analyses: list[dict[int, Kind]] = []
    kinds: dict[int, Kind] = {}
    at = 0
    for field, following in zip(fields, [*fields[1:], ""], strict=False):
        # In `non- - stop`, the word's own hyphen is the one that stands alone.
        after = field.endswith("-") and following == "-"
        before, start = False, at
        for place, char in enumerate(field[:-1] if after else field):
            if word.startswith(char, at):
                at += 1
            elif char not in _CUT_MARKS:
                return []
            elif char == "-" and place == 0:
                before = True
            elif char == "-" and place == len(field) - 1:
                after = True
            elif at > start:
                kinds[start], start = _KINDS[before, False], at
        if at > start:
            kinds[start] = _KINDS[before, after]
        if kinds and at == len(word):
            analyses.append(kinds)
            kinds, at = {}, 0
    return [] if kinds else analyses
