"""Guess a lemma that no known word leads to, from the known words that end the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numeric.arrays import starts_of_runs
from ..numeric.hashes import HashIndex, combine, first_of_each, number
from ..text.letters import Letters
from ..text.words import shared_edges
from .candidates import LIKELY_CUT

LONGEST = 10
MIN_STEM = 3


@dataclass
class EndingRules:
    """Each ending's rule, stored only where it differs from the next shorter ending's."""

    hashes: np.ndarray  # (endings,)
    choices: np.ndarray  # (endings,), into `rules`
    rules: Sequence[Sequence[str]]  # The letters to take off, and those to put there.

    @classmethod
    def learn(cls, letters: Letters, forms: np.ndarray, lemmas: np.ndarray) -> EndingRules:
        """`forms` and `lemmas` index the words of `letters`."""
        shared = letters.shared_lengths(forms, lemmas)
        own = number(rule_hashes(letters, forms, lemmas, shared))
        uses, firsts = np.bincount(own), first_of_each(own)
        lengths, ends = letters.lengths[forms], letters.ends[forms]
        is_change = (forms != lemmas)[firsts]
        kept = np.lexsort((firsts, -uses * is_change))[: np.count_nonzero(is_change & (uses > 1))]
        shown = firsts[kept]
        pairs = zip(
            letters.words(forms[shown]), letters.words(lemmas[shown]), shared[shown], strict=True
        )
        rules = [("", ""), *((form[n:], lemma[n:]) for form, lemma, n in pairs)]
        ids = np.where(is_change, -1, 0)
        ids[kept] = 1 + np.arange(len(kept))
        own, removed, current = ids[own], lengths - shared, np.zeros(len(forms), np.intp)
        words = np.flatnonzero(own >= 0)
        hashes, choices = [np.empty(0, np.uint64)], [np.empty(0, np.intp)]
        for size in range(1, LONGEST + 1):
            words = words[lengths[words] >= size]
            endings = letters.hash(ends[words] - size, ends[words])
            groups, fits = number(endings), removed[words] <= size
            # A rule that takes off more than this ending cannot be told from it.
            chosen, changed = _vote(groups, own[words], fits, current[words])
            current[words] = chosen
            hashes.append(endings[changed])
            choices.append(chosen[changed])
            # Once all its words have their own rule, an ending's longer ones can change nothing.
            words = words[(np.bincount(groups, chosen != own[words]) > 0)[groups]]
        return cls(np.concatenate(hashes), np.concatenate(choices).astype(np.int32), rules)

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.hashes)

    def guess(self, letters: Letters, cuts: np.ndarray) -> list[str]:
        """Each word's lemma. `cuts` must make a cut likely near the letters that a rule takes."""
        sizes = np.minimum(np.arange(LONGEST, 0, -1)[:, None], letters.lengths)
        found = self._index.find(letters.hash(letters.ends - sizes, letters.ends[None]))
        longest = found[(found >= 0).argmax(0), np.arange(found.shape[1])]
        rules = [self.rules[choice] for choice in np.pad(self.choices, (0, 1))[longest].tolist()]
        kept = letters.lengths - np.array([len(old) for old, _ in rules])
        near = np.minimum(letters.starts + kept + np.arange(-2, 3)[:, None], letters.ends)
        fits = (kept >= MIN_STEM) & (kept < letters.lengths)
        fits &= cuts.take(near, mode="clip").max(0) > LIKELY_CUT
        rows = zip(letters.lines.split("\n"), rules, fits.tolist(), strict=True)
        return [word.removesuffix(old) + new if fit else word for word, (old, new), fit in rows]


def rule_hashes(
    letters: Letters, forms: np.ndarray, lemmas: np.ndarray, shared: np.ndarray
) -> np.ndarray:
    """Of what each form has after the letters that it shares with its lemma, and what that has."""
    old, new = (letters.hash(letters.starts[w] + shared, letters.ends[w]) for w in (forms, lemmas))
    return combine(old, new)


def ending_rule(form: str, lemma: str) -> tuple[str, str]:
    """The letters to take off a form, and those to put there."""
    shared = len(lemma) if form.startswith(lemma) else shared_edges(form, lemma)[0]
    return form[shared:], lemma[shared:]


def _vote(
    ending: np.ndarray, rule: np.ndarray, fits: np.ndarray, inherited: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's ending's rule, and one word for each ending that changes its rule."""
    sample = np.zeros(ending.max(initial=-1) + 1, np.intp)
    sample[ending] = np.arange(len(ending))
    keys, votes = np.unique(ending[fits].astype(np.int64) << 32 | rule[fits], return_counts=True)
    group, rival = keys >> 32, keys & 0xFFFFFFFF
    # Beyond a few letters, one word is a good witness: it is often the end of a compound.
    order = np.lexsort((-(votes + 0.5 * (rival == inherited[sample[group]])), group))
    best = order[starts_of_runs(group[order])]
    chosen = inherited[sample]
    chosen[group[best]] = rival[best]
    return chosen[ending], sample[chosen != inherited[sample]]
