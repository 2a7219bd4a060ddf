"""A Doc's morphs and a word's family, drawn as SVG in the manner of displaCy."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import is_in_jupyter

from ..errors import MorphsegError
from ..pipeline.component import segmenter_of
from ..pipeline.extensions import token_analysis
from ..segmentation.segmenter import Morph
from ..words import shared_edges
from .markup import fill, is_right_to_left, label, text_width

MARGIN, PADDING, WORD_GAP, LINE_HEIGHT = 12, 5, 14, 40
LEGEND_WIDTH = 330
MAX_TOKENS = 100_000
N_RELATIVES = 24


class Box(NamedTuple):
    x: float
    y: float
    width: float
    text: str
    kind: str
    note: str


def render(
    doc: Doc | Span, *, page: bool = False, width: int = 760, jupyter: bool | None = None
) -> str | None:
    """Draw each token's morphs. Returns SVG, or with `page` HTML; in Jupyter, shows it."""
    if len(doc) > MAX_TOKENS:
        raise MorphsegError(f"render draws at most {MAX_TOKENS:,} tokens. Pass a Span.")
    boxes = list(_lay_out(doc, width))
    width = max([LEGEND_WIDTH, *(round(box.x + box.width) + MARGIN for box in boxes)])
    if is_right_to_left(doc.text):
        boxes = [box._replace(x=width - box.x - box.width) for box in boxes]
    height = (boxes[-1].y if boxes else 0) + LINE_HEIGHT + 26
    return _deliver(fill("morphs.svg", boxes=boxes, width=width, height=height), page, jupyter)


def _lay_out(doc: Doc | Span, width: int) -> Iterator[Box]:
    x, y, backwards = float(MARGIN), MARGIN, is_right_to_left(doc.text)
    for token in doc:
        if token.is_space:
            x, y = (MARGIN, y + LINE_HEIGHT) if "\n" in token.text else (x, y)
            continue
        morphs: list[Morph] = list(token_analysis(token))
        if is_right_to_left(token.text) != backwards:
            morphs.reverse()
        widths = [text_width(label(morph.text)) + 2 * PADDING for morph in morphs]
        for index, (morph, size) in enumerate(zip(morphs, widths, strict=True)):
            # A word moves to the next line whole, and breaks only if it fills one.
            if x > MARGIN and x + (size if index else sum(widths)) > width - MARGIN:
                x, y = MARGIN, y + LINE_HEIGHT
            kind = morph.kind if any(map(str.isalpha, token.text)) else "other"
            note = f"{morph.kind}, confidence {morph.confidence:.2f}"
            yield Box(x, y, size, label(morph.text), kind, note)
            x += size + 1
        x += WORD_GAP if token.whitespace_ else 3


def render_family(
    nlp: Language, word: str, *, page: bool = False, jupyter: bool | None = None
) -> str | None:
    """Draw a word's family as a tree. Each edge says how the spelling changes."""
    links = segmenter_of(nlp).families.links(word)
    shown = list(links)[:N_RELATIVES]
    for member in shown:
        if links[member] in links and links[member] not in shown:
            shown.append(links[member])
    nodes: list[dict[str, Any]] = []

    def place(name: str, parent: dict[str, Any] | None) -> None:
        change = _change(parent["name"], name) if parent else ""
        node = {"name": name, "text": label(name), "change": label(change), "parent": parent}
        node |= {"depth": parent["depth"] + 1 if parent else 0, "y": MARGIN + 34 * row[0]}
        nodes.append(node | {"width": text_width(node["text"]) + 2 * PADDING})
        own = nodes[-1]
        children = [m for m in shown if (links[m] == name if parent else links[m] not in links)]
        for child in children:
            place(child, own)
        row[0] += not children

    row = [0]
    place(word, None)
    x = float(MARGIN)
    for depth in range(max(node["depth"] for node in nodes) + 1):
        column = [node for node in nodes if node["depth"] == depth]
        x += max(0.75 * text_width(node["change"]) for node in column) + 44 * bool(depth)
        for node in column:
            node["x"] = x
        x += max(node["width"] for node in column)
    picture = fill("family.svg", nodes=nodes, width=round(x) + MARGIN, height=34 * row[0] + 18)
    return _deliver(picture, page, jupyter)


def _change(old: str, new: str) -> str:
    old = old.casefold()
    head, tail = shared_edges(old, new)
    if head >= tail:
        return f"-{old[head:] or 'ε'} → -{new[head:] or 'ε'}"
    return f"{old[:-tail] or 'ε'}- → {new[:-tail] or 'ε'}-"


def _deliver(picture: Markup, page: bool, jupyter: bool | None) -> str | None:
    markup = str(fill("page.html", title="Morphs", picture=picture) if page else picture)
    if not (is_in_jupyter() if jupyter is None else jupyter):
        return markup
    from IPython.display import HTML, display

    display(HTML(markup))
    return None
