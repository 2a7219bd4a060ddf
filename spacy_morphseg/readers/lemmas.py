"""Pairs of a form and its lemma, from a table, CoNLL-U or a UniMorph table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ..errors import MorphsegError
from .conllu import is_conllu, read_sentences
from .tables import MAX_HEADING_ROWS, SAMPLE_ROWS, NotData, Row, parse_rows, read_rows, show
from .text import Paths, list_files

_COMPOUND_MARKS = "#_+=|"
_LEMMA_HEADING = re.compile(r"lemma(s|ta)?|lexeme|headword|base.?form", re.IGNORECASE)
_FORM_HEADING = re.compile(r"(\w+.?)?(form|word|token)s?|surface|inflect\w+", re.IGNORECASE)


def read_lemmas(paths: Paths, encoding: str = "utf-8") -> dict[str, str]:
    """Each form's commonest lemma, as written. Of two files that hold a form, the later wins."""
    lemmas: dict[str, str] = {}
    for path in list_files(paths):
        read = _treebank_pairs if is_conllu(path, encoding) else _table_pairs
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for form, lemma in read(path, encoding):
            # UniMorph lists phrases too: `will have gone`.
            if " " not in form + lemma:
                counts[form][lemma] += 1
        lemmas |= {form: max(seen, key=seen.__getitem__) for form, seen in counts.items()}
    return lemmas


def _treebank_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    for token in chain.from_iterable(read_sentences(path, encoding)):
        form = token["form"]
        lemma = "".join(c for c in token["lemma"] if c in form or c not in _COMPOUND_MARKS)
        if lemma and isinstance(token["id"], int):
            yield form, lemma


def _table_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    rows = read_rows(path, encoding)
    sample = list(islice(rows, SAMPLE_ROWS))
    n_headings, columns = _header(path, sample) or (0, _columns(sample))
    width = Counter(len(cells) for _, cells in sample).most_common(1)[0][0] if sample else 0
    parse = partial(_parse_pair, columns=columns, has_notes=width > 2)
    return parse_rows(path, chain(sample[n_headings:], rows), parse)


def _header(path: Path, sample: list[Row]) -> tuple[int, tuple[int, int]] | None:
    """How many rows reach to the header, and the columns that it names form and lemma."""
    doubtful = None
    for n_rows, (number, cells) in enumerate(sample[:MAX_HEADING_ROWS], 1):
        lemmas = [at for at, cell in enumerate(cells) if _LEMMA_HEADING.fullmatch(cell)]
        forms = [at for at, cell in enumerate(cells) if _FORM_HEADING.fullmatch(cell)]
        if lemmas and (forms := [at for at in forms if at not in lemmas]):
            return n_rows, (forms[0], lemmas[0])
        if lemmas == [0]:
            doubtful = number
    if doubtful:
        raise MorphsegError(f"{path}, line {doubtful}: name the columns `form` and `lemma`.")
    return None


def _columns(sample: list[Row]) -> tuple[int, int]:
    """The lemma is first before UniMorph's features, and where it plainly is what repeats."""
    rows = [cells for _, cells in sample if len(cells) > 1]
    with_features = sum(len(cells) > 2 and ";" in cells[2] for cells in rows)
    n_first, n_second = (len({cells[column] for cells in rows}) for column in (0, 1))
    return (1, 0) if 2 * with_features > len(rows) or n_first + 5 < 0.8 * n_second else (0, 1)


def _parse_pair(cells: list[str], columns: tuple[int, int], has_notes: bool) -> tuple[str, str]:
    fits = len(cells) > max(columns) and (has_notes or len(cells) == 2) and cells[0] != "#"
    # UniMorph's features, `N;PL`, are no word.
    if not fits or any(";" in cells[column][1:-1] for column in columns):
        raise NotData(f"expected a form and its lemma, but found {show(cells)!r}.")
    return cells[columns[0]], cells[columns[1]]
