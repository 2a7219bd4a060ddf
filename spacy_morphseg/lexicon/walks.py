"""A lemma's parts, bases and stem: walks along the table's edges, and those of new lemmas."""

from collections.abc import Container, Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from ..numeric.arrays import slices
from ..numeric.threads import spread
from ..segmentation.cutter import Cutter
from ..text.lines import Lines
from ..text.runs import MAX_WORD_LENGTH, are_runs, runs_of
from .bases import Bases
from .compounds import Compounds
from .table import Lexicon

BLOCK = 3000
SHOWN = 0.7  # The strength of an edge that a word's morphs show.

Parents = Sequence[str]  # None for a root, one for a derived word, and several for a compound.


class Entry(NamedTuple):
    """What all forms of a lemma share."""

    lemma: str
    stem: str
    parts: tuple[str, ...]
    bases: tuple[str, ...]
    stems: tuple[str, ...]  # The root, or the roots of a compound's members.
    is_listed: bool = False  # Whether a dictionary has the very form that was asked about.

    @classmethod
    def whole(cls, lemma: str) -> Entry:
        return cls(lemma, lemma, (lemma,), (lemma,), (lemma,))


class Walker:
    def __init__(self, lexicon: Lexicon, cutter: Cutter, labelled: Container[str] = ()) -> None:
        """`labelled` are the words whose cuts the starter vouches for."""
        self.lexicon, self.cutter, self.labelled = lexicon, cutter, labelled
        self.compounds = Compounds(lexicon)
        self.bases = Bases(lexicon, cutter, self.compounds)

    def with_cutter(self, cutter: Cutter) -> Walker:
        """One that shares its indexes."""
        other = copy(self)
        other.cutter = cutter
        return other

    def with_stored_edges(self) -> Lexicon:
        """The table, with each of its lemmas' edges found once and for all."""
        words, rows = self.lexicon.words, np.flatnonzero(self.lexicon.n_forms)
        lines, strengths = np.full(len(words), "", object), np.zeros(len(words))
        blocks = [rows[part] for part in slices(len(rows), BLOCK)]
        self.find_edges(words[rows[:1]])  # So that threads do not each build the indexes.
        found = spread(lambda block: self.find_edges(words[block]), blocks)
        for block, (parents, sureness) in zip(blocks, found, strict=True):
            lines[block], strengths[block] = list(map(" ".join, parents)), sureness
        levels = np.rint(255 * strengths).astype(np.uint8)
        lines[levels < 5] = ""
        return replace(self.lexicon, parents=Lines.of(lines), strengths=levels)

    def find_edges(
        self, lemmas: Sequence[str], with_bases: bool = True
    ) -> tuple[list[Parents], np.ndarray]:
        """Each lemma's parents, and the probability that it has them."""
        segmentations = self.cutter.segment(lemmas)
        kinds = list(map(self.cutter.kinds, segmentations))
        by_user = [self.cutter.labelled_cuts(lemma) is not None for lemma in lemmas]
        is_run = are_runs(lemmas, self.cutter.lang)
        are_sure = (np.array(by_user, bool) | ~is_run).tolist()  # A hyphen vouches for a joint too.
        parents: list[Parents] = list(self.compounds.members(segmentations, kinds, are_sure))
        strengths = SHOWN * np.array(list(map(bool, parents)), float)
        if not with_bases:
            return parents, strengths
        words = self.lexicon.words
        shown = self.bases.shown(segmentations, kinds)
        bases, asked = np.full(len(lemmas), -1), np.flatnonzero(is_run & (strengths == 0))
        if len(asked):
            found = self.bases.find([lemmas[at] for at in asked.tolist()], shown[asked])
            bases[asked], strengths[asked] = found
        found_at = np.flatnonzero(bases >= 0)
        for at, base in zip(found_at.tolist(), words[bases[found_at]], strict=True):
            parents[at] = [base]
        is_new = (words.find(lemmas) < 0).tolist()
        for at, (morphs, own) in enumerate(zip(segmentations, kinds, strict=True)):
            is_users = by_user[at]
            if len(morphs) == 1 and (is_users or lemmas[at] in self.labelled):
                parents[at], strengths[at] = (), 0
            elif strengths[at] > 0.5 or own.count("stem") != 1 or len(morphs) == 1:
                continue
            # No one rule leads from a word to its stem if it has affixes on both sides.
            elif shown[at] >= 0 and (
                is_users or lemmas[at] in self.labelled or 0 < own.index("stem") < len(own) - 1
            ):
                parents[at], strengths[at] = words[shown[at : at + 1]], SHOWN
            # The base of a new word, or of one that the user cut, may be unknown.
            elif is_users or is_new[at]:
                stem = (
                    morphs[own.index("stem")]
                    if is_run[at]
                    else _word_at(morphs, own, self.cutter.lang)
                )
                parents[at], strengths[at] = [stem] * (stem != lemmas[at]), SHOWN
        return parents, strengths

    def parents(
        self, lemmas: Iterable[str], granularity: float, with_bases: bool = True
    ) -> dict[str, Parents]:
        """Stored for the table's lemmas, and found by the same scorer for any others."""
        lexicon, words = self.lexicon, list(lemmas)
        rows = lexicon.words.find(words)
        is_stored = (rows >= 0) & (lexicon.n_forms[rows] > 0)
        is_stored[self.cutter.special.among(words)] = False
        new = list(compress(words, ~is_stored))
        parents, strengths = self.find_edges(new, with_bases) if new else ([], np.zeros(0))
        parents += map(str.split, lexicon.parents[rows[is_stored]])
        stored = lexicon.strengths[rows[is_stored]] / 255
        holds = np.append(strengths, stored) > 1 - granularity
        edges = zip([*new, *compress(words, is_stored)], parents, holds.tolist(), strict=True)
        return {word: own if held else () for word, own, held in edges}

    def parts(self, lemmas: Sequence[str], granularity: float) -> list[tuple[str, ...]]:
        parents = self.parents(set(lemmas), granularity, with_bases=False)
        return [_parts(lemma, parents[lemma]) for lemma in lemmas]

    def entries(self, lemmas: Sequence[str], granularity: float) -> list[Entry]:
        edges: dict[str, Parents] = {}
        pending = set(lemmas)
        while pending:
            edges |= (found := self.parents(pending, granularity))
            pending = set(chain.from_iterable(found.values())).difference(edges)
        entries = {lemma: _entry(lemma, edges, ()) for lemma in set(lemmas)}
        # A compound's root has its last member's, if that is a word: Datenschützer, Datenschutz.
        rooted = {word: root for word, own in entries.items() if (root := _rooted(own, edges))}
        for word in compress(rooted, self.lexicon.words.find(list(rooted.values())) >= 0):
            entries[word] = entries[word]._replace(stem=rooted[word])
        return list(map(entries.__getitem__, lemmas))


def _word_at(morphs: Sequence[str], kinds: Sequence[str], lang: str) -> str:
    """The run of letters that holds a word's one stem: governmental in non-governmental."""
    word, at = "".join(morphs), len("".join(morphs[: kinds.index("stem") + 1]))
    runs = runs_of(word, lang) if len(word) <= MAX_WORD_LENGTH and morphs[1:] else ()
    return next((word[start:end] for start, end, _ in runs if start < at <= end), word)


def _parts(lemma: str, parents: Parents) -> tuple[str, ...]:
    return tuple(parents) if len(parents) > 1 else (lemma,)


def _rooted(entry: Entry, edges: dict[str, Parents]) -> str:
    """A compound with the root of its last member, or nothing."""
    members = edges[entry.stem]
    if len(members) < 2 or not entry.stem.endswith(members[-1]):
        return ""
    return entry.stem.removesuffix(members[-1]) + _entry(members[-1], edges, ()).stem


def _entry(lemma: str, edges: dict[str, Parents], above: tuple[str, ...]) -> Entry:
    if not edges[lemma] or lemma in above:
        return Entry.whole(lemma)
    bases = [lemma]
    while len(parents := edges[bases[-1]]) == 1 and parents[0] not in (*above, *bases):
        bases.append(parents[0])
    stems = bases[-1:]
    if len(parents) > 1:
        stems = [root for word in parents for root in _entry(word, edges, (*above, *bases)).stems]
    return Entry(lemma, bases[-1], _parts(lemma, edges[lemma]), tuple(bases), tuple(stems))
