"""Group the vocabulary into paradigms, by lemma pairs and by induced rules."""

from dataclasses import dataclass

import numpy as np

from ...data.endings import Endings
from ...data.vocabulary import Vocabulary
from ...lexicon.candidates import Candidates, RuleTable
from ...lexicon.lemmas import LIKELY, guess_lemmas
from ...lexicon.linker import Linker, Queries
from ...lexicon.words import COUNT_STEP, KnownWords
from ...numeric.arrays import ranges, roots, slices, starts_of_runs
from ...numeric.network import Network
from ...numeric.threads import spread
from ...text.letters import Letters
from ...text.lines import Lines
from .pairs import Pairs

BLOCK = 4000
N_TALLIED = 60_000  # The commonest words, from which rules are induced.
N_EXAMPLES = 100_000  # And those from which a lemma is guessed by its ending.
OVERRULING = 0.75  # How sure a rule must be to overrule a dictionary,
MIN_LEAD = 2  # and how many times as common the paradigm that it leads to: not mar for Mars.
MIN_FORMS_SHARE = 0.1  # A lemma whose forms have this share of its count is never overruled.
MAX_LEAD = 100  # A form this many times as common as its lemma may have another.
LENGTH_COST = 1.5  # In log counts, for each letter of a word that would name its paradigm.


@dataclass
class Paradigms:
    """The vocabulary, followed by the pairs' other words."""

    words: KnownWords
    cuts: np.ndarray  # (positions,): the probability of a cut
    given: np.ndarray  # (words,): the lemma that a pair gave, or -1
    certain: np.ndarray  # (words,)

    @classmethod
    def of(cls, vocabulary: Vocabulary, cuts: np.ndarray, pairs: Pairs) -> Paradigms:
        """`cuts` has a probability for each gap of the vocabulary's words."""
        lemmas = pairs.lemmas
        listed = list(map(lemmas.get, vocabulary.words))
        wanted = set(filter(None, listed)) | pairs.certain
        wanted |= {lemmas.get(word, word) for word in wanted}
        words = [*vocabulary.words, *sorted(wanted.difference(vocabulary.index))]
        log_counts = np.zeros(len(words), np.float32)
        steps = np.log(vocabulary.counts / vocabulary.counts.min()) / COUNT_STEP
        log_counts[: len(steps)] = np.rint(steps).clip(0, 255) * COUNT_STEP
        known = KnownWords(Lines.of(words), log_counts)
        by_position = np.zeros(len(known.letters), np.float32)
        by_position[known.letters.gaps[0][: len(cuts)]] = cuts
        listed += map(lemmas.get, words[len(listed) :])
        certain = np.zeros(len(words), bool)
        certain[known.find(list(pairs.certain))] = True
        return cls(known, by_position, known.find([lemma or "" for lemma in listed]), certain)

    def queries(self, ranks: np.ndarray) -> Queries:
        known = self.words.letters
        letters = Letters.of(self.words[ranks])
        # Each word's positions, with the line break after it.
        positions = np.append(0, ranges(known.starts[ranks], known.lengths[ranks] + 1)[0])
        return Queries(letters, self.cuts[positions], self.words.log_counts[ranks], ranks)

    def linker(self, network: Network) -> Linker:
        """Induce the rules: tally every candidate of the commonest words."""
        words, paired = self.words, self.given >= 0
        lemma = roots(np.where(paired, self.given, np.arange(len(paired))))

        def survey(ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            queries = self.queries(ranks)
            found = Candidates.of(queries.letters, queries.cuts, words)
            word, lead = ranks[found.word], queries.lead(found, words)
            judged = paired[word] & paired[found.parent]
            inflects = judged & (lemma[word] == lemma[found.parent])
            values = queries.cuts[found.joint], lead, lead**2, judged, inflects
            return found.rule_keys(queries.letters), np.array(values, np.float32)

        tallied = np.flatnonzero((np.arange(len(words)) < N_TALLIED) | self.certain)
        words.prepare()
        surveys = spread(survey, (tallied[part] for part in slices(len(tallied), BLOCK)))
        keys, values = map(np.hstack, zip(*surveys, strict=True))
        return Linker(words, paired, RuleTable.tally(keys, values, len(tallied)), network)

    def lemmas(self, network: Network) -> tuple[Linker, np.ndarray, Endings]:
        """The rules, each word's lemma, and the endings that guess a new word's."""
        linker, own = self.linker(network), np.arange(len(self.words))
        parent = np.where(linker.paired, self.given, own)
        given, counts = parent.copy(), np.exp(self.words.log_counts, dtype=float)
        uses = np.bincount(parent, counts, len(own))[parent] * linker.paired  # Of each paradigm.
        has_forms = uses > (1 + MIN_FORMS_SHARE) * counts
        # Dictionaries list some forms as words of their own, so the rules look at those too.
        doubted = (self.given == own) & ~has_forms & ~self.certain
        # They also give some common forms a lemma that nobody uses: developed, develope.
        suspect = (counts > MAX_LEAD * counts[given]) & ~self.certain
        asked = np.flatnonzero(doubted | suspect | ~linker.paired)
        blocks = (asked[part] for part in slices(len(asked), BLOCK))
        for ranks, (best, sure) in spread(
            lambda r: (r, linker.link(self.queries(r), given)), blocks
        ):
            dwarfs = uses[best] > MIN_LEAD * counts[ranks]
            dwarfs = np.where(
                suspect[ranks], counts[given[best]] > MAX_LEAD * counts[given[ranks]], dwarfs
            )
            linked = np.where(linker.paired[ranks], dwarfs & (sure > OVERRULING), sure > LIKELY)
            parent[ranks[linked]] = best[linked]
        # A pair's lemma is final, though it may be another's form: founded, found, find.
        is_final = linker.paired & (parent == given)
        root = roots(np.where(is_final, own, parent))
        root = np.where(is_final[root], given[root], root)
        endings = self._endings(np.flatnonzero(linker.paired), root)
        if 2 * linker.paired[:N_TALLIED].sum() > len(root[:N_TALLIED]):
            return linker, root, endings
        lemma_of = self._choose_lemmas(root, endings)
        return linker, lemma_of, self._endings(own, lemma_of)

    def _choose_lemmas(self, root: np.ndarray, endings: Endings) -> np.ndarray:
        """A paradigm's lemma is the form that the others' endings point to, or the plainest."""
        words, own = self.words, np.arange(len(root))
        votes = np.zeros(len(root), np.intp)
        if len(endings.hashes) > 1:
            guessed = words.find(guess_lemmas(endings, self.queries(own)))
            voters = (guessed >= 0) & (guessed != own) & (root[guessed] == root)
            votes = np.bincount(guessed[voters], minlength=len(root))
        order = np.lexsort((LENGTH_COST * words.lengths - words.log_counts, -votes, root))
        best, lemma = order[starts_of_runs(root[order])], own.copy()
        heads = root[best]
        lemma[heads] = np.where(self.given[heads] >= 0, heads, best)
        return lemma[root]

    def _endings(self, examples: np.ndarray, lemma_of: np.ndarray) -> Endings:
        forms = examples[:N_EXAMPLES]
        return Endings.learn(self.words.letters, forms, lemma_of[forms])
