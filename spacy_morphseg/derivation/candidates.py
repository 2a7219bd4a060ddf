"""The known words that one rule leads to from a word, and what is known of those rules."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from ..numeric.arrays import ranges
from ..numeric.hashes import HashIndex, combine, distinct
from ..numeric.threads import spread
from ..text.letters import Letters
from .lexicon import DEPTHS, MIN_HEAD, Lexicon, masked_hashes

SUFFIX, INNER, PREFIX = range(3)
MAX_ENDING = 12
LIKELY_CUT = 0.3
POSSIBLE_CUT = 0.03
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
    def of(cls, words: Letters, cuts: np.ndarray, lexicon: Lexicon) -> Candidates:
        """`cuts` is the probability of a cut at each position."""
        sizes = np.clip(words.lengths - MIN_HEAD + 1, 0, MAX_ENDING + 1)
        joint, word = ranges(words.ends - sizes + 1, sizes)
        is_end = joint == words.ends[word]
        near = np.max([cuts.take(joint + step, mode="clip") for step in (-1, 0, 1)], axis=0)
        possible, likely = is_end | (near > POSSIBLE_CUT), is_end | (cuts[joint] > LIKELY_CUT)
        likely &= joint - words.starts[word] > 2
        found = (
            _by_suffix(words, word[possible], joint[possible], lexicon),
            _by_inner_change(words, word[likely], joint[likely], lexicon),
            _by_prefix(words, cuts, lexicon),
        )
        return cls(*(np.concatenate(column) for column in zip(*found, strict=True)))

    def rule_keys(self, words: Letters) -> np.ndarray:
        """(4, candidates): the rule, the rule beside its stem's letter, and its two halves."""
        kind = self.kind.astype(np.uint64)
        removed, added = combine(self.removed, kind), combine(self.added, kind + np.uint64(3))
        rule = combine(removed, added)
        beside = words.codes[self.joint - (self.kind != PREFIX)].astype(np.uint64)
        return np.stack([rule, combine(rule, beside), removed, added])


def _by_suffix(
    words: Letters, word: np.ndarray, joint: np.ndarray, lexicon: Lexicon
) -> tuple[np.ndarray, ...]:
    known, start = lexicon.letters, words.starts[word]
    parent, head, rivals = lexicon.by_head.find(words.hash(start, joint))
    after = known.starts[parent] + (joint - start)[head]
    # A longer head finds the parents that go on as the word does.
    parts = np.flatnonzero(known.codes[after] != words.codes[joint[head]])
    parent, head, after = parent[parts], head[parts], after[parts]
    word, joint = word[head], joint[head]
    removed, added = words.hash(joint, words.ends[word]), known.hash(after, known.ends[parent])
    return word, parent, np.full(len(word), SUFFIX), joint, removed, added, rivals[parts]


def _by_inner_change(
    words: Letters, word: np.ndarray, joint: np.ndarray, lexicon: Lexicon
) -> tuple[np.ndarray, ...]:
    known = lexicon.letters
    parent, mask, _ = lexicon.by_mask.find(masked_hashes(words, words.starts[word], joint).ravel())
    depth, span = np.divmod(mask, max(len(word), 1))
    word, joint = word[span], joint[span]
    old, new = words.codes[joint - DEPTHS[depth]], known.codes[known.ends[parent] - DEPTHS[depth]]
    change = combine(old.astype(np.uint64), new.astype(np.uint64))
    ones, ending = np.ones(len(word), np.intp), words.hash(joint, words.ends[word])
    columns = word, parent, INNER * ones, joint, ending, change, ones
    differs = (old != new) & (joint - words.starts[word] >= DEPTHS[depth])
    return tuple(column[differs] for column in columns)


def _by_prefix(words: Letters, cuts: np.ndarray, lexicon: Lexicon) -> tuple[np.ndarray, ...]:
    joint, word = words.gaps
    likely = np.flatnonzero((cuts[joint] > LIKELY_CUT) & (words.ends[word] - joint > 2))
    parent = lexicon.index.find(words.hash(joint[likely], words.ends[word[likely]]))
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

    def has(self, keys: np.ndarray) -> np.ndarray:
        return self._lookup[0].find(keys) >= 0

    def find(self, keys: np.ndarray) -> np.ndarray:
        """(columns, *keys.shape)."""
        index, totals = self._lookup
        return np.moveaxis(totals.take(index.find(keys), axis=0), -1, 0)
