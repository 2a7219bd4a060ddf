"""The commands that write files for other tools."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

from . import options
from .outputs import FileKind, claim_output

TOKENIZER_SIZE, SYNONYMS_SIZE = 16_000, 100_000
# Another model's tokenizer must not be replaced, so ours is known by its first steps.
TOKENIZER = FileKind("a tokenizer that this command wrote", rb'.*"Regex": "\\\\n\(\?= \*')
TOKENIZER_CONFIG = FileKind(
    "a tokenizer's config that this command wrote",
    rb'\{\s*"tokenizer_class": "PreTrained\w+",\s*"clean_up',
)
SYNONYMS = FileKind(
    "a synonym file that this command wrote", rb"# Search terms from spacy-morphseg"
)
MORPHS = FileKind("a table of morphs", rb"\xef\xbb\xbfmorph.kind.variants", (".tsv", ".csv"))


@click.group()
def export() -> None:
    """Write a tokenizer, search synonyms or a table of morphs."""


@export.command()
@options.pipeline
@click.argument("folder", type=options.PATH)
@click.option(
    "--size", type=click.IntRange(1000, 250_000), default=TOKENIZER_SIZE, help="The most pieces."
)
def tokenizer(pipeline: str, folder: Path, size: int) -> None:
    """Write a Hugging Face tokenizer whose pieces follow the morphs."""
    from ..exports.tokenizer import CONFIG, build_tokenizer
    from ..storage.folder import read_segmenter

    model, granularity = read_segmenter(pipeline)
    path = claim_output(folder / "tokenizer.json", TOKENIZER)
    config = claim_output(folder / "tokenizer_config.json", TOKENIZER_CONFIG)
    built = build_tokenizer(model, granularity, size)
    path.write_text(json.dumps(built, ensure_ascii=False, indent=2), "utf-8")
    config.write_text(json.dumps(CONFIG, indent=2), "utf-8")


@export.command()
@options.pipeline
@click.argument("file", type=options.PATH)
@click.option(
    "--size", type=click.IntRange(1), default=SYNONYMS_SIZE, help="How many of the commonest words."
)
def synonyms(pipeline: str, file: Path, size: int) -> None:
    """Write words' search terms as synonyms for Solr, Elasticsearch or OpenSearch."""
    from ..exports.synonyms import synonym_lines
    from ..storage.folder import read_segmenter

    file = claim_output(file, SYNONYMS)
    lines = synonym_lines(*read_segmenter(pipeline), size)
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


@export.command()
@options.pipeline
@click.argument("file", type=options.PATH)
@options.corpus
@options.encoding
def morphs(pipeline: str, file: Path, corpus: options.Names, encoding: str) -> None:
    """Write a .tsv or .csv table of morphs, counted in the corpus or in the training words."""
    from ..exports.inventory import morph_rows, write_table
    from ..exports.known_words import known_words
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline
    from ..storage.folder import read_segmenter

    file = claim_output(file, MORPHS, inputs=corpus)
    model, granularity = read_segmenter(pipeline)
    counts: Mapping[str, int] = known_words(model)
    if corpus:
        counts = count_words(blank_pipeline(model.cutter.lang), corpus, encoding)
    write_table(file, morph_rows(model, granularity, counts))
