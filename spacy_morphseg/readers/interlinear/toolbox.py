"""Toolbox's standard format: a field starts with a backslash and its marker."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...data.labels import Kind
from ...data.morphemes import split_morphemes
from ..text import read_lines
from .records import Record, Word

TEXT, MORPHEMES, GLOSSES = ("t", "tx", "text"), ("m", "mb", "mph"), ("g", "ge", "gl", "gls")
GUESS = "status", "unreviewed"  # A record with this field teaches nothing.
_FIELD = re.compile(r"\\(\S+)[ \t]?(.*)")
_HAS_WORD = re.compile(r"[^\W_]|[*?]{3}").search

Cell = tuple[int, str]  # A column, and what starts there.


def is_toolbox(start: str) -> bool:
    return bool(re.search(rf"(?im)(^|\r)\\({'|'.join(TEXT)})[ \t]", start))


def read_toolbox(path: Path, encoding: str) -> Iterator[Record]:
    """A record starts at `\\ref`, or in a file without those, at each text line."""
    record, has_reference, has_text = Record("line 1"), False, False
    for number, marker, text in _fields(path, encoding):
        name = marker.lower()
        if name in ("ref", "id") or (name in TEXT and has_text and not has_reference):
            yield _parsed(record)
            record, has_reference, has_text = Record(f"line {number}"), name == "ref", False
        record.fields.append((marker, text))
        has_text |= name in TEXT
    yield _parsed(record)


def _fields(path: Path, encoding: str) -> Iterator[tuple[int, str, str]]:
    """A line with no marker goes on with the field before it."""
    field = None
    for number, line in read_lines(path, encoding):
        if found := _FIELD.match(line):
            yield from filter(None, [field])
            field = number, found[1], found[2].rstrip()
        elif field:
            field = *field[:2], f"{field[2]}\n{line.rstrip()}"
    yield from filter(None, [field])


def _parsed(record: Record) -> Record:
    """A long sentence is wrapped into several bundles of lines, each with its own text line."""
    bundles: list[list[str]] = []
    fields = [(marker.lower(), text) for marker, text in record.fields]
    for marker, text in fields:
        if marker in TEXT:
            bundles.append([text, "", ""])
        for tier, markers in (1, MORPHEMES), (2, GLOSSES):
            if marker in markers and bundles and not bundles[-1][tier]:
                bundles[-1][tier] = text
    is_guess = any(marker == GUESS[0] and GUESS[1] in text.lower() for marker, text in fields)
    for text, forms, glosses in bundles:
        words = _paired(text, forms, glosses) if forms else None
        record.is_aligned &= words is not None or not forms
        record.words += [w._replace(is_guess=is_guess) for w in words or map(Word, text.split())]
    return record


def _paired(text: str, forms: str, glosses: str) -> list[Word] | None:
    """By white space, or else by columns, which Toolbox counts in bytes or in characters."""
    for width in None, _in_bytes, len:
        words, morphs, meanings = (_cells(line, width or len) for line in (text, forms, glosses))
        groups = _under(words, morphs) if width else _by_marks(words, morphs)
        if groups is not None:
            own = _glosses(morphs, meanings, forms, glosses)
            return [
                _word(word, [morphs[at][1] for at in group], [own[at] for at in group])
                for (_, word), group in zip(words, groups, strict=True)
            ]
    return None


def _in_bytes(text: str) -> int:
    return len(text.encode(errors="replace"))


def _cells(line: str, width: Callable[[str], int]) -> list[Cell]:
    cells, column = [], 0
    for cell, space in re.findall(r"(\S*)(\s*)", line):
        cells += [(column, cell)] * bool(cell)
        column += width(cell + space)
    return cells


def _joined(cells: Sequence[Cell]) -> list[list[int]]:
    """The cells that make one word: `ku- -ya` does, and so does `ku - ya`."""
    groups: list[list[int]] = []
    for at, (_, cell) in enumerate(cells):
        if at and (cell[0] in "-=~" or cells[at - 1][1][-1] in "-=~"):
            groups[-1].append(at)
        else:
            groups.append([at])
    return groups


def _by_marks(words: Sequence[Cell], morphs: Sequence[Cell]) -> list[list[int]] | None:
    """Each word's cells. The morpheme line may lack the punctuation."""
    for groups in _joined(morphs), [[at] for at in range(len(morphs))]:
        spoken = [group for group in groups if any(_HAS_WORD(morphs[at][1]) for at in group)]
        if len(groups) == len(words):
            return groups
        if len(spoken) == sum(bool(_HAS_WORD(word)) for _, word in words) and groups == _joined(
            morphs
        ):
            return [spoken.pop(0) if _HAS_WORD(word) else [] for _, word in words]
    return None


def _under(above: Sequence[Cell], below: Sequence[Cell]) -> list[list[int]] | None:
    """The cells under each one above, if a cell starts exactly under each word."""
    columns, starts = [column for column, _ in above], {column for column, _ in below}
    if not above or any(column not in starts and _HAS_WORD(cell) for column, cell in above):
        return None
    groups: list[list[int]] = [[] for _ in above]
    for at, (column, _) in enumerate(below):
        groups[max(bisect_right(columns, column) - 1, 0)].append(at)
    return groups


def _glosses(morphs: Sequence[Cell], meanings: Sequence[Cell], *lines: str) -> list[str]:
    """One for each cell of the morpheme line. A gloss of several words is joined with stops."""
    if len(meanings) == len(morphs):
        return [cell for _, cell in meanings]
    for width in _in_bytes, len:
        if groups := _under(*(_cells(line, width) for line in lines)):
            return [".".join(meanings[at][1] for at in group) for group in groups]
    glosses, ours, theirs = [""] * len(morphs), _joined(morphs), _joined(meanings)
    for group, other in zip(ours, theirs, strict=False) if len(ours) == len(theirs) else ():
        glosses[group[0]] = "-".join(meanings[at][1] for at in other)
    return glosses


def _word(text: str, forms: list[str], glosses: list[str]) -> Word:
    # Toolbox stars a form that it could not parse, and `???` marks one that nobody could.
    if any(re.search(r"(^|[-=(])(\*|\?\?)", form) for form in forms):
        return Word(text)
    morphemes = split_morphemes("-".join(forms), "-".join(glosses))
    # Spaces show the side on which an affix is bound: `ku- ya -a`.
    sides = [(form[0] in "-=", form[-1] in "-=") for form in forms if form.strip("-=")]
    kinds: list[Kind] = ["suffix" if a else "prefix" if b else "stem" for a, b in sides]
    is_shown = len(kinds) == len(morphemes) > 1 and "stem" in kinds and "-" not in forms
    return Word(text, morphemes, kinds if is_shown else ())
