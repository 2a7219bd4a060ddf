"""The commands that write files for other tools."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .outputs import FileKind, claim_output

if TYPE_CHECKING:
    from ..storage.morphology import Morphology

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
PARADIGMS = FileKind(
    "a table of paradigms",
    rb"\xef\xbb\xbfstem.(gloss|other|\S*STEM)|.*<title>Paradigms: ",
    (".tsv", ".csv", ".html"),
)
MAX_PAGE_ROWS = 5000  # A browser is slow to lay out more.


@click.group()
def export() -> None:
    """Write a tokenizer, search synonyms, or a table of morphs or of paradigms."""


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

    model, granularity, _ = read_segmenter(pipeline)
    path = claim_output(folder / "tokenizer.json", TOKENIZER)
    config = claim_output(folder / "tokenizer_config.json", TOKENIZER_CONFIG)
    built = build_tokenizer(model.shareable(), granularity, size)
    path.write_text(json.dumps(built, ensure_ascii=False, indent=2), "utf-8")
    config.write_text(json.dumps(CONFIG, indent=2), "utf-8")


@export.command()
@options.pipeline
@click.argument("file", type=options.PATH)
@click.option(
    "--size", type=click.IntRange(1), default=SYNONYMS_SIZE, help="How many of the commonest words."
)
@options.corpus
@options.encoding
def synonyms(pipeline: str, file: Path, size: int, corpus: options.Names, encoding: str) -> None:
    """Write words' search terms as synonyms for Solr, Elasticsearch or OpenSearch."""
    from ..exports.synonyms import synonym_lines
    from ..storage.folder import read_segmenter

    file = claim_output(file, SYNONYMS, inputs=corpus)
    model, granularity, _ = read_segmenter(pipeline)
    lines = synonym_lines(model.shareable(), granularity, size, _counts(model, corpus, encoding))
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


@export.command()
@options.pipeline
@click.argument("file", type=options.PATH)
@options.corpus
@options.encoding
def morphs(pipeline: str, file: Path, corpus: options.Names, encoding: str) -> None:
    """Write a .tsv or .csv table of morphs, counted in the corpus or in the training words."""
    from ..exports.inventory import COLUMNS, morph_rows, write_table
    from ..exports.known_words import known_words
    from ..storage.folder import read_segmenter

    file = claim_output(file, MORPHS, inputs=corpus)
    model, granularity, _ = read_segmenter(pipeline)
    counts = _counts(model, corpus, encoding) or known_words(model)
    write_table(file, COLUMNS, morph_rows(model, granularity, counts))


@export.command()
@options.pipeline
@click.argument("file", type=options.PATH)
@options.corpus
@options.encoding
def paradigms(pipeline: str, file: Path, corpus: options.Names, encoding: str) -> None:
    """Write stems against their affixes, as a .tsv or .csv table or an .html page."""
    from ..exports.inventory import write_table
    from ..exports.known_words import known_words
    from ..exports.paradigms import paradigm_table
    from ..storage.folder import read_segmenter

    file = claim_output(file, PARADIGMS, inputs=corpus)
    model, granularity, _ = read_segmenter(pipeline)
    counts = _counts(model, corpus, encoding) or known_words(model)
    header, *rows = paradigm_table(model, granularity, counts)
    if file.suffix.lower() != ".html":
        write_table(file, header, rows)
        return
    from ..display.markup import fill

    title = (
        f"Paradigms: {model.cutter.lang}, {min(len(rows), MAX_PAGE_ROWS):,} of {len(rows):,} stems"
    )
    page = fill("paradigms.html", title=title, header=header, rows=rows[:MAX_PAGE_ROWS])
    file.write_text(page, "utf-8")


def _counts(model: Morphology, corpus: options.Names, encoding: str) -> Mapping[str, int]:
    if not corpus:
        return {}
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline
    from ..text.orthography import orthography_of

    lang = orthography_of(model.cutter.lang)
    return count_words(blank_pipeline(lang), corpus, encoding, lang.letters)
