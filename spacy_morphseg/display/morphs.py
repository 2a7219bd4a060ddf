"""A Doc's morphs, drawn as SVG in the manner of displaCy."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..errors import MorphsegError
from ..pipeline.extensions import of_token
from ..segmentation.morph import Morph
from .markup import MARGIN, PADDING, deliver, fill, is_right_to_left, label, text_width

WORD_GAP, LINE_HEIGHT, GLOSS_HEIGHT = 14, 40, 16
GLOSS_SCALE = 0.75
LEGEND_WIDTH = 330
MAX_TOKENS = 100_000


class Box(NamedTuple):
    x: float
    y: float
    width: float
    text: str
    kind: str
    note: str
    gloss: str


def render(
    doc: Doc | Span, *, page: bool = False, width: int = 760, jupyter: bool | None = None
) -> str | None:
    """Draw each token's morphs. Returns SVG, or with `page` HTML; in Jupyter, shows it."""
    if len(doc) > MAX_TOKENS:
        raise MorphsegError(f"render draws at most {MAX_TOKENS:,} tokens. Pass a Span.")
    line_height = LINE_HEIGHT + GLOSS_HEIGHT * any(of_token("gloss", token) for token in doc)
    boxes = list(_lay_out(doc, width, line_height))
    width = max([LEGEND_WIDTH, *(round(box.x + box.width) + MARGIN for box in boxes)])
    if is_right_to_left(doc.text):
        boxes = [box._replace(x=width - box.x - box.width) for box in boxes]
    height = (boxes[-1].y if boxes else 0) + line_height + 26
    return deliver(fill("morphs.svg", boxes=boxes, width=width, height=height), page, jupyter)


def _lay_out(doc: Doc | Span, width: int, line_height: int) -> Iterator[Box]:
    x, y, backwards = float(MARGIN), MARGIN, is_right_to_left(doc.text)
    for token in doc:
        if token.is_space:
            x, y = (MARGIN, y + line_height) if "\n" in token.text else (x, y)
            continue
        morphs: list[Morph] = list(of_token("analysis", token))
        if is_right_to_left(token.text) != backwards:
            morphs.reverse()
        widths = [
            max(text_width(label(m.text)), GLOSS_SCALE * text_width(label(m.gloss))) + 2 * PADDING
            for m in morphs
        ]
        for index, (morph, size) in enumerate(zip(morphs, widths, strict=True)):
            # A word moves to the next line whole, and punctuation may hang in the margin.
            needed = (size if index else sum(widths)) - 40 * token.is_punct
            if x > MARGIN and x + needed > width - MARGIN:
                x, y = MARGIN, y + line_height
            kind = morph.kind if any(map(str.isalpha, token.text)) else "other"
            note = f"{morph.kind}, confidence {morph.confidence:.2f}"
            yield Box(x, y, size, label(morph.text), kind, note, label(morph.gloss))
            x += size + 1
        x += WORD_GAP if token.whitespace_ else 3
