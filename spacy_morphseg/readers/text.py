"""Files as text. Every reader gets its characters here."""

import codecs
import lzma
import os
import sys
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import smart_open
import webencodings

from ..errors import MorphsegError

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike] | None
BLOCK_SIZE = 1 << 20
MAX_LINE_LENGTH = 100_000_000


def as_paths(paths: Paths) -> list[Path]:
    names = [paths] if isinstance(paths, str | os.PathLike) else paths or []
    # project.yml can only leave a var unset by making it empty.
    return [Path(name).expanduser() for name in names if name != ""]


def list_files(paths: Paths) -> list[Path]:
    """The given files, and the visible files under the given folders."""
    files = []
    for path in as_paths(paths):
        if not path.exists():
            raise MorphsegError(f"{path} does not exist. Check the path.")
        inside = sorted(path.rglob("*")) if path.is_dir() else [path]
        found = [
            file
            for file in inside
            if not file.is_dir()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not found:
            raise MorphsegError(f"The folder {path} is empty.")
        files += found
    return files


def suffix_of(path: Path) -> str:
    """The suffix that tells the format: `.jsonl` for `news.JSONL.gz`."""
    name = Path(path.name.lower())
    return Path(name.stem).suffix if name.suffix in _compressions() else name.suffix


def _compressions() -> list[str]:
    return smart_open.compression.get_supported_extensions()


def check_encoding(encoding: str) -> codecs.CodecInfo:
    try:
        "".encode(encoding)
    except LookupError:
        raise MorphsegError(f"Unknown encoding {encoding!r}. Try latin-1 or cp1254.") from None
    return codecs.lookup(encoding)


@contextmanager
def reading(name: PathLike, encoding: str) -> Iterator[None]:
    """Turn whatever goes wrong in reading a file into a message that names it."""
    try:
        yield
    except UnicodeError:
        raise MorphsegError(
            f"{name} is not {encoding} text. Name its encoding with --encoding (the `encoding` "
            "setting of initialize), as in --encoding latin-1."
        ) from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise MorphsegError(f"{name} is damaged or cannot be read: {error}") from None


def read_bytes(path: Path, size: int | None = None) -> Iterator[bytes]:
    suffix = path.suffix.lower()
    compression = suffix if suffix in _compressions() else "disable"
    with smart_open.open(path.absolute(), "rb", compression=compression) as file:
        yield from iter(lambda: file.read(size or BLOCK_SIZE), b"")


def read_blocks(path: Path, encoding: str) -> Iterator[str]:
    """A file's text in pieces of bounded size. A byte-order mark overrules `encoding`."""
    codec = webencodings.Encoding(encoding, check_encoding(encoding))
    with reading(path, encoding):
        for block in webencodings.iter_decode(read_bytes(path), codec, errors="strict")[0]:
            # A stray NUL is dirt. Many mean UTF-16 with no byte-order mark, or no text at all.
            if 100 * block.count("\0") > len(block):
                raise MorphsegError(
                    f"{path} holds NUL characters. If it is UTF-16 text, pass --encoding utf-16-le."
                )
            yield block


def read_verbatim(path: Path | None, encoding: str) -> Iterator[str]:
    """Every character of a file or of standard input, as soon as it arrives."""
    stdin: Any = sys.stdin
    size = BLOCK_SIZE // 5  # The arrays made of a block then fit the processor's cache.
    blocks = read_bytes(path, size) if path else iter(lambda: stdin.buffer.read1(size), b"")
    with reading(path or "The input", encoding):
        yield from codecs.iterdecode(blocks, encoding)


def read_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    number, rest = 0, ""
    for block in read_blocks(path, encoding):
        text = rest + block
        # A final CR may be half of a CRLF.
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        rest = text[end:]
        if len(rest) > MAX_LINE_LENGTH:
            raise MorphsegError(f"{path} has a line of over {MAX_LINE_LENGTH:,} characters.")
        for line in text[:end].replace("\r\n", "\n").replace("\r", "\n").split("\n")[:-1]:
            number += 1
            if line.strip():
                yield number, unicodedata.normalize("NFC", line)
    if rest.strip():
        yield number + 1, unicodedata.normalize("NFC", rest.rstrip("\r"))
