"""Labelled data: segmentations, Morpho Challenge morpheme labels, and similarity sets."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..text.runs import MAX_TOKEN_LENGTH
from ..text.words import cuts_of, fold, split_at, unfolded_offsets
from .tables import NUMBER, BadRow, NotData, Row, parse_decimal, parse_rows, read_rows, show
from .text import Paths, list_files

Analyses = list[tuple[str, ...]]
_SEPARATORS = re.compile(r'[\s,;"]+')
_LABELLED = re.compile(r"((?:\\:|[^:])+):.+")


def read_gold(paths: Paths, lang: str, encoding: str = "utf-8") -> dict[str, Analyses]:
    """Each word's analyses, from Morfessor's annotation format or Morpho Challenge's."""
    gold: dict[str, Analyses] = {}
    parse = partial(_parse_gold, lang=lang)
    for path in list_files(paths):
        for word, analyses in parse_rows(path, _read_fields(path, encoding), parse):
            gold[word] = list(dict.fromkeys(gold.get(word, []) + analyses))
    return gold


def _read_fields(path: Path, encoding: str) -> Iterator[Row]:
    # An analysis ends where it has spelt the word, so no separator needs a meaning of its own.
    for number, cells in read_rows(path, encoding):
        if fields := [field for field in _SEPARATORS.split(" ".join(cells)) if field]:
            yield number, fields


def _parse_gold(fields: list[str], lang: str) -> tuple[str, Analyses]:
    for word, morphs in (fields[0], fields[1:]), (fields[-1], fields[:-1]):
        if len(word) > MAX_TOKEN_LENGTH:
            raise BadRow(f"a word may have at most {MAX_TOKEN_LENGTH:,} characters.")
        for candidate in morphs, _without_labels(morphs):
            if analyses := _spell(word, candidate, lang):
                return word, analyses
    word, morphs = fields[0], _without_labels(fields[1:])
    related = any(len(morph) > 1 and morph[:3].lower() in word.lower() for morph in morphs)
    raise (BadRow if related else NotData)(
        f"the morphs {show(morphs)!r} do not spell {word[:80]!r}. "
        "Write a word, a tab, and its morphs with spaces between them."
    )


def _without_labels(fields: list[str]) -> list[str]:
    morphs = [match[1] if (match := _LABELLED.fullmatch(field)) else field for field in fields]
    return [morph.replace("\\:", ":") for morph in morphs if morph not in ("~", "+")]


def _spell(word: str, morphs: list[str], lang: str) -> Analyses:
    """Group `morphs` into analyses in the word's own letters. Empty if they do not spell it."""
    target, offsets = fold(word, lang), unfolded_offsets(word, lang)
    analyses: Analyses = []
    pending: list[str] = []
    for morph in morphs:
        pending.append(fold(morph, lang))
        spelt = "".join(pending)
        if not target.startswith(spelt):
            return []
        if spelt == target:
            cuts = [offsets[cut] for cut in sorted(cuts_of(pending)) if cut in offsets]
            analyses.append(split_at(word, cuts))
            pending = []
    return [] if pending else analyses


def is_writable(word: str) -> bool:
    """Whether the gold format can hold the word, and no spreadsheet would run it."""
    return word[:1].isalnum() and not _SEPARATORS.search(word) and len(word) <= MAX_TOKEN_LENGTH


def gold_line(morphs: tuple[str, ...]) -> str:
    return f"{''.join(morphs)}\t{' '.join(morphs)}\n"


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
