"""Word counts, from the user's lists or from wordfreq."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from math import isclose
from pathlib import Path
from typing import Any

import numpy as np

from .checks import check_entries, check_size
from .tables import (
    NUMBER,
    SAMPLE_ROWS,
    BadRow,
    NotData,
    Row,
    logger,
    parse_decimal,
    parse_rows,
    read_rows,
    show,
    without_row_numbers,
)
from .text import read_lines, suffix_of
from .wordfreq_lists import wordfreq_buckets

_HUNSPELL_ENTRY = re.compile(r"[^\s/,;]+/\S+(\s+\w\w:\S+)*\s*")
BLOCK_ROWS = 500
_SUM_NAMES = ("total", "sum")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' \xa0\u202f])\d{3}(\1\d{3})*")


class WordCounts(dict[str, float]):
    uncounted: Collection[str] = ()  # The words that came from a list without counts.


def read_word_list(path: Path, encoding: str = "utf-8") -> dict[str, float]:
    """A word a row, with its count before or after it, or with no counts at all."""
    rows = without_row_numbers(path, _read_entries(path, encoding))
    sample = list(islice(rows, SAMPLE_ROWS))
    check_entries([" ".join(cells) for _, cells in sample], path)
    layouts = Counter(tuple(bool(NUMBER.fullmatch(cell)) for cell in row) for _, row in sample)
    first, last = layouts[True, False], layouts[False, True]
    counted = sum(n for layout, n in layouts.items() if len(layout) > 1 and any(layout))
    parse = partial(_parse_counted, int(last >= first))
    counts: dict[str, float] = defaultdict(float)
    use_counts = 3 * counted >= len(sample)
    parsed = parse_rows(path, chain(sample, rows), parse if use_counts else _parse_bare)
    ends: list[tuple[str, float]] = []
    while block := list(islice(parsed, BLOCK_ROWS)):
        for word, count in block:
            counts[word] += count
        ends = [(ends or block)[0], block[-1]]
        check_size(len(counts), path)
    if not use_counts:
        found = WordCounts(counts)
        found.uncounted = found.keys()
        return found
    total = sum(counts.values())
    for word, count in ends:
        # In a list of a few words, one count may equal the rest by chance.
        if isclose(2 * count, total) and (len(counts) > 5 or word.lower() in _SUM_NAMES):
            logger.warning("%s: the row %r only sums the others, and is not read.", path, word)
            counts[word] -= count
            return {other: n for other, n in counts.items() if n or other != word}
    return counts


def _read_entries(path: Path, encoding: str) -> Iterator[Row]:
    """A Hunspell dictionary's first line is its size, and its words have flags: `cat/SM`."""
    lines = [line for _, line in islice(read_lines(path, encoding), SAMPLE_ROWS)]
    n_flagged = sum(bool(_HUNSPELL_ENTRY.fullmatch(line)) for line in lines)
    has_size = bool(lines) and lines[0].strip().isdecimal()
    if not (suffix_of(path) == ".dic" or (has_size and n_flagged) or 4 * n_flagged > len(lines)):
        return read_rows(path, encoding, width=2)
    entries = islice(read_lines(path, encoding), has_size, None)
    # Lines that start with white space are comments.
    words = ((number, re.split(r"[/\s]", line)[0]) for number, line in entries)
    return ((number, [word]) for number, word in words if word and word[0] != "#")


def read_word_lists(paths: Iterable[Path], encoding: str = "utf-8") -> WordCounts:
    counts: Any = Counter()
    uncounted: list[str] = []
    for path in paths:
        counts.update(found := read_word_list(path, encoding))
        uncounted += getattr(found, "uncounted", ())
    (merged := WordCounts(counts)).uncounted = uncounted
    return merged


def _parse_bare(cells: list[str]) -> tuple[str, float]:
    if len(cells) > 1:
        raise NotData(f"expected one word, as on the other lines, but found {show(cells)!r}.")
    return cells[0].strip('"'), 1


def _parse_counted(column: int, cells: list[str]) -> tuple[str, float]:
    if len(cells) != 2 or not NUMBER.fullmatch(cells[column]):
        raise NotData(f"expected a word and its count and no more, but found {show(cells)!r}.")
    text = cells[column]
    if not text.isdecimal() and (grouped := _GROUPED.fullmatch(text)):
        if grouped[1] in ",." and not grouped[2]:
            raise BadRow(
                f"{text!r} could be thousands or a decimal. Write counts without separators."
            )
        text = text.replace(grouped[1], "")
    count = parse_decimal(text)
    if not 0 <= count < 1e30:
        raise BadRow(f"{text!r} cannot be a count.")
    return cells[1 - column], count


def wordfreq_counts(lang: str) -> dict[str, float]:
    """wordfreq's list as counts in a hundred million words. Empty if it lacks the language."""
    counts: dict[str, float] = {}
    for centibels, words in enumerate(wordfreq_buckets(lang)):
        counts.update(dict.fromkeys(words, 1e8 * 10 ** (-centibels / 100)))
    return counts


def merge_counts(corpus: Mapping[str, float], listed: Mapping[str, float]) -> dict[str, float]:
    """Add a word list to a corpus's counts, scaled so that the list's rarest word counts once."""
    scale = 1 / min(filter(None, listed.values()), default=1)
    scaled = np.maximum(scale * np.fromiter(listed.values(), float, len(listed)), 1)
    merged = dict(zip(listed, scaled.tolist(), strict=True))
    for word, count in corpus.items():
        merged[word] = merged.get(word, 0) + count
    return merged
