"""All that is needed to analyse tokens, and the one function that does so."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ..lexicon.lemmas import find_lemmas
from ..lexicon.table import Lexicon
from ..lexicon.walks import Entry, Walker
from ..numeric.arrays import ranges, slices
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import BATCH_SIZE, Cutter
from ..segmentation.labelled import Labelled
from ..text.letters import hash_words
from ..text.runs import APOSTROPHES
from ..text.words import fold, fold_all
from .batch import Analyses
from .context import Tokens
from .glossary import Glossary
from .reader import Reader
from .record import Analysis

MIN_PROBABILITY = 0.01
# A name's cuts differ from a word's only before the apostrophe that marks its ending.
_HOST: Any = re.compile(f"(?s).{{0,3}}[^{APOSTROPHES}]*")


class Reading(NamedTuple):
    lemma: str  # As it is written.
    morphs: tuple[str, ...]
    probability: float


class SpecialCase(NamedTuple):
    morphs: Sequence[str] | None
    lemma: str | None


@dataclass(kw_only=True)
class Analyser:
    cutter: Cutter
    lexicon: Lexicon
    reader: Reader
    glossary: Glossary | None = None
    # A word with a capital stands for itself, and any other for all its letter cases.
    special_cases: Mapping[str, SpecialCase] = field(default_factory=dict)

    def analyse(self, tokens: Tokens, granularity: float = DEFAULT_GRANULARITY) -> list[Analysis]:
        """No work is done until a value is asked for. It is then done for a batch at once."""
        parts = slices(len(tokens.texts), BATCH_SIZE)
        batches = [Analyses(self, tokens[part], granularity) for part in parts]
        return [Analysis(each, at) for each in batches for at in range(len(each.texts))]

    def describe(
        self, words: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> list[Analysis]:
        """Of bare words, which have their commonest reading."""
        return self.analyse(Tokens.bare(words), granularity)

    def entries(self, words: list[str]) -> list[Entry]:
        """Those of folded words' lemmas, by the table alone."""
        lemmas = find_lemmas(self.lexicon, words, self.cutter.model)
        entries = self.walker.entries(lemmas, DEFAULT_GRANULARITY)
        if (dictionary := self.reader.dictionary) is not None:
            for at in np.flatnonzero(dictionary.holds(hash_words(words))).tolist():
                entries[at] = entries[at]._replace(is_listed=True)
        return entries

    def cuts(self, tokens: Tokens, granularity: float) -> np.ndarray:
        """Whether a cut comes before each character. Only words that may be names are read."""
        texts, cutter = tokens.texts, self.cutter
        is_cut = cutter.cuts(texts, granularity)
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        starts, asked = np.cumsum(lengths) - lengths, np.flatnonzero(tokens.flags)
        hosts = np.array([len(_HOST.match(texts[at])[0]) for at in asked.tolist()], np.intp)
        so_far = np.cumulative_sum(is_cut, include_initial=True)
        asked = asked[so_far[starts[asked] + hosts] > so_far[starts[asked]]]
        for part in slices(len(asked), BATCH_SIZE):
            some = Tokens([texts[at] for at in asked[part].tolist()], tokens.flags[asked[part]])
            names = Analyses(self, some, granularity).name_length
            if len(named := asked[part][names > 0]):
                words = [texts[at] for at in named.tolist()]
                places = ranges(starts[named], lengths[named])[0]
                is_cut[places] = cutter.cuts(words, granularity, names[names > 0])
        return is_cut

    def readings(self, token: Tokens, granularity: float) -> list[Reading]:
        """Of one word, in each of its surroundings alike. The likeliest comes first."""
        chosen, *_ = self.analyse(token, granularity)
        found = self.reader.read(self.lexicon, self.cutter, token, MIN_PROBABILITY)
        copies = Tokens([token.texts[0]] * len(found.lemmas), token.flags[found.token])
        rows = Analyses(self, copies, granularity, found)
        odds: Counter[Any] = Counter()
        for at, probability in enumerate(found.probability.tolist()):
            odds[rows.spelling[at], rows.morphs[at]] += probability / len(token.texts)
        if chosen.is_given:
            return [Reading(chosen.spelling, chosen.morphs, 1.0)]
        return [Reading(lemma, morphs, round(p, 3)) for (lemma, morphs), p in odds.most_common()]

    def with_special_cases(self, cases: Mapping[str, SpecialCase]) -> Self:
        """In place of those that it has."""
        morphs = {word: case.morphs for word, case in cases.items() if case.morphs}
        cutter = replace(self.cutter, special=Labelled(self.cutter.lang, morphs, True))
        other = replace(self, cutter=cutter, special_cases=cases)
        other.walker = self.walker.with_cutter(cutter)
        return other

    @property
    def reads_neighbours(self) -> bool:
        return bool(self.reader.habits or (self.glossary and self.glossary.has_glosses))

    @cached_property
    def walker(self) -> Walker:
        return Walker(self.lexicon, self.cutter)

    @cached_property
    def given_lemmas(self) -> tuple[dict[str, str], dict[str, str]]:
        """The special cases' and the user's pairs', as written, under their forms' keys too."""
        lang, pairs = self.cutter.lang, self.reader.pairs
        special = {word: case.lemma for word, case in self.special_cases.items() if case.lemma}
        folded = {fold(word, lang): lemma for word, lemma in special.items() if word.islower()}
        # Of two forms that fold alike, the one in lower case comes last.
        forms = sorted(pairs)
        keyed = dict(zip(fold_all(forms, lang), map(pairs.__getitem__, forms), strict=True))
        return folded | special, keyed | dict(pairs)
