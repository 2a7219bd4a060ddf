"""Vectors for words as written: a known spelling's, its relatives' mean, or its parts'."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any, Protocol

import numpy as np
import regex

from ..numeric.arrays import slices, unit_length
from ..numeric.network import Network
from ..rules.candidates import Source
from ..text.letters import Letters
from ..text.runs import HYPHENS, MAX_TOKEN_LENGTH, runs_of
from ..text.words import fold
from .borrowed import BORROWED_ACCURACY, Owners
from .choice import DERIVED, DESCRIPTIONS, Chooser, Estimates, Options
from .directions import Directions
from .lineage import Describe, ForestIndex, Lineage
from .quality import QualityModel
from .ranking import BLOCK, RelativeRanker, Space, quality_signals
from .relatives import MAX_KEY_LENGTH, TableWords
from .signals import RuleRecord

# What capitals, digits and a hash sign divide: #Monday|Motivation, iPhone|15.
_CAPITAL = regex.compile(
    r"(?<=\p{Ll}{2}|^\p{Lu}\p{Ll})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})"
)
_CODE = regex.compile(r"#?(\p{L}{3,})-?\d{0,4}")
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
        runs = runs_of(word, lang)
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
    chooser: Chooser | None = None  # With None, every string is taken for a new word.
    # The commonest borrowers' improved rows, in the order of the known words.
    improved: np.ndarray | None = None

    @property
    def improves_rows(self) -> bool:
        return self.owners is not None

    def estimate(self, keys: Sequence[str], table: np.ndarray, kin_only: bool = False) -> Estimates:
        """Vectors from relatives alone, even for known words."""
        vectors = np.empty((len(keys), len(self.sharpen)), np.float32)
        quality, nearest, rows = np.empty(len(keys), np.float32), np.empty(len(keys), np.intp), []
        for block in slices(len(keys), BLOCK):
            words = Letters.of(keys[block])
            ranking = self.ranker.ranking(words, kin_only)
            averages = self.space.average(ranking, table)
            signals = quality_signals(ranking, averages, self.quality.spelling.scores(words))
            quality[block] = self.quality(signals) * ranking.weights.any(1)
            units = unit_length((averages + self.directions.total(ranking.keys)) @ self.sharpen)
            radius = (ranking.weights * self.space.norms[ranking.relatives]).sum(1, keepdims=True)
            vectors[block] = self.space.mean + radius * units
            nearest[block] = ranking.relatives[:, 0]
            rows.append(signals)
        return Estimates(vectors, quality, np.vstack(rows or [quality]), nearest)

    def find(self, keys: Sequence[str]) -> np.ndarray:
        """Each key's index among the known words, or -1."""
        return self.ranker.lexicon.index.find(Letters.of(keys).word_hashes())[: len(keys)]

    def blend(
        self,
        keys: Sequence[str],
        own: np.ndarray,
        accuracy: np.ndarray,
        table: np.ndarray,
        kin_only: bool = False,
    ) -> np.ndarray:
        """Join rough vectors, whose cosine with the truth is `accuracy`, with their estimates."""
        estimates, quality, *_ = self.estimate(keys, table, kin_only)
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
            if self.improved is not None:
                known = self.find(keys)
                is_kept = (known >= 0) & (known < len(self.improved))
                is_kept &= self.space.rows[known] == np.array(rows)[borrowers]
                vectors[borrowers[is_kept]] = self.improved[known[is_kept]]
                borrowers, keys = borrowers[~is_kept], list(compress(keys, ~is_kept))
            accuracy = np.full(len(keys), BORROWED_ACCURACY)
            vectors[borrowers] = self.blend(keys, vectors[borrowers], accuracy, table, True)
        return vectors

    def compose(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        """A row for each word or phrase, of zeros where there is no evidence."""
        phrases = self._phrases(words)
        members = self._compose_words(list(chain.from_iterable(phrases)), table)
        if len(members) == len(words):
            return members
        groups = np.split(members, np.cumsum([len(phrase) for phrase in phrases[:-1]], dtype=int))
        return np.array(list(map(_phrase_vector, phrases, groups)))

    def _phrases(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words, or the parts that its capitals and digits show."""
        phrases = [[text] for text in texts]
        for at, text in enumerate(texts if self.splits_phrases else ()):
            if len(text) > MAX_TOKEN_LENGTH or (text.isalpha() and text[1:].islower()):
                continue
            if len(words := text.replace("_", " ").split()) > 1:
                phrases[at] = words
            elif code := _CODE.fullmatch(text):
                is_known = self.find([fold(code[1], self.lang)])[0] >= 0
                phrases[at] = [code[1]] if is_known else _CAPITAL.split(code[1])
        return phrases

    def _compose_words(self, words: Sequence[str], table: np.ndarray) -> np.ndarray:
        keys = [key_of(word, self.lang) for word in words]
        known = self.find(keys)
        vectors = np.zeros((len(words), len(self.sharpen)), np.float32)
        # The same word in another case, or with its hyphens moved.
        spellings = [word for word, index in zip(words, known, strict=True) if index >= 0]
        rows = self.space.rows[known[known >= 0]].tolist()
        vectors[known >= 0] = self.improve(spellings, rows, table)
        new = [index for index in np.flatnonzero(known < 0).tolist() if keys[index]]
        if not new:
            return vectors
        estimates, options, weights = self._weigh(
            [words[at] for at in new], [keys[at] for at in new], table
        )
        kept = np.flatnonzero(weights)
        chosen, members = estimates.vectors[options.word[kept]], options.known[kept]
        is_slip = options.kind[kept] != DERIVED
        chosen[is_slip] = (
            self.known_vectors(members[is_slip].ravel(), table)
            .reshape(-1, 2, chosen.shape[1])
            .mean(1)
        )
        np.add.at(
            vectors, np.array(new)[options.word[kept]], weights[kept, None].astype("f") * chosen
        )
        is_derived = np.bincount(options.word, weights * (options.kind == DERIVED), len(new)) > 0.5
        for index, abstained in zip(new, (~is_derived).tolist(), strict=True):
            if parts := self._known_parts(words[index], abstained):
                rows = self.space.rows[self.find([part.relative for part in parts])]
                centred = table[rows] - self.space.mean
                weights = np.array([part.weight for part in parts])
                radius = weights @ np.linalg.norm(centred, axis=1)
                direction = unit_length(weights @ unit_length(centred))
                vectors[index] = self.space.mean + radius * direction
        return vectors

    def known_vectors(self, known: np.ndarray, table: np.ndarray) -> np.ndarray:
        known, places = np.unique(known, return_inverse=True)
        words = self.ranker.lexicon.letters.words(known)
        return self.improve(words, self.space.rows[known].tolist(), table)[places]

    def _weigh(
        self, words: Sequence[str], keys: Sequence[str], table: np.ndarray
    ) -> tuple[Estimates, Options, np.ndarray]:
        """What each word may be, and the weight of each such option."""
        if forest := self.ranker.lexicon.forest:
            forest.entries(list(keys))  # All at once, which is quicker than block by block.
        estimates = self.estimate(keys, table)
        if self.chooser:
            options = self.chooser.options(words, keys, estimates)
            return estimates, options, self.chooser.weights(options)
        each = np.arange(len(keys))
        options = Options(each, np.full(len(keys), DERIVED), np.c_[each, each], *[each] * 4)
        return estimates, options, (estimates.quality > 0).astype(float)

    def _known_parts(self, word: str, abstained: bool) -> list[Source]:
        """The words that hyphens join, if all are known. So too the host of `Ankara'dan`."""
        runs = () if word.isalpha() else runs_of(word, self.lang)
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
        if (words := self._phrases([word])[0]) != [word]:
            found = list(compress(words, map(np.any, self._compose_words(words, table))))
            return [Source(fold(member, self.lang), (), 1 / len(found)) for member in found]
        key, lexicon = key_of(word, self.lang), self.ranker.lexicon
        if not key:
            return []
        if (known := self.find([key])[0]) >= 0:
            lends = self.owners and self.owners.lends(
                self.space.rows[known], fold(word, self.lang), table
            )
            is_moved = lends and self.estimate([key], table, True).quality[0]
            return self._relatives(key, True, 1) if is_moved else [Source(key, (), 1.0)]
        _, options, weights = self._weigh([word], [key], table)
        sources = self._known_parts(word, weights[options.kind == DERIVED].sum() <= 0.5)
        for option in () if sources else np.flatnonzero(weights):
            kind, weight = options.kind[option], float(weights[option])
            if kind == DERIVED:
                sources += self._relatives(key, False, weight)
            else:
                names = dict.fromkeys(lexicon.letters.words(options.known[option]))
                sources += [
                    Source(name, (DESCRIPTIONS[kind],), weight / len(names)) for name in names
                ]
        return sorted(sources, key=lambda source: -source.weight)

    def _relatives(self, key: str, kin_only: bool, share: float) -> list[Source]:
        ranking, weights = self.ranker.ranking(Letters(key), kin_only), dict[Any, float]()
        for entry, weight in zip(ranking.entries[0], ranking.weights[0].tolist(), strict=True):
            if entry >= 0 and weight:
                found = self.ranker.lexicon.describe(key, ranking.found, entry)
                weights[found] = weights.get(found, 0) + share * weight
        sources = [Source(name, rules, weight) for (name, rules), weight in weights.items()]
        return sorted(sources, key=lambda source: -source.weight)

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
            "chooser": self.chooser and self.chooser.to_list(),
            "improved": self.improved,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], describe: Describe | None) -> FamilyComposer:
        lexicon = TableWords(*data["lexicon"])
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
            (own := data.get("chooser")) and Chooser.from_list(lexicon, own),
            data.get("improved"),
        )
