"""Whole pipelines, made by the component's own `initialize`."""

from pathlib import Path
from unittest.mock import patch

import spacy

from .workspace import Workspace


def corpus_pipeline(space: Workspace, lang: str) -> Path:
    """Trained on the corpus, with the cached skip-gram."""
    path = space.cache / f"{lang}.pipeline"
    if not path.exists():
        nlp, skipgram = spacy.blank(lang), space.refined(lang)
        with patch("spacy_morphseg.pipeline.vector_source.train_skipgram", return_value=skipgram):
            nlp.add_pipe("morph_segmenter").initialize(corpus=space.corpus(lang))
        nlp.to_disk(path)
    return path


def megabytes(path: Path) -> float:
    return sum(file.stat().st_size for file in path.rglob("*") if file.is_file()) / 1e6


def stock_pipeline(space: Workspace, name: str, **options: bool) -> spacy.Language:
    """One of spaCy's, with our component behind it."""
    if not (path := space.cache / ".".join([name, *options, "morphseg"])).exists():
        nlp = space.pipeline(name)
        nlp.add_pipe("morph_segmenter").initialize(options=options)
        nlp.to_disk(path)
    return spacy.load(path)
