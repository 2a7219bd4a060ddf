"""Corpora, streamed and counted."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TextIO

from ..errors import MorphsegError
from ..progress import progress
from ..text.runs import MAX_TOKEN_LENGTH, trim
from ..text.words import fold_all
from .checks import check_size
from .prose import read_prose
from .text import BLOCK_SIZE

# Each chunk's tokens, with a space after each.
Tokenise = Callable[[list[str]], list[str]]
TOKEN_BREAK = "\u2063"  # The invisible separator: it ends a token that no space follows.
# Skip-gram sees lines of this many chunks, so that the corpus's own line breaks never matter.
LINE_LENGTH = 1000
MAX_CACHED_CHUNKS = 3_000_000
SAMPLED_FILES, SAMPLED_CHUNKS = 20, 50_000


def count_tokens(
    tokenise: Tokenise,
    lang: str,
    sources: Iterable[Path | str],
    encoding: str = "utf-8",
    folded: TextIO | None = None,
) -> Counter[str]:
    """Count the tokens of files and texts as written, and write their folded forms to `folded`."""
    counter = _TokenCounter(tokenise, lang)
    line: list[str] = []
    name, is_empty = "The corpus", True
    with progress("Reading the corpus", unit=" words", unit_scale=True) as bar:
        for name, blocks in _named_texts(sources, encoding):
            for chunks in _split(blocks, name):
                is_empty = is_empty and not chunks
                counter.add(chunks)
                check_size(len(counter.tokens), name)
                bar.update(len(chunks))
                if folded is not None:
                    line = _write_lines(line + counter.fold(chunks), folded)
    if folded is not None:
        folded.write("".join(line))
    counter.settle()
    if not counter.tokens:
        raise MorphsegError(f"{name} is empty." if is_empty else f"{name} holds no words.")
    return counter.tokens


def sample_words(files: Sequence[Path], encoding: str = "utf-8") -> Counter[str]:
    """A quick count of the starts of some of the files, with no tokenizer."""
    sampled = files[:: len(files) // SAMPLED_FILES + 1]
    counts: Counter[str] = Counter()
    for path in sampled:
        chunks = chain.from_iterable(_split(read_prose(path, encoding), str(path)))
        counts.update(
            trim(chunk, "xx")[0] for chunk in islice(chunks, SAMPLED_CHUNKS // len(sampled))
        )
    return counts


def _named_texts(
    sources: Iterable[Path | str], encoding: str
) -> Iterator[tuple[str, Iterable[str]]]:
    for is_text, group in groupby(sources, lambda source: isinstance(source, str)):
        if is_text:
            yield "The corpus", (f"{text}\n" for text in group)
        else:
            yield from ((str(path), read_prose(Path(path), encoding)) for path in group)


def _write_lines(chunks: list[str], file: TextIO) -> list[str]:
    """Write the full lines, and return what is left."""
    full = len(chunks) - len(chunks) % LINE_LENGTH
    for start in range(0, full, LINE_LENGTH):
        file.write("".join(chunks[start : start + LINE_LENGTH]) + "\n")
    return chunks[full:]


class _TokenCounter:
    """Counts the chunks between white space, so that each distinct one is tokenised once."""

    def __init__(self, tokenise: Tokenise, lang: str) -> None:
        self.tokenise, self.lang = tokenise, lang
        self.tokens: Counter[str] = Counter()
        self._chunks: Counter[str] = Counter()
        # Each chunk's tokens, as written and folded, with a space after each.
        self._written: dict[str, str] = {}
        self._folded: dict[str, str] = {}

    def add(self, chunks: list[str]) -> None:
        if len(self._chunks) > MAX_CACHED_CHUNKS:
            self.settle()
        self._chunks.update(chunks)
        # A dict keeps its order, so the new chunks are the last ones.
        new = list(islice(reversed(self._chunks), len(self._chunks) - len(self._written)))
        composed = (unicodedata.normalize("NFC", chunk) for chunk in new)
        tokens = self.tokenise([text * (len(text) <= MAX_TOKEN_LENGTH) for text in composed])
        self._written.update(zip(new, tokens, strict=True))
        self._folded.update(zip(new, fold_all(tokens, self.lang), strict=True))

    def fold(self, chunks: list[str]) -> list[str]:
        """The folded tokens of the chunks that were last added."""
        return list(map(self._folded.__getitem__, chunks))

    def settle(self) -> None:
        """Move the chunks' counts to their tokens, and forget the chunks."""
        for chunk, count in self._chunks.items():
            for token in self._written[chunk].split():
                self.tokens[token] += count
        self._chunks, self._written, self._folded = Counter(), {}, {}


def _split(blocks: Iterable[str], name: str) -> Iterator[list[str]]:
    """The chunks between white space, a block's worth at a time."""
    rest, chunks = "", []
    for block in blocks:
        chunks += (new := (rest + block).split())
        rest = chunks.pop() if new and not block[-1:].isspace() else ""
        if len(rest) > BLOCK_SIZE:
            raise MorphsegError(f"{name} runs for over {BLOCK_SIZE:,} characters with no space.")
        if len(chunks) >= LINE_LENGTH:
            yield chunks
            chunks = []
    yield chunks + rest.split()
