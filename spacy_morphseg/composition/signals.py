"""What is known about each relative, from which its weight is worked out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numeric.hashes import HashIndex
from ..text.letters import Letters
from .relatives import REACH, Relatives, TableWords, affix_hashes

MIN_USES = 3


@dataclass
class RuleRecord:
    """How often each rule, and each half of one, links known words, and their total cosine."""

    hashes: np.ndarray
    uses: np.ndarray
    cosines: np.ndarray

    @cached_property
    def _lookup(self) -> tuple[HashIndex, np.ndarray, np.ndarray]:
        zero = np.float32(0)
        return HashIndex(self.hashes), np.append(self.uses, zero), np.append(self.cosines, zero)

    def signals(self, hashes: np.ndarray, own: np.ndarray | None = None) -> list[np.ndarray]:
        """`own` holds the cosines of pairs that are in the record, and NaN for the others."""
        index, uses, cosines = self._lookup
        entry = index.find(hashes)
        uses, cosines = uses.take(entry), cosines.take(entry)
        if own is not None:
            # A new word's own links are never in the record, so training must leave them out.
            uses, cosines = uses - np.isfinite(own), cosines - np.nan_to_num(own)
            uses, cosines = uses * (uses >= MIN_USES), cosines * (uses >= MIN_USES)
        return [*(cosines / (uses + 4)), *np.log1p(uses)]


def relative_signals(
    lexicon: TableWords, words: Letters, found: Relatives, record: list[np.ndarray]
) -> np.ndarray:
    """(relatives, signals). `record` is what `RuleRecord.signals` says of them."""
    core, length = found.core, words.lengths[found.word]
    stripped = found.stripped[0] + found.stripped[1]
    # In a compound, what is added is itself a word.
    rest = lexicon.index.find(np.stack(affix_hashes(words, found.word, found.added)))
    longest = np.ones(len(words.starts), np.intp)
    np.maximum.at(longest, found.word, core)
    columns = [
        *record,
        np.minimum(core, 12),
        core / length,
        core / longest[found.word],
        core == 3,
        *np.sqrt(np.stack([*found.added, *found.stripped]), dtype=np.float32),
        stripped == 0,
        core == length,
        found.slot >= 4 * REACH,
        np.log(found.relative + 100, dtype=np.float32),
        *((rest >= 0) * np.clip(np.stack(found.added) - 2, 0, 3)),
        *found.ties,
    ]
    return np.array(columns, np.float32).T
