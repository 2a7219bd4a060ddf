"""The guard of every command that writes: never over an input, nor over another kind of file."""

import os
import re
import stat
from pathlib import Path
from typing import NamedTuple

from ..errors import MorphsegError
from ..readers.text import Paths, as_paths, list_files

HEAD_SIZE = 4096


class FileKind(NamedTuple):
    """What a command writes."""

    name: str  # As in "is not a file of scores".
    start: bytes  # A regular expression that the start of every such file matches.
    suffixes: tuple[str, ...] = ()  # Empty: any name will do.


def claim_output(path: Path, kind: FileKind, inputs: Paths = None) -> Path:
    """Refuse, before the work starts, a file that must not be written. Makes its folder."""
    path = path.expanduser()
    if kind.suffixes and path.suffix.lower() not in kind.suffixes:
        raise MorphsegError(f"The output, {path}, must end in {' or '.join(kind.suffixes)}.")
    if path.is_dir():
        raise MorphsegError(f"The output, {path}, is a folder. Name a file in it.")
    if path.is_file():
        if any(map(path.samefile, list_files(inputs))):
            raise MorphsegError(f"{path} is also an input. Choose another output file.")
        with path.open("rb") as file:
            head = file.read(HEAD_SIZE)
        if head and not re.match(kind.start, head, re.DOTALL):
            raise MorphsegError(
                f"{path} exists and is not {kind.name}. Choose another output file, or delete it."
            )
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def files_to_read(paths: Paths) -> list[Path]:
    """The input files of a command that prints. It must not read what it has printed."""
    files = list_files(paths)
    own = [file for file in files if _is_standard_output(file.stat())]
    # The shell makes an empty file for `> folder/out.txt`, which was never meant as an input.
    if own and (own[0].stat().st_size or own[0] in as_paths(paths) or own == files):
        raise MorphsegError(f"{own[0]} is both an input and the output. Write to another file.")
    return [file for file in files if file not in own]


def check_standard_input() -> None:
    if _is_standard_output(os.fstat(0)):
        raise MorphsegError("One file is both an input and the output. Write to another file.")


def _is_standard_output(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(1))
