"""Plain data under a format version and a checksum."""

import zlib
from typing import Any

import srsly

from ..errors import MorphsegError

FORMAT_VERSION = 3


def seal(data: dict[str, Any]) -> bytes:
    body = srsly.msgpack_dumps(data)
    return srsly.msgpack_dumps(
        {"format": FORMAT_VERSION, "checksum": zlib.crc32(body), "body": body}
    )


def unseal(content: bytes, name: str) -> tuple[int, dict[str, Any]]:
    try:
        envelope = srsly.msgpack_loads(content)
        newer = envelope["format"] > FORMAT_VERSION
        whole = not newer and zlib.crc32(envelope["body"]) == envelope["checksum"]
    except ValueError, TypeError, KeyError:
        newer = whole = False
    if newer:
        raise MorphsegError(
            f"{name} was saved by a newer spacy-morphseg (format {envelope['format']}; this "
            f"release reads up to {FORMAT_VERSION}). Upgrade spacy-morphseg."
        )
    if not whole:
        raise MorphsegError(f"{name} is damaged. Copy it again, or train the pipeline again.")
    return envelope["format"], srsly.msgpack_loads(envelope["body"])
