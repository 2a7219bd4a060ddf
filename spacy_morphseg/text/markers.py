"""Running text with a marker at each cut, and the way back to the exact input.

A marker that is already in the input is doubled. No cut is marked beside one of the marker's
own characters, so a single marker is always a cut.
"""

from collections.abc import Iterable, Iterator

from ..errors import MorphsegError

DEFAULT_MARKER = "@@ "
MAX_UNBROKEN = 4_000_000


def check_marker(marker: str) -> None:
    if not marker or any(char in marker for char in "\r\n"):
        raise MorphsegError("The marker must not be empty or hold a line break.")


def whole_pieces(blocks: Iterable[str], marker: str, by_lines: bool = False) -> Iterator[str]:
    """The same text, divided only between words and never inside a run of markers."""
    rest = ""
    for block in blocks:
        text = rest + block
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if not (end or by_lines):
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
