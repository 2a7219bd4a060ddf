"""The lemmas that a token may have, and what is known of each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..data.dictionary import Entries
from ..data.endings import Guesses
from ..lexicon.lemmas import find_lemmas
from ..numeric.hashes import combine, first_of_each, number
from ..segmentation.cutter import CutModel
from ..text.letters import Letters
from ..text.runs import are_runs
from ..text.words import fold_all
from .context import Flag, Tokens
from .probes import Prober, Way

Named = Iterator[tuple[str, Any]]
_INFLECTED = (Flag.PLURAL | Flag.OBLIQUE | Flag.FINITE | Flag.PARTICIPLE | Flag.COMPARED).value
_FLAG_NAMES = [str(flag.name).lower().replace("_", " ") for flag in Flag]
_FLAG_VALUES = np.array(list(Flag))[:, None]
# What the sources say of the lemmas that they offer.
SOURCES = (
    *("table", "table is paired", "dictionary", "dictionary, with a capital"),
    *("rule", "rule's ending", "rule for capitals", "rule for capitals' ending"),
    *("earlier lemma", "earlier lemma has a capital"),
)


class Source(NamedTuple):
    probe: np.ndarray
    lemmas: Sequence[str]
    signals: Mapping[str, Any]


class Offers:
    """Arrays have a value for each offer: one probe of a token, with one lemma."""

    def __init__(
        self, prober: Prober, model: CutModel, tokens: Tokens, extra: Sequence[Source] = ()
    ) -> None:
        self.tokens, self._prober, self._model = tokens, prober, model
        texts = [norm or text for text, norm in zip(tokens.texts, tokens.norms, strict=False)]
        self.keys = keys = _keys_of(texts or tokens.texts, prober.lang)
        # These have a value for each probe. Each token's whole one has the token's index.
        whole = np.arange(len(keys)), np.zeros(len(keys), np.intp)
        others = list(zip(*prober(keys), strict=True)) or [()] * 6
        self._token, self._way, self._rest = (
            np.append(first, np.array(more, np.intp))
            for first, more in zip(whole + whole[1:], (*others[:2], others[4]), strict=True)
        )
        self._words, self._heads = [*keys, *others[2]], [""] * len(keys) + list(others[3])
        self._support = np.append(np.zeros(len(keys)), others[5])
        self._letters = Letters.of(self._words)
        self._hashes = self._letters.word_hashes()
        self._rows = prober.lexicon.words.index.find(self._hashes)
        self._listed = prober.dictionary.find(self._hashes) if prober.dictionary else None
        self._merge([*self._sources(), *extra])
        self.is_extra = self._places >= len(self._lemmas) - sum(len(s.probe) for s in extra)
        self.token, self.rest = self._token[self.probe], self._rest[self.probe]

    def lemmas(self, offers: np.ndarray) -> list[str]:
        heads, names = self._heads, self._lemmas
        pairs = zip(self.probe[offers].tolist(), self._places[offers].tolist(), strict=True)
        return [heads[probe] + names[place] for probe, place in pairs]

    def _merge(self, sources: list[Source]) -> None:
        self._lemmas = list(chain.from_iterable(source.lemmas for source in sources))
        self._both = Letters.of([*self._words, *self._lemmas])
        probe = np.concatenate([source.probe for source in sources])
        hashes = self._both.word_hashes()[len(self._words) :]
        offer = number(combine(hashes, probe.astype(np.uint64) + np.uint64(1)))
        self._places = first_of_each(offer)
        self.probe, self._lemma_hashes = probe[self._places], hashes[self._places]
        self._said = {name: np.zeros(len(self.probe), np.float32) for name in SOURCES}
        edges = np.cumsum([len(source.probe) for source in sources[:-1]])
        for source, own in zip(sources, np.split(offer, edges), strict=True):
            for name, values in source.signals.items():
                np.maximum.at(self._said[name], own, np.asarray(values, np.float32))

    def _pick(self, probes: np.ndarray) -> list[str]:
        return [self._words[probe] for probe in probes.tolist()]

    def _sources(self) -> Iterator[Source]:
        lexicon, dictionary, tokens = self._prober.lexicon, self._prober.dictionary, self.tokens
        is_run = are_runs(self._words, self._prober.lang)
        # With no dictionary to weigh it against, the table's lemma yields only to a name.
        is_last = np.bincount(self._token)[self._token] == 1 + (self._way != Way.WHOLE)
        is_marked = tokens.flags[self._token] & (Flag.CAPITAL | Flag.TAGGED).value > 0
        is_free = ~is_run & is_last | is_marked | (dictionary is not None)
        yield Source(probes := np.flatnonzero(is_free), self._pick(probes), {})
        probes = np.flatnonzero(is_run if dictionary is None else self._rows >= 0)
        is_paired = lexicon.paired[self._rows[probes]] & (self._rows[probes] >= 0)
        lemmas = find_lemmas(lexicon, self._pick(probes), self._model)
        yield Source(probes, lemmas, {"table": 1, "table is paired": is_paired})
        if given := list(filter(None, tokens.lemmas)):
            probes = np.flatnonzero(list(map(bool, tokens.lemmas)))
            capitals = [lemma != lemma.lower() for lemma in given]
            signals = {"earlier lemma": 1, "earlier lemma has a capital": capitals}
            yield Source(probes, _keys_of(given, self._prober.lang), signals)
        if dictionary is not None:
            yield from self._from_dictionary(is_run)

    def _from_dictionary(self, is_run: np.ndarray) -> Iterator[Source]:
        dictionary, found = self._prober.dictionary, self._listed
        assert dictionary is not None and found is not None
        found = Entries(*(column[found.is_listed] for column in found))
        signals = {
            "dictionary": ~found.has_capital,
            "dictionary, with a capital": found.has_capital,
        }
        yield Source(found.word, dictionary.lemmas[found.lemma], signals)
        for endings, name in zip(dictionary.endings, ("rule", "rule for capitals"), strict=True):
            guesses = endings.guess(self._letters)
            wanted = is_run[guesses.word] & (self._way[guesses.word] != Way.TAIL)
            if name != "rule":
                wanted &= self.tokens.flags[self._token[guesses.word]] & Flag.CAPITAL.value > 0
            guesses = Guesses(*(column[wanted] for column in guesses))
            ending = f"{name}'{'s' * (name == 'rule')} ending"
            signals = {name: np.sqrt(guesses.share), ending: guesses.share * guesses.size / 5}
            yield Source(guesses.word, endings.lemmas(self._words, guesses), signals)

    def sizes_as_lemmas(self) -> np.ndarray:
        """(2, offers): the log of the dictionary's forms for it, in lower case and capitalised."""
        sizes = np.zeros((2, len(self.probe)), np.float32)
        if (dictionary := self._prober.dictionary) is not None:
            found = dictionary.find(self._lemma_hashes)
            offer, lemma = found.word[found.is_itself], found.lemma[found.is_itself]
            case = dictionary.has_capital[lemma].astype(np.intp)
            sizes[case, offer] = np.log1p(dictionary.sizes[lemma], dtype="f")
        return sizes

    def signals(self, sizes: np.ndarray) -> Named:
        """Each means the same in any language. `sizes` is `sizes_as_lemmas`."""
        yield from self._said.items()
        yield from self._of_lemmas(sizes)
        for name, values in self._of_probes():
            yield name, values[self.probe]
        for name, values in self._of_tokens():
            yield name, values[self.token]

    def _of_lemmas(self, sizes: np.ndarray) -> Named:
        lexicon, probe = self._prober.lexicon, self.probe
        rows = lexicon.words.index.find(self._lemma_hashes)
        is_known, is_itself = rows >= 0, self._lemma_hashes == self._hashes[probe]
        both, lemma = self._both, len(self._words) + self._places
        shared = both.shared_lengths(probe, lemma)
        removed, added = both.lengths[probe] - shared, both.lengths[lemma] - shared
        commonness, counts = lexicon.commonness, lexicon.words.log_counts
        yield "is itself", is_itself
        flags = self.tokens.flags[self.token]
        is_plain = (flags & _INFLECTED == 0) & (flags & Flag.TAGGED.value > 0)
        yield "is itself, and tagged so", is_itself & is_plain
        yield "is itself, but tagged as a form", is_itself & (flags & _INFLECTED > 0)
        yield "letters removed", np.sqrt(removed, dtype="f")
        yield "letters added", np.sqrt(added, dtype="f")
        yield "letters kept", np.log1p(shared, dtype="f")
        # Another spelling differs inside, and an inflection at the end: neighborhood.
        ends = (both.hash(np.maximum(both.ends[w] - 2, 0), both.ends[w]) for w in (probe, lemma))
        yield "changes inside", np.equal(*ends) & ~is_itself & (shared > 2)
        for name, values in zip(("in lower case", "with a capital"), sizes, strict=True):
            yield f"is a lemma {name}", values > 0
            yield f"lemma's forms {name}", values
        yield "lemma is known", commonness[rows] > 0
        yield "lemma's commonness", commonness[rows]
        yield "lemma's lead", np.tanh(4 * (commonness[rows] - commonness[self._rows[probe]]))
        yield "lemma's known forms", np.log1p(lexicon.n_forms[rows] * is_known, dtype="f")
        yield "lemma's forms' use", (lexicon.paradigm_counts[rows] - counts[rows]) * is_known
        rules = (both.hash(both.starts[w] + shared, both.ends[w]) for w in (probe, lemma))
        uses, cut, lead, _, paired, inflecting = lexicon.linker.rules.of_suffixes(*rules)
        own = self._rows[probe]
        surprise = (counts[rows] - counts[own] * (own >= 0)).clip(-6, 6) - lead / (uses + 1)
        yield "rule's uses", np.log1p(uses * (60_000 / lexicon.linker.rules.size), dtype="f")
        yield "rule is cut", cut / (uses + 1)
        yield "rule inflects", inflecting / (paired + 1)
        yield "lead beyond rule's", surprise * (is_known & (uses > 0))
        # A dictionary can be wrong: gone is no form of gan, which nobody uses.
        rest = np.exp(lexicon.paradigm_counts[rows] - counts[own]) * is_known
        rest -= (lexicon.lemma_of[own] == rows) & is_known
        yield "outnumbers its paradigm", -np.log(rest.clip(1e-3, 1)) * ((own >= 0) & ~is_itself)
        # Nor is mixed a form of mixe, when a rule leads to mix.
        use = np.where(is_known, counts[rows], counts[len(lexicon.counts) - 1])
        rivals = np.full(len(self._words), -np.inf, use.dtype)
        np.maximum.at(rivals, probe, np.where(~is_itself & (self._said["rule"] > 0), use, -np.inf))
        yield "a rival's lead", np.clip(rivals[probe] - use - 2, 0, 4) * ~is_itself
        of_names = self._said["rule for capitals"] + self._said["dictionary, with a capital"] > 0
        yield "no name ends so", (flags & Flag.CAPITAL.value > 0) & ~is_itself & ~of_names
        yield "lemma is a form", (lexicon.lemma_of[rows] != rows) & is_known

    def _of_probes(self) -> Named:
        lexicon, token = self._prober.lexicon, self._token
        for way in list(Way)[1:]:
            yield way.name.lower().replace("_", " "), self._way == way
        yield "support", self._support
        yield "letters left out", np.sqrt(self._rest)
        yield "length", np.log1p(self._letters.lengths)
        yield "commonness", lexicon.commonness[self._rows]
        yield "token's commonness", lexicon.commonness[self._rows[token]]
        yield (
            "is the table's lemma",
            (lexicon.lemma_of[self._rows] == self._rows) & (self._rows >= 0),
        )
        yield "known forms", np.log1p(lexicon.n_forms[self._rows] * (self._rows >= 0))
        yield "has other probes", np.bincount(token)[token] > 1
        tails = np.bincount(token, self._support * (self._way == Way.TAIL))
        yield "is made of known words", tails[token]
        listed = np.zeros((2, len(token)), bool)
        if (found := self._listed) is not None:
            listed[found.has_capital.astype(np.intp), found.word] = True
        for name, values in zip(("in lower case", "with a capital"), listed, strict=True):
            yield f"is listed {name}", values
            yield f"token is listed {name}", values[token]

    def _of_tokens(self) -> Named:
        flags, texts = self.tokens.flags, self.tokens.texts
        yield from zip(_FLAG_NAMES, flags & _FLAG_VALUES > 0, strict=True)
        shapes = np.zeros((3, len(flags)), bool)
        for at in np.flatnonzero(flags & Flag.CAPITAL.value).tolist():
            if not (text := texts[at])[1:].islower():
                shapes[:, at] = text.isupper(), text[:2].isupper() and text[-1].islower(), True
        yield from zip(
            ("all capitals", "acronym with an ending", "inner capitals"), shapes, strict=True
        )
        yield "has an earlier lemma", np.bincount(self.token, self._said["earlier lemma"]) > 0


def _keys_of(texts: Sequence[str], lang: str) -> list[str]:
    return [key.replace("\n", " ") for key in fold_all(texts, lang)]
