"""Take the words that may identify somebody out of a model."""

from dataclasses import replace

import numpy as np

from ..lexicon.table import Lexicon
from ..segmentation.cutter import Cutter
from ..segmentation.kinds import Affixes
from ..text.letters import hash_words

MIN_COUNT = 3  # A word that the user's data has less often is rare, unless it is public.
PRIVATE_KEYS = "vocabulary", "rare", "treebank", "sentences"  # Of a model's summary.


def without_words(cutter: Cutter, lexicon: Lexicon, lines: str) -> tuple[Cutter, Lexicon]:
    if not lines:
        return cutter, lexicon
    words = lines.split("\n")
    rows, hidden = lexicon.words.find(words), np.zeros(len(lexicon.words), bool)
    hidden[rows[rows >= 0]] = True
    # A morph that is an affix of other words gives nobody away.
    rare, odds = set(words), cutter.affixes.odds
    odds = {morph: own for morph, own in odds.items() if morph not in rare or max(own) > 0}
    model = cutter.model
    # A stored hash would confirm a guess at a word.
    if hasattr(model, "without"):
        hashes = np.append(hash_words(words), _stems(lexicon, hidden))
        shown = np.append(lexicon.words.hashes[~hidden], _stems(lexicon, ~hidden))
        model = model.without(hashes[~np.isin(hashes, shown)])
    affixes = Affixes(odds, cutter.affixes.joiners)
    return replace(cutter, model=model, affixes=affixes), lexicon.without(hidden)


def _stems(lexicon: Lexicon, among: np.ndarray) -> np.ndarray:
    letters = lexicon.words.letters
    return letters.hash(letters.starts[among], (letters.starts + lexicon.stem_lengths)[among])
