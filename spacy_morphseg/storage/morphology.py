"""All that is learnt, as plain data under one format version."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import srsly

from ..composition.composer import Composer, FamilyComposer
from ..composition.families import Families
from ..data.labels import Gold, KindedMorphs, kinds_of
from ..errors import MorphsegError
from ..methods.registry import compositions, find, methods
from ..rules.graph import RuleGraph
from ..segmentation.cutter import Cutter
from ..segmentation.kinds import Affixes
from .migration import from_format_1

FORMAT_VERSION = 2


@dataclass
class TablePrint:
    """Recognises the table that a composer was fitted to, even after it has grown."""

    rows: np.ndarray
    checksum: int

    @classmethod
    def of(cls, table: np.ndarray) -> "TablePrint":
        rows = np.linspace(0, len(table) - 1, 64).astype(np.int64)
        return cls(rows, zlib.crc32(table[rows].tobytes()))

    def matches(self, table: np.ndarray) -> bool:
        return (
            len(table) > self.rows[-1] and zlib.crc32(table[self.rows].tobytes()) == self.checksum
        )


@dataclass
class Morphology:
    method: str
    composition: str
    cutter: Cutter
    graph: RuleGraph | None
    composer: Composer | None
    table: TablePrint | None
    summary: dict[str, Any]  # Data, settings and sizes, for reports and metadata.
    # The user's own labels and lemma pairs, which retraining keeps.
    gold: Gold
    lemmas: Mapping[str, str]

    def fits(self, table: np.ndarray) -> bool:
        """Whether these are the vectors that the model learnt from."""
        return self.table is not None and self.table.matches(table)

    def families(self, table: np.ndarray) -> Families | None:
        if isinstance(self.composer, FamilyComposer) and self.graph and self.fits(table):
            return Families(self.composer, self.graph, table)
        return None

    def to_bytes(self) -> bytes:
        cutter = self.cutter
        body = srsly.msgpack_dumps(
            {
                "method": self.method,
                "lang": cutter.lang,
                "cuts": cutter.model.to_dict(),
                "affixes": cutter.affixes.odds,
                "gold": [[(m, kinds_of(m)) for m in analyses] for analyses in self.gold.values()],
                "lemmas": list(self.lemmas.items()),
                "graph": self.graph and self.graph.to_dict(),
                "composition": self.composition,
                "composer": self.composer and self.composer.to_dict(),
                "table": self.table and vars(self.table),
                "summary": self.summary,
            }
        )
        header = {"format": FORMAT_VERSION, "checksum": zlib.crc32(body)}
        return srsly.msgpack_dumps(header | {"body": body})

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "The model") -> "Morphology":
        data = _open_envelope(content, name)
        method, composition = data["method"], data["composition"]
        graph = data["graph"] and RuleGraph.from_dict(data["graph"])
        composer = data["composer"] and find(compositions, composition).load(
            data["composer"], graph
        )
        cuts = find(methods, method).load(data["cuts"], graph, data["lang"])
        gold = {"".join(word[0][0]): [KindedMorphs(*m) for m in word] for word in data["gold"]}
        labelled = {word: analyses[0] for word, analyses in gold.items()}
        cutter = Cutter(data["lang"], cuts, Affixes(data["affixes"]), labelled)
        table = data["table"] and TablePrint(**data["table"])
        return cls(
            method,
            composition,
            cutter,
            graph,
            composer,
            table,
            data["summary"],
            gold,
            dict(data["lemmas"]),
        )


def _open_envelope(content: bytes, name: str) -> dict[str, Any]:
    try:
        envelope = srsly.msgpack_loads(content)
        newer = envelope["format"] > FORMAT_VERSION
        whole = not newer and zlib.crc32(envelope["body"]) == envelope["checksum"]
    except (ValueError, TypeError, KeyError):
        newer = whole = False
    if newer:
        raise MorphsegError(
            f"{name} was saved by a newer spacy-morphseg (format {envelope['format']}; this "
            f"release reads up to {FORMAT_VERSION}). Upgrade spacy-morphseg."
        )
    if not whole:
        raise MorphsegError(f"{name} is damaged. Copy it again, or train the pipeline again.")
    data = srsly.msgpack_loads(envelope["body"])
    return from_format_1(data) if envelope["format"] == 1 else data
