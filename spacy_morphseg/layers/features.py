"""What the layers are shown of each word.

Trained models depend on these strings: a change needs a new version of the layer.
"""

from array import array
from collections.abc import Sequence

from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..derivation.description import Description
from ..errors import MorphsegError
from ..pipeline.state import VocabState
from ..segmentation.cutter import affixes_of, stem_of
from ..segmentation.morph import NO_FOREST, Morph
from ..text.words import fold, fold_all, shared_edges

N_SLOTS = 8
N_WORD_SLOTS, N_LEXICAL_SLOTS = 12, 3


def _hashed(features: Sequence[str]) -> bytes:
    # Bytes join into an array far faster than tuples do.
    return array("Q", map(hash_string, features)).tobytes()


def word_features(state: VocabState, words: list[str]) -> list[bytes]:
    """For MorphEmbed.v2. The lexical slots come first."""
    if state.model.forest is None:
        raise MorphsegError(NO_FOREST.format("lemmas for MorphEmbed.v2"))
    state.wants_words = True
    folded = fold_all(words, state.model.cutter.lang)
    return list(map(_word_slots, folded, (word.description for word in state.read(words))))


def _word_slots(word: str, found: Description) -> bytes:
    assert found.lemma is not None and found.parts is not None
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


def _analyses(state: VocabState, words: list[str]) -> list[tuple[Morph, ...]]:
    """The first layers came before the forest, and do without it."""
    return state.model.cutter.analyse(words, state.granularity)


def slot_features(state: VocabState, words: list[str]) -> list[bytes]:
    return [_slots(analysis, state.model.cutter.lang) for analysis in _analyses(state, words)]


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
    return [_bag(analysis, state.model.cutter.lang) for analysis in _analyses(state, words)]


def _bag(analysis: Sequence[Morph], lang: str) -> bytes:
    morphs = [f"{morph.kind} {fold(morph.text, lang)}" for morph in analysis]
    word = fold("".join(morph.text for morph in analysis), lang)
    return _hashed([f"word {word}", *morphs])
