"""What the layers are shown of each word.

Trained models depend on these strings: a change needs a new version of the layer.
"""

from array import array
from collections.abc import Sequence

from spacy.strings import get_string_id

from ..pipeline.state import VocabState
from ..segmentation.cutter import Morph, affixes_of, stem_of
from ..text.words import fold

N_SLOTS = 8


def _hashed(features: Sequence[str]) -> bytes:
    # Bytes join into an array far faster than tuples do.
    return array("Q", map(get_string_id, features)).tobytes()


def slot_features(state: VocabState, words: list[str]) -> list[bytes]:
    return [_slots(analysis, state.model.cutter.lang) for analysis in state.analyse(words)]


def _slots(analysis: Sequence[Morph], lang: str) -> bytes:
    suffixes = affixes_of(analysis, "suffix", lang)
    third, second, last = ("", "", "", *suffixes)[-3:]
    stems = [morph.text for morph in analysis if morph.kind == "stem"]
    features = [
        "0 " + stem_of(analysis, lang),
        "1 " + fold(stems[-1] if stems else "", lang),
        "2 " + "".join(affixes_of(analysis, "prefix", lang)),
        "3 " + "".join(suffixes[:1]),
        "4 " + third,
        "5 " + second,
        "6 " + last,
        "7 " + second + last,
    ]
    return _hashed(features)


def bag_features(state: VocabState, words: list[str]) -> list[bytes]:
    return [_bag(analysis, state.model.cutter.lang) for analysis in state.analyse(words)]


def _bag(analysis: Sequence[Morph], lang: str) -> bytes:
    morphs = [f"{morph.kind} {fold(morph.text, lang)}" for morph in analysis]
    word = fold("".join(morph.text for morph in analysis), lang)
    return _hashed([f"word {word}", *morphs])
