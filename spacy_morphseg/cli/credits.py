"""Whose a pipeline is, and on what terms."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from ..pipeline.meta import stated_licence

_UNSET = {"name": "pipeline", "version": "0.0.0"}  # spaCy leaves the other fields empty.
_IDENTITY = "name", "version", "description", "author", "email", "url"
# What spaCy and training work out anew. Every other field of the metadata is the user's.
_DERIVED = {
    *("lang", "spacy_version", "spacy_git_version", "vectors", "labels", "pipeline"),
    *("components", "disabled", "performance", "sources", "morphseg", "morphseg_sources"),
}


def credit_base(meta: dict[str, Any]) -> None:
    """A pipeline that is made from another names it as a source, and does not pass for it."""
    name, version = meta["name"], meta["version"]
    source = {field: meta[field] for field in ("author", "url", "license") if meta[field]}
    meta |= {field: _UNSET.get(field, "") for field in _IDENTITY}
    if name != _UNSET["name"] or "author" in source:
        source["name"] = f"{meta['lang']}_{name} {version}"
        meta["sources"] = [source, *(meta.get("sources") or [])]
        meta["name"] = name.removesuffix("_morphseg") + "_morphseg"


def keep_edits(meta: dict[str, Any], folder: Path) -> None:
    """Carry over what the user wrote in the metadata of the pipeline that is being replaced."""
    try:
        earlier = json.loads((folder / "meta.json").read_bytes())
    except OSError, ValueError:  # There is none, or --fresh replaces a damaged one.
        return
    for field, value in {**earlier, "license": stated_licence(earlier)}.items():
        if field not in _DERIVED and value and value != _UNSET.get(field):
            meta[field] = value


def licence_files(folder: Path) -> list[Path]:
    named = re.compile("LICEN[CS]E|COPYING|NOTICE").match
    return [path for path in sorted(folder.iterdir()) if named(path.name) and path.is_file()]


def copy_licences(base: Path, folder: Path, earlier: Path) -> None:
    """Give a new `folder` its base's licence files, beside any others that `earlier` holds."""
    for path in licence_files(base):
        own = earlier / path.name
        is_taken = own.is_file() and own.read_bytes() != path.read_bytes()
        shutil.copyfile(path, folder / (path.name + ".base" * is_taken))
