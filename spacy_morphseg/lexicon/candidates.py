"""The known words that one rule leads to from a word, and what is known of those rules."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import HashIndex, combine, distinct
from ..numeric.threads import spread
from ..text.letters import Letters, rest_hashes
from .words import DEPTHS, MIN_HEAD, ROW_BITS, KnownWords, masked_hashes

SUFFIX, INNER, PREFIX = range(3)
MAX_ENDING = 12
LIKELY_CUT = 0.3
POSSIBLE_CUT = 0.03
GROUP_SIZE = 4  # The known words that are tried for each stem.
MIN_USES = 3
SCALE = 1024  # Totals are divided by this, to fit two bytes.


@dataclass
class Candidates:
    """Flat arrays with an entry for each (word, possible parent)."""

    word: np.ndarray
    parent: np.ndarray
    kind: np.ndarray
    joint: np.ndarray  # The position in the word's letters at which its affix meets its stem.
    removed: np.ndarray  # The hash of what the rule takes from the word,
    added: np.ndarray  # and of what it puts there.
    rivals: np.ndarray  # The known words that begin with the same stem.

    def __getitem__(self, chosen: np.ndarray) -> Candidates:
        return Candidates(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @classmethod
    def of(
        cls, words: Letters, cuts: np.ndarray, known: KnownWords, widely: bool = False
    ) -> Candidates:
        """`cuts` is the probability of a cut at each position. `widely` tries any joint."""
        sizes = np.clip(words.lengths - MIN_HEAD + 1, 0, MAX_ENDING + 1)
        joint, word = ranges(words.ends - sizes + 1, sizes)
        is_end = joint == words.ends[word]
        near = np.max([cuts.take(joint + step, mode="clip") for step in (-1, 0, 1)], axis=0)
        possible, likely = (
            is_end | (near > POSSIBLE_CUT) | widely,
            is_end | (cuts[joint] > LIKELY_CUT),
        )
        likely &= joint - words.starts[word] > 2
        found = (
            _by_suffix(words, word[possible], joint[possible], known, GROUP_SIZE * (1 + widely)),
            _by_inner_change(words, word[likely], joint[likely], known),
            _by_prefix(words, cuts, known),
        )
        return cls(*(np.concatenate(column) for column in zip(*found, strict=True)))

    def rule_keys(self, words: Letters) -> np.ndarray:
        """(4, candidates): the rule, the rule beside its stem's letter, and its two halves."""
        rule, removed, added = _keys(self.removed, self.added, self.kind.astype(np.uint64))
        beside = words.codes[self.joint - (self.kind != PREFIX)].astype(np.uint64)
        return np.stack([rule, combine(rule, beside), removed, added])


def _keys(removed: np.ndarray, added: np.ndarray, kind: Any) -> tuple[np.ndarray, ...]:
    halves = combine(removed, kind), combine(added, kind + np.uint64(3))
    return combine(*halves), *halves


def _by_suffix(
    words: Letters, word: np.ndarray, joint: np.ndarray, known: KnownWords, most: int
) -> tuple[np.ndarray, ...]:
    start = words.starts[word]
    heads = words.hash(start, joint)
    parent, head, rivals = known.by_head.find(heads, most)
    parent, size = parent % 2**ROW_BITS, (joint - start)[head]
    following = known.letters.codes.take(known.letters.starts[parent] + size, mode="clip")
    # A longer head finds the parents that go on as the word does.
    parts = np.flatnonzero(
        (following != words.codes[joint[head]]) & (size <= known.lengths[parent])
    )
    parent, head, size = parent[parts], head[parts], size[parts]
    word, joint = word[head], joint[head]
    removed = words.hash(joint, words.ends[word])
    added = rest_hashes(known.hashes[parent], heads[head], size)
    return word, parent, np.full(len(word), SUFFIX), joint, removed, added, rivals[parts]


def _by_inner_change(
    words: Letters, word: np.ndarray, joint: np.ndarray, known: KnownWords
) -> tuple[np.ndarray, ...]:
    masks = masked_hashes(words, words.starts[word], joint).ravel()
    parent, mask, _ = known.by_mask.find(masks, GROUP_SIZE)
    depth, span = np.divmod(mask, max(len(word), 1))
    word, joint = word[span], joint[span]
    old = words.codes[joint - DEPTHS[depth]]
    new = known.letters.codes[known.letters.ends[parent] - DEPTHS[depth]]
    change = combine(old.astype(np.uint64), new.astype(np.uint64))
    ones, ending = np.ones(len(word), np.intp), words.hash(joint, words.ends[word])
    columns = word, parent, INNER * ones, joint, ending, change, ones
    differs = (old != new) & (joint - words.starts[word] >= DEPTHS[depth])
    return tuple(column[differs] for column in columns)


def _by_prefix(words: Letters, cuts: np.ndarray, known: KnownWords) -> tuple[np.ndarray, ...]:
    joint, word = words.gaps
    likely = np.flatnonzero((cuts[joint] > LIKELY_CUT) & (words.ends[word] - joint > 2))
    parent = known.index.find(words.hash(joint[likely], words.ends[word[likely]]))
    joint, word, parent = joint[likely[parent >= 0]], word[likely[parent >= 0]], parent[parent >= 0]
    ones, prefix = np.ones(len(word), np.intp), words.hash(words.starts[word], joint)
    return word, parent, PREFIX * ones, joint, prefix, np.zeros_like(prefix), ones


@dataclass
class RuleTable:
    """Totals over the known words, for each of the keys that `rule_keys` gives."""

    hashes: np.ndarray  # (keys,)
    totals: np.ndarray  # (keys, columns): uses, then the sums of what `tally` was given
    size: int  # The words that were tallied.

    @classmethod
    def tally(cls, keys: np.ndarray, values: np.ndarray, size: int) -> RuleTable:
        """`keys` is (4, candidates), and `values` is (columns, candidates)."""

        def of_key(row: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            unique, ids = distinct(row)
            ids = ids.astype(np.intp)
            uses = np.bincount(ids)
            kept = np.flatnonzero(uses >= MIN_USES)
            sums = (np.bincount(ids, column)[kept] for column in values)
            return unique[kept], np.array([uses[kept], *sums])

        values = values.astype(float)  # Or `bincount` converts them anew for each key.
        hashes, totals = zip(*spread(of_key, keys), strict=True)
        return cls(np.concatenate(hashes), (np.hstack(totals).T / SCALE).astype(np.float16), size)

    @cached_property
    def _lookup(self) -> tuple[HashIndex, np.ndarray]:
        # The last row, of zeros, serves the keys that are not found.
        return HashIndex(self.hashes), np.pad(self.totals * np.float32(SCALE), ((0, 1), (0, 0)))

    def of_suffixes(self, removed: np.ndarray, added: np.ndarray) -> np.ndarray:
        """(columns, rules), given the hashes of what each takes off a word's end and puts on."""
        index, totals = self._lookup
        return totals.take(index.find(_keys(removed, added, np.uint64(SUFFIX))[0]), axis=0).T

    def recurring(self, found: Candidates, words: Letters) -> tuple[Candidates, np.ndarray]:
        """The candidates whose rule is here, and their totals: (columns, 4, candidates)."""
        (index, totals), keys = self._lookup, found.rule_keys(words)
        kept = np.flatnonzero(index.find(keys[0]) >= 0)
        return found[kept], np.moveaxis(totals.take(index.find(keys[:, kept]), axis=0), -1, 0)
