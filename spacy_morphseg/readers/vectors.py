"""Word vectors from a file."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..progress import progress
from ..text.runs import MAX_WORD_LENGTH
from .gensim_extra import require_gensim
from .tables import BadRow, NotData, Row, parse_rows, read_rows, show
from .text import read_bytes

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_START = re.compile(rb"\x80[\x02-\x05]")
_BINARY_START = re.compile(rb"\d+ \d+\n[^ ]+ .*?[\x00-\x08]", re.DOTALL)


def read_vectors(
    path: Path, encoding: str = "utf-8", allow_pickle: bool = False
) -> tuple[list[str], np.ndarray]:
    """The words and rows of a word2vec, GloVe, fastText `.vec` or gensim file."""
    start = next(read_bytes(path), b"")[:4096]
    if start.startswith(_FASTTEXT_MAGIC):
        raise MorphsegError(f"{path} is a fastText model. Pass the .vec file that goes with it.")
    pickled = bool(_PICKLE_START.match(start))
    if pickled and not allow_pickle:
        raise MorphsegError(
            f"{path} is a pickle, and opening one can run any code. If you trust it, pass "
            "--allow-pickle (the `allow_pickle` setting of initialize)."
        )
    if pickled or _BINARY_START.match(start):
        words, table = _read_with_gensim(path, pickled, encoding)
    else:
        rows = list(parse_rows(path, _text_rows(path, encoding), _RowParser()))
        words, table = [word for word, _ in rows], np.stack([vector for _, vector in rows])
    if broken := np.flatnonzero(~np.isfinite(table).all(1)).tolist():
        raise MorphsegError(
            f"{path}: the vector of {words[broken[0]]!r} holds NaN or infinity. Remove such rows."
        )
    return words, table


def _read_with_gensim(path: Path, pickled: bool, encoding: str) -> tuple[list[str], np.ndarray]:
    require_gensim("Reading binary vectors")
    from gensim.models import KeyedVectors

    name = str(path.absolute())
    try:
        if pickled:
            model = KeyedVectors.load(name)
        else:
            model = KeyedVectors.load_word2vec_format(name, binary=True, encoding=encoding)
        keyed = getattr(model, "wv", model)
        return [str(key) for key in keyed.index_to_key], np.asarray(keyed.vectors, np.float32)
    except Exception as error:  # A damaged pickle can raise anything.
        raise MorphsegError(f"{path} is damaged, or holds no word vectors: {error}") from None


def _text_rows(path: Path, encoding: str) -> Iterator[Row]:
    promised, found = None, 0
    for number, cells in progress("Reading vectors", read_rows(path, encoding)):
        fields = cells if len(cells) > 2 else " ".join(cells).split()
        if promised is None and len(fields) == 2 and all(map(str.isdecimal, fields)):
            promised, found = int(fields[0]), 0
            continue
        found += 1
        yield number, fields
    if promised is not None and found < promised:
        raise MorphsegError(f"{path} is cut short: it has {found:,} of {promised:,} vectors.")


class _RowParser:
    """A word and its numbers. The first row sets the width, so later words may hold spaces."""

    width = 0

    def __call__(self, fields: list[str]) -> tuple[str, np.ndarray]:
        width = self.width or len(fields) - 1
        try:
            numbers = " ".join(fields[-width:]).replace(",", ".").split()
            vector = np.array(numbers, np.float32)
        except ValueError:
            raise NotData(f"expected a word and {width} numbers: {show(fields)!r}.") from None
        if not self.width and (width < 2 or (np.diff(vector) == 1).all()):
            raise NotData("expected a word and its vector.")
        if len(vector) != width or (len(fields) > width + 1 and _is_fraction(fields[-width - 1])):
            raise BadRow(f"expected {width} numbers, as on the lines above.")
        self.width = width
        # A row with no word is the vector of some kind of space.
        return " ".join(fields[:-width]) or " ", vector


def _is_fraction(field: str) -> bool:
    return bool(re.fullmatch(r"-?\d[.,]\d+(e-?\d+)?", field))


def usable_vectors(words: dict[int, str], table: np.ndarray) -> WordVectors:
    """Leave out the rows of numbers and symbols, which say nothing about morphology."""
    kept = {
        row: word
        for row, word in words.items()
        if word[:1].isalpha() and len(word) <= MAX_WORD_LENGTH and "\n" not in word
    }
    return WordVectors.of(list(kept.values()), np.array(list(kept), np.intp), table)
