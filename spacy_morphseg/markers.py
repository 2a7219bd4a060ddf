"""Running text with a marker at each cut, and the way back to the exact input.

A marker that is already in the input is doubled. No cut is marked beside one of the marker's
own characters, so a single marker is always a cut.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count, repeat
from operator import is_
from typing import Any

from .errors import MorphsegError

DEFAULT_MARKER = "@@ "
MAX_CACHED_CHARACTERS = 30_000_000
MAX_UNBROKEN = 4_000_000
_BREAKS = "\n\r\t"


def check_marker(marker: str) -> None:
    if not marker or any(char in marker for char in "\r\n"):
        raise MorphsegError("The marker must not be empty or hold a line break.")


def whole_pieces(blocks: Iterable[str], marker: str) -> Iterator[str]:
    """The same text, divided only between words and never inside a run of markers."""
    rest = ""
    for block in blocks:
        text = rest + block
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if not end:
            end = len(text[: max(text.rfind(" "), 0)].rstrip(marker))
            end *= text[end : end + 1] == " "
        if not end and len(text) > MAX_UNBROKEN and not (end := len(text.rstrip(marker))):
            raise MorphsegError(f"The input repeats the marker for {MAX_UNBROKEN:,} characters.")
        rest = text[end:]
        if end:
            yield text[:end]
    if rest:
        yield rest


def join(text: str, marker: str = DEFAULT_MARKER) -> str:
    """Undo `Marker`."""
    first, *others = text.split(marker)
    pieces, doubled = [first], False
    for piece in others[:-1]:
        # Nothing between two markers makes them a pair, unless the first is already in one.
        doubled = not piece and not doubled
        pieces.append(marker if doubled else piece)
    return "".join(pieces + others[-1:])


class Marker:
    """Marks the cuts in text, segmenting each distinct chunk between spaces once."""

    def __init__(
        self, segment: Callable[[list[str]], list[tuple[str, ...]]], marker: str = DEFAULT_MARKER
    ) -> None:
        check_marker(marker)
        self._segment, self._marker, self._reserved = segment, marker, frozenset(marker)
        self._marked: dict[str, str] = {}
        self._size = 0

    def __call__(self, text: str) -> str:
        if self._size > MAX_CACHED_CHARACTERS:
            self._marked, self._size = {}, 0
        text = text.replace(self._marker, 2 * self._marker)
        breaks = [char for char in _BREAKS if char in text]
        for char in breaks:
            text = text.replace(char, f" {char} ")
        chunks, marked = text.split(" "), self._marked
        # One look-up a chunk, and a second only for the few that are new.
        results: list[Any] = list(map(marked.get, chunks))
        missed = list(compress(count(), map(is_, results, repeat(None))))
        new = list({chunks[index] for index in missed})
        marked.update(zip(new, map(self._mark, new, self._segment(new)), strict=True))
        self._size += sum(map(len, new)) + 20 * len(new)
        for index in missed:
            results[index] = marked[chunks[index]]
        text = " ".join(results)
        for char in reversed(breaks):
            text = text.replace(f" {char} ", char)
        return text

    def _mark(self, chunk: str, morphs: tuple[str, ...]) -> str:
        if self._reserved.isdisjoint(chunk):
            return self._marker.join(morphs)
        text = morphs[0]
        for morph in morphs[1:]:
            text += self._marker * self._reserved.isdisjoint(text[-1] + morph[0]) + morph
        return text
