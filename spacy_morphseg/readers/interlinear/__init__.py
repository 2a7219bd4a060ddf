"""Interlinear text: Toolbox's backslash files, and FLEx's .flextext."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..text import read_blocks, suffix_of
from .flextext import parse_flextext, phrases_of
from .records import Record
from .toolbox import is_toolbox, read_toolbox

_FLEXTEXT = re.compile(r"\s*<.*<interlinear-text\b", re.DOTALL)


def interlinear_format(path: Path, encoding: str) -> str | None:
    start = next(read_blocks(path, encoding), "")[:20_000]
    if suffix_of(path) == ".flextext" or _FLEXTEXT.match(start):
        return "flextext"
    return "interlinear" if is_toolbox(start) else None


def read_records(path: Path, encoding: str) -> Iterator[Record]:
    if interlinear_format(path, encoding) == "flextext":
        return (record for record, _ in phrases_of(parse_flextext(path, encoding)))
    return read_toolbox(path, encoding)
