"""A pipeline's metadata, and the README that is made from it."""

import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

from ..pipeline.meta import NOT_STATED, PLUGIN, complete_meta
from ..pipeline.scorer import SCORE_NAMES
from ..storage.morphology import Morphology

_SCORES = dict(zip(("precision", "recall", "f1", "exact"), SCORE_NAMES, strict=True))


def describe(meta: dict[str, Any], model: Morphology, granularity: float) -> None:
    """Add the segmenter's language, sources and settings to a pipeline's meta."""
    lang, summary = model.cutter.lang, model.summary
    meta["description"] = meta.get("description") or f"A morphological segmenter for '{lang}'."
    complete_meta(meta, model)
    sizes = {name: summary[name] for name in ("words", "vectors", "labelled")}
    meta["morphseg"] = {
        "language": lang,
        "granularity": granularity,
        **summary["settings"],
        **sizes,
    }


def add_scores(meta: dict[str, Any], scores: Mapping[str, float | None]) -> None:
    """A score of None is removed."""
    renamed = {_SCORES.get(name, name): value for name, value in scores.items()}
    performance = (meta.get("performance") or {}) | renamed
    meta["performance"] = {name: value for name, value in performance.items() if value is not None}


def render_card(meta: Mapping[str, Any]) -> str:
    name = f"{meta['lang']}_{meta['name']}"
    sources = [(item.get("name"), item.get("license", NOT_STATED)) for item in meta["sources"]]
    scores = [
        (key, f"{100 * value:.1f}")
        for key, value in meta["performance"].items()
        if isinstance(value, float) and value <= 1
    ]
    example = ["import spacy", "", f'nlp = spacy.load("{name}")', 'print(nlp("...")._.morphs)']
    sections = [
        f"# {name}\n\n{_text(meta['description'])}",
        f"## Install\n\n{_how_to_install(name, meta)}",
        "## Use\n\n" + indent("\n".join(example), "    "),
        "## Data\n\n" + _table(("Source", "Licence"), sources),
        f"## Licence\n\n{_text(meta['license'] or 'None is stated.')}",
        "## Settings\n\n" + _table(("Setting", "Value"), list(meta["morphseg"].items())),
        "## Scores\n\n" + (_table(("Score", "%"), scores) if scores else "None was measured."),
    ]
    text = "\n\n".join(sections)
    return f"{text}\n\n{_seal(text)}\n"


def is_edited(path: Path) -> bool:
    """Whether a README is there, and is anything but a card as `render_card` made it."""
    if not path.is_file():
        return False
    text, _, seal = path.read_text("utf-8", "replace").strip().rpartition("\n\n")
    return seal != _seal(text)


def _seal(text: str) -> str:
    return f"<!-- Training rewrites this file until you edit it. {zlib.crc32(text.encode()):x} -->"


def _how_to_install(name: str, meta: Mapping[str, Any]) -> str:
    wheel = f"./{name}-{meta['version']}-py3-none-any.whl"
    if any(item.startswith(f"{PLUGIN} @") for item in meta.get("requirements", [])):
        return f"The wheel names its plugin's URL, so it installs alone.\n\n    pip install {wheel}"
    return (
        f"The plugin, {PLUGIN}, is not on PyPI: never install it by name. Give pip both wheels "
        f"as files.\n\n    pip install ./spacy_morphseg-*.whl {wheel}"
    )


def _text(value: object) -> str:
    """File names and licences are the user's text, and must not act as Markdown."""
    return re.sub(r"[\\`*\[\]<>|&]", r"\\\g<0>", " ".join(str(value).split()))


def _table(header: tuple[str, str], rows: list[tuple[Any, Any]]) -> str:
    return "\n".join(f"| {_text(a)} | {_text(b)} |" for a, b in [header, ("---", "---"), *rows])
