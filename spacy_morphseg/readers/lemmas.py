"""Pairs of a form and its lemma, from a table, CoNLL-U, UniMorph or AntConc."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, combinations, islice
from pathlib import Path

from ..data.labels import Sentence
from ..errors import MorphsegError
from .analyses import spell
from .conllu import is_conllu, read_sentences, written_words
from .tables import (
    MAX_HEADING_ROWS,
    NUMBER,
    SAMPLE_ROWS,
    NotData,
    Row,
    Tally,
    parse_rows,
    read_rows,
    show,
)
from .text import Paths, list_files, read_lines

_COMPOUND_MARKS = "#_+=|"
_LEMMA_HEADING = re.compile(r"lemma(s|ta)?|lexeme|headword|base.?form", re.IGNORECASE)
_FORM_HEADING = re.compile(r"(\w+.?)?(form|word|token)s?|surface|inflect\w+", re.IGNORECASE)
_TAG = re.compile(r"[A-Z][A-Z\d$]*|.+[;=|].+")  # NNS, N;PL or Number=Plur
_ARROW = re.compile(r"\s*(\S+?)(?:/\d+)?[\s,;]*->(.*)")
_NAME_THEM = "name the columns `form` and `lemma` in a header row."


def read_lemmas(paths: Paths, encoding: str = "utf-8") -> Tally[str]:
    """Each form's commonest lemma, as written. Of two files that hold a form, the later wins."""
    lemmas = Tally[str]()
    for path in list_files(paths):
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for form, lemma in read_pairs(path, encoding):
            # UniMorph lists phrases too: `will have gone`.
            if form and lemma and " " not in form + lemma:
                counts[form][lemma] += 1
            else:
                lemmas.skipped += 1
        if not counts:
            raise MorphsegError(f"{path} holds no pair of a form and its lemma.")
        lemmas |= {form: max(seen, key=seen.__getitem__) for form, seen in counts.items()}
    return lemmas


def read_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    if is_conllu(path, encoding):
        return _treebank_pairs(path, encoding)
    lines = [line for _, line in islice(read_lines(path, encoding), SAMPLE_ROWS)]
    has_arrows = 2 * sum(bool(_ARROW.match(line)) for line in lines) > len(lines)
    return _listed_pairs(path, encoding) if has_arrows else _table_pairs(path, encoding)


def _listed_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """AntConc's lists: `go -> goes,went`."""
    for _, line in read_lines(path, encoding):
        found = _ARROW.match(line.replace('"', ""))
        for form in re.findall(r"[^\s,;]+", found[2]) if found else [""]:
            yield form, found[1] if found else ""


def _treebank_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    words = chain.from_iterable(read_treebank(path, encoding))
    return ((form, lemma) for form, lemma, _ in words if lemma)


def read_treebank(path: Path, encoding: str = "utf-8") -> list[Sentence]:
    """The written words. One that the treebank splits has its first part's lemma."""
    return [
        [(form, _lemma(word), word["upos"] == "PROPN") for form, word in written_words(sentence)]
        for sentence in read_sentences(path, encoding)
    ]


def _lemma(word: Mapping[str, str]) -> str:
    return "".join(c for c in word["lemma"] if c in word["form"] or c not in _COMPOUND_MARKS)


def _table_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    rows = read_rows(path, encoding, blanks=True)
    sample = list(islice(rows, SAMPLE_ROWS))
    widths = Counter(len(cells) for _, cells in sample)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    full = [cells for _, cells in sample if len(cells) == width]
    n_headings, columns = _header(path, sample, width) or (0, _columns(path, full, width))
    parse = partial(_parse_pair, columns=columns, has_notes=width > 2)
    return parse_rows(path, chain(sample[n_headings:], rows), parse)


def _header(path: Path, sample: list[Row], width: int) -> tuple[int, tuple[int, int]] | None:
    """How many rows reach to the header, and the columns that it names form and lemma."""
    doubtful = None
    for n_rows, (number, cells) in enumerate(sample[:MAX_HEADING_ROWS], 1):
        lemmas = [at for at, cell in enumerate(cells) if _LEMMA_HEADING.fullmatch(cell)]
        forms = [at for at, cell in enumerate(cells) if _FORM_HEADING.fullmatch(cell)]
        if lemmas and (forms := [at for at in forms if at not in lemmas]):
            # R gives the column of row numbers no name.
            shift = len(cells) == width - 1 and sample[-1][1][0].isdecimal()
            return n_rows, (forms[0] + shift, lemmas[0] + shift)
        if lemmas == [0]:
            doubtful = number
    if doubtful:
        raise MorphsegError(f"{path}, line {doubtful}: {_NAME_THEM}")
    return None


def _columns(path: Path, rows: list[list[str]], width: int) -> tuple[int, int]:
    """The form's and the lemma's: the two columns of words that are spelt most alike."""
    if width < 2:
        return 0, 1
    columns = list(zip(*rows, strict=True))
    words = [at for at, cells in enumerate(columns) if not _mostly(cells, _is_no_word)]
    tags = [at for at in words if _mostly(columns[at], _TAG.fullmatch)]
    if not (pairs := list(combinations([at for at in words if at not in tags] or words, 2))):
        raise MorphsegError(
            f"{path} holds words with counts or tags, and no lemmas. Give a form and its lemma in "
            "each row. A word list goes to --words."
        )
    first, second = max(
        pairs, key=lambda pair: sum(map(_begin_alike, *(columns[at] for at in pair)))
    )
    if _mostly(list(zip(columns[first], columns[second], strict=True)), _is_gold, share=1 / 3):
        raise MorphsegError(
            f"{path} holds words with their morphs, and no lemmas. Pass it as --gold."
        )
    is_unimorph = first == 0 and width > 2 and _mostly(columns[2], lambda cell: ";" in cell)
    is_reversed = is_unimorph or _is_lemma_first(path, columns[first], columns[second])
    return (second, first) if is_reversed else (first, second)


def _is_lemma_first(path: Path, first: Sequence[str], second: Sequence[str]) -> bool:
    """Lemmas repeat where forms do not, and forms more often add letters than lose them."""
    pairs = {pair for pair in zip(first, second, strict=True) if all(pair)}
    repeats = len({b for _, b in pairs}) - len({a for a, _ in pairs})
    additions = sum(b.startswith(a) - a.startswith(b) for a, b in pairs)
    if 5 * repeats > len(pairs) and (additions >= 0 or repeats > 5):
        return True
    if repeats >= 0 and 4 * additions > len(pairs):
        raise MorphsegError(f"{path} may have its lemmas first. To tell, {_NAME_THEM}")
    return False


def _mostly[T](cells: Sequence[T], test: Callable[[T], object], share: float = 0.5) -> bool:
    return sum(bool(test(cell)) for cell in cells) > share * len(cells)


def _is_no_word(cell: str) -> bool:
    return not cell or bool(NUMBER.fullmatch(cell))


def _begin_alike(first: str, second: str) -> bool:
    return (
        first[:2].casefold() == second[:2].casefold()
        and second[1:2].islower() == first[1:2].islower()
    )


def _is_gold(pair: tuple[str, str]) -> bool:
    word, cut = sorted(pair, key=len)
    return any(morphs[1:] for morphs in spell(word, cut.replace(",", " ").split(), "xx"))


def _parse_pair(cells: list[str], columns: tuple[int, int], has_notes: bool) -> tuple[str, str]:
    fits = len(cells) > max(columns) and (has_notes or not any(cells[2:])) and cells[0] != "#"
    # UniMorph's features, `N;PL`, are no word.
    if not fits or any(";" in cells[column][1:-1] for column in columns):
        raise NotData(f"expected a form and its lemma, but found {show(cells)!r}.")
    return cells[columns[0]], cells[columns[1]]
