"""From a lemma's morphs to the words that it is compounded of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np

from ..data.labels import Kind
from ..numeric.multimap import Multimap
from ..text.letters import hash_words
from .table import Lexicon
from .words import ROW_BITS

MAX_MEMBERS = 8  # A longer chain is not searched for set phrases.
N_TELLING = 100_000  # Words.
# All in log counts.
OPAQUE = 5  # A word this much commoner than one of its two members is no compound.
SET_PHRASE = 0.5  # The same for two members inside a longer word.
UNPAIRED_COST = 4  # For a member that the dictionary lacks.
WEAKEST_HEAD = -2  # A last member that is rare, and not in the dictionary, is chance.
ALTERED_COST = 3  # For a stem that is a word as it stands: hat, not hate, in hatbox.

Spans = dict[tuple[int, int], str]  # The letters from one member up to another.


@dataclass
class Compounds:
    lexicon: Lexicon

    @cached_property
    def _by_stem(self) -> Multimap:
        """The forms under their stems: compani, stopp, würm."""
        lexicon, hashes, rows = self.lexicon, [], []
        # A guessed form of a dictionary word is too often a typo to show its stem.
        sound = lexicon.paired | ~lexicon.paired[lexicon.lemma_of]
        lengths = lexicon.stem_lengths * sound
        for first, letters in lexicon.words.lines.blocks():
            word = np.flatnonzero(lengths[first : first + len(letters.starts)])
            starts = letters.starts[word]
            hashes.append(letters.hash(starts, starts + lengths[first + word]))
            rows.append(first + word)
        return Multimap.of(np.concatenate(hashes), np.concatenate(rows), ROW_BITS)

    def rows_for(self, texts: Sequence[str], altered_cost: float = ALTERED_COST) -> np.ndarray:
        """Of the lemmas that stand inside other words as these texts, or -1."""
        lexicon, hashes = self.lexicon, hash_words(texts)
        counts, paired = lexicon.words.log_counts, lexicon.paired
        own, form = lexicon.words.index.find(hashes), self._by_stem.first(hashes)
        plain, altered = lexicon.lemma_of[own], lexicon.lemma_of[form]
        cost = altered_cost - UNPAIRED_COST * (paired[altered] & ~paired[own])
        # A form that outdoes its lemma is a word to its speakers: data, not datum.
        plain = np.where((counts[own] > counts[plain] + ALTERED_COST) | (own < 0), own, plain)
        is_altered = (form >= 0) & ((own < 0) | (counts[altered] > counts[own] + cost))
        return np.where(is_altered, altered, plain)

    def words_for(self, texts: Sequence[str]) -> list[str]:
        rows = self.rows_for(texts)
        found = zip(texts, self.lexicon.words[rows.clip(0)], (rows >= 0).tolist(), strict=True)
        return [word if known and word[:1] == text[:1] else text for text, word, known in found]

    def members(
        self,
        segmentations: Sequence[Sequence[str]],
        kinds: Sequence[Sequence[Kind]],
        are_sure: Sequence[bool],
    ) -> list[list[str]]:
        """Each lemma's members, or none if it is no compound."""
        all_spans = list(map(_spans, segmentations, kinds))
        inner = list({text for spans in all_spans for text in spans.values()})
        restored = dict(zip(inner, self.words_for(inner), strict=True))
        standing = self._standing([*inner, *restored.values()])
        return [
            _merged(spans, restored, standing, self._is_telling and not is_sure) if spans else []
            for spans, is_sure in zip(all_spans, are_sure, strict=True)
        ]

    @cached_property
    def _is_telling(self) -> bool:
        """Whether a word that the table lacks, or has without a pair, is seldom a real one."""
        return len(self.lexicon.counts) > N_TELLING and bool(self.lexicon.paired.mean() > 0.1)

    def _standing(self, words: list[str]) -> dict[str, float]:
        """How common the known ones are, with all their forms."""
        lexicon, rows = self.lexicon, self.lexicon.words.find(words)
        lemma = lexicon.lemma_of[rows]
        merits = lexicon.paradigm_counts[lemma] - UNPAIRED_COST * ~lexicon.paired[lemma]
        known = zip(words, merits.tolist(), rows.tolist(), strict=True)
        return {word: merit for word, merit, row in known if row >= 0}


def _spans(morphs: Sequence[str], kinds: Sequence[Kind]) -> Spans:
    if kinds.count("stem") < 2:
        return {}
    stems = [place for place, kind in enumerate(kinds) if kind == "stem"]
    # A member starts at its stem's first prefix.
    starts = (
        next(at for at in range(previous + 1, stem + 1) if kinds[at] in ("prefix", "stem"))
        for previous, stem in pairwise(stems)
    )
    edges = list(enumerate([0, *starts, len(morphs)]))
    pairs = combinations(edges, 2) if len(stems) <= MAX_MEMBERS else pairwise(edges)
    return {
        (first, last): "".join(morphs[start : end - (kinds[end - 1] == "joiner")]).strip(" -")
        for (first, start), (last, end) in pairs
    }


def _merged(
    spans: Spans, restored: Mapping[str, str], standing: Mapping[str, float], doubts: bool
) -> list[str]:
    """Members that make a set phrase stay together: verjaardag, and not verjaren and dag."""
    end = max(spans)[1]
    # A compound's lemma already ends in a dictionary form.
    words = {span: text if span[1] == end else restored[text] for span, text in spans.items()}
    # A first member may be the stem of the whole word's forms: maalis-kuu.
    words |= {span: spans[span] for span in spans if words[span] == spans.get((0, end))}
    edges = list(range(end + 1))

    def lead(at: int) -> float:
        """How much commoner two neighbours are together than the rarer is alone."""
        first, middle, last = edges[at - 1 : at + 2]
        pair = words[first, middle], words[middle, last]
        if doubts and standing.get(pair[1], -np.inf) < WEAKEST_HEAD:
            return np.inf
        together = standing.get(words.get((first, last), ""), -np.inf)
        return together - min([standing.get(word, -UNPAIRED_COST) for word in pair])

    while len(edges) > 2:
        best, at = max([(lead(at), -at) for at in range(1, len(edges) - 1)])
        if best < (SET_PHRASE if len(edges) > 3 else OPAQUE):
            return [words[span] for span in pairwise(edges)]
        del edges[-at]
    return []
