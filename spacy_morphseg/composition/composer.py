"""Vectors for words as written: a known spelling's, its relatives' mean, or its parts'."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any, Protocol

import numpy as np

from ..numeric.arrays import slices, unit_length
from ..numeric.network import Network
from ..rules.candidates import Source
from ..text.letters import Letters
from ..text.runs import HYPHENS, MAX_TOKEN_LENGTH, runs_of
from ..text.words import fold
from .borrowed import BORROWED_ACCURACY, Owners
from .directions import Directions
from .lineage import Describe, ForestIndex, Lineage
from .quality import QualityModel
from .ranking import BLOCK, RelativeRanker, Space, quality_signals
from .relatives import MAX_KEY_LENGTH, Lexicon
from .signals import RuleRecord

MIN_PART = 4
MAX_ACCURACY = 0.9  # No estimate is taken for better than this cosine.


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


def _precision(cosines: np.ndarray) -> np.ndarray:
    """The best weights for unit vectors that reach these cosines with independent errors."""
    return (cosines / (1 - cosines**2))[:, None]


def _phrase_vector(words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
    """The mean of its words' vectors, unless most of it has none, as in an address."""
    found, lengths = vectors.any(1), np.array(list(map(len, words)))
    return vectors[found].mean(0) if 2 * lengths[found].sum() > lengths.sum() else 0 * vectors[0]


@dataclass
class FamilyComposer:
    lang: str
    ranker: RelativeRanker
    space: Space
    directions: Directions
    sharpen: np.ndarray  # (width, width): restores the detail that averaging blurs
    quality: QualityModel
    owners: Owners | None = None  # For a pruned table.
    splits_phrases: bool = True

    @property
    def improves_rows(self) -> bool:
        return self.owners is not None

    def estimate(self, keys: Sequence[str], table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Vectors from relatives alone, even for known words, and their quality (0 to abstain)."""
        vectors = np.empty((len(keys), len(self.sharpen)), np.float32)
        quality = np.empty(len(keys), np.float32)
        for block in slices(len(keys), BLOCK):
            words = Letters.of(keys[block])
            ranking = self.ranker.ranking(words)
            averages = self.space.average(ranking, table)
            signals = quality_signals(ranking, averages, self.quality.spelling.scores(words))
            quality[block] = self.quality(signals) * ranking.weights.any(1)
            units = unit_length((averages + self.directions.total(ranking.keys)) @ self.sharpen)
            radius = (ranking.weights * self.space.norms[ranking.relatives]).sum(1, keepdims=True)
            vectors[block] = self.space.mean + radius * units
        return vectors, quality

    def find(self, keys: Sequence[str]) -> np.ndarray:
        """Each key's index among the known words, or -1."""
        return self.ranker.lexicon.index.find(Letters.of(keys).word_hashes())[: len(keys)]

    def blend(
        self, keys: Sequence[str], own: np.ndarray, accuracy: np.ndarray, table: np.ndarray
    ) -> np.ndarray:
        """Join rough vectors, whose cosine with the truth is `accuracy`, with their estimates."""
        estimates, quality = self.estimate(keys, table)
        mean = self.space.mean
        total = _precision(accuracy) * unit_length(own - mean)
        total += _precision(np.minimum(quality, MAX_ACCURACY)) * unit_length(estimates - mean)
        blended = mean + unit_length(total) * np.linalg.norm(own - mean, axis=1, keepdims=True)
        return np.where(quality[:, None] > 0, blended, own).astype(np.float32)

    def improve(self, words: Sequence[str], rows: Sequence[int], table: np.ndarray) -> np.ndarray:
        """The words' rows, with those that are only borrowed moved towards their relatives."""
        vectors = table[list(rows)]
        if owners := self.owners:
            pairs = zip(rows, (fold(word, self.lang) for word in words), strict=True)
            borrowers = np.flatnonzero([owners.lends(*pair, table) for pair in pairs])
            keys = [key_of(words[index], self.lang) for index in borrowers.tolist()]
            accuracy = np.full(len(keys), BORROWED_ACCURACY)
            vectors[borrowers] = self.blend(keys, vectors[borrowers], accuracy, table)
        return vectors

    def compose(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        """A row for each word or phrase, of zeros where there is no evidence."""
        phrases = [self._words_of(word) for word in words]
        members = self._compose_words(list(chain.from_iterable(phrases)), table)
        if len(members) == len(words):
            return members
        groups = np.split(members, np.cumsum([len(phrase) for phrase in phrases[:-1]], dtype=int))
        return np.array(list(map(_phrase_vector, phrases, groups)))

    def _words_of(self, text: str) -> list[str]:
        is_split = self.splits_phrases and len(text) <= MAX_TOKEN_LENGTH
        words = text.replace("_", " ").split() if is_split else []
        return words if len(words) > 1 else [text]

    def _compose_words(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        keys = [key_of(word, self.lang) for word in words]
        known = self.find(keys)
        vectors = np.zeros((len(words), len(self.sharpen)), np.float32)
        # The same word in another case, or with its hyphens moved.
        spellings = [word for word, index in zip(words, known, strict=True) if index >= 0]
        rows = self.space.rows[known[known >= 0]].tolist()
        vectors[known >= 0] = self.improve(spellings, rows, table)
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
        # Short parts are often affixes (re-enter), which relatives handle better.
        suits = (abstained and len(runs) > 1) or (len(parts) > 1 and sizes[-2] >= MIN_PART)
        if not (suits and sizes and sizes[-1] >= MIN_PART) or (self.find(parts) < 0).any():
            return []
        return [
            Source(part, (), len(part) / sum(map(len, parts)))
            for part in sorted(parts, key=len, reverse=True)
        ]

    def sources(self, word: str, table: np.ndarray) -> list[Source]:
        """The known words that `compose` uses for a word, weightiest first."""
        if len(words := self._words_of(word)) > 1:
            found = list(compress(words, map(np.any, self._compose_words(words, table))))
            return [Source(fold(member, self.lang), (), 1 / len(found)) for member in found]
        key, lexicon = key_of(word, self.lang), self.ranker.lexicon
        if not key:
            return []
        if (known := self.find([key])[0]) >= 0:
            row, spelling = self.space.rows[known], fold(word, self.lang)
            if not (self.owners and self.owners.lends(row, spelling, table)):
                return [Source(key, (), 1.0)]
        abstained = not self.estimate([key], table)[1][0]
        if (parts := self._known_parts(word, abstained)) or abstained:
            return parts
        ranking = self.ranker.ranking(Letters(key))
        weights: Any = Counter()
        for entry, weight in zip(ranking.entries[0], ranking.weights[0].tolist(), strict=True):
            if entry >= 0:
                weights[lexicon.describe(key, ranking.found, entry)] += weight
        return [Source(name, rules, weight) for (name, rules), weight in weights.most_common()]

    def to_dict(self) -> dict[str, Any]:
        lexicon, record = self.ranker.lexicon, self.ranker.record
        return {
            "lang": self.lang,
            "lexicon": [lexicon.lines, list(lexicon.orders)],
            "lineage": lexicon.forest and list(lexicon.forest.known),
            "record": [record.hashes, record.uses, record.cosines],
            "attention": self.ranker.attention.to_dict(),
            "space": vars(self.space),
            "directions": [self.directions.hashes, self.directions.offsets],
            "sharpen": self.sharpen,
            "quality": self.quality.to_dict(),
            "owners": self.owners and vars(self.owners),
            "splits_phrases": self.splits_phrases,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], describe: Describe | None) -> FamilyComposer:
        lexicon = Lexicon(*data["lexicon"])
        if lineage := data.get("lineage"):
            assert describe is not None
            lexicon.forest = ForestIndex(describe, Lineage(*lineage))
        attention = Network.from_dict(data["attention"])
        return cls(
            data["lang"],
            RelativeRanker(lexicon, RuleRecord(*data["record"]), attention),
            Space(**data["space"]),
            Directions(*data["directions"]),
            data["sharpen"],
            QualityModel.from_dict(data["quality"]),
            Owners(**data["owners"]) if data.get("owners") else None,
            data.get("splits_phrases", False),
        )
