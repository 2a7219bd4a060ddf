"""Word counts, from the user's lists or from wordfreq."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ..errors import MorphsegError
from .tables import (
    NUMBER,
    SAMPLE_ROWS,
    BadRow,
    NotData,
    parse_decimal,
    parse_rows,
    read_rows,
    show,
    without_row_numbers,
)

MAX_WORD_TYPES = 20_000_000
# Codes under which wordfreq files the same language. Its own matching offers other languages.
WORDFREQ_ALIASES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' \xa0\u202f])\d{3}(\1\d{3})*")


def check_size(n_types: int, path: Path) -> None:
    if n_types > MAX_WORD_TYPES:
        raise MorphsegError(
            f"{path} takes the input past {MAX_WORD_TYPES:,} distinct strings. Count it in "
            "shards with the `count` command and --min-count."
        )


def read_word_list(path: Path, encoding: str = "utf-8") -> dict[str, float]:
    """A word a row, with its count before or after it, or with no counts at all."""
    rows = without_row_numbers(path, read_rows(path, encoding, width=2))
    sample = list(islice(rows, SAMPLE_ROWS))
    layouts = Counter(tuple(bool(NUMBER.fullmatch(cell)) for cell in row) for _, row in sample)
    first, last = layouts[True, False], layouts[False, True]
    counted = sum(n for layout, n in layouts.items() if len(layout) > 1 and any(layout))
    parse = partial(_parse_counted, column=int(last >= first))
    counts: dict[str, float] = defaultdict(float)
    use_counts = 3 * counted >= len(sample)
    for word, count in parse_rows(path, chain(sample, rows), parse if use_counts else _parse_bare):
        counts[word] += count
        check_size(len(counts), path)
    return counts


def read_word_lists(paths: Iterable[Path], encoding: str = "utf-8") -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    for path in paths:
        for word, count in read_word_list(path, encoding).items():
            counts[word] += count
    return counts


def _parse_bare(cells: list[str]) -> tuple[str, float]:
    if len(cells) > 1:
        raise NotData(f"expected one word, as on the other lines, but found {show(cells)!r}.")
    return cells[0].strip('"'), 1


def _parse_counted(cells: list[str], column: int) -> tuple[str, float]:
    if len(cells) != 2 or not NUMBER.fullmatch(cells[column]):
        raise NotData(f"expected a word and its count and no more, but found {show(cells)!r}.")
    text = cells[column]
    if grouped := _GROUPED.fullmatch(text):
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
    import wordfreq

    path = wordfreq.available_languages().get(WORDFREQ_ALIASES.get(lang, lang))
    buckets = wordfreq.read_cBpack(path) if path else []
    counts: dict[str, float] = {}
    for centibels, words in enumerate(buckets):
        counts.update(dict.fromkeys(words, 1e8 * wordfreq.cB_to_freq(-centibels)))
    return counts


def merge_counts(corpus: Mapping[str, float], listed: Mapping[str, float]) -> dict[str, float]:
    """Add a word list to a corpus's counts, scaled so that the list's rarest word counts once."""
    scale = 1 / min(filter(None, listed.values()), default=1)
    merged = {word: max(count * scale, 1) for word, count in listed.items()}
    for word, count in corpus.items():
        merged[word] = merged.get(word, 0) + count
    return merged
