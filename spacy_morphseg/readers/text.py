"""Files as text. Every reader gets its characters here."""

import codecs
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from pathlib import Path
from typing import Any

import webencodings

from ..errors import MorphsegError
from .checks import check_text

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike] | None
BLOCK_SIZE = 1 << 20
MAX_LINE_LENGTH = 100_000_000
COMPRESSIONS = (".bz2", ".gz", ".lz4", ".xz", ".zst")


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
        found = list(_files_under(path, set()))
        if not found:
            raise MorphsegError(f"The folder {path} is empty.")
        files += found
    return files


def _files_under(path: Path, met: set[str]) -> Iterator[Path]:
    """Links are followed, to each place once. A saved pipeline is output, and is passed over."""
    if (real := os.path.realpath(path)) in met:
        return
    met.add(real)
    if not path.is_dir():
        yield path
        return
    for inner in sorted(path.iterdir()):
        is_pipeline = all((inner / name).exists() for name in ("meta.json", "config.cfg"))
        if not (inner.name.startswith(".") or is_pipeline):
            yield from _files_under(inner, met)


def suffix_of(path: Path) -> str:
    """The suffix that tells the format: `.jsonl` for `news.JSONL.gz`."""
    name = Path(path.name.lower())
    return Path(name.stem).suffix if name.suffix in COMPRESSIONS else name.suffix


def check_encoding(encoding: str) -> codecs.CodecInfo:
    try:
        "".encode(encoding)
    except LookupError:
        raise MorphsegError(f"Unknown encoding {encoding!r}. Try latin-1 or cp1254.") from None
    return codecs.lookup(encoding)


def read_bytes(path: Path, size: int | None = None) -> Iterator[bytes]:
    suffix = path.suffix.lower()
    try:
        with _unpacked(path, suffix) if suffix in COMPRESSIONS else path.open("rb") as file:
            yield from iter(lambda: file.read(size or BLOCK_SIZE), b"")
    except ImportError:
        advice = 'Unpack it, or for .lz4, run: pip install "smart_open[lz4]"'
        raise MorphsegError(f"{path} needs a library that is not installed. {advice}") from None
    except Exception as error:  # Each kind of compression has errors of its own.
        raise MorphsegError(f"{path} is damaged or cannot be read: {error}") from None


def _unpacked(path: Path, suffix: str) -> Any:
    import smart_open  # It is slow to import.

    return smart_open.open(path.absolute(), "rb", compression=suffix)


def _decode(blocks: Iterator[bytes], encoding: str, name: PathLike) -> tuple[str, Iterator[str]]:
    """The codec, and the text. A byte-order mark overrules `encoding`, and stays in the text."""
    start = next(blocks, b"")
    if start[:1] >= b"\xef":  # A mark may arrive in pieces.
        while len(start) < 3 and (more := next(blocks, b"")):
            start += more
    named = webencodings.Encoding(encoding, check_encoding(encoding))
    codec = webencodings.decode(start[:3], named, errors="ignore")[1].codec_info.name

    def texts() -> Iterator[str]:
        line = 1
        try:
            for text in codecs.iterdecode(chain([start], blocks), codec):
                line += text.count("\n")
                yield text
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            raise MorphsegError(
                f"{name}, line {line}: this is not {codec} text. Name its encoding with --encoding "
                "(the `encoding` setting of initialize), as in --encoding latin-1."
            ) from None

    return codec, texts()


def read_blocks(path: Path, encoding: str) -> Iterator[str]:
    """A file's text in pieces of bounded size, without byte-order marks."""
    blocks = read_bytes(path)
    start = next(blocks, b"")
    codec, texts = _decode(chain([start], blocks), encoding, path)
    check_text(start, codec, path)
    # Files that were joined have marks in their middle.
    return (text.replace("\ufeff", "") for text in texts)


def read_exactly(path: Path | None, encoding: str) -> tuple[str, Iterator[str]]:
    """Every character of a file or of standard input, as soon as it arrives.

    Encoding them with the codec that is returned gives the same bytes.
    """
    stdin: Any = sys.stdin
    size = BLOCK_SIZE * 15 // 32  # Its arrays then fit the processor's cache, with a line to spare.
    blocks = read_bytes(path, size) if path else iter(lambda: stdin.buffer.read1(size), b"")
    return _decode(blocks, encoding, path or "The input")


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
        whole = unicodedata.normalize("NFC", text[:end])
        lines = whole.replace("\r\n", "\n").replace("\r", "\n").split("\n")[:-1]
        yield from compress(enumerate(lines, number + 1), map(str.strip, lines))
        number += len(lines)
    if rest.strip():
        yield number + 1, unicodedata.normalize("NFC", rest.rstrip("\r"))
