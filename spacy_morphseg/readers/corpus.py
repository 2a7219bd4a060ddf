"""Corpora, streamed and tokenised as the pipeline will tokenise."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TextIO
from xml.etree.ElementTree import ParseError

import srsly
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from ..errors import MorphsegError
from ..progress import progress
from ..text.runs import MAX_TOKEN_LENGTH, runs_of
from ..text.words import fold_all
from .gensim_extra import require_gensim
from .text import (
    BLOCK_SIZE,
    Paths,
    list_files,
    read_blocks,
    read_bytes,
    read_lines,
    reading,
    suffix_of,
)
from .wordlists import check_size

# Skip-gram sees lines of this many chunks, so that the corpus's own line breaks never matter.
LINE_LENGTH = 1000
MAX_CACHED_CHUNKS = 3_000_000
# Fewer marks than `trim` takes off: the Turkish tokenizer keeps a leading apostrophe.
_OPENING, _CLOSING = '("“„«', '.,;:!?)"”“»'
_HAS_WORD = re.compile(r"[^\W_]").search
_MARKUP = re.compile(r"'{2,}|={2,}|&\w+;")


def count_corpus(
    nlp: Language,
    lang: str,
    files: Sequence[Path],
    encoding: str = "utf-8",
    folded: TextIO | None = None,
) -> Counter[str]:
    """Count words and numbers as written, and write their folded forms to `folded`."""
    counter = _TokenCounter(nlp, lang)
    line: list[str] = []
    with progress("Reading the corpus", unit=" words", unit_scale=True) as bar:
        for path in files:
            empty = True
            for chunks in _read_chunks(path, encoding):
                empty = empty and not chunks
                counter.add(chunks)
                check_size(len(counter.tokens), path)
                bar.update(len(chunks))
                if folded is not None:
                    line = _write_lines(line + counter.fold(chunks), folded)
            if empty and len(files) == 1:
                raise MorphsegError(f"{path} is empty.")
    if folded is not None:
        folded.write("".join(line))
    counter.settle()
    if not counter.tokens:
        raise MorphsegError(f"The corpus ({files[0]}) holds no words.")
    return counter.tokens


def count_words(nlp: Language, corpus: Paths, encoding: str = "utf-8") -> Counter[str]:
    """Count a corpus's words as written. The counts of its shards add up."""
    counts = count_corpus(nlp, nlp.lang or "xx", list_files(corpus), encoding)
    words: Counter[str] = Counter()
    for token, count in counts.items():
        # With leading symbols gone, no spreadsheet takes a word for a formula.
        if runs := runs_of(token):
            words[token if token[0].isalnum() else token[runs[0].start :]] += count
    return words


def _write_lines(chunks: list[str], file: TextIO) -> list[str]:
    """Write the full lines, and return what is left."""
    full = len(chunks) - len(chunks) % LINE_LENGTH
    for start in range(0, full, LINE_LENGTH):
        file.write("".join(chunks[start : start + LINE_LENGTH]) + "\n")
    return chunks[full:]


class _TokenCounter:
    """Counts the chunks between white space, so that each distinct one is tokenised once."""

    def __init__(self, nlp: Language, lang: str) -> None:
        self.lang = lang
        self.tokens: Counter[str] = Counter()
        self._chunks: Counter[str] = Counter()
        # Each chunk's tokens, as written and folded, with a space after each.
        self._written: dict[str, str] = {}
        self._folded: dict[str, str] = {}
        stock: Any = nlp.tokenizer
        self._tokenizer = stock
        self._special: set[str] | None = None
        if stock.__class__ is Tokenizer:
            # A bare vocab is faster, and keeps the corpus's strings out of the saved pipeline.
            self._tokenizer = Tokenizer(Vocab()).from_bytes(stock.to_bytes(exclude=["vocab"]))
            self._special = {case.strip(_OPENING + _CLOSING) for case in stock.rules or ()}

    def add(self, chunks: list[str]) -> None:
        if len(self._chunks) > MAX_CACHED_CHUNKS:
            self.settle()
        self._chunks.update(chunks)
        # A dict keeps its order, so the new chunks are the last ones.
        new = list(islice(reversed(self._chunks), len(self._chunks) - len(self._written)))
        with self._tokenizer.vocab.memory_zone():
            tokens = list(map(self._tokenise, new))
        self._written.update(zip(new, tokens, strict=True))
        self._folded.update(zip(new, fold_all(tokens, self.lang), strict=True))

    def _tokenise(self, chunk: str) -> str:
        text = unicodedata.normalize("NFC", chunk).strip("\ufeff")
        if len(text) > MAX_TOKEN_LENGTH:
            return ""
        # spaCy's rules only take the punctuation off a plain word, and take far longer.
        word = text.lstrip(_OPENING).rstrip(_CLOSING)
        is_plain = word.isalpha() and word[1:].islower()
        if is_plain and self._special is not None and word not in self._special:
            return word + " "
        return "".join([tok.text + " " for tok in self._tokenizer(text) if _HAS_WORD(tok.text)])

    def fold(self, chunks: list[str]) -> list[str]:
        """The folded tokens of the chunks that were last added."""
        return list(map(self._folded.__getitem__, chunks))

    def settle(self) -> None:
        """Move the chunks' counts to their tokens, and forget the chunks."""
        for chunk, count in self._chunks.items():
            for token in self._written[chunk].split():
                self.tokens[token] += count
        self._chunks, self._written, self._folded = Counter(), {}, {}


def _read_chunks(path: Path, encoding: str) -> Iterator[list[str]]:
    rest = ""
    for block in _read_text(path, encoding):
        chunks = (rest + block).split()
        rest = chunks.pop() if chunks and not block[-1:].isspace() else ""
        if len(rest) > BLOCK_SIZE:
            raise MorphsegError(f"{path} runs for over {BLOCK_SIZE:,} characters with no space.")
        yield chunks
    yield rest.split()


def _read_text(path: Path, encoding: str) -> Iterator[str]:
    suffix = suffix_of(path)
    if suffix in (".jsonl", ".ndjson", ".json"):
        return _read_json_lines(path, encoding)
    # Wikimedia names the parts of a dump `.xml-p1p41242`.
    if suffix.startswith(".xml"):
        return _read_wiki_dump(path)
    return read_blocks(path, encoding)


def _read_json_lines(path: Path, encoding: str) -> Iterator[str]:
    for number, line in read_lines(path, encoding):
        try:
            record = {key.lower(): value for key, value in srsly.json_loads(line).items()}
            text = (record["text"] or "") + "\n"
            text.encode()  # JSON can escape half of a character.
        except (ValueError, KeyError, TypeError, AttributeError):
            raise MorphsegError(
                f'{path}, line {number}: expected a JSON object with a "text" string.'
            ) from None
        yield text


class _ByteStream:
    def __init__(self, path: Path) -> None:
        self._blocks = read_bytes(path)

    def read(self, size: int) -> bytes:
        return next(self._blocks, b"")


def _read_wiki_dump(path: Path) -> Iterator[str]:
    require_gensim("Reading a MediaWiki dump")
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    with reading(path, "XML"):
        try:
            for _, markup, _ in extract_pages(_ByteStream(path), filter_namespaces=("0",)):
                if markup and not markup.startswith("#"):  # Redirects start with a hash.
                    yield _MARKUP.sub(" ", filter_wiki(markup)) + "\n"
        except (ParseError, ValueError, AttributeError) as error:
            raise MorphsegError(f"{path} is not a whole MediaWiki dump: {error}") from None
