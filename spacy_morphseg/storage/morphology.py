"""All that is learnt, as plain data under one format version."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..analysis.analyser import Analyser, SpecialCase
from ..analysis.glossary import Glossary
from ..analysis.reader import Reader
from ..composition.composer import Composer
from ..data.labels import Gold, KindedMorphs, packed
from ..lexicon.table import Lexicon
from ..methods.registry import compositions, find, methods
from ..rules.graph import RuleGraph
from ..segmentation.cutter import Cutter
from ..segmentation.kinds import Affixes
from ..text.orthography import Orthography, orthography_of
from .envelope import FORMAT_VERSION, seal, unseal
from .privacy import PRIVATE_KEYS, without_words

# The parts that differ between the user's own model and the one for other people.
PRIVATE_PARTS = "cuts", "affixes", "lexicon", "summary"


@dataclass
class TablePrint:
    """Recognises the table that a composer was fitted to, even after it has grown."""

    rows: np.ndarray
    checksum: int

    @classmethod
    def of(cls, table: np.ndarray) -> TablePrint:
        rows = np.linspace(0, len(table) - 1, 64).astype(np.int64)
        return cls(rows, zlib.crc32(table[rows].tobytes()))

    def matches(self, table: np.ndarray) -> bool:
        return (
            len(table) > self.rows[-1] and zlib.crc32(table[self.rows].tobytes()) == self.checksum
        )


@dataclass(kw_only=True)
class Morphology(Analyser):
    method: str
    composition: str
    summary: dict[str, Any]  # Data, settings and sizes, for reports, metadata and retraining.
    graph: RuleGraph | None = None
    composer: Composer | None = None
    table: TablePrint | None = None
    gold: Gold = field(default_factory=dict)  # The user's labels, which retraining keeps.

    @property
    def lemmas(self) -> Mapping[str, str]:
        """The user's pairs, which retraining keeps."""
        return self.summary["pairs"]

    @cached_property
    def unmended(self) -> Morphology:
        """As it was trained, without its special cases."""
        return self.with_special_cases({}) if self.special_cases else self

    def shareable(self) -> Morphology:
        """Without the user's rare words, and without what only retraining needs."""
        summary = {key: value for key, value in self.summary.items() if key not in PRIVATE_KEYS}
        cutter, lexicon = without_words(self.cutter, self.lexicon, self.summary.get("rare", ""))
        return replace(self, cutter=cutter, lexicon=lexicon, summary=summary)

    def fits(self, table: np.ndarray) -> bool:
        """Whether these are the vectors that the model learnt from."""
        return self.table is not None and self.table.matches(table)

    def to_dict(self) -> dict[str, Any]:
        cutter, orthography = self.cutter, orthography_of(self.cutter.lang)
        return {
            "method": self.method,
            "lang": [str(cutter.lang), orthography.replacements, orthography.letters],
            "cuts": cutter.model.to_dict(),
            "affixes": cutter.affixes.to_dict(),
            "lexicon": self.lexicon.to_dict(),
            "reader": self.reader.to_dict(),
            "gold": [list(map(packed, analyses)) for analyses in self.gold.values()],
            "glossary": self.glossary and self.glossary.to_dict(),
            "special_cases": {word: list(case) for word, case in self.special_cases.items()},
            "graph": self.graph and self.graph.to_dict(),
            "composition": self.composition,
            "composer": self.composer and self.composer.to_dict(),
            "table": self.table and vars(self.table),
            "summary": self.summary,
        }

    def to_bytes(self) -> bytes:
        return seal(self.to_dict())

    def to_files(self) -> tuple[bytes, bytes]:
        """A whole model for other people, and the parts that make it the user's own again."""
        public, data = self.shareable().to_bytes(), self.to_dict()
        parts = PRIVATE_PARTS if self.summary.get("rare") else ("summary",)
        return public, seal({"of": zlib.crc32(public), "parts": {key: data[key] for key in parts}})

    @classmethod
    def from_bytes(
        cls, content: bytes, name: str = "The model", private: bytes = b""
    ) -> Morphology:
        version, data = unseal(content, name)
        if version < FORMAT_VERSION:
            from .migration import migrate

            data = migrate(version, data)
        # Beside another training's model, they are left over.
        elif private and (own := unseal(private, name)[1])["of"] == zlib.crc32(content):
            data |= own["parts"]
        cutter, graph, gold = load_cutter(data)
        model = cls(
            cutter=cutter,
            lexicon=Lexicon.from_dict(data["lexicon"]),
            reader=Reader.from_dict(data["reader"]),
            glossary=data.get("glossary") and Glossary.from_dict(data["glossary"]),
            method=data["method"],
            composition=data["composition"],
            summary=data["summary"],
            graph=graph,
            table=data["table"] and TablePrint(**data["table"]),
            gold=gold,
        )
        if data["composer"]:
            load = find(compositions, model.composition).load
            stored = data["composer"] | {"lang": cutter.lang}
            model.composer = load(stored, graph, model.entries)
        cases = {word: SpecialCase(*case) for word, case in data["special_cases"].items()}
        return model.with_special_cases(cases) if cases else model


def load_cutter(data: dict[str, Any]) -> tuple[Cutter, RuleGraph | None, Gold]:
    lang = Orthography(*data["lang"])
    graph = data["graph"] and RuleGraph.from_dict(data["graph"])
    cuts = find(methods, data["method"]).load(data["cuts"], graph, lang)
    gold = {"".join(word[0][0]): [KindedMorphs(*m) for m in word] for word in data["gold"]}
    return Cutter.of(lang, cuts, Affixes(**data["affixes"]), gold), graph, gold
