"""Any spaCy pipeline, by folder or package name."""

import os
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import MorphsegError
from ..storage.folder import find_pipeline


def load_pipeline(name: str | os.PathLike[str]) -> Language:
    """A pipeline from a folder or an installed package, or one clear message."""
    folder = find_pipeline(name)
    try:
        # A package is loaded by its name, since it may bring code.
        return spacy.load(folder if folder == Path(name).expanduser() else str(name))
    except MorphsegError:
        raise
    except Exception as error:  # Each of a pipeline's files fails in its own way.
        raise MorphsegError(f"The pipeline {name} is damaged or cannot load: {error}") from None
