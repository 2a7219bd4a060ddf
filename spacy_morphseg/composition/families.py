"""A word's family, its base form, and the variants that the rules generate from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

import numpy as np

from ..numeric.arrays import unit_length
from ..rules.candidates import Rule
from ..rules.graph import RuleGraph, Step
from ..text.letters import Letters
from .composer import FamilyComposer, key_of

MIN_RULE_COSINE = 0.25  # The mean cosine of the pairs of a rule that links related words.
MIN_COSINE = 0.35  # Between a word and each member of its family.
MAX_STEPS, MAX_MEMBERS = 3, 100


@dataclass
class Families:
    """Words go in as written, and come out case-folded."""

    composer: FamilyComposer
    graph: RuleGraph
    table: np.ndarray

    def _key(self, word: str) -> str:
        return key_of(word, self.composer.lang)

    def _cosines(self, word: str, others: list[str]) -> np.ndarray:
        vectors = self.composer.compose([word, *others], self.table)
        units = unit_length(vectors - self.composer.space.mean) * vectors.any(1, keepdims=True)
        return units[1:] @ units[0]

    def _generated(self, key: str) -> list[str]:
        results = dict.fromkeys(map(self._key, self.graph.generate(key)))
        return [result for result in results if result and result != key]

    def _linked(self, keys: list[str]) -> Iterator[tuple[str, str]]:
        """Known words that one reliable rule leads to, each with the word that it leads from."""
        for key in keys:
            results = self._generated(key)
            yield from ((results[i], key) for i in np.flatnonzero(self.composer.find(results) >= 0))
        # The graph knows only the commonest words' rules, and the vote's record knows the rest.
        lexicon, letters = self.composer.ranker.lexicon, Letters.of(keys)
        found = lexicon.relatives(letters)
        cosines = self.composer.ranker.record.signals(lexicon.rule_hashes(letters, found))[2]
        # Words that share only an ending (darkness, sadness) are no family.
        one_stem = (found.added[0] == 0) | (found.stripped[0] == 0)
        for entry in np.flatnonzero(one_stem & (cosines > MIN_RULE_COSINE)):
            yield lexicon.word(found.relative[entry]), keys[found.word[entry]]

    def links(self, word: str) -> dict[str, str]:
        """Each member of the family, nearest in meaning first, and the word that led to it."""
        key = self._key(word)
        members, frontier = {key: (1.0, key)}, [key]
        for _ in range(MAX_STEPS):
            linked = list(self._linked(frontier))
            cosines, frontier = self._cosines(word, [member for member, _ in linked]), []
            for (member, source), cosine in zip(linked, cosines.tolist(), strict=True):
                if cosine > MIN_COSINE and member not in members and len(members) <= MAX_MEMBERS:
                    members[member] = cosine, source
                    frontier.append(member)
            if not frontier:
                break
        del members[key]
        return {name: members[name][1] for name in sorted(members, key=lambda m: -members[m][0])}

    def path(self, word: str) -> list[Step]:
        """The steps to the base form: the family's shortest, commonest word inside this one."""
        key, links = self._key(word), self.links(word)
        # A base may lose its last letter: happy, happiness.
        inside = [key, *(name for name in links if name[:-1] in key and len(name) <= len(key))]
        ranks = self.composer.find(inside) % (2 * len(self.composer.space.rows))
        costs = [
            len(name) + 2 * (name not in key) + log(rank + 100)
            for name, rank in zip(inside, ranks, strict=True)
        ]
        current, steps = inside[int(np.argmin(costs))], []
        while current != key:
            steps.append(Step(Rule.between(links[current], current), current))
            current = links[current]
        return steps[::-1]

    def base_form(self, word: str) -> str:
        steps = self.path(word)
        return steps[-1].word if steps else self._key(word) or word

    def variants(self, word: str, unseen: bool = False) -> list[str]:
        """What reliable rules make of the word, by the most productive rule first."""
        words = self._generated(self._key(word))
        wanted = (self._cosines(word, words) > MIN_COSINE) & (
            unseen | (self.composer.find(words) >= 0)
        )
        return [result for result, keep in zip(words, wanted, strict=True) if keep]
