"""Choose, among a word's candidates, the known word of which it is another form."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..numeric.network import Network
from ..text.letters import Letters
from .candidates import INNER, PREFIX, Candidates, RuleTable
from .words import KnownWords

MAX_LEAD = 6  # In log counts.


@dataclass
class Queries:
    """Words that seek a parent."""

    letters: Letters
    cuts: np.ndarray  # (positions,): the probability of a cut
    log_counts: np.ndarray  # (words,)
    ranks: np.ndarray  # (words,): among the known words, or their number

    def lead(self, found: Candidates, words: KnownWords) -> np.ndarray:
        """How much commoner each parent is than its word."""
        lead = words.log_counts[found.parent] - self.log_counts[found.word]
        return np.clip(lead, -MAX_LEAD, MAX_LEAD)


@dataclass
class Linker:
    words: KnownWords
    paired: np.ndarray  # (known words,): whether a lemma pair gave the word's lemma
    rules: RuleTable  # Totals of cut, lead, squared lead, paired uses, and those that inflect.
    network: Network  # All languages share it.

    def candidates(self, queries: Queries) -> tuple[Candidates, np.ndarray]:
        """The parents that a word may take, and their rules' totals."""
        found = Candidates.of(queries.letters, queries.cuts, self.words)
        own = queries.ranks[found.word]
        # Edges lead to commoner words, or to ones whose lemma is known.
        allowed = (found.parent < own) | (self.paired[found.parent] & (found.parent != own))
        return self.rules.recurring(found[allowed], queries.letters)

    def link(self, queries: Queries, lemma_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's best parent, or -1, and the probability that it has one."""
        found, totals = self.candidates(queries)
        signals = np.array([values for _, values in self.signals(queries, found, totals)], "f")
        odds = np.exp(np.minimum(self.network(signals.T), 20))
        n_words = len(queries.ranks)
        # The forms of one lemma pool their odds: code and codes outweigh cod.
        pooled = np.unique(
            found.word * len(lemma_of) + lemma_of[found.parent], return_inverse=True
        )[1]
        parents, order = np.full(n_words, -1), np.lexsort((odds, np.bincount(pooled, odds)[pooled]))
        parents[found.word[order]] = found.parent[order]
        return parents, 1 - 1 / (1 + np.bincount(found.word, odds, n_words))

    def signals(
        self, queries: Queries, found: Candidates, totals: np.ndarray
    ) -> Iterator[tuple[str, np.ndarray]]:
        """Each means the same in any language."""
        yield from self._of_words(queries, found)
        uses, cut, lead, squares, paired, inflecting = totals
        log_uses, lead = np.log1p(uses), lead / (uses + 1)
        yield "rule uses", log_uses[0] - np.log(self.rules.size)
        yield "rule is rare", 1 / np.sqrt(uses[0])
        for key, name in enumerate(("rule", "rule beside letter", "removed", "added")):
            if key:
                yield f"{name} uses", log_uses[key] - log_uses[0]
            yield f"{name} cut", cut[key] / (uses[key] + 1)
            yield f"{name} lead", lead[key]
            yield (
                f"{name} inflects",
                np.log((inflecting[key] + 0.3) / (paired[key] - inflecting[key] + 0.3)),
            )
            yield f"{name} is paired", paired[key] / (paired[key] + 3)
        # A word's forms rise and fall together, and its derivatives do not.
        yield "rule lead varies", np.sqrt(np.maximum(squares[0] / (uses[0] + 1) - lead[0] ** 2, 0))
        yield "lead beyond rule's", np.abs(queries.lead(found, self.words) - lead[0])

    def _of_words(self, queries: Queries, found: Candidates) -> Iterator[tuple[str, np.ndarray]]:
        letters, word, joint = queries.letters, found.word, found.joint
        before, after = joint - letters.starts[word], letters.ends[word] - joint
        is_prefix = found.kind == PREFIX
        stem, removed = np.where(is_prefix, after, before), np.where(is_prefix, before, after)
        added = self.words.lengths[found.parent] - stem
        yield "prefix", is_prefix
        yield "inner change", found.kind == INNER
        yield "stem length", np.log(stem, dtype="f")
        yield "letters removed", np.sqrt(removed, dtype="f")
        yield "letters added", np.sqrt(added, dtype="f")
        for step in -2, -1, 0, 1:
            yield f"cut at {step}", queries.cuts.take(joint + step, mode="clip") * (step < after)
        so_far = np.cumsum(queries.cuts, dtype=float)
        later = so_far[letters.ends[word]] - so_far[joint]
        yield "later cuts", later
        yield "earlier cuts", so_far[joint - 1] - so_far[letters.starts[word]]
        longest = np.zeros(len(queries.ranks), np.intp)
        np.maximum.at(longest, word, stem)
        yield "longer stem", np.sqrt(longest[word] - stem, dtype="f")
        yield "rivals", np.log(found.rivals, dtype="f")
        yield "lead", queries.lead(found, self.words)
        yield "rank", np.log(queries.ranks[word] + 100, dtype="f")
        yield "parent's rank", np.log(found.parent + 100, dtype="f")
        yield "parent is paired", self.paired[found.parent]
        yield "known words", np.full(len(word), np.log(len(self.words)))
