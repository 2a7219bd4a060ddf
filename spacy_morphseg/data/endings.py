"""Guess a word's lemma from the forms that end as it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..numeric.hashes import HashIndex, combine, first_of_each, number
from ..text.letters import Letters

LONGEST = 10
N_RULES = 3  # For each ending.
MIN_CHANGE = 0.1  # In a rule's share, for an ending to be stored beside its next shorter one.
MIN_KEPT = 2  # The letters that a rule must leave.


class Guesses(NamedTuple):
    """Flat arrays with an entry for each (word, rule). A word's likeliest rule comes first."""

    word: np.ndarray
    rule: np.ndarray
    kept: np.ndarray  # The letters that the rule leaves,
    share: np.ndarray  # its share of the forms with this ending,
    size: np.ndarray  # and the length of that ending.


@dataclass
class Endings:
    """The likeliest rules for each ending. The first ending is empty, like the first rule."""

    hashes: np.ndarray  # (endings,)
    choices: np.ndarray  # (endings, N_RULES), into the rules
    shares: np.ndarray  # (endings, N_RULES), in 255ths
    removed: np.ndarray  # (rules,): how many letters each takes off,
    added: Sequence[str]  # and what it puts there.

    @classmethod
    def learn(cls, letters: Letters, forms: np.ndarray, lemmas: np.ndarray) -> Endings:
        """`forms` and `lemmas` index the words of `letters`."""
        shared = letters.shared_lengths(forms, lemmas)
        lengths, ends = letters.lengths[forms], letters.ends[forms]
        own, shown = _recurring(rule_hashes(letters, forms, lemmas, shared))
        removed = np.append(0, (lengths - shared)[shown])
        pairs = zip(letters.words(lemmas[shown]), shared[shown], strict=True)
        added = ["", *(lemma[n:] for lemma, n in pairs)]
        hashes, choices = np.zeros(1, np.uint64), np.zeros((1, N_RULES), np.int32)
        shares = np.eye(1, N_RULES)
        words, longest = np.flatnonzero(own >= 0), np.zeros(len(forms), np.intp)
        for size in range(1, LONGEST + 1):
            words = words[lengths[words] >= size]
            endings = letters.hash(ends[words] - size, ends[words])
            ending = number(endings)
            first = first_of_each(ending)
            before = choices[longest[words[first]]], shares[longest[words[first]]]
            # A rule that takes off more than this ending cannot be told from it.
            fits = removed[own[words]] <= size
            rules, odds = _vote(ending[fits], own[words[fits]], *before)
            changes = np.abs(odds - _share_of(rules, *before)).max(1, initial=0) > MIN_CHANGE
            places = len(hashes) + np.cumsum(changes) - 1
            longest[words] = np.where(changes[ending], places[ending], longest[words])
            hashes = np.append(hashes, endings[first[changes]])
            choices, shares = np.r_[choices, rules[changes]], np.r_[shares, odds[changes]]
            # Once all its words have their own rule, an ending's longer ones can change nothing.
            right = _share_of(own[words, None], choices[longest[words]], shares[longest[words]])
            words = words[(np.bincount(ending, right[:, 0] < 1 - 2 * MIN_CHANGE) > 0)[ending]]
        return cls(hashes, choices, np.rint(255 * shares).astype(np.uint8), removed, added)

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.hashes)

    def guess(self, letters: Letters, n: int = N_RULES) -> Guesses:
        """The `n` likeliest rules of each word's longest stored ending."""
        sizes = np.minimum(np.arange(LONGEST, -1, -1)[:, None], letters.lengths)
        found = self._index.find(letters.hash(letters.ends - sizes, letters.ends[None]))
        longest = (found >= 0).argmax(0), np.arange(found.shape[1])
        rules, shares = self.choices[found[longest], :n], self.shares[found[longest], :n]
        kept = letters.lengths[:, None] - self.removed[rules]
        word, _ = at = np.nonzero((shares > 2) & (kept >= MIN_KEPT))
        return Guesses(word, rules[at], kept[at], shares[at] / 255, sizes[longest][word])

    def lemmas(self, words: Sequence[str], guesses: Guesses) -> list[str]:
        added, rows = self.added, zip(*(column.tolist() for column in guesses[:3]), strict=True)
        return [words[word][:kept] + added[rule] for word, rule, kept in rows]

    def to_list(self) -> list[Any]:
        return [self.hashes, self.choices, self.shares, self.removed, self.added]


def rule_hashes(
    letters: Letters, forms: np.ndarray, lemmas: np.ndarray, shared: np.ndarray
) -> np.ndarray:
    """Of what each form has after the letters that it shares with its lemma, and what that has."""
    old, new = (letters.hash(letters.starts[w] + shared, letters.ends[w]) for w in (forms, lemmas))
    return combine(old, new)


def _recurring(rules: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each form's rule, or -1 if no other has it, and one form for each rule but the empty one."""
    own = number(rules)
    firsts = first_of_each(own)
    is_change = rules[firsts] != 0
    kept = np.flatnonzero(is_change & (np.bincount(own) > 1))
    ids = np.where(is_change, -1, 0)
    ids[kept] = 1 + np.arange(len(kept))
    return ids[own], firsts[kept]


def _share_of(wanted: np.ndarray, rules: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return ((wanted[:, :, None] == rules[:, None]) * shares[:, None]).sum(2)


def _vote(
    ending: np.ndarray, rule: np.ndarray, inherited: np.ndarray, priors: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each ending's best rules and their shares. The next shorter ending has one vote."""
    endings = np.append(ending, np.arange(len(priors)).repeat(N_RULES)).astype(np.int64)
    keys, key = np.unique(endings << 32 | np.append(rule, inherited), return_inverse=True)
    votes, group = np.bincount(key, np.append(np.ones(len(rule)), priors)), keys >> 32
    order = np.lexsort((-votes, group))
    place = np.arange(len(order)) - group.searchsorted(group)
    best, cells = order[place < N_RULES], (group[place < N_RULES], place[place < N_RULES])
    rules, shares = np.zeros_like(inherited), np.zeros_like(priors)
    rules[cells], shares[cells] = keys[best] & 0xFFFFFFFF, votes[best]
    return rules, shares / (np.bincount(ending, minlength=len(priors)) + 1)[:, None]
