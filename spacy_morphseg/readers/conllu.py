"""CoNLL-U files, for corpora, lemmas and treebanks."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from ..errors import MorphsegError
from .text import read_blocks, read_lines, suffix_of

_TOKEN_LINE = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){9}")


def is_conllu(path: Path, encoding: str) -> bool:
    """By its content too, since treebanks are often named `.txt` or `.conll`."""
    lines = next(read_blocks(path, encoding), "").splitlines()
    first = next((line for line in lines if line and line[0] != "#"), "")
    return suffix_of(path) == ".conllu" or bool(_TOKEN_LINE.match(first))


def read_sentences(path: Path, encoding: str = "utf-8") -> Iterator[conllu.TokenList]:
    # A blank line, which `read_lines` leaves out, shows as a jump in the lines' numbers.
    places = enumerate(read_lines(path, encoding))
    for _, group in groupby(places, lambda item: item[1][0] - item[0]):
        lines = dict(line for _, line in group)
        try:
            for number, line in lines.items():
                if not (line[0] == "#" or _TOKEN_LINE.match(line)):
                    raise ParseException(f"line {number} is not ten columns with tabs between.")
            yield from filter(None, conllu.parse("\n".join(lines.values())))
        except ParseException as error:
            raise MorphsegError(
                f"{path} is not in the CoNLL-U format, from line {min(lines)}: {error}"
            ) from None


def written_words(sentence: conllu.TokenList) -> Iterator[tuple[str, conllu.Token]]:
    """The words as the text has them, each with its first part: `del` and `de`, but not `el`."""
    covered = 0
    for token, following in zip(sentence, [*sentence[1:], sentence[-1]], strict=True):
        match token["id"]:
            case (_, "-", last):
                covered = last
                yield token["form"], following
            case int(number) if number > covered:
                yield token["form"], token
