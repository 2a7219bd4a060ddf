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

    def __call__(self, words: Sequence[str], model: CutModel, steps: int = MAX_STEPS) -> list[str]:
        """The words are folded runs of letters."""
        lexicon = self.linker.lexicon
        ranks = lexicon.index.find(Letters.of(words).word_hashes())[: len(words)]
        lemmas = list(words)
        if steps and len(new := np.flatnonzero(ranks < 0)):
            ranks[new], guesses = self._link([words[index] for index in new.tolist()], model)
            pairs = zip(new.tolist(), guesses, strict=True)
            moved = {at: guess for at, guess in pairs if guess != words[at] and ranks[at] < 0}
            # A guess may be a form in its turn.
            for at, lemma in zip(moved, self([*moved.values()], model, steps - 1), strict=True):
                lemmas[at] = lemma
        known = np.flatnonzero(ranks >= 0)
        for at, rank in zip(known.tolist(), self.lemma_of[ranks[known]].tolist(), strict=True):
            lemmas[at] = lexicon.words[rank]
        return lemmas

    def _link(self, words: list[str], model: CutModel) -> tuple[np.ndarray, list[str]]:
        """Each new word's known parent or -1, and the lemma that its ending suggests."""
        letters, n_known = Letters.of(words), len(self.linker.lexicon)
        # What a model says outside the gaps depends on the batch's other words.
        cuts, gaps = np.zeros(len(letters), np.float32), letters.gaps[0]
        cuts[gaps] = model.probabilities(letters)[gaps]
        rarest = np.zeros(len(words), np.float32), np.full(len(words), n_known)
        parents, sureness = self.linker.link(Queries(letters, cuts, *rarest), self.lemma_of)
        return np.where(sureness > LIKELY, parents, -1), self.endings.guess(letters, cuts)
