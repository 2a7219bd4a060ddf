"""The `segment` and `join` filters. They import neither spaCy nor anything else that is slow."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import chain
from typing import Annotated

from typer import Argument, Option

from ..errors import MorphsegError
from ..readers.text import read_exactly
from ..text import markers
from .options import Encoding, Granularity, Pipeline
from .outputs import check_standard_input, files_to_read

Files = Annotated[list[str] | None, Argument(help="Text files. Standard input if none.")]
MarkerText = Annotated[str, Option(help="What stands at each cut.")]


class Format(str, Enum):
    text = "text"
    words = "words"
    jsonl = "jsonl"
    conllu = "conllu"


def segment(
    pipeline: Pipeline,
    files: Files = None,
    marker: MarkerText = markers.DEFAULT_MARKER,
    form: Annotated[Format, Option("--format", help="The form of the output.")] = Format.text,
    granularity: Granularity = None,
    n_process: Annotated[int, Option("--n-process", "-n", min=1, help="Cores to use.")] = 1,
    encoding: Encoding = "utf-8",
) -> None:
    """Stream text, and mark the cuts in its words."""
    from ..storage.folder import read_segmenter
    from .formats import Formatter

    morphology, granularity = read_segmenter(pipeline, granularity)
    render = Formatter(morphology, granularity, marker, form.value)
    encoding, pieces = _read(files, marker, encoding, form)
    if n_process == 1:
        results: Iterator[str] = map(render, pieces)
    else:
        from .workers import map_in_processes

        results = map_in_processes(render, pieces, n_process)
    _write(results, encoding if form in (Format.text, Format.conllu) else "utf-8")


def join(
    files: Files = None, marker: MarkerText = markers.DEFAULT_MARKER, encoding: Encoding = "utf-8"
) -> None:
    """Turn the output of `segment` back into its exact input."""
    encoding, pieces = _read(files, marker, encoding, Format.text)
    _write((markers.join(text, marker) for text, _ in pieces), encoding)


def _read(
    files: list[str] | None, marker: str, encoding: str, form: Format
) -> tuple[str, Iterator[tuple[str, int]]]:
    """The first file's encoding, and all the text in pieces, each with its offset."""
    markers.check_marker(marker)
    first, *others = [None] if files in (None, [], ["-"]) else files_to_read(files)
    if first is None:
        check_standard_input()
    found, blocks = read_exactly(first, encoding)

    def pieces() -> Iterator[tuple[str, int]]:
        offset, text = 0, ""
        for stream in chain([blocks], (read_exactly(path, encoding)[1] for path in others)):
            if text and not text.endswith(("\n", "\r")):
                yield "\n", offset  # Or two files' words would fuse.
            start = offset
            for text in markers.whole_pieces(stream, marker, by_lines=form is Format.conllu):
                # A byte-order mark belongs only at the start of the output.
                skipped = 0 < start == offset and text.startswith("\ufeff")
                yield text[skipped:], offset + skipped
                offset += len(text)

    return found, pieces()


def _write(texts: Iterable[str], encoding: str) -> None:
    # Bytes, so that neither the locale nor the platform's line ends alter the text.
    try:
        for content in codecs.iterencode(texts, encoding):
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
    except UnicodeEncodeError as error:
        raise MorphsegError(
            f"The output is {encoding}, like the input, and cannot hold "
            f"{error.object[error.start]!r}. Choose another marker, or convert the input to UTF-8."
        ) from None
