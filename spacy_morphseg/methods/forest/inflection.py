"""Group the vocabulary into paradigms, by lemma pairs and by induced rules."""

from dataclasses import dataclass

import numpy as np

from ...data.vocabulary import Vocabulary
from ...derivation.candidates import Candidates, RuleTable
from ...derivation.endings import EndingRules
from ...derivation.lemmatizer import LIKELY, Lemmatizer
from ...derivation.lexicon import COUNT_STEP, Lexicon
from ...derivation.linker import Linker, Queries
from ...numeric.arrays import ranges, slices, starts_of_runs
from ...numeric.network import Network
from ...numeric.threads import spread
from ...text.letters import Letters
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

    lexicon: Lexicon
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
        lexicon = Lexicon(words, log_counts)
        ranks, by_position = lexicon.ranks, np.zeros(len(lexicon.letters), np.float32)
        by_position[lexicon.letters.gaps[0][: len(cuts)]] = cuts
        listed += map(lemmas.get, words[len(listed) :])
        given = np.array([ranks.get(lemma or "", -1) for lemma in listed])
        certain = np.zeros(len(words), bool)
        certain[[ranks[word] for word in pairs.certain]] = True
        return cls(lexicon, by_position, given, certain)

    def queries(self, ranks: np.ndarray) -> Queries:
        known = self.lexicon.letters
        letters = Letters.of([self.lexicon.words[rank] for rank in ranks.tolist()])
        # Each word's positions, with the line break after it.
        positions = np.append(0, ranges(known.starts[ranks], known.lengths[ranks] + 1)[0])
        return Queries(letters, self.cuts[positions], self.lexicon.log_counts[ranks], ranks)

    def linker(self, network: Network) -> Linker:
        """Induce the rules: tally every candidate of the commonest words."""
        lexicon, paired = self.lexicon, self.given >= 0
        lemma = roots(np.where(paired, self.given, np.arange(len(paired))))

        def survey(ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            queries = self.queries(ranks)
            found = Candidates.of(queries.letters, queries.cuts, lexicon)
            word, lead = ranks[found.word], queries.lead(found, lexicon)
            judged = paired[word] & paired[found.parent]
            inflects = judged & (lemma[word] == lemma[found.parent])
            values = queries.cuts[found.joint], lead, lead**2, judged, inflects
            return found.rule_keys(queries.letters), np.array(values, np.float32)

        tallied = np.flatnonzero((np.arange(len(lexicon)) < N_TALLIED) | self.certain)
        lexicon.prepare()
        surveys = spread(survey, (tallied[part] for part in slices(len(tallied), BLOCK)))
        keys, values = map(np.hstack, zip(*surveys, strict=True))
        return Linker(lexicon, paired, RuleTable.tally(keys, values, len(tallied)), network)

    def lemmatizer(self, network: Network) -> Lemmatizer:
        linker, own = self.linker(network), np.arange(len(self.lexicon))
        parent = np.where(linker.paired, self.given, own)
        given, counts = parent.copy(), np.exp(self.lexicon.log_counts, dtype=float)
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
        root = roots(parent)
        endings = self._endings(np.flatnonzero(linker.paired), root)
        if 2 * linker.paired[:N_TALLIED].sum() > len(root[:N_TALLIED]):
            return self._with_guessed_lemmas(linker, root, endings)
        lemma_of = self._choose_lemmas(root, endings)
        return Lemmatizer(linker, lemma_of, self._endings(own, lemma_of))

    def _guess(self, ranks: np.ndarray, endings: EndingRules) -> list[str]:
        queries = self.queries(ranks)
        return endings.guess(queries.letters, queries.cuts)[: len(ranks)]

    def _choose_lemmas(self, root: np.ndarray, endings: EndingRules) -> np.ndarray:
        """A paradigm's lemma is the form that the others' endings point to, or the plainest."""
        lexicon, own = self.lexicon, np.arange(len(root))
        votes = np.zeros(len(root), np.intp)
        if len(endings.hashes):
            guessed = lexicon.index.find(Letters.of(self._guess(own, endings)).word_hashes())
            voters = (guessed >= 0) & (guessed != own) & (root[guessed] == root)
            votes = np.bincount(guessed[voters], minlength=len(root))
        cost = LENGTH_COST * lexicon.letters.lengths - lexicon.log_counts
        order = np.lexsort((cost, -votes, root))
        best, lemma = order[starts_of_runs(root[order])], own.copy()
        lemma[root[best]] = np.where(self.given[root[best]] >= 0, root[best], best)
        return lemma[root]

    def _with_guessed_lemmas(
        self, linker: Linker, root: np.ndarray, endings: EndingRules
    ) -> Lemmatizer:
        """With a whole dictionary to learn from, a guess is good even if it is no known word."""
        lexicon, paired = self.lexicon, linker.paired
        unnamed = np.flatnonzero((root == np.arange(len(root))) & ~paired)
        guesses = self._guess(unnamed, endings)
        new = sorted(set(guesses).difference(lexicon.ranks))
        lexicon = Lexicon([*lexicon.words, *new], np.pad(lexicon.log_counts, (0, len(new))))
        parent = np.append(root, np.arange(len(root), len(lexicon)))
        parent[unnamed] = lexicon.index.find(Letters.of(guesses).word_hashes())[: len(guesses)]
        linker = Linker(lexicon, np.pad(paired, (0, len(new))), linker.rules, linker.network)
        return Lemmatizer(linker, roots(parent), endings)

    def _endings(self, examples: np.ndarray, lemma_of: np.ndarray) -> EndingRules:
        forms = examples[:N_EXAMPLES]
        return EndingRules.learn(self.lexicon.letters, forms, lemma_of[forms])


def roots(parent: np.ndarray) -> np.ndarray:
    """Where each word's chain of parents ends. A cycle ends at its commonest word."""
    far, lowest = parent, np.minimum(parent, np.arange(len(parent)))
    for _ in range(7):
        far, lowest = far[far], np.minimum(lowest, lowest[far])
    return lowest[far]
