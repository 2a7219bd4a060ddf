"""The derivation forest: an edge leads from a form to its lemma, and from that to its base."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..data.labels import Kind
from ..numeric.network import Network
from ..segmentation.cutter import Cutter
from .bases import BaseFinder
from .candidates import RuleTable
from .endings import EndingRules
from .lemmatizer import Lemmatizer
from .lexicon import COUNT_STEP, Lexicon
from .linker import Linker

MAX_DEPTH = 8


class Node(NamedTuple):
    """A lemma, as it is cut."""

    morphs: tuple[str, ...]
    kinds: Sequence[Kind]
    parents: tuple[str, ...]


class Entry(NamedTuple):
    """What all forms of a lemma share."""

    lemma: str
    stem: str
    parts: tuple[str, ...]
    bases: tuple[str, ...]
    stems: tuple[str, ...]  # The root, or the roots of a compound's members.


class Nodes(dict[str, Node]):
    """Some lemmas, and every word that they lead to."""

    def bases(self, lemma: str) -> tuple[str, ...]:
        """From the lemma down to a root or a compound."""
        chain = [lemma]
        while len(parents := self[chain[-1]].parents) == 1 and parents[0] not in chain:
            chain.append(parents[0])
        return tuple(chain)

    def entry(self, lemma: str, depth: int = MAX_DEPTH) -> Entry:
        alone = (lemma,)
        if not (parents := self[lemma].parents):
            return Entry(lemma, lemma, alone, alone, alone)
        bases = self.bases(lemma)
        stems, members = bases[-1:], self[bases[-1]].parents
        if members[1:] and depth:
            stems = tuple([root for word in members for root in self.entry(word, depth - 1).stems])
        return Entry(lemma, "".join(stems), parents if parents[1:] else alone, bases, stems)


@dataclass
class Forest:
    """Words here are case-folded runs of letters."""

    lemmatizer: Lemmatizer
    stem_lengths: np.ndarray  # For `BaseFinder`.
    spellings: Mapping[str, str]  # Of the lemmas that folding changes: straße.
    variants: Mapping[str, str]  # From an affix, as in `-ler`, to its commonest variant.
    counts: np.ndarray  # Of the training words, which come first in the lexicon.

    @property
    def lexicon(self) -> Lexicon:
        return self.lemmatizer.linker.lexicon

    @cached_property
    def base_finder(self) -> BaseFinder:
        lemma_of, paired = self.lemmatizer.lemma_of, self.lemmatizer.linker.paired
        return BaseFinder(self.lexicon, lemma_of, paired, self.stem_lengths)

    def spelling(self, word: str) -> str:
        return self.spellings.get(word, word)

    def entries(self, words: Sequence[str], cutter: Cutter, granularity: float) -> list[Entry]:
        lemmas = self.lemmatizer(words, cutter.model)
        nodes = self.nodes(lemmas, cutter, granularity)
        entries = {lemma: nodes.entry(lemma) for lemma in set(lemmas)}
        return list(map(entries.__getitem__, lemmas))

    def nodes(
        self, lemmas: Iterable[str], cutter: Cutter, granularity: float, known: Nodes | None = None
    ) -> Nodes:
        """Edges to bases are read from the cuts, so that the two always agree."""
        nodes, pending = Nodes(known or {}), set(lemmas)
        while words := list(pending.difference(nodes)):
            for word, morphs in zip(words, cutter.segment(words, granularity), strict=True):
                nodes[word] = self.node(morphs, cutter.kinds(morphs))
            pending = {parent for word in words for parent in nodes[word].parents}
        return nodes

    def node(self, morphs: tuple[str, ...], kinds: Sequence[Kind]) -> Node:
        return Node(morphs, kinds, self.base_finder.parents(morphs, kinds) if morphs[1:] else ())

    def to_dict(self) -> dict[str, Any]:
        lemmatizer, linker = self.lemmatizer, self.lemmatizer.linker
        return {
            "words": self.lexicon.letters.lines,
            "counts": np.rint(self.lexicon.log_counts / COUNT_STEP).astype(np.uint8),
            "lemmas": lemmatizer.lemma_of.astype(np.int32),
            "paired": linker.paired,
            "stem_lengths": self.stem_lengths,
            "rules": [linker.rules.hashes, linker.rules.totals, linker.rules.size],
            "network": linker.network.to_dict(),
            "endings": [
                lemmatizer.endings.hashes,
                lemmatizer.endings.choices,
                lemmatizer.endings.rules,
            ],
            "spellings": self.spellings,
            "variants": self.variants,
            "exact_counts": self.counts,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Forest:
        lexicon = Lexicon(data["words"].split("\n"), data["counts"] * np.float32(COUNT_STEP))
        rules, network = RuleTable(*data["rules"]), Network.from_dict(data["network"])
        linker = Linker(lexicon, data["paired"], rules, network)
        lemmatizer = Lemmatizer(linker, data["lemmas"], EndingRules(*data["endings"]))
        rest = (data[name] for name in ("stem_lengths", "spellings", "variants", "exact_counts"))
        return cls(lemmatizer, *rest)
