"""Which morphs are prefixes, stems, suffixes and joiners."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..data.labels import Kind
from ..text.runs import HYPHENS

Path = tuple[float, tuple[Kind, ...]]
_IMPOSSIBLE: Path = -np.inf, ()
MIN_STEM = 3  # Shorter morphs are stems only in words that have no better one.
MAX_RARE_SUFFIX = 3  # Longer morphs are suffixes only if they are common.
UNKNOWN_ODDS = (-3, 1), (-3, -2)  # For a short morph, and for a long one.
_PUNCTUATION = "':.,!?\"()"


@dataclass
class Affixes:
    """Short and common morphs' log-odds of being a prefix, and a suffix, rather than a stem."""

    odds: dict[str, Sequence[float]]
    joiners: Sequence[str] | None = None  # As labels give them. None allows any short affix.

    def kinds(self, morphs: Sequence[str]) -> list[Kind]:
        """The likeliest kinds of a token's folded morphs. Each stem takes its own affixes."""
        if len(morphs) < 2:
            return ["stem"] * len(morphs)
        # The score and the kinds of the best path that ends in each kind.
        prefix: Path = 0.0, ()
        stem = suffix = _IMPOSSIBLE
        previous = " "
        for morph in morphs:
            if morph in HYPHENS or morph.isspace():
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
        return self._with_joiners(morphs, best) if best.count("stem") > 1 else best

    def _odds(self, previous: str, morph: str) -> tuple[float, float, float]:
        bare = morph.strip(_PUNCTUATION)
        if bare.isdigit():
            return -9, 0, -9
        prefix, suffix = self.odds.get(bare, UNKNOWN_ODDS[len(bare) > MAX_RARE_SUFFIX])
        short = 2.5 * (MIN_STEM - len(bare)) if len(bare) < MIN_STEM else 0
        # What follows an apostrophe is a suffix, unless it looks like a word of its own.
        clitic = 2.5 * (morph[0] in "':" and len(bare) <= 4)
        return prefix, -short, suffix + clitic - 4 * (previous in HYPHENS or previous.isspace())

    def _with_joiners(self, morphs: Sequence[str], kinds: list[Kind]) -> list[Kind]:
        """A letter or two right before another stem link a compound: Arbeit-s-platz."""
        for index in range(1, len(kinds) - 1):
            before, kind, after = kinds[index - 1 : index + 2]
            longest = 2 if (before, kind) == ("stem", "suffix") else 1
            between = before in ("stem", "suffix") and after in ("stem", "prefix")
            allowed = self.joiners is None or morphs[index] in self.joiners
            if between and allowed and kind != "stem" and len(morphs[index]) <= longest:
                kinds[index] = "joiner"
        return kinds
