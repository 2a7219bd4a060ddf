"""What a pipeline's metadata must say once it holds a segmenter."""

import re
from pathlib import Path
from typing import Any

import srsly

from ..storage.morphology import Morphology

PLUGIN = "spacy-morphseg"
NOT_STATED = "not stated"
# `spacy package` would write the bare name, which sends pip to PyPI, where anyone could claim it.
# It leaves this requirement alone, and pip passes over it.
SAFE_REQUIREMENT = f'{PLUGIN}; extra == "plugin"'
_BARE_NAME = re.compile(r"spacy[-_.]morphseg(?![\w.-])[^@]*", re.IGNORECASE)


def require_plugin(meta: dict[str, Any]) -> None:
    """A requirement that gives the plugin's URL stays."""
    others = [item for item in meta.get("requirements") or [] if not _BARE_NAME.fullmatch(item)]
    has_url = any(re.match(rf"{PLUGIN}\s*@", item) for item in others)
    meta["requirements"] = others if has_url else [*others, SAFE_REQUIREMENT]


def complete_meta(meta: dict[str, Any], model: Morphology) -> None:
    """Name the plugin, and the model's data and licences in place of an earlier segmenter's."""
    require_plugin(meta)
    sources = model.summary["sources"]
    names = [source["name"] for source in sources]
    # spaCy allows a list of bare names too, but no mixture.
    listed = [s if isinstance(s, dict) else {"name": s} for s in meta.get("sources") or []]
    ours = {*names, *meta.get("morphseg_sources", [])}
    edited = {source.get("name"): source for source in listed}
    meta["sources"] = [source for source in listed if source.get("name") not in ours]
    meta["sources"] += [edited.get(source["name"], {}) | source for source in sources]
    meta["morphseg_sources"] = names
    _state_terms(meta, [source for source in meta["sources"] if source.get("name") in names])


def stated_licence(meta: dict[str, Any]) -> str:
    """The pipeline's own licence, without its data's."""
    return re.sub(r"(^|; )data: .*", "", meta.get("license") or "")


def _state_terms(meta: dict[str, Any], sources: list[dict[str, str]]) -> None:
    stated = stated_licence(meta)
    terms = dict.fromkeys(source.get("license", NOT_STATED) for source in sources)
    data = "; ".join(term for term in terms if term not in (stated, NOT_STATED))
    meta["license"] = "; ".join(filter(None, [stated, data and f"data: {data}"]))


def complete_saved_meta(folder: Path, model: Morphology) -> None:
    """A sourced component never meets its new pipeline, only the file that is saved beside it."""
    if (path := folder.parent / "meta.json").is_file():
        meta: Any = srsly.read_json(path)
        if isinstance(meta, dict) and folder.name in meta.get("components", ()):
            complete_meta(meta, model)
            srsly.write_json(path, meta)
