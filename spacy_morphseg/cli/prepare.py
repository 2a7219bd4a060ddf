"""The commands that prepare data for training: `count` and `convert`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .options import Encoding
from .outputs import FileKind, claim_output, files_to_read

DOC_BIN = FileKind("a DocBin", rb"x\x9c", (".spacy",))  # zlib's header


def count(
    corpus: Annotated[list[str], Argument(help="Files or folders of text.")],
    lang: Annotated[str, Option(help="The language's code.")],
    min_count: Annotated[int, Option(help="Leave out rarer words.")] = 1,
    encoding: Encoding = "utf-8",
) -> None:
    """Print a corpus's words and counts. Such lists add up when passed to `train --words`."""
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline

    counts = count_words(blank_pipeline(lang), files_to_read(corpus), encoding)
    rows = sorted((-n, word) for word, n in counts.items() if n >= min_count)
    sys.stdout.buffer.writelines(f"{-n}\t{word}\n".encode() for n, word in rows)


def convert(
    treebank: Annotated[str, Argument(help="A CoNLL-U file, or a folder of them.")],
    output: Annotated[Path, Argument(help="The .spacy file to write.")],
    encoding: Encoding = "utf-8",
) -> None:
    """Convert a treebank for `spacy train`, keeping written words whole."""
    from spacy.tokens import DocBin

    from ..pipeline.treebank import read_treebank

    output = claim_output(output, DOC_BIN, treebank)
    DocBin(docs=read_treebank(treebank, encoding)).to_disk(output)
