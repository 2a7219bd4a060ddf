"""Each word's lemma: stored for known words, and found through rules for new ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..segmentation.cutter import CutModel
from ..text.letters import Letters
from .endings import EndingRules
from .linker import Linker, Queries

LIKELY = 0.5
MAX_STEPS = 4


@dataclass
class Lemmatizer:
    linker: Linker
    lemma_of: np.ndarray  # (known words,), into the lexicon
    endings: EndingRules

    def __call__(self, words: Sequence[str], model: CutModel) -> list[str]:
        """The words are folded runs of letters."""
        lemmas, pending = list(words), list(range(len(words)))
        # A guess may be a form in its turn.
        for _ in range(MAX_STEPS):
            if pending:
                current = [lemmas[index] for index in pending]
                for index, lemma in zip(pending, self._step(current, model), strict=True):
                    lemmas[index] = lemma
                moved = zip(pending, current, strict=True)
                pending = [
                    i for i, word in moved if lemmas[i] != word and not self._is_lemma(lemmas[i])
                ]
        return lemmas

    def _is_lemma(self, word: str) -> bool:
        rank = self.linker.lexicon.ranks.get(word)
        return rank is not None and self.lemma_of[rank] == rank

    def _step(self, words: list[str], model: CutModel) -> list[str]:
        lexicon, guesses = self.linker.lexicon, list(words)
        ranks = lexicon.index.find(Letters.of(words).word_hashes())
        if len(new := np.flatnonzero(ranks < 0)):
            letters = Letters.of([words[index] for index in new.tolist()])
            cuts = model.probabilities(letters)
            rarest = np.zeros(len(new), np.float32), np.full(len(new), len(lexicon))
            parents, sureness = self.linker.link(Queries(letters, cuts, *rarest), self.lemma_of)
            ranks[new] = np.where(sureness > LIKELY, parents, -1)
            for index, guess in zip(new.tolist(), self.endings.guess(letters, cuts), strict=True):
                guesses[index] = guess
        lemmas = np.where(ranks < 0, -1, self.lemma_of[ranks]).tolist()
        return [
            guess if at < 0 else lexicon.words[at]
            for guess, at in zip(guesses, lemmas, strict=True)
        ]
