"""What a user's treebank teaches: its lemmas, and how a word's neighbours choose among them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numeric.hashes import bucket, combine
from ..numeric.network import Network
from ..text.letters import Letters, hash_words
from ..text.words import fold_all
from .context import Tokens
from .offers import Offers, Source

SLOT_BITS = 18
Counts = Mapping[str, Mapping[str, int]]


@dataclass
class Habits:
    lang: str
    lemmas: Counts  # How often each folded form had each folded lemma.
    uses: Mapping[str, int]  # Of each folded lemma.
    network: Network | None = None  # What it adds to the shared network's scores.
    weights: np.ndarray | None = None  # (slots, cases)

    def source(self, tokens: Tokens, lang: str) -> Source:
        """Each token's attested lemmas, and its beginnings that are lemmas of other forms."""
        found = [
            (token, lemma)
            for token, key in enumerate(fold_all(tokens.texts, lang))
            for lemma in (*self.lemmas.get(key, ()), *(key[:n] for n in range(2, len(key[:30]))))
            if lemma in self.uses
        ]
        return Source(np.array([token for token, _ in found], np.intp), [w for _, w in found], {})

    def evidence(self, offers: Offers, lemmas: list[str]) -> np.ndarray:
        """(offers, 3): how often the form had this lemma, it had any, and any form had this."""
        seen = [self.lemmas.get(key, {}) for key in offers.keys]
        totals = [sum(own.values()) for own in seen]
        rows = zip(offers.token.tolist(), lemmas, strict=True)
        counts = [(seen[at].get(w, 0), totals[at], self.uses.get(w, 0)) for at, w in rows]
        return np.array(counts, np.float32).reshape(-1, 3)

    def slots(self, offers: Offers, lemmas: list[str]) -> np.ndarray:
        """(offers, features): the offer's rule or lemma, beside one thing about its token."""
        keys, n = offers.keys, len(offers.keys)
        sides = zip(*offers.tokens.neighbours or [("", "")] * n, strict=True)
        words = [word.replace("\n", " ") for side in sides for word in fold_all(side, self.lang)]
        letters = Letters.of([*keys, *words, *lemmas])
        own, lemma = offers.token, 3 * n + np.arange(len(lemmas))
        joint = letters.shared_lengths(own, lemma)

        def ending(word: np.ndarray, size: int) -> np.ndarray:
            ends = letters.ends[word]
            return letters.hash(np.maximum(ends - size, letters.starts[word]), ends)

        old, new = (letters.hash(letters.starts[w] + joint, letters.ends[w]) for w in (own, lemma))
        whole, sides_ = (
            hash_words(lemmas),
            [ending(own + s, k) for s in (n, 2 * n) for k in (2, 99)],
        )
        traits = [ending(own, size) for size in (0, 2, 3, 4, 6, 99)] + sides_
        features = [combine(combine(old, new), trait) for trait in traits]
        features += [combine(whole, side) for side in sides_]
        features += [ending(lemma, size) for size in (2, 3, 99)]
        places = np.arange(1, len(features) + 1, dtype=np.uint64)[:, None]
        return bucket(combine(np.array(features), places), SLOT_BITS).T

    def scores(self, offers: Offers, signals: np.ndarray, scores: np.ndarray) -> np.ndarray:
        assert self.network is not None and self.weights is not None
        lemmas = offers.lemmas(np.arange(len(scores)))
        inputs = habit_signals(signals, self.evidence(offers, lemmas))
        return scores + self.network(inputs) + self.weights[self.slots(offers, lemmas)].sum(1)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"network": self.network and self.network.to_dict()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Habits:
        parts: dict[str, Any] = {"network": Network.from_dict(data["network"])}
        return cls(**data | parts)


def habit_signals(signals: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    share = evidence[:, :1] / (evidence[:, 1:2] + 0.5)
    return np.hstack([signals, share, evidence > 0, np.log1p(evidence)], dtype=np.float32)
