"""Which morphs are prefixes, stems, suffixes and joiners."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..data.labels import Kind
from ..text.runs import HYPHENS

Path = tuple[float, str]  # A score, and a letter for each morph's kind.
Odds = tuple[float, float, float]  # As a prefix, a stem and a suffix.
_KINDS: dict[str, Kind] = {"j": "joiner", "p": "prefix", "s": "stem", "x": "suffix"}
_IMPOSSIBLE: Path = -np.inf, ""
MAX_CACHED = 100_000
AFTER_HYPHEN_COST = 4  # For a suffix.
MIN_STEM = 3  # Shorter morphs are stems only in words that have no better one.
MAX_RARE_SUFFIX = 3  # Longer morphs are suffixes only if they are common.
MAX_STEM_LOSS = 3  # The letters that a form's stem may lack.
UNKNOWN_ODDS = (-3, 1), (-3, -2)  # For a short morph, and for a long one.
_PUNCTUATION = "':.,!?\"()"


@dataclass
class Affixes:
    """Short and common morphs' log-odds of being a prefix, and a suffix, rather than a stem."""

    odds: dict[str, Sequence[float]]
    joiners: Sequence[str] | None = None  # As labels give them. None allows any short affix.
    _cache: dict[str, Odds] = field(default_factory=dict, init=False, compare=False)

    def kinds(self, morphs: Sequence[str]) -> list[Kind]:
        """The likeliest kinds of a token's folded morphs. Each stem takes its own affixes."""
        if len(morphs) < 2:
            return ["stem"] * len(morphs)
        # The best path that ends in each kind.
        prefix: Path = 0.0, ""
        stem = suffix = _IMPOSSIBLE
        cost = AFTER_HYPHEN_COST
        for morph in morphs:
            if odds := self._cache.get(morph) or self._odds(morph):
                # A suffix needs a stem before it.
                rooted = stem if stem > suffix else suffix
                score, path = prefix if prefix > rooted else rooted
                prefix, stem = (score + odds[0], path + "p"), (score + odds[1], path + "s")
                suffix, cost = (rooted[0] + (odds[2] - cost), rooted[1] + "x"), 0
            else:
                prefix, stem, suffix = ((p[0], p[1] + "j") for p in (prefix, stem, suffix))
                cost = AFTER_HYPHEN_COST
        path = (stem if stem > suffix else suffix)[1]
        best = list(map(_KINDS.__getitem__, path))
        return self._with_joiners(morphs, best) if path.count("s") > 1 else best

    def _odds(self, morph: str) -> Odds | None:
        """None for a hyphen or a space."""
        if morph in HYPHENS or morph.isspace():
            return None
        bare = morph.strip(_PUNCTUATION)
        prefix, suffix = self.odds.get(bare, UNKNOWN_ODDS[len(bare) > MAX_RARE_SUFFIX])
        short = 2.5 * (MIN_STEM - len(bare)) if len(bare) < MIN_STEM else 0
        # What follows an apostrophe is a suffix, unless it looks like a word of its own.
        clitic = 2.5 * (morph[0] in "':" and len(bare) <= 4)
        odds = (-9, 0, -9) if bare.isdigit() else (prefix, -short, suffix + clitic)
        if len(self._cache) < MAX_CACHED:
            self._cache[morph] = odds
        return odds

    def to_dict(self) -> dict[str, Any]:
        return {"odds": self.odds, "joiners": self.joiners}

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


def kinds_like(morphs: Sequence[str], lemma: Sequence[str], kinds: Sequence[Kind]) -> list[Kind]:
    """A form has its lemma's kinds up to the last stem, and then suffixes. Empty if it differs."""
    if "stem" not in kinds:
        return []
    last = len(kinds) - 1 - kinds[::-1].index("stem")
    if len(morphs) <= last or morphs[:last] != lemma[:last]:
        return []
    # The stem may change, but it must be the same morph: würm, wurm.
    stem, own = morphs[last], lemma[last]
    if stem[:1] != own[:1] or len(stem) < len(own) - MAX_STEM_LOSS:
        return []
    return [
        *kinds[: last + 1],
        *("joiner" if m in HYPHENS else "suffix" for m in morphs[last + 1 :]),
    ]
