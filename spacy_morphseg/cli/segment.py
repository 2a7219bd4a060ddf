"""The `segment` and `join` filters. They import neither spaCy nor anything else that is slow."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from ..errors import MorphsegError
from ..readers.interlinear import interlinear_format, read_records
from ..readers.text import read_exactly
from ..text import markers
from . import options
from .outputs import check_standard_input, files_to_read

FORMATS = "text", "words", "jsonl", "conllu", "interlinear", "flextext"
_marker = click.option("--marker", default=markers.DEFAULT_MARKER, help="What stands at each cut.")


@click.command()
@options.pipeline
@click.argument("files", nargs=-1)
@_marker
@click.option(
    "--format", "form", type=click.Choice(FORMATS), default="text", help="The form of the output."
)
@options.granularity
@click.option("--n-process", "-n", type=click.IntRange(1), default=1, help="Cores to use.")
@options.encoding
def segment(
    pipeline: str,
    files: options.Names,
    marker: str,
    form: str,
    granularity: float | None,
    n_process: int,
    encoding: str,
) -> None:
    """Stream files or standard input, and mark the cuts in the words."""
    from threadpoolctl import threadpool_limits

    from ..storage.folder import read_segmenter
    from .formats import Formatter

    segmenter = read_segmenter(pipeline, granularity)
    if form in ("interlinear", "flextext"):
        from .interlinear import glossed_text

        _write(glossed_text(segmenter, _inputs(files), form, encoding), "utf-8")
        return
    render = Formatter(segmenter, marker, form)
    encoding, pieces = _read(files, marker, encoding, form)
    if n_process == 1:
        results: Iterator[str] = map(render, pieces)
    else:
        from .workers import map_in_processes

        results = map_in_processes(render, pieces, n_process)
    # BLAS's threads would only spin on the other cores.
    with threadpool_limits(1):
        _write(results, encoding if form in ("text", "conllu") else "utf-8")


@click.command()
@click.argument("files", nargs=-1)
@_marker
@options.encoding
def join(files: options.Names, marker: str, encoding: str) -> None:
    """Turn the output of `segment` back into its exact input."""
    encoding, pieces = _read(files, marker, encoding, "text")
    _write((markers.join(text, marker) for text, _ in pieces), encoding)


def _inputs(files: options.Names) -> list[Path | None]:
    if files in ((), ("-",)):
        check_standard_input()
        return [None]
    return [*files_to_read(files)]


def _text_of(path: Path | None, encoding: str) -> tuple[str, Iterator[str]]:
    """Of interlinear text, only the text lines."""
    if path and path.is_file() and interlinear_format(path, encoding):
        return "utf-8", (own.text + "\n" for own in read_records(path, encoding) if own.words)
    return read_exactly(path, encoding)


def _read(
    files: options.Names, marker: str, encoding: str, form: str
) -> tuple[str, Iterator[tuple[str, int]]]:
    """The first file's encoding, and all the text in pieces, each with its offset."""
    markers.check_marker(marker)
    first, *others = _inputs(files)
    found, blocks = _text_of(first, encoding)

    def pieces() -> Iterator[tuple[str, int]]:
        offset, text = 0, ""
        for stream in chain([blocks], (_text_of(path, encoding)[1] for path in others)):
            if text and not text.endswith(("\n", "\r")):
                yield "\n", offset  # Or two files' words would fuse.
            start = offset
            for text in markers.whole_pieces(stream, marker, by_lines=form == "conllu"):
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
