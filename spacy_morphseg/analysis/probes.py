"""The parts of a token that may carry its lemma."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..data.clitics import hosts
from ..data.dictionary import Dictionary
from ..lexicon.table import Lexicon
from ..numeric.arrays import best_of_each, ranges
from ..text.letters import Letters, hash_words
from ..text.runs import HYPHENS, MAX_WORD_LENGTH, Run, are_runs, outlines_of
from ..text.words import unaccented

MIN_HEAD, MIN_TAIL = 2, 4


class Way(IntEnum):
    WHOLE = 0
    LAST_MEMBER = 1  # re-walked, Ankara'da
    FIRST_MEMBER = 2  # disse-me
    AFTER_ELISION = 3  # l'eau
    ELIDED = 4  # qu'
    HOST = 5  # comprarlo
    TAIL = 6  # Holzwürmer
    RESPELT = 7  # ksiazki


class Probe(NamedTuple):
    """The token's lemma would be `head`, and then the lemma of `word`."""

    token: int
    way: int
    word: str
    head: str = ""
    rest: int = 0  # The letters at the token's end that are left out.
    support: float = 0  # How well known its other parts are.


@dataclass
class Prober:
    lexicon: Lexicon
    dictionary: Dictionary | None
    lang: str

    def __call__(self, keys: Sequence[str]) -> list[Probe]:
        """All the probes of some folded tokens but the whole ones."""
        is_run = are_runs(keys, self.lang)
        probes = self._marked(keys, np.flatnonzero(~is_run).tolist())
        if self.dictionary is not None:
            tokens = np.flatnonzero(is_run & ~self.dictionary.holds(hash_words(keys))).tolist()
            if words := [keys[token] for token in tokens]:
                for find in self._hosts, self._tails, self._respelt:
                    probes += [Probe(tokens[probe.token], *probe[1:]) for probe in find(words)]
        return probes

    def _marked(self, keys: Sequence[str], tokens: list[int]) -> list[Probe]:
        """Of the tokens that punctuation divides."""
        outlines = zip(tokens, outlines_of([keys[at] for at in tokens], self.lang), strict=True)
        marked = [
            (at, runs)
            for at, (runs, cuts) in outlines
            if cuts and runs and len(keys[at]) <= MAX_WORD_LENGTH
        ]
        members = list({keys[at][a:b] for at, runs in marked for a, b, _ in runs})
        use = dict(zip(members, self._commonness(members).tolist(), strict=True)) if members else {}
        return [probe for at, runs in marked for probe in self._of_marked(at, keys[at], runs, use)]

    def _commonness(self, words: Sequence[str]) -> np.ndarray:
        return self.lexicon.commonness[self.lexicon.words.find(words)]

    def _of_marked(
        self, token: int, key: str, runs: Sequence[Run], use: Mapping[str, float]
    ) -> Iterator[Probe]:
        """`use` has each member's commonness."""
        start, end, hosted = runs[-1]
        if hosted:
            end = start - 1
            start = next((run.start for run in runs if run.end == end), end - hosted)
        yield Probe(token, Way.LAST_MEMBER, key[start:end], key[:start], len(key) - end)
        if self.dictionary is not None:
            yield from self._of_members(token, key, runs, use)

    def _of_members(
        self, token: int, key: str, runs: Sequence[Run], use: Mapping[str, float]
    ) -> Iterator[Probe]:
        members, (start, end, _) = [key[run.start : run.end] for run in runs], runs[0]
        if start or end == len(key):
            return
        if key[end] in HYPHENS and members[1:]:
            support = min(map(use.__getitem__, members[1:]))
            yield Probe(token, Way.FIRST_MEMBER, members[0], "", len(key) - end, support)
        elif key[end] == "'" and members[1:]:
            yield Probe(token, Way.AFTER_ELISION, key[end + 1 :], "", 0, use[members[0]])
        elif key[end:] == "'":
            words = [members[0] + letter for letter in self.lexicon.alphabet]
            support, word = max(zip(self._commonness(words).tolist(), words, strict=True))
            yield from [Probe(token, Way.ELIDED, word, "", 0, support)] * (support > 0)

    def _hosts(self, words: list[str]) -> list[Probe]:
        assert self.dictionary is not None
        clitics = self.dictionary.clitics
        found = hosts(self.dictionary, words, clitics) if clitics else []
        return [Probe(at, Way.HOST, host, "", n, clitics[words[at][-n:]]) for at, n, host in found]

    def _tails(self, words: list[str]) -> list[Probe]:
        """The longest end of each word that the dictionary has."""
        assert self.dictionary is not None
        letters, index = Letters.of(words), self.lexicon.words.index
        sizes = np.maximum(letters.lengths - MIN_HEAD - MIN_TAIL + 1, 0)
        joints, word = ranges(letters.starts + MIN_HEAD, sizes)
        listed = self.dictionary.holds(letters.hash(joints, letters.ends[word]))
        joints, word = joints[listed], word[listed]
        joints = joints[(best := best_of_each(word, -joints, len(words)))[best >= 0]]
        word = np.flatnonzero(best >= 0)
        starts = letters.starts[word]
        # The head may end in a joiner.
        heads = index.find(letters.hash(starts[None], joints - np.arange(2)[:, None]))
        supports = self.lexicon.commonness[heads].max(0, initial=0)
        rows = zip(word.tolist(), (joints - starts).tolist(), supports.tolist(), strict=True)
        return [Probe(at, Way.TAIL, words[at][n:], words[at][:n], 0, s) for at, n, s in rows]

    def _respelt(self, words: list[str]) -> list[Probe]:
        """The commonest word that differs only in its diacritics."""
        known, commonness = self.lexicon.words, self.lexicon.commonness
        plain = Letters(unaccented("\n".join(words))).word_hashes()
        rows, other = known.by_plain_letters.first(plain), known.index.find(plain)
        rows = np.where(commonness[other] > commonness[rows], other, rows)
        at = np.flatnonzero((rows >= 0) & (rows != known.find(words)))
        return [Probe(n, Way.RESPELT, w) for n, w in zip(at.tolist(), known[rows[at]], strict=True)]
