"""The words that a pipeline learnt from, as they are written."""

import re

import numpy as np

from ..errors import MorphsegError
from ..segmentation.morph import NO_FOREST
from ..storage.morphology import Morphology
from ..text.orthography import in_script_of, orthography_of
from ..text.words import shared_edges, unfolded_offsets


def known_words(model: Morphology) -> dict[str, int]:
    """The case-folded words and their counts, commonest first."""
    if model.forest is None:
        raise MorphsegError(NO_FOREST.format("list of words to export"))
    return dict(zip(model.forest.lexicon.words, map(int, model.forest.counts), strict=False))


def written_words(model: Morphology) -> tuple[list[str], np.ndarray]:
    """The same in lower case, with the letters that folding changed put back."""
    known, forest, lang = known_words(model), model.forest, model.cutter.lang
    assert forest is not None
    lemmas = [forest.lexicon.words[rank] for rank in forest.lemmatizer.lemma_of.tolist()]
    words = [
        _respelt(word, lemma, forest.spelling(lemma), lang)
        for word, lemma in zip(known, lemmas, strict=False)
    ]
    counts = np.array(list(known.values()), float)
    if cyrillic := "".join(orthography_of(lang).cyrillic.values()):
        # Serbian is written in two scripts, and the list does not say which was seen.
        words = [each for word in words for each in (word, in_script_of(word, cyrillic, lang))]
        counts = counts.repeat(2)
    return re.sub("σ$", "ς", "\n".join(words), flags=re.MULTILINE).split("\n"), counts


def _respelt(word: str, lemma: str, spelling: str, lang: str) -> str:
    """A form is spelt like its lemma as far as the two agree: straßen, after straße."""
    if spelling == lemma:
        return word
    offsets, shared = unfolded_offsets(spelling, lang), shared_edges(word, lemma)[0]
    end = max(offset for offset in offsets if offset <= shared)
    return spelling[: offsets[end]] + word[end:]
