"""Compose a vector for a word by letting its whole family vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import slices, unit_length
from ..letters import Letters
from ..network import Network
from ..words import HYPHENS, fold, runs_of
from .candidates import Rule
from .directions import Directions, direction_keys
from .judge import Judge
from .relatives import MAX_KEY_LENGTH, Lexicon, Relatives
from .trust import RuleRecord, by_slot, relative_signals, softmax

N_VOTERS = 24
N_DIRECTED = 4  # The best voters, whose rules' directions are applied.
MIN_PART = 4
BLOCK = 512  # Words a ballot. More overflow the cache, and with fewer, threads wait for the GIL.


class Source(NamedTuple):
    """A known word that a vector came from, and the rules that lead from it."""

    relative: str
    rules: tuple[Rule, ...]
    weight: float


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
class Ballot:
    """Some words' most trusted relatives. Arrays are (words, voters), best first."""

    found: Relatives
    entries: np.ndarray  # Into `found`, or -1.
    relatives: np.ndarray
    weights: np.ndarray
    signals: np.ndarray  # (words, signals): the voters' weighted mean
    keys: np.ndarray  # For `Directions`.


@dataclass
class Electorate:
    """The known words, and what it takes to weigh them as voters."""

    lexicon: Lexicon
    record: RuleRecord
    trust: Network

    def ballot(self, words: Letters) -> Ballot:
        found, n_words = self.lexicon.relatives(words), len(words.starts)
        hashes = self.lexicon.rule_hashes(words, found)
        signals = relative_signals(self.lexicon, words, found, self.record.signals(hashes))
        scores = by_slot(found, self.trust(signals), n_words, -np.inf)
        best = np.arange(n_words)[:, None], np.argsort(-scores, kind="stable")[:, :N_VOTERS]
        entries = by_slot(found, np.arange(len(signals)), n_words, -1)[best]
        weights = softmax(scores[best])
        # A last entry, of zeros, stands for the voters that a word lacks.
        signals = np.concatenate([signals, np.zeros((1, signals.shape[1]), np.float32)])
        hashes = np.concatenate([hashes, np.zeros((3, 1), np.uint64)], axis=1)
        return Ballot(
            found,
            entries,
            np.append(found.relative, 0)[entries],
            weights,
            (weights[:, None] @ signals[entries])[:, 0],
            direction_keys(words, hashes[:, entries[:, :N_DIRECTED]]),
        )


@dataclass
class Space:
    """Where the known words are in a table, and the centre and radius of their rows."""

    rows: np.ndarray
    mean: np.ndarray
    norms: np.ndarray  # Each known word's distance from the mean.

    def vote(self, ballot: Ballot, table: np.ndarray) -> np.ndarray:
        """The weighted mean of the voters' centred unit vectors."""
        weights = ballot.weights / self.norms[ballot.relatives]
        total = (weights[:, None] @ table[self.rows[ballot.relatives]])[:, 0]
        return total - weights.sum(1, keepdims=True) * self.mean


def quality_signals(ballot: Ballot, votes: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    agreement, spread = np.linalg.norm(votes, axis=1), (ballot.weights**2).sum(1)
    return np.column_stack([ballot.signals, agreement, spread, spelling, np.ones_like(spread)])


@dataclass
class FamilyComposer:
    lang: str
    electorate: Electorate
    space: Space
    directions: Directions
    sharpen: np.ndarray  # (width, width): restores the detail that averaging blurs
    judge: Judge

    def estimate(self, keys: Sequence[str], table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Vectors from relatives alone, even for known words, and their quality (0 to abstain)."""
        vectors = np.empty((len(keys), len(self.sharpen)), np.float32)
        quality = np.empty(len(keys), np.float32)
        for block in slices(len(keys), BLOCK):
            words = Letters.of(keys[block])
            ballot = self.electorate.ballot(words)
            votes = self.space.vote(ballot, table)
            signals = quality_signals(ballot, votes, self.judge.spelling.scores(words))
            quality[block] = self.judge(signals) * ballot.weights.any(1)
            units = unit_length((votes + self.directions.total(ballot.keys)) @ self.sharpen)
            radius = (ballot.weights * self.space.norms[ballot.relatives]).sum(1, keepdims=True)
            vectors[block] = self.space.mean + radius * units
        return vectors, quality

    def find(self, keys: Sequence[str]) -> np.ndarray:
        """Each key's index among the known words, or -1."""
        return self.electorate.lexicon.index.find(Letters.of(keys).word_hashes())[: len(keys)]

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
        key, lexicon = key_of(word, self.lang), self.electorate.lexicon
        if not key or self.find([key])[0] >= 0:
            return [Source(key, (), 1.0)] if key else []
        abstained = not self.estimate([key], table)[1][0]
        if (parts := self._known_parts(word, abstained)) or abstained:
            return parts
        ballot = self.electorate.ballot(Letters(key))
        weights: dict[tuple[str, tuple[Rule, ...]], float] = {}
        for entry, weight in zip(ballot.entries[0], ballot.weights[0].tolist(), strict=True):
            if entry >= 0:
                voter = lexicon.describe(key, ballot.found, entry)
                weights[voter] = weights.get(voter, 0) + weight
        return sorted((Source(*voter, w) for voter, w in weights.items()), key=lambda s: -s.weight)

    def to_dict(self) -> dict[str, Any]:
        lexicon, record = self.electorate.lexicon, self.electorate.record
        return {
            "lang": self.lang,
            "lexicon": [lexicon.lines, list(lexicon.orders)],
            "record": [record.hashes, record.uses, record.cosines],
            "trust": self.electorate.trust.to_dict(),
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
            Electorate(Lexicon(*data["lexicon"]), RuleRecord(*data["record"]), trust),
            Space(**data["space"]),
            Directions(*data["directions"]),
            data["sharpen"],
            Judge.from_dict(data["judge"]),
        )
