"""What a trained segmenter hands on to the next training."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import srsly

from ..analysis.analyser import SpecialCase
from ..data.labels import Gold
from ..data.vocabulary import Vocabulary
from ..errors import MorphsegError
from ..storage.morphology import Morphology
from .settings import Settings

WORDFREQ = {
    "name": "wordfreq",
    "author": "Robyn Speer",
    "url": "https://github.com/rspeer/wordfreq",
    "license": "CC BY-SA 4.0",
}


@dataclass(frozen=True)
class Kept:
    """Empty for a first training."""

    lang: str = ""
    gold: Gold = field(default_factory=dict)
    lemmas: Mapping[str, str] = field(default_factory=dict)
    summary: Mapping[str, Any] = field(default_factory=dict)
    special_cases: Mapping[str, SpecialCase] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Morphology) -> Kept:
        return cls(model.cutter.lang, model.gold, model.lemmas, model.summary, model.special_cases)

    @property
    def made_table(self) -> bool:
        """Whether its vectors were trained on its corpus, and not brought by the user."""
        return self.summary.get("made_table", False)

    def updated_settings(self, options: Mapping[str, Any], **named: Any) -> Settings:
        given = {name: value for name, value in named.items() if value is not None}
        return Settings.updating(self.summary.get("settings", {}), {**options, **given})

    def vocabulary(self, lang: str) -> Vocabulary | None:
        """The words that it learnt from, if any were the user's."""
        if not (packed := self.summary.get("vocabulary")):
            return None
        words, counts, capitalised, spellings = srsly.msgpack_loads(zlib.decompress(packed))
        rare = frozenset(self.summary.get("rare", "").split())
        return Vocabulary(lang, words, counts.copy(), frozenset(capitalised), rare, spellings)

    def refuse_to_lose_words(self) -> None:
        """For when only wordfreq's are left, as in a pipeline that was saved without its own."""
        files = self.summary.get("files")
        if files and (files["corpus"] or files["words"] != [WORDFREQ["name"]]):
            raise MorphsegError(
                "The segmenter learnt from your corpus or list, and was saved without its words. "
                "Give them again with --corpus or --words, or start afresh with --fresh (the "
                "`corpus`, `words` and `fresh` settings of initialize)."
            )

    def credit(
        self, summary: dict[str, Any], files: Mapping[str, list[str]], replaced: set[str]
    ) -> None:
        """Add to a new model's sources its own `files`, and the earlier ones that it still uses."""
        earlier = {source["name"]: source for source in self.summary.get("sources", [])}
        roles = self.summary.get("files", {})
        kept = {role: names for role, names in roles.items() if role not in replaced}
        summary["files"] = {
            role: list(dict.fromkeys(kept.get(role, []) + names)) for role, names in files.items()
        }
        known = earlier | {"wordfreq": WORDFREQ}
        used = dict.fromkeys(name for names in summary["files"].values() for name in names)
        sources = [known.get(name, {"name": name}) for name in used]
        summary["sources"] = sources + summary.get("sources", [])


def pack_vocabulary(vocabulary: Vocabulary) -> bytes:
    columns = (
        list(vocabulary.words),
        vocabulary.counts,
        sorted(vocabulary.capitalised),
        vocabulary.spellings,
    )
    return zlib.compress(srsly.msgpack_dumps(columns), level=1)
