"""Rows and cells of a delimited file, however a person or a spreadsheet saved it."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from ..errors import MorphsegError
from .text import read_lines

logger = logging.getLogger("spacy_morphseg")
MAX_HEADING_ROWS = 5
SAMPLE_ROWS = 200
MIN_NUMBERED_ROWS = 5
NUMBER = re.compile(r"[-+]?(\d[\d,.' \xa0\u202f]*|[.,]\d+)([eE][-+]?\d+)?")
# A row that ends in a number is data, even if its word is a hash sign.
_COMMENT = re.compile(r"#(.*[^\d\s])?\s*$|sep=.$")
_DELIMITER = re.compile(r"[;|]|(?<!\d),|,(?!\d)")  # Not a decimal comma.
_LAST_HEADING = re.compile(r"count|freq\w*|score|similarity|morph\w*|segment\w*", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\d{1,9}[.)]?")
_FAILED_NUMBER = re.compile(r"[-+]?(nan|inf(inity)?)|#?n/a|#\S+[!?]", re.IGNORECASE)

Row = tuple[int, list[str]]  # A line's number and its cells.


class BadRow(Exception):
    """A row that does not fit the format."""


class NotData(BadRow):
    """A row so unlike the format that it may be a title or a header."""


class Tally[T](dict[str, T]):
    """What was read for each word, and how many rows were skipped."""

    skipped = 0


def read_rows(path: Path, encoding: str, width: int = 0, *, blanks: bool = False) -> Iterator[Row]:
    """Each row's cells, empty ones only with `blanks`. Past a `width`, words are notes."""
    lines = _data_lines(path, encoding)
    sample = list(islice(lines, SAMPLE_ROWS))
    delimiter = _delimiter([text for _, text in sample])
    noted = False
    for number, text in chain(sample, lines):
        if not (text.strip("\t;, ") and any(cells := _split(text, delimiter))):
            continue
        cells = cells if blanks else [*filter(None, cells)]
        has_more = 0 < width < len(cells) and delimiter is not None and delimiter in text
        if has_more and not any(map(NUMBER.fullmatch, notes := cells[width:])):
            if not noted:
                logger.warning(
                    "%s, line %d: notes such as %r are not read.", path, number, notes[0]
                )
            cells, noted = cells[:width], True
        yield number, cells


def delimiter_of(path: Path, encoding: str) -> str | None:
    return _delimiter([text for _, text in islice(_data_lines(path, encoding), SAMPLE_ROWS)])


def _data_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    return (line for line in read_lines(path, encoding) if not _COMMENT.match(line[1]))


def _delimiter(lines: list[str]) -> str | None:
    """A tab if most lines have one. Of the other marks that most have, the one that comes first."""
    marks = [mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) > len(lines)]
    if len(marks) < 2 or "\t" in marks:
        return next(iter(marks), None)
    firsts = Counter(found[0] for line in lines if (found := _DELIMITER.search(line)))
    return max(marks, key=firsts.__getitem__)


def _split(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None or (delimiter == "\t" and "\t" not in text):
        cells = text.split()
    elif '"' in text and text.count('"') in range(2, 100, 2) and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    return [*map(str.strip, cells)]


def without_row_numbers(path: Path, rows: Iterator[Row]) -> Iterator[Row]:
    """Drop a first or last column of ranks or ids: ranks would pass for counts, reversed."""
    sample = list(islice(rows, SAMPLE_ROWS))
    rows = chain(sample, rows)
    for column, rest in (0, slice(1, None)), (-1, slice(-1)):
        numbered = [cells for _, cells in sample if _is_numbered(cells, column)]
        if len(sample) - len(numbered) <= MAX_HEADING_ROWS and _only_numbers(numbered, column):
            logger.warning("%s: one column only numbers the rows, and is not read.", path)
            return ((n, row[rest] if _is_numbered(row, column) else row) for n, row in rows)
    return rows


def _is_numbered(cells: list[str], column: int) -> bool:
    return len(cells) > 1 and bool(_ROW_NUMBER.fullmatch(cells[column]))


def _only_numbers(rows: list[list[str]], column: int) -> bool:
    ranks = [int(cells[column].rstrip(".)")) for cells in rows]
    steps = [second - first for first, second in pairwise(ranks)]
    if not steps or min(steps) < 0:
        return False
    if not any(cells[column].isdecimal() for cells in rows):
        return True
    if all(len(cells) > 2 and NUMBER.fullmatch(cells[-1 - column]) for cells in rows):
        return min(steps) > 0 or 2 * steps.count(1) > len(steps)
    # Ranks may have gaps and ties. Beside a word alone, a very short run could be real counts.
    is_long = len(rows) >= MIN_NUMBERED_ROWS or all(len(cells) > 2 for cells in rows)
    return is_long and (2 * steps.count(1) > len(steps) or (min(steps) > 0 and ranks[0] <= 1))


def parse_rows[T](path: Path, rows: Iterator[Row], parse: Callable[[list[str]], T]) -> Iterator[T]:
    """Parse every row. Headings are passed over aloud, and any other bad row is an error."""
    headings: list[Row] = []
    started = False
    for number, cells in rows:
        try:
            parsed = parse(cells)
        except BadRow as error:
            repeated = any(cells == heading for _, heading in headings)
            leading = not started and len(headings) < MAX_HEADING_ROWS
            leading = leading and not any(map(_FAILED_NUMBER.fullmatch, cells))
            # What follows the header is data, unless it is a rule or more of the header.
            if any(_is_header(heading) for _, heading in headings):
                leading = leading and (_is_header(cells) or not re.search(r"\w", show(cells)))
            if not (repeated or (leading and isinstance(error, NotData))):
                raise MorphsegError(f"{path}, line {number}: {error}") from None
            headings.append((number, cells))
            continue
        if not started:
            for line, heading in headings:
                logger.warning("%s, line %d: read %r as a heading.", path, line, show(heading))
        started = True
        yield parsed
    if not started and headings:
        line, heading = headings[0]
        raise MorphsegError(f"{path} has no rows in the right format. Line {line}: {show(heading)}")
    if not started:
        raise MorphsegError(f"{path} is empty.")


def _is_header(cells: list[str]) -> bool:
    return len(cells) in (2, 3) and bool(_LAST_HEADING.fullmatch(cells[-1]))


def as_text[T](cell: T) -> T | str:
    """Whatever a spreadsheet might take for a formula gets its mark for text."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalnum() else cell


def show(cells: list[str]) -> str:
    return " ".join(cells)[:80]


def parse_decimal(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        raise BadRow(f"{cell!r} is not a plain number.") from None
