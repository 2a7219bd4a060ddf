"""A word's family, its base form, and the variants that the rules generate from it."""

from dataclasses import dataclass
from math import log

import numpy as np

from ..letters import Letters
from ..vocabulary import unit_length
from .graph import RuleGraph
from .voting import FamilyComposer, key_of

MIN_RULE_COSINE = 0.25  # A rule that links related words: its pairs' mean cosine.
MIN_COSINE = 0.35  # Between a word and each member of its family.
MIN_HIT_RATE = 0.5
MAX_STEPS, MAX_MEMBERS = 3, 100


@dataclass
class Families:
    """Words go in as written, and come out case-folded."""

    composer: FamilyComposer
    graph: RuleGraph
    table: np.ndarray

    def _units(self, words: list[str]) -> np.ndarray:
        vectors = self.composer.compose(words, self.table)
        return unit_length(vectors - self.composer.space.mean) * vectors.any(1, keepdims=True)

    def links(self, word: str) -> dict[str, str]:
        """Each member of the family, nearest in meaning first, and the word that led to it."""
        key, own = key_of(word, self.composer.lang), self._units([word])[0]
        lexicon, record = self.composer.electorate.lexicon, self.composer.electorate.record
        members, frontier = {key: (1.0, key)}, [key] if own.any() else []
        for _ in range(MAX_STEPS):
            if not frontier:
                break
            letters = Letters.of(frontier)
            found = lexicon.relatives(letters)
            rule_cosines = record.signals(lexicon.rule_hashes(letters, found))[2]
            # Words that share only an ending (darkness, sadness) are no family.
            one_stem = (found.added[0] == 0) | (found.stripped[0] == 0)
            whole = (found.stripped[0] + found.stripped[1] == 0) & (found.core > 3)
            linked = np.flatnonzero(one_stem & ((rule_cosines > MIN_RULE_COSINE) | whole))
            words = [lexicon.word(index) for index in found.relative[linked]]
            sources, frontier = [frontier[index] for index in found.word[linked]], []
            for member, source, cosine in zip(
                words, sources, self._units(words) @ own, strict=True
            ):
                if cosine > MIN_COSINE and member not in members and len(members) <= MAX_MEMBERS:
                    members[member] = cosine, source
                    frontier.append(member)
        del members[key]
        return {
            member: members[member][1] for member in sorted(members, key=members.__getitem__)[::-1]
        }

    def base_form(self, word: str) -> str:
        """The family's shortest common member, or the word itself."""
        key = key_of(word, self.composer.lang)
        words = [key, *(member for member in self.links(word) if len(member) <= len(key))]
        ranks = self.composer.find(words) % (2 * len(self.composer.space.rows))
        costs = [len(member) + log(rank + 100) for member, rank in zip(words, ranks, strict=True)]
        return words[int(np.argmin(costs))] or word

    def variants(self, word: str, unseen: bool = False) -> list[str]:
        """What reliable rules make of the word, by the most productive rule first."""
        key = key_of(word, self.composer.lang)
        scores = sorted(self.graph.scores, key=lambda score: -score.n_pairs * score.hit_rate)
        rules = [score.rule for score in scores if score.hit_rate >= MIN_HIT_RATE]
        results = (way.apply(key) for rule in rules for way in (rule, rule.inverse()))
        keys = (key_of(result, self.composer.lang) for result in results if result)
        words = [result for result in dict.fromkeys(keys) if result and result != key]
        close = self._units(words) @ self._units([word])[0] > MIN_COSINE
        wanted = close & (unseen | (self.composer.find(words) >= 0))
        return [result for result, keep in zip(words, wanted, strict=True) if keep]
