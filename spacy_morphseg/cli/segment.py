"""The `segment` and `join` filters."""

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

from ..numeric.threads import in_order
from ..text import markers
from .options import Encoding, Granularity, Pipeline
from .outputs import files_to_read

if TYPE_CHECKING:
    from ..segmentation.cutter import Cutter

Files = Annotated[list[str] | None, Argument(help="Text files. Standard input if none.")]
MarkerText = Annotated[str, Option(help="What stands at each cut.")]
_CHUNK = re.compile(r"\S+")


class Format(str, Enum):
    text = "text"
    words = "words"
    jsonl = "jsonl"


class Piece(NamedTuple):
    text: str
    offset: int  # In characters, from the start of the input.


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
    from ..pipeline.loading import load_segmenter

    pieces = _read(files, marker, encoding)
    component = load_segmenter(pipeline, granularity, alone=True)
    settings = component.learnt.cutter, component.granularity, form, marker
    results = (
        map(_formatter(*settings), pieces)
        if n_process == 1
        else _spread(pieces, settings, n_process)
    )
    _write(results, encoding if form is Format.text else "utf-8")


def join(
    files: Files = None, marker: MarkerText = markers.DEFAULT_MARKER, encoding: Encoding = "utf-8"
) -> None:
    """Turn the output of `segment` back into its exact input."""
    _write((markers.join(text, marker) for text, _ in _read(files, marker, encoding)), encoding)


def _read(files: list[str] | None, marker: str, encoding: str) -> Iterator[Piece]:
    from ..readers.text import check_encoding, read_verbatim

    markers.check_marker(marker)
    check_encoding(encoding)
    paths = [None] if files in (None, [], ["-"]) else files_to_read(files)

    def pieces() -> Iterator[Piece]:
        offset = 0
        blocks = (block for path in paths for block in read_verbatim(path, encoding))
        for text in markers.whole_pieces(blocks, marker):
            yield Piece(text, offset)
            offset += len(text)

    return pieces()


def _write(texts: Iterable[str], encoding: str) -> None:
    # Bytes, so that neither the locale nor the platform's line ends alter the text.
    for content in codecs.iterencode(texts, encoding):
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _formatter(
    segmenter: "Cutter", granularity: float, form: Format, marker: str
) -> Callable[[Piece], str]:
    from ..segmentation.filter import Marker

    if form is Format.text:
        mark = Marker(partial(segmenter.cuts, granularity=granularity), marker)
        return lambda piece: mark(piece.text)
    return partial(
        _as_word_list if form is Format.words else _as_json_lines, segmenter, granularity
    )


def _words_in(piece: Piece) -> list[tuple[str, int]]:
    from ..text.runs import trim

    trimmed = ((trim(chunk[0]), chunk.start()) for chunk in _CHUNK.finditer(piece.text))
    return [(word, piece.offset + at + skipped) for (word, skipped), at in trimmed if word]


def _as_word_list(segmenter: "Cutter", granularity: float, piece: Piece) -> str:
    from ..readers.gold import gold_line, is_writable

    words = [word for word, _ in _words_in(piece) if is_writable(word)]
    return "".join(map(gold_line, segmenter.segment(words, granularity)))


def _as_json_lines(segmenter: "Cutter", granularity: float, piece: Piece) -> str:
    encode, words = json.JSONEncoder(ensure_ascii=False).encode, _words_in(piece)
    types = list({word for word, _ in words})
    records = {
        word: encode({"word": word, "morphs": [morph._asdict() for morph in analysis]})
        for word, analysis in zip(types, segmenter.analyse(types, granularity), strict=True)
    }
    return "".join(f'{{"offset": {offset}, {records[word][1:]}\n' for word, offset in words)


_worker: list[Callable[[Piece], str]] = []


def _start_worker(*settings: object) -> None:
    _worker.append(_formatter(*settings))  # type: ignore[arg-type]


def _work(piece: Piece) -> str:
    return _worker[0](piece)


def _spread(pieces: Iterable[Piece], settings: tuple, n_process: int) -> Iterator[str]:
    with ProcessPoolExecutor(n_process, initializer=_start_worker, initargs=settings) as pool:
        yield from in_order(pool, _work, pieces, n_process)
