"""A saved pipeline's folder, read without spaCy, which takes a second to import."""

import configparser
import json
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import MorphsegError
from ..segmentation import DEFAULT_GRANULARITY
from .backup import restore_backup
from .morphology import Morphology

FACTORY = "morph_segmenter"
MODEL_FILE, SETTINGS_FILE = "model.msgpack", "settings.json"
PRIVATE_FILE = ".private.msgpack"  # `spacy package` leaves out files whose names start with a dot.


class Segmenter(NamedTuple):
    model: Morphology
    granularity: float
    context: bool


def find_pipeline(name: str | os.PathLike[str]) -> Path:
    """The folder that holds a pipeline's config, given that folder or a package's name."""
    path = Path(name).expanduser()
    restore_backup(path)
    if (path / "config.cfg").is_file():
        return path
    package = find_spec(str(name)) if str(name).isidentifier() else None
    for root in (package and package.submodule_search_locations) or ():
        for config in Path(root).glob(f"{name}-*/config.cfg"):
            return config.parent
    problem = "is not a spaCy pipeline" if path.exists() else "does not exist"
    raise MorphsegError(f"{name} {problem}. Give a pipeline's folder or package name.")


def read_private(folder: Path) -> bytes:
    return path.read_bytes() if (path := folder / PRIVATE_FILE).exists() else b""


def read_segmenter(name: str, granularity: float | None = None) -> Segmenter:
    """What a pipeline's segmenter learnt, and its settings unless one is given."""
    folder = find_pipeline(name)
    try:
        part, saved = _find_segmenter(folder / "config.cfg")
        changed = json.loads((folder / part / SETTINGS_FILE).read_bytes())["changed"]
        # What was set on the component holds until the config is edited.
        saved |= {key: new for key, (old, new) in changed.items() if saved.get(key) == old}
        content, private = (folder / part / MODEL_FILE).read_bytes(), read_private(folder / part)
    except MorphsegError:
        raise
    except (OSError, ValueError, KeyError, TypeError, configparser.Error) as error:
        raise MorphsegError(f"The pipeline {name} is damaged or cannot load: {error}") from None
    if not content:
        raise MorphsegError(f"The {FACTORY} of {name} is not trained. Run `train --base`.")
    granularity = saved["granularity"] if granularity is None else granularity
    if not 0 <= granularity <= 1:
        raise MorphsegError(f"granularity must be between 0 and 1, not {granularity}.")
    model = Morphology.from_bytes(content, str(folder / part / MODEL_FILE), private)
    return Segmenter(model, granularity, saved["context"] and model.reader.reads_context)


def _find_segmenter(path: Path) -> tuple[str, dict[str, Any]]:
    """The component's name and configured settings."""
    config = configparser.ConfigParser(interpolation=configparser.ExtendedInterpolation())
    # spaCy writes a variable as ${section.name}, and configparser as ${section:name}.
    config.read_string(re.sub(r"(\$\{[\w.]+)\.(\w+\})", r"\1:\2", path.read_text("utf-8")))
    for name in json.loads(config["nlp"]["pipeline"]):
        section = config[f"components.{name}"]
        if section.get("factory", "").strip('"') == FACTORY:
            granularity = section.getfloat("granularity", DEFAULT_GRANULARITY)
            return name, {
                "granularity": granularity,
                "context": section.getboolean("context", True),
            }
    raise MorphsegError(f"The pipeline has no {FACTORY}. Add one with `train --base`.")
