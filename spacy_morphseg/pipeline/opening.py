"""Any spaCy pipeline, by folder or package name."""

import os
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import MorphsegError
from ..storage.backup import restore_backup


def load_pipeline(name: str | os.PathLike[str], segmenter_alone: bool = False) -> Language:
    """A pipeline from a folder or an installed package, or one clear message."""
    path = Path(name).expanduser()
    restore_backup(path)
    is_folder = (path / "config.cfg").is_file()
    if not is_folder and not spacy.util.is_package(str(name)):
        problem = "is not a spaCy pipeline" if path.exists() else "does not exist"
        raise MorphsegError(f"{name} {problem}. Give a pipeline's folder or package name.")
    source = path if is_folder else str(name)
    try:
        return spacy.load(source, exclude=_other_parts(source) if segmenter_alone else [])
    except MorphsegError:
        raise
    except Exception as error:  # Each of a pipeline's files fails in its own way.
        raise MorphsegError(f"The pipeline {name} is damaged or cannot load: {error}") from None


def _other_parts(source: Path | str) -> list[str]:
    """Vectors and trained components can take seconds to load, and cutting needs neither."""
    if isinstance(source, str):
        source = next(spacy.util.get_package_path(source).glob("*/config.cfg")).parent
    components = spacy.util.load_config(source / "config.cfg")["components"]
    others = [name for name in components if components[name].get("factory") != "morph_segmenter"]
    return ["vocab", "tokenizer", *others]
