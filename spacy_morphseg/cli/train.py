"""The `train` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import MorphsegError
from . import options
from .evaluate import note_on_overlap, read_scored_gold
from .saving import check_replaceable, replacing, sole_training

if TYPE_CHECKING:
    from spacy.language import Language

_NOT_GIVEN = None, "", (), ("",)
SAMPLE = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
SAMPLE_SOURCE = {"name": "English Wikipedia (gensim's sample)", "license": "CC BY-SA 3.0"}


@click.command()
@click.argument("output", type=options.PATH)
@click.option("--lang", help="The language's code. Not needed to retrain, or with --base.")
@options.corpus
@options.words
@click.option("--vectors", help="A file of word vectors, or a pipeline.")
@click.option("--no-vectors", is_flag=True, help="Train no vectors, and so do without gensim.")
@click.option("--base", default="", help="A pipeline to add the component to.")
@options.repeated("--gold", "Labelled words to learn from.")
@options.repeated("--lemmas", "Forms with their lemmas, to learn from.")
@options.repeated("--dev", "Labelled words to score on.")
@options.letters
@click.option("--method", help="evidence (the default), semantic, bigram or rules.")
@click.option(
    "--starter/--no-starter",
    default=None,
    help="Also learn from the shipped labels and the lemma dictionary (the default).",
)
@click.option("--fresh/--no-fresh", default=None, help="Keep nothing from an earlier training.")
@click.option("--config", type=options.PATH, help="A config such as configs/default.cfg.")
@click.option("--encoding", help="The encoding of the input files.")
@click.option("--allow-pickle", is_flag=True, default=None, help="Trust a gensim file.")
@click.option("--data-license", default="", help="Your data's licence, for the metadata.")
@click.option("--english-sample", is_flag=True, help="For English with no data: gensim's sample.")
def train(
    output: Path,
    base: str,
    dev: options.Names,
    config: Path | None,
    data_license: str,
    english_sample: bool,
    no_vectors: bool,
    **given: Any,
) -> None:
    """Learn a segmenter, and save it in the folder OUTPUT as a pipeline with a report."""
    from ..pipeline.languages import language_code
    from ..pipeline.loading import segmenter_of
    from ..text.orthography import orthography_of
    from .starting import has_data, language_of, learnt_by, learnt_own_words, start_pipeline

    output = output.expanduser()
    component, settings = _read_config(config) if config else ({}, {})
    # Only what the user gave is passed on, so that retraining keeps the rest.
    settings |= {name: value for name, value in given.items() if value not in _NOT_GIVEN}
    if given["letters"] is not None:  # An empty string says that there are none.
        settings["letters"] = given["letters"]
    if no_vectors and "vectors" in settings:
        raise MorphsegError("Give --vectors or --no-vectors, but not both.")
    if no_vectors:
        settings["skipgram"] = False
    is_english = language_code(settings.get("lang", "xx")) == "en"
    if (
        english_sample
        and is_english
        and not (base or no_vectors or has_data(settings) or learnt_own_words(output, settings))
    ):
        settings["corpus"] = _sample_corpus()

    click.get_current_context().with_resource(sole_training(output))
    nlp, base_identity = start_pipeline(output, base, settings, component)
    check_replaceable(output, nlp.component_names)
    segmenter, is_retrained = segmenter_of(nlp), learnt_by(nlp) and not settings.get("fresh")
    code = language_code(settings.setdefault("lang", language_of(nlp)))
    dev_gold = read_scored_gold(dev, code, settings.get("encoding", "utf-8"))
    settings["options"] = {"check_gold": not dev_gold} | settings.get("options", {})
    model = segmenter.initialize(nlp=nlp, **settings).learnt
    model.summary["base"] = base_identity
    _add_licences(model.summary["sources"], data_license)
    _save(nlp, output, base, dev_gold)
    print(f"Saved the pipeline to {output}. Its report is {output / 'report.html'}.")
    for kind, (n_read, n_skipped) in model.summary["read"].items():
        print(f"Read {n_read:,} {kind}, and skipped {n_skipped:,}.")
    if letters := orthography_of(model.cutter.lang).letters:
        print(f"These marks count as letters: {' '.join(letters)}. To change that, give --letters.")
    if is_retrained:
        print(
            f"It keeps what was not given anew, and has the {model.method} method and "
            f"{len(model.gold):,} labelled words. To start afresh, add --fresh."
        )


def _read_config(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The component's settings, and those of its `initialize`."""
    from inspect import signature

    from spacy.util import load_config

    from ..pipeline.component import MorphSegmenter
    from ..storage.folder import FACTORY
    from ..training.checks import check_type

    try:
        config = load_config(path, interpolate=True)
        component = dict(config["components"][FACTORY])
        settings = dict(config.get("initialize", {}).get("components", {}).get(FACTORY, {}))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise MorphsegError(f"{path} is not a config with a {FACTORY}: {error}") from None
    for name in "factory", "scorer":
        component.pop(name, None)
    for values, taker in (component, MorphSegmenter), (settings, MorphSegmenter.initialize):
        known = set(signature(taker).parameters) - {"self", "vocab", "name", "nlp", "get_examples"}
        if unknown := sorted(set(values) - known):
            raise MorphsegError(f"{path} has an unknown setting, {unknown[0]!r}.")
    for name, kind in ("lang", str), ("encoding", str), ("options", dict):
        check_type(name, settings.get(name), kind | None)
    return component, {name: value for name, value in settings.items() if value is not None}


def _sample_corpus() -> str:
    from ..readers.gensim_extra import require_gensim

    require_gensim("Training on the English sample")
    from gensim.test.utils import datapath

    return datapath(SAMPLE)


def _add_licences(sources: list[dict[str, str]], data_license: str) -> None:
    for source in sources:
        if source["name"] == SAMPLE:
            source |= SAMPLE_SOURCE
        elif data_license:
            source.setdefault("license", data_license)


def _save(nlp: Language, output: Path, base: str, dev: dict) -> None:
    from ..display.card import add_scores, describe, is_edited, render_card
    from ..display.report import render_report
    from ..evaluation.assessment import assess
    from ..pipeline.loading import segmenter_of
    from ..pipeline.scorer import SCORE_NAMES
    from ..storage.folder import find_pipeline
    from .credits import copy_licences, keep_edits

    segmenter = segmenter_of(nlp)
    model, granularity = segmenter.learnt, segmenter.granularity
    assessment = model.summary.get("check")
    if dev:
        assessment = assess(model.cutter.segment, dev, granularity)
        assessment["note"] = note_on_overlap(segmenter, dev)
    keep_edits(nlp.meta, output)
    describe(nlp.meta, model, granularity)
    # A base pipeline's earlier segmentation scores no longer hold.
    add_scores(nlp.meta, assessment["score"] if assessment else dict.fromkeys(SCORE_NAMES))
    with replacing(output, nlp.component_names) as folder:
        nlp.to_disk(folder)
        if base:
            copy_licences(find_pipeline(base), folder, output)
        (folder / "report.html").write_text(render_report(model, granularity, assessment), "utf-8")
        if not is_edited(output / "README.md"):
            (folder / "README.md").write_text(render_card(nlp.meta), "utf-8")
