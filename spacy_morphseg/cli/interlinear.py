"""The `segment` command's formats for interlinear text."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from ..exports.interlinear import filled, filled_flextext, new_flextext, toolbox_record
from ..readers.interlinear import interlinear_format, read_records
from ..readers.interlinear.flextext import parse_flextext
from ..readers.interlinear.records import Record, Word
from ..readers.prose import read_prose
from ..storage.folder import Segmenter


def glossed_text(
    segmenter: Segmenter, files: Sequence[Path | None], form: str, encoding: str
) -> Iterator[str]:
    """None stands for the standard input."""
    model, granularity, _ = segmenter
    with tempfile.TemporaryDirectory(prefix="morphseg-") as folder:
        paths = [path or _spooled(Path(folder, "input")) for path in files]
        formats = [interlinear_format(path, encoding) for path in paths]
        if form == "interlinear":
            for path, own in zip(paths, formats, strict=True):
                for record, words in filled(_records(path, own, encoding), model, granularity):
                    yield toolbox_record(record, words, keeps_lines=own == form)
            return
        root, *others = (
            parse_flextext(path, encoding)
            if own == form
            else new_flextext(_records(path, own, encoding), model.cutter.lang)
            for path, own in zip(paths, formats, strict=True)
        )
        root.extend(chain.from_iterable(others))
        yield filled_flextext(root, model, granularity)


def _spooled(path: Path) -> Path:
    with path.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return path


def _records(path: Path, form: str | None, encoding: str) -> Iterator[Record]:
    """A line of plain text is a sentence."""
    if form:
        return read_records(path, encoding)
    lines = filter(str.strip, "".join(read_prose(path, encoding)).splitlines())
    return (
        Record(f"line {number}", list(map(Word, line.split())), [("ref", f"{number:03}")])
        for number, line in enumerate(lines, 1)
    )
