"""The `train` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import MorphsegError
from .options import Corpus, Words
from .saving import check_output, replacing

if TYPE_CHECKING:
    from spacy.language import Language

    from ..pipeline.component import MorphSegmenter

NAME = "morph_segmenter"
SAMPLE = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
SAMPLE_SOURCE = {"name": "English Wikipedia (gensim's sample)", "license": "CC BY-SA 3.0"}


def train(
    output: Annotated[Path, Argument(help="The folder to save the pipeline in.")],
    lang: Annotated[str, Option(help="The language's code. Not needed with --base.")] = "",
    corpus: Corpus = None,
    words: Words = None,
    vectors: Annotated[str, Option(help="A file of word vectors, or a pipeline.")] = "",
    base: Annotated[str, Option(help="A pipeline to add the component to.")] = "",
    gold: Annotated[list[str] | None, Option(help="Labelled words to learn from.")] = None,
    dev: Annotated[list[str] | None, Option(help="Labelled words to score on.")] = None,
    method: Annotated[str, Option(help="evidence (default), semantic, bigram or rules.")] = "",
    config: Annotated[Path | None, Option(help="A config such as configs/default.cfg.")] = None,
    encoding: Annotated[str, Option(help="The encoding of the input files.")] = "",
    allow_pickle: Annotated[bool, Option("--allow-pickle", help="Trust a gensim file.")] = False,
    data_license: Annotated[str, Option(help="Your data's licence, for the metadata.")] = "",
    english_sample: Annotated[
        bool, Option("--english-sample", help="For English with no data, use gensim's sample.")
    ] = False,
) -> None:
    """Learn a segmenter, and save it as a pipeline with a report."""
    from ..pipeline.languages import language_code
    from ..readers.gold import read_gold
    from ..readers.text import as_paths

    component, settings = _read_config(config)
    given: dict[str, Any] = {
        "corpus": as_paths(corpus),
        "words": as_paths(words),
        "gold": as_paths(gold),
    }
    given |= {"vectors": vectors, "method": method, "lang": lang, "encoding": encoding}
    settings |= {name: value for name, value in given.items() if value}
    settings["allow_pickle"] = allow_pickle or settings.get("allow_pickle", False)
    nlp, segmenter = _start_pipeline(base, settings.get("lang"), component)
    check_output(output, nlp.component_names)
    has_data = base or any(map(settings.get, ("corpus", "words", "vectors")))
    if english_sample and nlp.lang == "en" and not has_data:
        settings["corpus"] = _sample_corpus()
    code = language_code(settings.get("lang") or nlp.lang or "xx")
    dev_gold = read_gold(dev, code, settings.get("encoding", "utf-8"))
    settings["options"] = {"check_gold": not dev_gold} | (settings.get("options") or {})
    model = segmenter.initialize(nlp=nlp, **settings).learnt
    model.summary["sources"] = [
        SAMPLE_SOURCE
        if source["name"] == SAMPLE
        else {"license": data_license or "not stated"} | source
        for source in model.summary["sources"]
    ]
    _save(nlp, segmenter, output, dev_gold)
    print(f"Saved the pipeline to {output}. Its report is {output / 'report.html'}.")


def _read_config(path: Path | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The component's settings, and those of its `initialize`."""
    from inspect import signature

    from spacy.util import load_config

    from ..pipeline.component import MorphSegmenter

    if path is None:
        return {}, {}
    try:
        config = load_config(path, interpolate=True)
        component = dict(config["components"][NAME])
        settings = dict(config["initialize"]["components"][NAME])
    except (OSError, ValueError, KeyError) as error:
        raise MorphsegError(f"{path} is not a config with a {NAME}: {error}") from None
    if unknown := sorted(set(settings).difference(signature(MorphSegmenter.initialize).parameters)):
        raise MorphsegError(f"{path} has an unknown setting, {unknown[0]!r}.")
    component.pop("factory", None)
    return component, {name: value for name, value in settings.items() if value is not None}


def _start_pipeline(
    base: str, lang: str | None, config: dict[str, Any]
) -> tuple["Language", "MorphSegmenter"]:
    from ..pipeline.component import MorphSegmenter
    from ..pipeline.languages import blank_pipeline, language_code
    from ..pipeline.loading import load_pipeline, segmenter_of

    if not (base or lang):
        raise MorphsegError("Name the language with --lang, or a pipeline with --base.")
    nlp = load_pipeline(base) if base else blank_pipeline(lang or "")
    if base and lang and nlp.lang not in ("xx", language_code(lang)):
        raise MorphsegError(f"--lang is {lang}, but the pipeline {base} is for {nlp.lang}.")
    if not any(isinstance(pipe, MorphSegmenter) for _, pipe in nlp.components):
        nlp.add_pipe(NAME, config=config, first=True)
    return nlp, segmenter_of(nlp)


def _sample_corpus() -> str:
    from ..readers.gensim_extra import require_gensim

    require_gensim("Training on the English sample")
    from gensim.test.utils import datapath

    return datapath(SAMPLE)


def _save(nlp: "Language", segmenter: "MorphSegmenter", output: Path, dev: dict) -> None:
    from ..display.card import add_scores, describe, render_card
    from ..display.report import render_report
    from ..evaluation.assessment import assess
    from ..pipeline.scorer import SCORE_NAMES
    from .evaluate import note_on_overlap

    model, granularity = segmenter.learnt, segmenter.granularity
    assessment = model.summary.get("check")
    if dev:
        assessment = assess(model.cutter.segment, dev, granularity)
        assessment["note"] = note_on_overlap(segmenter, dev)
    describe(nlp.meta, model, granularity)
    # A base pipeline's earlier segmentation scores no longer hold.
    add_scores(nlp.meta, assessment["score"] if assessment else dict.fromkeys(SCORE_NAMES))
    with replacing(output, nlp.component_names) as folder:
        nlp.to_disk(folder)
        (folder / "report.html").write_text(render_report(model, granularity, assessment), "utf-8")
        (folder / "README.md").write_text(render_card(nlp.meta), "utf-8")
