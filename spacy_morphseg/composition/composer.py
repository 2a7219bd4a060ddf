"""Vectors for words as written: a known spelling's, the family's vote, or the parts' mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ..numeric.arrays import slices, unit_length
from ..numeric.network import Network
from ..rules.candidates import Rule, Source
from ..text.letters import Letters
from ..text.runs import HYPHENS, runs_of
from ..text.words import fold
from .attention import RuleRecord
from .directions import Directions
from .quality import QualityModel
from .relatives import MAX_KEY_LENGTH, Lexicon
from .voting import BLOCK, RelativeRanker, Space, quality_signals

MIN_PART = 4


class Composer(Protocol):
    def compose(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        """A row for each word, of zeros where there is no evidence."""

    def sources(self, word: str, table: np.ndarray) -> list[Source]:
        """The known words that `compose` uses for a word, weightiest first."""

    def to_dict(self) -> dict[str, Any]: ...


def key_of(word: str, lang: str) -> str:
    """The form in which a word meets its relatives. Empty for numbers, hashes and addresses."""
    if not word.isalpha():
        runs = runs_of(word)
        if 2 * sum(run.end - run.start for run in runs) <= len(word.strip(HYPHENS)):
            return ""
        word = "".join("'" * bool(host) + word[start:end] for start, end, host in runs)
    key = fold(word, lang)
    return key if len(key) <= MAX_KEY_LENGTH else ""


@dataclass
class FamilyComposer:
    lang: str
    ranker: RelativeRanker
    space: Space
    directions: Directions
    sharpen: np.ndarray  # (width, width): restores the detail that averaging blurs
    judge: QualityModel

    def estimate(self, keys: Sequence[str], table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Vectors from relatives alone, even for known words, and their quality (0 to abstain)."""
        vectors = np.empty((len(keys), len(self.sharpen)), np.float32)
        quality = np.empty(len(keys), np.float32)
        for block in slices(len(keys), BLOCK):
            words = Letters.of(keys[block])
            ranking = self.ranker.ranking(words)
            votes = self.space.vote(ranking, table)
            signals = quality_signals(ranking, votes, self.judge.spelling.scores(words))
            quality[block] = self.judge(signals) * ranking.weights.any(1)
            units = unit_length((votes + self.directions.total(ranking.keys)) @ self.sharpen)
            radius = (ranking.weights * self.space.norms[ranking.relatives]).sum(1, keepdims=True)
            vectors[block] = self.space.mean + radius * units
        return vectors, quality

    def find(self, keys: Sequence[str]) -> np.ndarray:
        """Each key's index among the known words, or -1."""
        return self.ranker.lexicon.index.find(Letters.of(keys).word_hashes())[: len(keys)]

    def compose(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        """A row for each word, of zeros where there is no evidence."""
        keys = [key_of(word, self.lang) for word in words]
        known = self.find(keys)
        vectors = np.zeros((len(words), len(self.sharpen)), np.float32)
        # The same word in another case, or with its hyphens moved.
        vectors[known >= 0] = table[self.space.rows[known[known >= 0]]]
        new = [index for index in np.flatnonzero(known < 0).tolist() if keys[index]]
        estimates, quality = self.estimate([keys[index] for index in new], table)
        vectors[new] = estimates * (quality > 0)[:, None]
        for index, abstained in zip(new, (quality == 0).tolist(), strict=True):
            if parts := self._known_parts(words[index], abstained):
                rows = self.space.rows[self.find([part.relative for part in parts])]
                centred = table[rows] - self.space.mean
                weights = np.array([part.weight for part in parts])
                radius = weights @ np.linalg.norm(centred, axis=1)
                direction = unit_length(weights @ unit_length(centred))
                vectors[index] = self.space.mean + radius * direction
        return vectors

    def _known_parts(self, word: str, abstained: bool) -> list[Source]:
        """The words that hyphens join, if all are known. So too the host of `Ankara'dan`."""
        runs = () if word.isalpha() else runs_of(word)
        parts = [fold(word[start:end], self.lang) for start, end, host in runs if not host]
        sizes = sorted(map(len, parts))
        # Short parts are often affixes (re-enter), which the vote handles better.
        suits = (abstained and len(runs) > 1) or (len(parts) > 1 and sizes[-2] >= MIN_PART)
        if not (suits and sizes and sizes[-1] >= MIN_PART) or (self.find(parts) < 0).any():
            return []
        return [
            Source(part, (), len(part) / sum(map(len, parts)))
            for part in sorted(parts, key=len, reverse=True)
        ]

    def sources(self, word: str, table: np.ndarray) -> list[Source]:
        """The known words that `compose` uses for a word, weightiest first."""
        key, lexicon = key_of(word, self.lang), self.ranker.lexicon
        if not key or self.find([key])[0] >= 0:
            return [Source(key, (), 1.0)] if key else []
        abstained = not self.estimate([key], table)[1][0]
        if (parts := self._known_parts(word, abstained)) or abstained:
            return parts
        ranking = self.ranker.ranking(Letters(key))
        weights: dict[tuple[str, tuple[Rule, ...]], float] = {}
        for entry, weight in zip(ranking.entries[0], ranking.weights[0].tolist(), strict=True):
            if entry >= 0:
                voter = lexicon.describe(key, ranking.found, entry)
                weights[voter] = weights.get(voter, 0) + weight
        return sorted((Source(*voter, w) for voter, w in weights.items()), key=lambda s: -s.weight)

    def to_dict(self) -> dict[str, Any]:
        lexicon, record = self.ranker.lexicon, self.ranker.record
        return {
            "lang": self.lang,
            "lexicon": [lexicon.lines, list(lexicon.orders)],
            "record": [record.hashes, record.uses, record.cosines],
            "trust": self.ranker.trust.to_dict(),
            "space": vars(self.space),
            "directions": [self.directions.hashes, self.directions.offsets],
            "sharpen": self.sharpen,
            "judge": self.judge.to_dict(),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "FamilyComposer":
        trust = Network.from_dict(data["trust"])
        return cls(
            data["lang"],
            RelativeRanker(Lexicon(*data["lexicon"]), RuleRecord(*data["record"]), trust),
            Space(**data["space"]),
            Directions(*data["directions"]),
            data["sharpen"],
            QualityModel.from_dict(data["judge"]),
        )
