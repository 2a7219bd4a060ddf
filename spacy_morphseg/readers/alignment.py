"""Fit underlying forms to the letters of their word: `nuci-s` to `nucos`."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from ..data.labels import KindedMorphs, Morpheme, Unit
from ..data.morphemes import ZEROS
from ..text.runs import HYPHENS, MAX_WORD_LENGTH
from ..text.words import fold, split_at, unaccented, unfolded_offsets

MAX_MORPHEMES = 20
EMPTY_COST = 1.2  # In edits, for a morpheme that is left no letter.


def align(word: str, morphemes: Sequence[Morpheme], lang: str, most: float) -> KindedMorphs | None:
    """None if they need more edits than the share `most` of the letters."""
    if not morphemes or len(word) > MAX_WORD_LENGTH or len(morphemes) > MAX_MORPHEMES:
        return None
    key, offsets = fold(word, lang), unfolded_offsets(word, lang)
    # Where a morph may start, apart from the word's own hyphens.
    edges = [at for at in sorted(offsets) if at == len(key) or unaccented(key[at]).strip(HYPHENS)]
    letters = [unaccented(key[a:b]).strip(HYPHENS) for a, b in pairwise(edges)]
    # Ø may be a letter, as in Danish.
    is_zero = [m.form in ZEROS and m.form.lower() not in key for m in morphemes]
    forms = [
        unaccented(fold(m.form, lang)) * (not z) for m, z in zip(morphemes, is_zero, strict=True)
    ]
    cost, ends = _cheapest(letters, forms)
    if not letters or cost > most * max(len(letters), sum(map(len, forms))):
        return None
    units: dict[int, Unit] = {}
    waiting: Unit = ()
    for morpheme, start, end in zip(morphemes, [0, *ends], ends, strict=False):
        if start < end:
            units[offsets[edges[start]]], waiting = (*waiting, morpheme), ()
        elif units:
            units[max(units)] += (morpheme,)
        else:
            waiting += (morpheme,)
    # A hyphen is a morph of its own, and what follows it goes on with the same morpheme.
    for at in (at for at, char in enumerate(word) if char in HYPHENS):
        units[at] = units.setdefault(at + 1, ())[:0]
    starts = sorted(units.keys() - {len(word)})
    return KindedMorphs(split_at(word, starts[1:]), (), map(units.__getitem__, starts))


def _cheapest(letters: Sequence[str], forms: Sequence[str]) -> tuple[float, list[int]]:
    """The fewest edits, and where each form then ends."""
    paths: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    longest = max(map(len, forms))
    for form in forms:
        # Letters that no form has go rather to an affix than to the stem, which is the longest.
        weight = 1.01 if len(form) == longest else 1
        options: dict[int, tuple[float, list[int]]] = {}
        for start, (cost, ends) in paths.items():
            for end in range(start, len(letters) + 1 if form else start + 1):
                edits = Levenshtein.distance("".join(letters[start:end]), form)
                path = (
                    cost + weight * edits + EMPTY_COST * (form != "" and start == end),
                    [*ends, end],
                )
                options[end] = min(options.get(end, path), path)
        paths = options
    return paths.get(len(letters), (float("inf"), []))
