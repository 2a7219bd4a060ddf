"""Lemmas of sentences in a fresh process, beside simplemma behind the same blank pipeline."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import spacy

from .measuring import gigabytes, in_fresh_process, seconds
from .page import publish, run
from .workspace import Workspace

LANGUAGES = "de", "en", "tr"


def _measure(path: Path | None, lang: str, texts: list[str], attribute: str) -> tuple[float, ...]:
    """Seconds to the first sentence's answer, seconds for the rest, and the peak memory."""
    start = time.perf_counter()
    if path:
        nlp = spacy.load(path)
    else:
        import simplemma

        nlp = spacy.blank(lang)

    def read(doc):
        return doc._.get(attribute) if path else [simplemma.lemmatize(t.text, lang) for t in doc]

    read(nlp(texts[0]))
    loading = time.perf_counter() - start
    return loading, seconds(lambda: list(map(read, nlp.pipe(texts[1:])))), gigabytes()


def sentences(space: Workspace) -> None:
    from .workloads import whole_pipeline  # The measured processes should not import it.

    rows = []
    for lang in LANGUAGES:
        texts = (space.data / f"retrieval/{lang}.sentences.txt").read_text("utf-8").splitlines()
        path = whole_pipeline(space, lang)
        for label, own, attribute in (
            ("simplemma", None, ""),
            ("`doc._.lemma`", path, "lemma"),
            ("`doc._.parts`", path, "parts"),
        ):
            runs = [in_fresh_process(_measure, own, lang, texts, attribute) for _ in range(3)]
            rows.append([lang, label, *(f"{min(c):.2f}" for c in zip(*runs, strict=True))])
    header = ["", "", "Load and first sentence, s", "`nlp.pipe` on the rest, s", "Peak GB"]
    publish("lemma_speed", header, rows)


def _initialize() -> float:
    return seconds(spacy.blank("de").add_pipe("morph_segmenter").initialize)


def initializing(space: Workspace) -> None:
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, MORPHSEG_CACHE=empty):
        times = [f"{in_fresh_process(_initialize):.1f}" for _ in range(2)]
    publish("initializing", ['First `initialize(lang="de")`, s', "Second"], [times])


if __name__ == "__main__":
    run(__doc__, sentences, initializing)
