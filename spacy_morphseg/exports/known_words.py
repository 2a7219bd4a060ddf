"""The words that a pipeline learnt from, as they are written."""

import re

import numpy as np

from ..storage.morphology import Morphology
from ..text.orthography import in_script_of, orthography_of
from ..text.words import shared_edges, unfolded_offsets


def known_words(model: Morphology) -> dict[str, int]:
    """The words and their counts, commonest first, with the letters that folding changed."""
    lexicon, rows = model.lexicon, np.arange(len(model.lexicon.counts))
    spellings, lemmas = lexicon.spellings, lexicon.words[lexicon.lemma_of[rows]]
    words = [
        spellings.get(word) or _respelt(word, lemma, spellings.get(lemma, lemma), model.cutter.lang)
        for word, lemma in zip(lexicon.words[rows], lemmas, strict=True)
    ]
    words = re.sub("σ$", "ς", "\n".join(words), flags=re.MULTILINE).split("\n")
    return dict(zip(words, map(int, lexicon.counts), strict=False))


def written_words(model: Morphology) -> tuple[list[str], np.ndarray]:
    known, lang = known_words(model), model.cutter.lang
    words, counts = list(known), np.array(list(known.values()), float)
    if cyrillic := "".join(orthography_of(lang).cyrillic.values()):
        # Serbian is written in two scripts, and the list does not say which was seen.
        words = [each for word in words for each in (word, in_script_of(word, cyrillic, lang))]
        counts = counts.repeat(2)
    return words, counts


def _respelt(word: str, lemma: str, spelling: str, lang: str) -> str:
    """A form is spelt like its lemma as far as the two agree: straßen, after straße."""
    if spelling == lemma:
        return word
    offsets, shared = unfolded_offsets(spelling, lang), shared_edges(word, lemma)[0]
    end = max(offset for offset in offsets if offset <= shared)
    return spelling[: offsets[end]] + word[end:]
