"""What is slow to make from public data alone is kept in the user's cache folder."""

import hashlib
import os
import tempfile
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

LIBRARIES = "wordfreq", "simplemma", "langcodes", "numpy", "regex", "thinc"


def cached(name: str, make: Callable[[], bytes], settings: object = None) -> bytes:
    """One file is kept for each name and settings. It holds the hash of all that made it."""
    folder = Path(os.environ.get("MORPHSEG_CACHE") or user_cache_path("spacy-morphseg"))
    path = folder / f"{name}-{hashlib.sha256(repr(settings).encode()).hexdigest()[:12]}"
    with suppress(OSError), path.open("rb") as file:
        seal, content = file.read(32), file.read()
        if seal == _seal(content):
            return content
    content = make()
    # Training works without a cache, as in a read-only home folder.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as staging:
            (staged := Path(staging, name)).write_bytes(_seal(content) + content)
            staged.replace(path)
    return content


def _seal(content: bytes) -> bytes:
    digest = hashlib.sha256(_makers())
    digest.update(content)
    return digest.digest()


@cache
def _makers() -> bytes:
    """A hash of this package's files, and of the libraries' releases."""
    digest = hashlib.sha256(repr([*map(version, LIBRARIES), unicodedata.unidata_version]).encode())
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".json", ".tsv"):
            digest.update(path.read_bytes())
    return digest.digest()
