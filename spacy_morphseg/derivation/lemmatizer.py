"""Each word's lemma: stored for known words, and found through rules for new ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..segmentation.cutter import CutModel
from ..text.letters import Letters
from .endings import EndingRules
from .linker import Linker, Queries

LIKELY = 0.5


@dataclass
class Lemmatizer:
    linker: Linker
    lemma_of: np.ndarray  # (known words,), into the lexicon
    endings: EndingRules

    def __call__(self, words: Sequence[str], model: CutModel) -> list[str]:
        """The words are folded runs of letters."""
        lexicon = self.linker.lexicon
        ranks = lexicon.index.find(Letters.of(words).word_hashes())[: len(words)]
        lemmas = [lexicon.words[rank] for rank in self.lemma_of[ranks].tolist()]
        new = np.flatnonzero(ranks < 0).tolist()
        for index, lemma in zip(new, self._guess([words[i] for i in new], model), strict=True):
            lemmas[index] = lemma
        return lemmas

    def _guess(self, words: list[str], model: CutModel) -> list[str]:
        if not words:
            return []
        lexicon, letters = self.linker.lexicon, Letters.of(words)
        rarest = np.full(len(words), lexicon.log_counts[-1]), np.full(len(words), len(lexicon))
        parents, sureness = self.linker.link(
            Queries(letters, model.probabilities(letters), *rarest)
        )
        guesses = self.endings.guess(words)
        # A guess may be a known form of something else.
        guessed = lexicon.index.find(Letters.of(guesses).word_hashes())
        parents = np.where(sureness > LIKELY, parents, guessed)
        lemmas = np.where(parents >= 0, self.lemma_of[parents], -1).tolist()
        return [
            guess if at < 0 else lexicon.words[at]
            for guess, at in zip(guesses, lemmas, strict=True)
        ]
