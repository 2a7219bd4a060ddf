"""Candidate prefix and suffix rules, and the word pairs that each one links."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..numeric.hashes import first_of_each, number
from ..text.letters import Letters
from ..text.words import shared_edges

MAX_AFFIX = 6
MIN_STEM = 2
KINDS = ("prefix", "suffix")


class Rule(NamedTuple):
    """Replaces `old` with `new` at one end of a word."""

    kind: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.kind}:{self.old or 'ε'}:{self.new or 'ε'}"

    @classmethod
    def between(cls, word: str, other: str) -> Rule:
        """The shortest rule that turns one word into the other."""
        head, tail = shared_edges(word, other)
        if head >= tail:
            return cls("suffix", word[head:], other[head:])
        return cls("prefix", word[:-tail], other[:-tail])

    def inverse(self) -> Rule:
        return Rule(self.kind, self.new, self.old)

    def apply(self, word: str) -> str | None:
        if len(word) - len(self.old) < MIN_STEM:
            return None
        if self.kind == "prefix":
            return self.new + word[len(self.old) :] if word.startswith(self.old) else None
        return word.removesuffix(self.old) + self.new if word.endswith(self.old) else None


class Source(NamedTuple):
    """A known word that a vector came from, and the rules that lead from it."""

    relative: str
    rules: tuple[Rule | str, ...]  # A string names a kind of slip.
    weight: float


class RuleIndex:
    """Finds, among many rules, those that fit a word."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._places: dict[tuple[str, str], list[int]] = {}
        for place, (kind, old, _) in enumerate(rules):
            self._places.setdefault((kind, old), []).append(place)

    def fitting(self, word: str) -> Iterator[int]:
        """The rules' places in the list, in order."""
        sizes = range(min(MAX_AFFIX, len(word)) + 1)
        affixes = [("prefix", word[:n]) for n in sizes]
        affixes += [("suffix", word[len(word) - n :]) for n in sizes]
        return heapq.merge(*(self._places.get(affix, []) for affix in affixes))


class AffixSplits:
    """Every split of every word into a stem and an affix of one kind."""

    def __init__(self, words: Sequence[str], kind: str) -> None:
        self.kind = kind
        letters = Letters.of(words)
        self.lengths = letters.lengths
        word, size = np.nonzero(self.lengths[:, None] - np.arange(MAX_AFFIX + 1) >= MIN_STEM)
        start, end = letters.starts[word], letters.ends[word]
        cut = start + size if kind == "prefix" else end - size
        head, tail = number(letters.hash(start, cut)), number(letters.hash(cut, end))
        affix, stem = (head, tail) if kind == "prefix" else (tail, head)
        # (words, affix lengths): ids, or -1 where too little would be left of the word.
        self.stems = np.full((len(words), MAX_AFFIX + 1), -1)
        self.affixes = np.full_like(self.stems, -1)
        self.stems[word, size], self.affixes[word, size] = stem, affix
        first = first_of_each(affix)
        self.names = [
            words[index][:n] if kind == "prefix" else words[index][len(words[index]) - n :]
            for index, n in zip(word[first].tolist(), size[first].tolist(), strict=True)
        ]
        self._ids = {name: index for index, name in enumerate(self.names)}
        order = np.lexsort((stem, affix))
        self._stems, self._words = stem[order], word[order]
        self._bounds = np.searchsorted(affix[order], np.arange(len(self.names) + 1))

    def rules_linking(self, source: np.ndarray, target: np.ndarray, min_pairs: int) -> list[Rule]:
        """The rules that turn at least `min_pairs` of the sources into their targets."""
        growth = self.lengths[target] - self.lengths[source]
        keys = []
        for old in range(MAX_AFFIX + 1):
            fits = np.flatnonzero((old + growth >= 0) & (old + growth <= MAX_AFFIX))
            first, second, new = source[fits], target[fits], old + growth[fits]
            stem = self.stems[first, old]
            same = (stem >= 0) & (stem == self.stems[second, new])
            olds, news = self.affixes[first[same], old], self.affixes[second[same], new[same]]
            keys.append(olds * len(self.names) + news)
        unique, counts = np.unique(np.concatenate(keys), return_counts=True)
        pairs = (divmod(key, len(self.names)) for key in unique[counts >= min_pairs].tolist())
        return [Rule(self.kind, self.names[old], self.names[new]) for old, new in pairs]

    def pairs(self, rule: Rule) -> np.ndarray:
        """(pairs, 2): every word that the rule turns into another, and that other word."""
        if rule.old not in self._ids or rule.new not in self._ids:
            return np.empty((0, 2), np.intp)
        spans = [slice(*self._bounds[self._ids[affix] :][:2]) for affix in (rule.old, rule.new)]
        flip = len(self._stems[spans[0]]) > len(self._stems[spans[1]])
        few, many = spans[::-1] if flip else spans
        place = np.searchsorted(self._stems[many][:-1], self._stems[few])
        shared = self._stems[many][place] == self._stems[few]
        pairs = np.stack([self._words[few][shared], self._words[many][place[shared]]], axis=1)
        return pairs[:, ::-1] if flip else pairs
