"""The commands that prepare data for training: `count` and `convert`."""

import sys
from pathlib import Path

import click

from . import options
from .outputs import FileKind, claim_output, files_to_read

DOC_BIN = FileKind("a DocBin", rb"x\x9c", (".spacy",))  # zlib's header


@click.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("--lang", required=True, help="The language's code.")
@click.option("--min-count", default=1, help="Leave out rarer words.")
@options.letters
@options.encoding
def count(
    corpus: options.Names, lang: str, min_count: int, letters: str | None, encoding: str
) -> None:
    """Print a corpus's words and counts. Such lists add up when passed to `train --words`."""
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline

    counts = count_words(blank_pipeline(lang), files_to_read(corpus), encoding, letters)
    rows = sorted((-n, word) for word, n in counts.items() if n >= min_count)
    sys.stdout.buffer.writelines(f"{-n}\t{word}\n".encode() for n, word in rows)


@click.command()
@click.argument("treebank")
@click.argument("output", type=options.PATH)
@options.encoding
def convert(treebank: str, output: Path, encoding: str) -> None:
    """Convert CoNLL-U to a .spacy file for `spacy train`, keeping written words whole."""
    from spacy.tokens import DocBin

    from ..pipeline.treebank import read_treebank

    output = claim_output(output, DOC_BIN, treebank)
    DocBin(docs=read_treebank(treebank, encoding)).to_disk(output)
