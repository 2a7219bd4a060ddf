"""Which morphs are prefixes, stems, suffixes and joiners."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..data.labels import Kind
from ..numeric.hashes import first_of_each, number
from ..text.letters import Letters
from ..text.runs import HYPHENS

Path = tuple[float, tuple[Kind, ...]]
_IMPOSSIBLE: Path = -np.inf, ()
MIN_STEM = 3  # Shorter morphs are stems only in words that have no better one.
# An affix is used in at least this share of the vocabulary's words.
PREFIX_SHARE, SUFFIX_SHARE = 1 / 1000, 1 / 4000
MAX_RARE_SUFFIX = 3  # Longer morphs are suffixes only if they are common.
MAX_PREFIX = 5
_PUNCTUATION = "':.,!?\"()"


@dataclass
class Affixes:
    """Short and common morphs' log-odds of being a prefix, and a suffix, rather than a stem."""

    odds: dict[str, Sequence[float]]

    @classmethod
    def learn(cls, letters: Letters, cuts: np.ndarray) -> "Affixes":
        """Find each word's main stem, and count how often each morph stands on either side."""
        starts = np.sort(np.append(letters.starts, cuts))
        ends = np.sort(np.append(letters.ends, cuts))
        word = np.searchsorted(letters.starts, starts, side="right") - 1
        morph = number(letters.hash(starts, ends))
        uses = np.bincount(morph)
        # At first, the main stem is the rarest morph, or a longer one that is nearly as rare.
        merit = 0.7 * np.minimum(ends - starts, 5) - np.log(uses[morph])
        for _ in range(4):
            stem = np.lexsort((-merit, word))[np.searchsorted(starts, letters.starts)]
            role = np.sign(np.arange(len(word)) - stem[word]) + 1
            counts = np.bincount(3 * morph + role, minlength=3 * len(uses)).reshape(-1, 3)
            before, at, after = np.log(counts + np.array([0.2, 1, 0.2]))[morph].T
            # Up to a constant for each word, the likelihood that this morph is its main stem.
            merit = np.cumsum(before) - before + at - np.cumsum(after)
        before, at, after = counts.T
        opens = np.bincount(morph[starts == letters.starts[word]], minlength=len(uses))
        prefix = np.log((before + 0.1) / (at + 1)) - 1
        # A compound's second stem also follows the main one, but unlike a suffix it opens words.
        lengths = np.bincount(morph, ends - starts) / uses
        is_long = lengths > MAX_RARE_SUFFIX
        suffix = np.log((after + 0.1) / (np.where(is_long, 5 * opens, at) + 1))
        prefix -= 2 * np.maximum(lengths - MAX_PREFIX, 0)
        rare = np.maximum(np.multiply([PREFIX_SHARE, SUFFIX_SHARE], len(stem)), 3)
        prefix = np.where(before >= rare[0], prefix, np.minimum(prefix, 0) - 1)
        suffix = np.where(is_long & (after < rare[1]), np.minimum(suffix, 0) - 1, suffix)
        first = first_of_each(morph)
        kept = np.flatnonzero((uses >= rare[1]) | ~is_long)
        texts = (letters.lines[starts[i] - 1 : ends[i] - 1] for i in first[kept].tolist())
        odds = np.column_stack([prefix, suffix])[kept].round(2).tolist()
        return cls(dict(zip(texts, odds, strict=True)))

    def kinds(self, morphs: Sequence[str]) -> list[Kind]:
        """The likeliest kinds of a token's folded morphs. Each stem takes its own affixes."""
        if len(morphs) < 2:
            return ["stem"] * len(morphs)
        # The score and the kinds of the best path that ends in each kind.
        prefix: Path = 0.0, ()
        stem = suffix = _IMPOSSIBLE
        previous = " "
        for morph in morphs:
            if morph in HYPHENS:
                prefix, stem, suffix = ((p[0], (*p[1], "joiner")) for p in (prefix, stem, suffix))
            else:
                as_prefix, as_stem, as_suffix = self._odds(previous, morph)
                # A suffix needs a stem before it.
                rooted = stem if stem > suffix else suffix
                score, kinds = prefix if prefix > rooted else rooted
                prefix = score + as_prefix, (*kinds, "prefix")
                stem = score + as_stem, (*kinds, "stem")
                suffix = rooted[0] + as_suffix, (*rooted[1], "suffix")
            previous = morph
        best = list(max(stem, suffix)[1])
        return _with_joiners(morphs, best) if best.count("stem") > 1 else best

    def _odds(self, previous: str, morph: str) -> tuple[float, float, float]:
        bare = morph.strip(_PUNCTUATION)
        if bare.isdigit():
            return -9, 0, -9
        prefix, suffix = self.odds.get(bare, (-3, 1 if len(bare) <= MAX_RARE_SUFFIX else -2))
        short = 2.5 * (MIN_STEM - len(bare)) if len(bare) < MIN_STEM else 0
        # What follows an apostrophe is a suffix, unless it looks like a word of its own.
        clitic = 2.5 * (morph[0] in "':" and len(bare) <= 4)
        return prefix, -short, suffix + clitic - 4 * (previous in HYPHENS)


def _with_joiners(morphs: Sequence[str], kinds: list[Kind]) -> list[Kind]:
    """A letter or two right before another stem link a compound: Arbeit-s-platz."""
    for index in range(1, len(kinds) - 1):
        before, kind, after = kinds[index - 1 : index + 2]
        longest = 2 if (before, kind) == ("stem", "suffix") else 1
        between = before in ("stem", "suffix") and after in ("stem", "prefix")
        if between and kind != "stem" and len(morphs[index]) <= longest:
            kinds[index] = "joiner"
    return kinds
