"""What the layers are shown of each word.

Trained models depend on these strings: a change needs a new version of the layer.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import starmap

from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..analysis.record import Analysis
from ..data.labels import Kind
from ..pipeline.state import VocabState
from ..text.words import fold_all, shared_edges

N_SLOTS = 8
N_WORD_SLOTS, N_LEXICAL_SLOTS = 12, 3


def _hashed(features: Sequence[str]) -> bytes:
    # Bytes join into an array far faster than tuples do.
    return array("Q", map(hash_string, features)).tobytes()


def word_features(state: VocabState, words: list[str]) -> list[bytes]:
    """For MorphEmbed.v2. The lexical slots come first."""
    model = state.model.unmended
    found = (
        state.describe(words) if model is state.model else model.describe(words, state.granularity)
    )
    return list(map(_word_slots, fold_all(words, model.cutter.lang), found))


def _word_slots(word: str, found: Analysis) -> bytes:
    prefixes = [morph.canonical for morph in found.analysis if morph.kind == "prefix"]
    suffixes = [morph.canonical for morph in found.analysis if morph.kind == "suffix"]
    third, second, last = ("", "", "", *suffixes)[-3:]
    shared = shared_edges(word, found.lemma)[0]
    features = [
        "0 " + found.stem,
        "1 " + found.lemma,
        "2 " + found.parts[-1],
        # How a lemma ends, and what turns it into this form, tell its word class and inflection.
        "3 " + found.lemma[-2:],
        f"4 {found.lemma[shared:]} {word[shared:]}",
        "5 " + "".join(prefixes),
        "6 " + "".join(suffixes[:1]),
        "7 " + third,
        "8 " + second,
        "9 " + last,
        f"10 {second} {last}",
        "11 " + word[-2:],
    ]
    return _hashed(features)


def _cut(state: VocabState, words: list[str]) -> Iterator[tuple[Sequence[str], Sequence[Kind]]]:
    """Folded morphs with their kinds. The first layers do without the lexicon."""
    cutter = state.model.unmended.cutter
    return (
        (own, cutter.kinds(own)) for own in cutter.fold(cutter.segment(words, state.granularity))
    )


def slot_features(state: VocabState, words: list[str]) -> list[bytes]:
    return list(starmap(_slots, _cut(state, words)))


def _slots(morphs: Sequence[str], kinds: Sequence[Kind]) -> bytes:
    prefixes, suffixes = (
        [
            morph.lstrip("':") or morph
            for morph, own in zip(morphs, kinds, strict=True)
            if own == kind
        ]
        for kind in ("prefix", "suffix")
    )
    third, second, last = ("", "", "", *suffixes)[-3:]
    stems = [at for at, kind in enumerate(kinds) if kind == "stem"] or [0]
    stem = "".join(morphs[stems[0] : stems[-1] + 1]) * ("stem" in kinds)
    features = [
        "0 " + (stem.lstrip("':") if stems[0] else stem),
        "1 " + (morphs[stems[-1]] if "stem" in kinds else ""),
        "2 " + "".join(prefixes),
        "3 " + "".join(suffixes[:1]),
        "4 " + third,
        "5 " + second,
        "6 " + last,
        "7 " + second + last,
    ]
    return _hashed(features)


def bag_features(state: VocabState, words: list[str]) -> list[bytes]:
    return [
        _hashed([f"word {''.join(morphs)}", *map("{} {}".format, kinds, morphs)])
        for morphs, kinds in _cut(state, words)
    ]
