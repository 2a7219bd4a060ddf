"""All that is learnt, as plain data under one format version."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import srsly

from .composition.composer import FamilyComposer
from .composition.families import Families
from .errors import MorphsegError
from .rules.graph import RuleGraph
from .rules.sequences import SequenceComposer
from .segmentation.bigram import BigramModel
from .segmentation.kinds import Affixes
from .segmentation.ngrams import LetterModel
from .segmentation.paths import PathModel
from .segmentation.segmenter import CutModel, Segmenter
from .segmentation.stored import StoredCuts

FORMAT_VERSION = 1
Composer = FamilyComposer | SequenceComposer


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
class Model:
    method: str
    segmenter: Segmenter
    graph: RuleGraph | None
    composer: Composer | None
    table: TablePrint | None
    summary: dict[str, Any]  # Data, settings and sizes, for reports and metadata.

    def fits(self, table: np.ndarray) -> bool:
        """Whether these are the vectors that the model learnt from."""
        return self.table is not None and self.table.matches(table)

    def families(self, table: np.ndarray) -> Families | None:
        if isinstance(self.composer, FamilyComposer) and self.graph and self.fits(table):
            return Families(self.composer, self.graph, table)
        return None

    def to_bytes(self) -> bytes:
        segmenter, composer = self.segmenter, self.composer
        body = srsly.msgpack_dumps(
            {
                "method": self.method,
                "lang": segmenter.lang,
                "cuts": segmenter.model.to_dict(),
                "affixes": segmenter.affixes.odds,
                "labelled": list(segmenter.labelled.items()),
                "graph": self.graph and self.graph.to_dict(),
                "family": composer.to_dict() if isinstance(composer, FamilyComposer) else None,
                "sequences": composer.rows if isinstance(composer, SequenceComposer) else None,
                "table": self.table and vars(self.table),
                "summary": self.summary,
            }
        )
        header = {"format": FORMAT_VERSION, "checksum": zlib.crc32(body)}
        return srsly.msgpack_dumps(header | {"body": body})

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "The model") -> "Model":
        data = srsly.msgpack_loads(_open_envelope(content, name))
        graph = data["graph"] and RuleGraph.from_dict(data["graph"])
        composer: Composer | None = None
        if data["family"] is not None:
            composer = FamilyComposer.from_dict(data["family"])
        elif data["sequences"] is not None:
            composer = SequenceComposer(graph, data["sequences"])
        cuts = _cut_model(data, graph)
        segmenter = Segmenter(data["lang"], cuts, Affixes(data["affixes"]), dict(data["labelled"]))
        table = data["table"] and TablePrint(**data["table"])
        return cls(data["method"], segmenter, graph, composer, table, data["summary"])


def _open_envelope(content: bytes, name: str) -> bytes:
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
    return envelope["body"]


def _cut_model(data: dict[str, Any], graph: RuleGraph) -> CutModel:
    match data["method"]:
        case "semantic":
            return StoredCuts(**data["cuts"])
        case "bigram":
            return BigramModel(**data["cuts"])
        case "rules":
            return PathModel(graph, data["lang"])
    return LetterModel.from_dict(data["cuts"])
