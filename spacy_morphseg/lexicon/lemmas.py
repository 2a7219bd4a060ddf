"""A word's lemma by the table alone: stored for a known word, and found by rules for a new one."""

from collections.abc import Sequence

import numpy as np

from ..data.endings import Endings
from ..segmentation.cutter import CutModel
from ..text.letters import Letters
from .candidates import LIKELY_CUT
from .linker import Queries
from .table import Lexicon

LIKELY = 0.5
MIN_STEM = 3


def find_lemmas(lexicon: Lexicon, words: Sequence[str], model: CutModel) -> list[str]:
    """The words are folded runs of letters."""
    rows, lemmas = lexicon.words.find(words), np.array(words, object)
    new = np.flatnonzero(rows < 0)
    if len(new):
        queries = new_queries(lexicon, lemmas[new].tolist(), model)
        parents, sureness = lexicon.linker.link(queries, lexicon.lemma_of)
        lemmas[new] = guesses = guess_lemmas(lexicon.endings, queries)
        # A guess may be a known form in its turn.
        rows[new] = np.where(sureness > LIKELY, parents, lexicon.words.find(guesses))
    known = np.flatnonzero(rows >= 0)
    lemmas[known] = lexicon.words[lexicon.lemma_of.take(rows[known])]
    return lemmas.tolist()


def new_queries(lexicon: Lexicon, words: Sequence[str], model: CutModel) -> Queries:
    letters = Letters.of(words)
    rarest = np.zeros(len(words), np.float32), np.full(len(words), len(lexicon.words))
    return Queries(letters, model.probabilities(letters), *rarest)


def guess_lemmas(endings: Endings, queries: Queries) -> list[str]:
    """By each word's ending, if a cut is likely near the letters that its rule takes."""
    letters, words = queries.letters, np.array(queries.letters.lines.split("\n"), object)
    guesses = endings.guess(letters, 1)
    word, kept = guesses.word, guesses.kept
    near = np.minimum(letters.starts[word] + kept + np.arange(-2, 3)[:, None], letters.ends[word])
    fits = (kept >= MIN_STEM) & (kept < letters.lengths[word])
    fits &= queries.cuts.take(near, mode="clip").max(0) > LIKELY_CUT
    words[word[fits]] = np.array(endings.lemmas(words.tolist(), guesses), object)[fits]
    return words.tolist()
