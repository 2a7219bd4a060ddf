"""Cut relatives alike: a word like its base, and a paradigm as one."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...lexicon.linker import Linker
from ...numeric.arrays import best_of_each, ranges
from ...numeric.hashes import HashIndex, combine, number
from ...text.letters import Letters
from ...text.words import unaccented

BASE_SHARE = 0.6  # Of a gap's score, the part that comes from the base.
MIN_BASE = 4
SURE = 6  # In log-odds: no word pulls its relatives harder than this.
JOINT = 1.5  # The least that a form's joint scores.
# Against a new joint, from two letters early to two late. The first is the lemma's gap too.
DISTANCE_COSTS = np.array([99, 0.5, 0, 0.5, 1])
MAX_LEMMA_ENDING = 4
MAX_RARER = 3  # In log counts: a word much rarer than another does not stand behind it.
ORPHAN_COST = 2.5
# A user's label outvotes a few of the starter's, but one slip does not recut the commonest verb.
FIRM_WEIGHT, LABEL_WEIGHT = 300, 1400


class Agreement:
    """The gaps of the commonest known words, beside those words' lemmas."""

    def __init__(self, letters: Letters, linker: Linker, lemma_of: np.ndarray) -> None:
        self.letters, self.linker = letters, linker
        self.known = known = linker.words
        self.position, self.word = letters.gaps
        self.offset = self.position - letters.starts[self.word]
        self.first_gap = letters.first_gap[:-1]
        self.lemma = lemma_of[: len(letters.starts)]
        self.is_form = self.lemma != np.arange(len(self.lemma))
        own, lemma_lengths = np.arange(len(self.lemma)), known.letters.lengths[self.lemma]
        shared = known.letters.shared_lengths(own, self.lemma)
        # A form may hold its whole lemma but for an accent inside it: büch-er, buch.
        plain = Letters(unaccented(known.lines.text, keeps_marks=True))
        holds_lemma = plain.shared_lengths(own, self.lemma) == lemma_lengths
        self.shared = np.where(holds_lemma & (shared < lemma_lengths - 1), lemma_lengths, shared)
        whole = (self.shared == lemma_lengths) | (self.shared >= np.maximum(3, lemma_lengths - 3))
        self.has_ending = self.is_form & whole & (self.shared < letters.lengths)
        self.past_lemma = self.offset - self.shared[self.word]
        self.inside_lemma = ~self.is_form[self.word] | (self.past_lemma < -1)
        self._n_letters_left = letters.ends[self.word] - self.position
        self.heads = letters.hash(letters.starts[self.word], self.position)
        self.tails = letters.hash(self.position, letters.ends[self.word])
        self.head_word, self.tail_word = map(known.index.find, (self.heads, self.tails))

    @cached_property
    def _branches(self) -> tuple[np.ndarray, np.ndarray]:
        """At each gap: whether the word's paradigm adds endings, and another that does, or -1."""
        lemma = self.lemma[self.word]
        near = (self.past_lemma == 0) | (self.past_lemma == -1) & (self._n_letters_left > 1)
        joints = np.flatnonzero(self.has_ending[self.word] & near)
        own = combine(self.heads, lemma.astype(np.uint64))
        other = np.append(lemma[joints], -1)[HashIndex(self.heads[joints]).find(self.heads)]
        exact = joints[self.past_lemma[joints] == 0]
        return HashIndex(own[exact]).find(own) >= 0, np.where(other == lemma, -1, other)

    def signals(self) -> Iterator[tuple[str, np.ndarray]]:
        """What the paradigms say of each gap, for labels to weigh."""
        word, paired = self.word, np.append(self.linker.paired, False)
        has_ending, is_lemma = self.has_ending[word], ~self.is_form[word]
        n_forms = np.bincount(self.lemma, minlength=len(self.known) + 1)
        for step in -2, -1, 0, 1:
            yield f"lemma ends at {step}", has_ending & (self.past_lemma == step)
        yield "inside the ending", has_ending & (self.past_lemma > 1)
        yield "is a lemma", is_lemma
        yield "is a paired lemma", is_lemma & paired[word]
        yield "paradigm size", np.log(n_forms[self.lemma[word]], dtype="f")
        yield "paradigm branches", self._branches[0]
        yield "another branches", self._branches[1] >= 0
        tails = number(self.tails)
        as_ending = np.bincount(tails, has_ending & (self.past_lemma >= -1)) / (
            np.bincount(tails) + 5
        )
        yield "a lemma looks inflected", as_ending[tails] * (is_lemma & ~self._branches[0])
        for side, row in ("head", self.head_word), ("tail", self.tail_word):
            yield f"{side} is paired", paired[row]
            yield f"{side}'s paradigm size", np.log1p(n_forms[row], dtype="f")

    def agree(self, scores: np.ndarray, labelled: np.ndarray, firm: np.ndarray) -> np.ndarray:
        """`scores` are log-odds.

        The `labelled` gaps keep theirs and lead their relatives. The `firm` ones, which the
        starter labelled, give way only to those.
        """
        given, scores = np.clip(scores, -SURE, SURE), np.clip(scores, -SURE, SURE)
        weights, kept = 1 + self.known.log_counts[self.word], np.append(labelled, firm)
        weights[firm], weights[labelled] = FIRM_WEIGHT, LABEL_WEIGHT
        for step in self._doubt_orphans, self._follow_bases, self._cut_joints:
            scores = step(scores)
            scores[kept] = given[kept]
        shared = self._share_paradigms(scores, weights)
        # Forms that chose different joints may have outvoted one another.
        scores = self._cut_joints(shared.copy())
        scores[firm] = shared[firm]
        scores[labelled] = given[labelled]
        return scores

    def _doubt_orphans(self, scores: np.ndarray) -> np.ndarray:
        """A dictionary word's cut needs more evidence if no word stands behind it: Sams-ung."""
        paired = np.append(self.linker.paired, False)
        inside = paired[self.lemma[self.word]] & self.inside_lemma
        counts = np.pad(self.known.log_counts, (0, 1))
        least = counts[self.word] - MAX_RARER
        has_parent = self._branches[0].copy()
        tail = np.where(self._n_letters_left >= MIN_BASE, self.tail_word, -1)
        for base in self._branches[1], self.head_word, tail:
            has_parent |= paired[base] & (counts[base] > least)
        return scores - ORPHAN_COST * (inside & ~has_parent).astype("f")

    def _follow_bases(self, scores: np.ndarray) -> np.ndarray:
        """What lies before a word's last cut may be a commoner word: fear-less, fear-less-ly."""
        base, size = self.head_word, self.offset
        cuts = np.flatnonzero((scores > 0) & (base >= 0) & (base < self.word) & (size >= MIN_BASE))
        last = best_of_each(self.word[cuts], cuts, len(self.lemma))
        cut = cuts[last[last >= 0]]
        inner = ranges(cut - size[cut] + 1, size[cut] - 1)[0]
        in_base = ranges(self.first_gap[base[cut]], size[cut] - 1)[0]
        scores[inner] += BASE_SHARE * (scores[in_base] - scores[inner])
        return scores

    def _cut_joints(self, scores: np.ndarray) -> np.ndarray:
        """A form has a cut near where it leaves its lemma, or where the lemma ends: vuode-t."""
        within = self.offset <= self.known.letters.lengths[self.lemma[self.word]]
        near = (self.past_lemma >= -2) & ((self.past_lemma <= 1) | (self.past_lemma == 2) & within)
        gaps = np.flatnonzero(self.has_ending[self.word] & near)
        merit = scores[gaps] - DISTANCE_COSTS[self.past_lemma[gaps] + 2] * (scores[gaps] <= 0)
        best = np.full(len(self.lemma), -np.inf)
        np.maximum.at(best, self.word[gaps], merit)
        joints = gaps[merit == best.take(self.word[gaps])]
        scores[joints] = np.maximum(scores[joints], JOINT)
        return scores

    def _share_paradigms(self, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Forms of one lemma share a gap if they agree up to two letters after it."""
        letters = self.letters
        heads = letters.hash(letters.starts[self.word], self.position + 2)
        groups = number(combine(heads, self.lemma[self.word].astype(np.uint64)))
        return (np.bincount(groups, weights * scores) / np.bincount(groups, weights)).astype("f")[
            groups
        ]

    def stem_lengths(self, is_cut: np.ndarray) -> np.ndarray:
        """For each known word, the letters before its ending, or 0."""
        lengths = np.zeros(len(self.known), np.uint8)
        # Where the lemma is reached inside a morph, as in würm-er, the cut after it counts.
        near = (
            is_cut
            & self.is_form[self.word]
            & (self.shared[self.word] > 0)
            & (self.past_lemma >= -2)
        )
        # A form that leaves its lemma early shows no stem: dagestanden, dastehen.
        near &= self.offset + MAX_LEMMA_ENDING >= self.known.letters.lengths[self.lemma[self.word]]
        gaps = np.flatnonzero(near)
        gaps = gaps[np.argsort(-np.abs(2 * self.past_lemma[gaps] + 1 - 0.5), kind="stable")]
        lengths[self.word[gaps]] = self.offset[gaps]
        return lengths
