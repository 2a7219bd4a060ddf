"""Labelled data: segmentations, Morpho Challenge morpheme labels, and similarity sets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..data.labels import Glossed, kinds_of
from ..errors import MorphsegError
from ..text.runs import MAX_TOKEN_LENGTH
from ..text.words import cuts_of, fold_all
from .analyses import Analyses, spell, underlying, with_kinds
from .interlinear import interlinear_format
from .interlinear.labels import labels_of, read_glossed
from .tables import (
    NUMBER,
    BadRow,
    NotData,
    Row,
    Tally,
    delimiter_of,
    logger,
    parse_decimal,
    parse_rows,
    read_rows,
    show,
)
from .text import Paths, list_files

UNREVIEWED = "unreviewed"
_UNREVIEWED_MARK = re.compile(rf"[\s,;]+({UNREVIEWED}[:\d]*)(?!\S).*", re.IGNORECASE)
_SEPARATORS = re.compile(r'[\s,;"]+')
_REJECTION = re.compile(r"no?|nope|x|wrong|bad|false|incorrect|unsure|maybe|skip|[-✗✘❌]|.*\?.*")
_APPROVAL = re.compile(r"(ok(ay)?|y(es)?|right|correct|good|true|[1+✓✔✅]\ufe0f?)[.!]?")


class Misfit(BadRow):
    """A row whose morphs are like its word, but cannot be fitted to it."""


class _GoldRow(NamedTuple):
    word: str
    analyses: Analyses  # Empty if nobody has reviewed the row.
    note: str
    n_guessed: int  # How many of the analyses stand in the second cell, if there is a third.


class GoldFiles(Tally[Analyses]):
    """Each word's analyses, and the sentences of the files that are interlinear text."""

    sentences: Sequence[Glossed] = ()


def read_gold(paths: Paths, lang: str, encoding: str = "utf-8") -> GoldFiles:
    """Of two files that label a word, in any case, the later wins. Texts count as one file."""
    gold, sentences, skipped = dict[str, Analyses](), list[Glossed](), 0
    for path in list_files(paths):
        if interlinear_format(path, encoding):
            own, n_skipped = read_glossed(path, lang, encoding)
            sentences += own
            keys = set(fold_all(labels_of(own), lang))
            pooled = labels_of(sentences)
            found = Tally(
                {
                    w: pooled[w]
                    for w, key in zip(pooled, fold_all(pooled, lang), strict=True)
                    if key in keys
                }
            )
            found.skipped = n_skipped
        else:
            found = _read_gold_file(path, lang, encoding)
        gold, skipped = overruled(gold, found, lang), skipped + found.skipped
    files = GoldFiles(gold)
    files.sentences, files.skipped = sentences, skipped
    return files


def overruled[T](earlier: Mapping[str, T], later: Mapping[str, T], lang: str) -> dict[str, T]:
    """Both sets of labels, without the earlier ones of words that are labelled again."""
    again = set(fold_all(later, lang))
    entries = zip(fold_all(earlier, lang), earlier.items(), strict=True)
    return dict(entry for key, entry in entries if key not in again) | dict(later)


def _read_gold_file(path: Path, lang: str, encoding: str) -> Tally[Analyses]:
    misfits: list[str] = []
    number = 0  # Of the line that is being parsed.

    def parse(cells: list[str]) -> _GoldRow | None:
        try:
            return _parse_gold(cells, lang)
        except Misfit as error:
            misfits.append(f"line {number}: {error}")
            return None

    def numbered() -> Iterator[Row]:
        nonlocal number
        for row in read_rows(path, encoding):
            number = row[0]
            yield row

    parsed = list(filter(None, parse_rows(path, numbered(), parse)))
    # So many are no slips, but another kind of file.
    if 4 * len(misfits) > len(parsed):
        raise MorphsegError(f"{path}, {misfits[0]}")
    if misfits:
        logger.warning("%s: passed over %d row(s), the first at %s", path, len(misfits), misfits[0])
    is_review = any(row.note.startswith((UNREVIEWED, "ok")) for row in parsed)
    # Where commas separate cells, a third may as well hold an alternative as a correction.
    corrects = is_review or delimiter_of(path, encoding) != ","
    rows = [(row.word, _reviewed(row, is_review, corrects)) for row in parsed]
    gold = Tally[Analyses]()
    gold.skipped = sum(not analyses for _, analyses in rows)
    if gold.skipped:
        logger.warning(
            "%s: passed over %d unreviewed or rejected row(s), the first for %r. Correct a row's "
            "cuts, or clear its last cell if they are right.",
            path,
            gold.skipped,
            next(word for word, analyses in rows if not analyses),
        )
    gold.skipped += len(misfits)
    # `foot ball` is two stems only in a file that makes a habit of giving kinds.
    cut = [morphs for _, analyses in rows for morphs in analyses if len(morphs) > 1]
    gives_kinds = 2 * sum(bool(kinds_of(morphs)) for morphs in cut) > len(cut)
    for word, analyses in rows:
        for morphs in analyses:
            if gives_kinds and not kinds_of(morphs):
                morphs = with_kinds(morphs, ["stem"] * len(morphs))
            if morphs not in gold.setdefault(word, []):
                gold[word].append(morphs)
    return gold


def _reviewed(row: _GoldRow, is_review: bool, corrects: bool) -> Analyses:
    """In a file from `suggest`, the last cell is a verdict, and only approval teaches."""
    if row.note.startswith(UNREVIEWED) or not row.note:
        return (row.analyses[row.n_guessed :] if corrects else []) or row.analyses
    is_rejected = not _APPROVAL.fullmatch(row.note) if is_review else _REJECTION.fullmatch(row.note)
    return [] if is_rejected else row.analyses


def _parse_gold(cells: list[str], lang: str) -> _GoldRow:
    row, mark = "\t".join(cells), ""
    if found := _UNREVIEWED_MARK.search(row):
        unmarked = row[: found.start()]
        # The word `unreviewed` may be labelled too.
        if len(_fields(unmarked)) > 1:
            row, mark = unmarked, found[1].lower()
    word, analyses, note = _parse_row(row, lang)
    first, *others = analyses
    untouched = mark == _unreviewed_mark(first) and not (others or kinds_of(first))
    n_guessed = len(spell(word, _fields(cells[1]), lang)) if others and cells[2:] else 0
    return _GoldRow(word, [] if untouched else analyses, note.lower() or mark, n_guessed)


def _parse_row(row: str, lang: str) -> tuple[str, Analyses, str]:
    fields = _fields(row) or [row]
    cells = row.split("\t")
    # Later cells may be notes, such as `ok` or SIGMORPHON's class of word.
    for n_read in len(cells), len(cells) - 1, 2:
        kept = _fields(" ".join(cells[:n_read])) or fields
        for word, morphs in (kept[0], kept[1:]), (kept[-1], kept[:-1]):
            if len(word) > MAX_TOKEN_LENGTH:
                raise BadRow(f"a word may have at most {MAX_TOKEN_LENGTH:,} characters.")
            if analyses := spell(word, morphs, lang):
                return word, analyses, " ".join(cells[max(n_read, 2) :])
    word, *morphs = fields
    pieces = re.findall(r"\w{2,}", " ".join(morphs).lower())
    if label := underlying(
        word, cells[1].split() if len(cells) > 1 and cells[0] == word else morphs, lang
    ):
        return word, [label], " ".join(cells[2:])
    raise (Misfit if any(piece[:3] in word.lower() for piece in pieces) else NotData)(
        f"the morphs {show(morphs)!r} do not spell {word[:80]!r}. "
        "Write a word, a tab, and its morphs with spaces between them."
    )


def _fields(row: str) -> list[str]:
    # An analysis ends where it has spelt the word, so no separator needs a meaning of its own.
    return list(filter(None, _SEPARATORS.split(row)))


def is_writable(word: str) -> bool:
    """Whether the gold format can hold the word, and no spreadsheet would run it."""
    return word[:1].isalnum() and not _SEPARATORS.search(word) and len(word) <= MAX_TOKEN_LENGTH


def gold_line(morphs: tuple[str, ...]) -> str:
    return f"{''.join(morphs)}\t{' '.join(morphs)}\n"


def suggestion_line(morphs: tuple[str, ...]) -> str:
    """A row that teaches nothing until its last cell is cleared or its cuts are changed."""
    return f"{gold_line(morphs)[:-1]}\t{_unreviewed_mark(morphs)}\n"


def _unreviewed_mark(morphs: tuple[str, ...]) -> str:
    # It records the guessed cuts, so that an edit shows.
    return ":".join([UNREVIEWED, *map(str, sorted(cuts_of(morphs)))])


def read_labels(path: Path, encoding: str = "utf-8") -> dict[str, Analyses]:
    """Morpho Challenge's `word<TAB>label label, label label`, for the word-pair score."""

    def parse(cells: list[str]) -> tuple[str, Analyses]:
        word, _, analyses = ", ".join(cells).replace(",", "", 1).partition(" ")
        if not analyses:
            raise NotData(f"expected a word and its labels, but found {show(cells)!r}.")
        return word, [tuple(analysis.split()) for analysis in analyses.split(",")]

    return dict(parse_rows(path, read_rows(path, encoding), parse))


def read_similarity(path: Path, encoding: str = "utf-8") -> list[tuple[str, str, float]]:
    """Two words and a score a row, with the score first or last."""

    def parse(cells: list[str]) -> tuple[str, str, float]:
        if len(cells) == 3 and NUMBER.fullmatch(cells[2]):
            return cells[0], cells[1], parse_decimal(cells[2])
        if len(cells) == 3 and NUMBER.fullmatch(cells[0]):
            return cells[1], cells[2], parse_decimal(cells[0])
        raise NotData(f"expected two words and a score, but found {show(cells)!r}.")

    return list(parse_rows(path, read_rows(path, encoding, width=3), parse))
