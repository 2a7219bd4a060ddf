"""Some tokens' analyses, as columns that are worked out when they are first read."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, repeat
from typing import TYPE_CHECKING, Any

import numpy as np

from ..data.labels import Kind, Morpheme, Unit
from ..data.morphemes import gloss_line, overt
from ..lexicon.walks import Entry
from ..segmentation.kinds import kinds_like
from ..segmentation.morph import Morph, as_morphs
from ..text.orthography import in_script_of, orthography_of
from ..text.runs import HYPHENS
from ..text.words import fold, fold_all, shared_edges, unaccented
from .context import Flag, Tokens
from .reader import NAME, Readings
from .record import FIELDS, as_record
from .spelling import spell

if TYPE_CHECKING:
    from .analyser import Analyser

Morphs = tuple[str, ...]


class Analyses:
    """Each public property but `measured` is a list with a value for each token."""

    def __init__(
        self, model: Analyser, tokens: Tokens, granularity: float, readings: Readings | None = None
    ) -> None:
        self._model, self._tokens, self._granularity = model, tokens, granularity
        self.texts, self._lang = tokens.texts, orthography_of(model.cutter.lang)
        self._given: dict[int, str] = {}  # The lemmas that the user gave, as written.
        if readings is not None:
            self._readings = readings

    @cached_property
    def _keys(self) -> list[str]:
        return fold_all(self.texts, self._lang)

    @cached_property
    def _readings(self) -> Readings:
        model = self._model
        readings = model.reader.read(model.lexicon, model.cutter, self._tokens)
        if model.special_cases or model.reader.pairs:
            self._overrule(readings)
        return readings

    def _overrule(self, readings: Readings) -> None:
        """Special cases outrank the user's pairs, and those outrank the reader."""
        (special, pairs), cutter = self._model.given_lemmas, self._model.cutter
        for at, (text, key) in enumerate(zip(self.texts, self._keys, strict=True)):
            lemma = special.get(text) or special.get(key)
            if not lemma and (cuts := cutter.special.cuts(text)) is not None:
                # A lemma stands only if the cut before its ending does.
                shared = shared_edges(key, readings.lemmas[at])[0]
                if 0 < shared < len(key) and cuts.isdisjoint(range(shared - 2, shared + 2)):
                    readings.lemmas[at], readings.rest[at] = key, 0
            elif not lemma:
                lemma = pairs.get(text) or (readings.case[at] != NAME and pairs.get(key)) or None
            if lemma:
                self._given[at], readings.lemmas[at] = lemma, fold(lemma, self._lang)
                if lemma.islower():
                    readings.case[at] = 0

    @cached_property
    def name_length(self) -> np.ndarray:
        """The letters before a name's ending, or 0 for any other word."""
        lengths = np.zeros(len(self.texts), np.intp)
        if (self._tokens.flags & Flag.CAPITAL.value).any():
            lemmas = self._readings.lemmas
            for at in np.flatnonzero(self._readings.case == NAME).tolist():
                key, lemma = self._keys[at], lemmas[at]
                shared = len(lemma) if key.startswith(lemma) else _shared_letters(key, lemma)
                lengths[at] = max(len(self.texts[at]) - len(key) + shared, 0)
        return lengths

    @cached_property
    def measured(self) -> tuple[list[Morphs], np.ndarray]:
        return self._model.cutter.measure(self.texts, self._granularity, self.name_length)

    @cached_property
    def morphs(self) -> list[Morphs]:
        return self.measured[0]

    @cached_property
    def lemma(self) -> list[str]:
        return self._in_script(self._readings.lemmas)

    @cached_property
    def spelling(self) -> list[str]:
        readings, spellings = self._readings, self._model.lexicon.spellings
        rows = enumerate(zip(readings.lemmas, self.texts, readings.case.tolist(), strict=True))
        return [self._given.get(at) or spell(*row, spellings, self._lang) for at, row in rows]

    @cached_property
    def is_given(self) -> list[bool]:
        return [at in self._given for at in range(len(self._readings.lemmas))]

    @cached_property
    def is_name(self) -> list[bool]:
        return (self._readings.case == NAME).tolist()

    @cached_property
    def _has_edges(self) -> list[bool]:
        """A name never becomes another word."""
        return (self._readings.case != NAME).tolist()

    @cached_property
    def parts(self) -> list[tuple[str, ...]]:
        lemmas, has_edges = self._readings.lemmas, self._has_edges
        found = iter(self._model.walker.parts([*compress(lemmas, has_edges)], self._granularity))
        rows = zip(lemmas, has_edges, strict=True)
        return self._in_script([next(found) if has else (lemma,) for lemma, has in rows])

    @cached_property
    def _entries(self) -> list[Entry]:
        lemmas, has_edges = self._readings.lemmas, self._has_edges
        found = iter(self._model.walker.entries([*compress(lemmas, has_edges)], self._granularity))
        rows = zip(lemmas, has_edges, strict=True)
        entries = [next(found) if has else Entry.whole(lemma) for lemma, has in rows]
        return (
            list(map(self._as_taught, entries, self._taught_stems)) if self._is_taught else entries
        )

    @property
    def _is_taught(self) -> bool:
        return bool(self._model.cutter.labelled.morphs)

    @cached_property
    def _taught_stems(self) -> list[tuple[str, ...]]:
        """Each token's stems as the user's labels have them, if they have them all."""
        model, taught = self._model, list[tuple[str, ...]]()
        rows = model.lexicon.words.find(self._readings.lemmas)
        # A dictionary's word is better than a labelled morph: hate, not hat.
        is_listed = model.lexicon.paired[rows] & (rows >= 0)
        for at, (keys, kinds) in enumerate(zip(self._folded_morphs, self._kinds, strict=True)):
            stems = [
                (keys[n], self._units[at][n]) for n, kind in enumerate(kinds) if kind == "stem"
            ]
            known = model.cutter.labelled.known_morphs
            is_taught = all(unit or (key in known and not is_listed[at]) for key, unit in stems)
            own = (fold(overt(unit).form, self._lang) if unit else key for key, unit in stems)
            taught.append(tuple(own) if is_taught else ())
        return taught

    @staticmethod
    def _as_taught(entry: Entry, stems: tuple[str, ...]) -> Entry:
        if not stems or stems == entry.stems:
            return entry
        bases = tuple(dict.fromkeys([entry.lemma, *stems[: len(stems) == 1]]))
        return entry._replace(stem="".join(stems), bases=bases, stems=stems)

    @cached_property
    def _units(self) -> list[list[Unit]]:
        if (glossary := self._model.glossary) is None:
            return [[()] * len(morphs) for morphs in self.morphs]
        pairs = self._tokens.neighbours or [("", "")] * len(self.texts)
        sides = (fold_all(side, self._lang) for side in zip(*pairs, strict=True))
        return glossary.choose(self._folded_morphs, list(zip(*sides, strict=True)))

    @cached_property
    def morphemes(self) -> list[list[Morpheme]]:
        """With any zero ones. An unknown morph stands for itself, and a hyphen for nothing."""
        return [
            [
                morpheme
                for text, unit in zip(texts, units, strict=True)
                for morpheme in unit or [Morpheme(text)] * (text not in HYPHENS or not texts[1:])
            ]
            for texts, units in zip(self.morphs, self._units, strict=True)
        ]

    @cached_property
    def morpheme_kinds(self) -> list[list[Kind]]:
        """All but a stem's own morpheme are affixes."""
        found: list[list[Kind]] = []
        for texts, units, kinds in zip(self.morphs, self._units, self._kinds, strict=True):
            found.append(own := [])
            for text, unit, kind in zip(texts, units, kinds, strict=True):
                for morpheme in unit or [None] * (text not in HYPHENS or not texts[1:]):
                    is_stem = kind == "stem" and (not unit or morpheme == overt(unit))
                    own.append(
                        "stem"
                        if is_stem
                        else "suffix"
                        if "stem" in own and kind != "prefix"
                        else "prefix"
                    )
        return found

    @property
    def _has_glosses(self) -> bool:
        return bool(self._model.glossary and self._model.glossary.has_glosses)

    @cached_property
    def bases(self) -> list[tuple[str, ...]]:
        return self._in_script([entry.bases for entry in self._entries])

    @cached_property
    def stem(self) -> list[str]:
        return self._in_script([entry.stem for entry in self._entries])

    @cached_property
    def _folded_morphs(self) -> list[Morphs]:
        return self._model.cutter.fold(self.morphs)

    @cached_property
    def _kinds(self) -> list[Sequence[Kind]]:
        """A form has its lemma's kinds, unless it was labelled."""
        cutter, lemmas = self._model.cutter, self._readings.lemmas
        distinct = list(set(lemmas))
        cut = dict(zip(distinct, cutter.segment(distinct, self._granularity), strict=True))
        kinds = {morphs: cutter.kinds(morphs) for morphs in cut.values()}
        return [
            cutter.labelled.kinds.get(morphs)
            or kinds_like(
                morphs, *((cut[lemma], kinds[cut[lemma]]) if has else ((lemma,), ["stem"]))
            )
            or cutter.kinds(morphs)
            for morphs, lemma, has in zip(self._folded_morphs, lemmas, self._has_edges, strict=True)
        ]

    @cached_property
    def _canonical_stems(self) -> list[Sequence[str]]:
        """For each token, a word for each of its morphs that is a stem."""
        roots: list[Sequence[str]] = []
        odd: dict[int, list[str]] = {}
        for at, (entry, kinds) in enumerate(zip(self._entries, self._kinds, strict=True)):
            n_stems = kinds.count("stem")
            roots.append(entry.stems if n_stems == len(entry.stems) else [entry.stem])
            if n_stems != len(roots[-1]):
                odd[at] = list(compress(self._folded_morphs[at], map("stem".__eq__, kinds)))
        texts = [text for own in odd.values() for text in own]
        restored = iter(self._model.walker.compounds.words_for(texts) if texts else ())
        for at, own in odd.items():
            roots[at] = [next(restored) for _ in own]
        return roots

    @cached_property
    def analysis(self) -> list[tuple[Morph, ...]]:
        confidences = iter(self.measured[1].astype(float).round(3).tolist())
        analyses = list(map(as_morphs, self.morphs, self._kinds, repeat(confidences)))
        for at, morphs in enumerate(analyses):
            self._describe_morphs(at, morphs)
        return analyses

    def _describe_morphs(self, at: int, morphs: Sequence[Morph]) -> None:
        text, lang, variants = self.texts[at], self._lang, self._model.lexicon.variants
        stems, units = iter(self._canonical_stems[at]), self._units[at]
        host = len(text) - int(self._readings.rest[at])
        for n, (morph, key) in enumerate(zip(morphs, self._folded_morphs[at], strict=True)):
            kind, unit, key = morph.kind, units[n], lang.without_clitic_mark(key)
            if kind == "stem":
                canonical = next(stems)
            elif unit:
                canonical = fold(overt(unit).form, lang)
            else:
                canonical = variants.get(f"{key}-" if kind == "prefix" else f"-{key}", key)
            morph.canonical = in_script_of(canonical, text, lang)
            is_glossed = self._has_glosses and (unit or any(map(str.isalpha, key)))
            morph.gloss = gloss_line(unit or [Morpheme(key)]).strip("<>") if is_glossed else ""
            # The mark stands between a clitic and its host.
            bound = "".join(own[0].mark for own in units[n + (kind == "prefix") :][:1] if own)
            morph.is_clitic = kind in ("prefix", "suffix") and (bound == "=" or morph.start >= host)

    def _affixes(self, kind: Kind) -> list[tuple[str, ...]]:
        bare, rows = (
            self._lang.without_clitic_mark,
            zip(self._folded_morphs, self._kinds, strict=True),
        )
        return [tuple(map(bare, compress(keys, map(kind.__eq__, own)))) for keys, own in rows]

    @cached_property
    def prefixes(self) -> list[tuple[str, ...]]:
        return self._affixes("prefix")

    @cached_property
    def suffixes(self) -> list[tuple[str, ...]]:
        return self._affixes("suffix")

    @cached_property
    def last_suffix(self) -> list[str]:
        return ["".join(own[-1:]) for own in self.suffixes]

    @cached_property
    def segmented(self) -> list[str]:
        return list(map(" ".join, self._folded_morphs))

    @cached_property
    def gloss(self) -> list[str]:
        if not self._has_glosses:
            return [""] * len(self.texts)
        rows = zip(self.texts, self.morphemes, strict=True)
        return [gloss_line(own) if any(map(str.isalpha, text)) else text for text, own in rows]

    @cached_property
    def record(self) -> list[str]:
        return list(map(as_record, *(getattr(self, name) for name in FIELDS)))

    def _in_script(self, values: list[Any]) -> list[Any]:
        """Serbian's keys are Latin, whatever its text is."""

        def spelt(value: Any, token: str) -> Any:
            if isinstance(value, str):
                return in_script_of(value, token, self._lang)
            return tuple([spelt(each, token) for each in value])

        return list(map(spelt, values, self.texts)) if self._lang.cyrillic else values


def _shared_letters(key: str, lemma: str) -> int:
    """Diacritics make no ending: Sebastián is no form of Sebastian."""
    plain = unaccented(key)
    return len(key) - len(plain) + shared_edges(plain, unaccented(lemma))[0]
