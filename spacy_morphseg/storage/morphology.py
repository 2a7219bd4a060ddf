"""All that is learnt, as plain data under one format version."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import srsly

from ..composition.composer import Composer
from ..data.labels import Gold, KindedMorphs, kinds_of
from ..derivation.description import Describer, Description
from ..derivation.families import Families, ForestFamilies, GraphFamilies
from ..derivation.forest import Entry, Forest
from ..errors import MorphsegError
from ..methods.registry import compositions, find, methods
from ..numeric.arrays import slices
from ..rules.graph import RuleGraph
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import BATCH_SIZE, Cutter
from ..segmentation.kinds import Affixes
from ..segmentation.morph import NO_FOREST
from ..text.orthography import Orthography, orthography_of
from .migration import from_format_1

FORMAT_VERSION = 2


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


@dataclass
class Morphology:
    method: str
    composition: str
    cutter: Cutter
    summary: dict[str, Any]  # Data, settings and sizes, for reports and metadata.
    graph: RuleGraph | None = None
    composer: Composer | None = None
    table: TablePrint | None = None
    # The user's own labels and lemma pairs, which retraining keeps.
    gold: Gold = field(default_factory=dict)
    lemmas: Mapping[str, str] = field(default_factory=dict)
    _forest: Forest | None = None
    _packed_forest: bytes | None = None

    @property
    def forest(self) -> Forest | None:
        """Unpacked when it is first needed: cutting words does without it."""
        if self._forest is None and self._packed_forest:
            self._forest = Forest.from_dict(
                srsly.msgpack_loads(zlib.decompress(self._packed_forest))
            )
        return self._forest

    @forest.setter
    def forest(self, forest: Forest) -> None:
        self._forest, self._packed_forest = forest, None

    def entries(self, words: list[str]) -> list[Entry]:
        """What the forest holds for folded words. It is much quicker than `describe`."""
        assert self.forest is not None
        return self.forest.entries(words, self.cutter, DEFAULT_GRANULARITY)

    def describe(
        self, words: Sequence[str], granularity: float = DEFAULT_GRANULARITY
    ) -> list[Description]:
        """Each word's morphs, lemma, parts, bases and stem."""
        describer = Describer(self.forest, self.cutter, granularity)
        parts = (words[part] for part in slices(len(words), 2 * BATCH_SIZE))
        return [
            each for part in parts for each in describer(*self.cutter.measure(part, granularity))
        ]

    def lemmatise(self, words: Sequence[str], granularity: float) -> list[tuple[str, str]]:
        """The `lemma` and the `spelling` that `describe` gives, in a fraction of its time."""
        if self.forest is None:
            raise MorphsegError(NO_FOREST.format("lemmas, parts or bases"))
        describer = Describer(self.forest, self.cutter, granularity)
        parts = (words[part] for part in slices(len(words), BATCH_SIZE))
        return [each for part in parts for each in describer.lemmas(part)]

    def describe_morphs(
        self, segmentations: Sequence[tuple[str, ...]], granularity: float = DEFAULT_GRANULARITY
    ) -> list[Description]:
        """The same, for words that someone else has cut."""
        describer = Describer(self.forest, self.cutter, granularity)
        return describer(segmentations, repeat(1.0), given=True)

    @cached_property
    def relatives(self) -> Families:
        if self.forest is not None:
            return ForestFamilies(self.cutter, self.forest)
        if self.graph is None:
            raise MorphsegError(NO_FOREST.format("word families"))
        return GraphFamilies(self.cutter, self.graph)

    def fits(self, table: np.ndarray) -> bool:
        """Whether these are the vectors that the model learnt from."""
        return self.table is not None and self.table.matches(table)

    def to_bytes(self) -> bytes:
        cutter = self.cutter
        if self._packed_forest is None and self.forest is not None:
            self._packed_forest = zlib.compress(srsly.msgpack_dumps(self.forest.to_dict()), 1)
        body = srsly.msgpack_dumps(
            {
                "method": self.method,
                "lang": str(cutter.lang),
                "replacements": orthography_of(cutter.lang).replacements,
                "cuts": cutter.model.to_dict(),
                "affixes": cutter.affixes.to_dict(),
                "forest": self._packed_forest,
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
    def from_bytes(cls, content: bytes, name: str = "The model") -> Morphology:
        data = _open_envelope(content, name)
        lang = Orthography(data["lang"], data["replacements"])
        graph = data["graph"] and RuleGraph.from_dict(data["graph"])
        cuts = find(methods, data["method"]).load(data["cuts"], graph, lang)
        gold = {"".join(word[0][0]): [KindedMorphs(*m) for m in word] for word in data["gold"]}
        labelled = {word: analyses[0] for word, analyses in gold.items()}
        cutter = Cutter(lang, cuts, Affixes(**data["affixes"]), labelled)
        model = cls(data["method"], data["composition"], cutter, data["summary"], graph)
        model.gold, model.lemmas, model._packed_forest = gold, dict(data["lemmas"]), data["forest"]
        model.table = data["table"] and TablePrint(**data["table"])
        if data["composer"]:
            load = find(compositions, model.composition).load
            model.composer = load(data["composer"] | {"lang": lang}, graph, model.entries)
        return model


def _open_envelope(content: bytes, name: str) -> dict[str, Any]:
    try:
        envelope = srsly.msgpack_loads(content)
        newer = envelope["format"] > FORMAT_VERSION
        whole = not newer and zlib.crc32(envelope["body"]) == envelope["checksum"]
    except ValueError, TypeError, KeyError:
        newer = whole = False
    if newer:
        raise MorphsegError(
            f"{name} was saved by a newer spacy-morphseg (format {envelope['format']}; this "
            f"release reads up to {FORMAT_VERSION}). Upgrade spacy-morphseg."
        )
    if not whole:
        raise MorphsegError(f"{name} is damaged. Copy it again, or train the pipeline again.")
    data = srsly.msgpack_loads(envelope["body"])
    data["summary"].setdefault("made_table", False)
    return from_format_1(data) if envelope["format"] == 1 else data
