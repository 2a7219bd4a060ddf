"""Blank pipelines for any language code, and trained ones by path or name."""

import os
import re
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import MorphsegError
from .backup import restore_backup


def language_code(lang: str) -> str:
    """`pt` for `pt-BR`."""
    code = re.split("[-_]", lang.strip().lower())[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise MorphsegError(f"{lang!r} is not a language code. Use one such as tr, fi or zu.")
    return code


def blank_pipeline(lang: str) -> Language:
    """spaCy's blank pipeline for `lang`, or its multi-language one if it cannot make that."""
    try:
        return spacy.blank(language_code(lang))
    except ImportError:
        return spacy.blank("xx")


def load_pipeline(name: str | os.PathLike[str]) -> Language:
    """A pipeline from a folder or an installed package, or one clear message."""
    path = Path(name).expanduser()
    restore_backup(path)
    if not (path / "config.cfg").is_file() and not spacy.util.is_package(str(name)):
        problem = "is not a spaCy pipeline" if path.exists() else "does not exist"
        raise MorphsegError(f"{name} {problem}. Give a pipeline's folder or package name.")
    try:
        return spacy.load(path if (path / "config.cfg").is_file() else str(name))
    except MorphsegError:
        raise
    except Exception as error:  # Each of a pipeline's files fails in its own way.
        raise MorphsegError(f"The pipeline {name} is damaged or cannot load: {error}") from None
