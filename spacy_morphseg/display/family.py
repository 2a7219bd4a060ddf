"""A word's family, drawn as an SVG tree."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.language import Language

from ..pipeline.loading import segmenter_of
from ..rules.candidates import Rule
from .markup import MARGIN, PADDING, deliver, fill, label, text_width

N_RELATIVES = 24
ROW_HEIGHT, EDGE_LENGTH = 34, 44


@dataclass
class Node:
    text: str
    change: str  # How the spelling differs from the parent's.
    parent: "Node | None"
    depth: int
    is_leaf: bool
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return text_width(self.text) + 2 * PADDING


def render_family(
    nlp: Language, word: str, *, page: bool = False, jupyter: bool | None = None
) -> str | None:
    """Draw a word's family. Returns SVG, or with `page` HTML; in Jupyter, shows it."""
    nodes = list(_walk(word, None, _nearest(segmenter_of(nlp).families.links(word))))
    x, y = float(MARGIN), MARGIN
    for node in nodes:
        node.y, y = y, y + ROW_HEIGHT * node.is_leaf
    for depth in range(max(node.depth for node in nodes) + 1):
        column = [node for node in nodes if node.depth == depth]
        x += max(0.75 * text_width(node.change) for node in column) + EDGE_LENGTH * bool(depth)
        for node in column:
            node.x = x
        x += max(node.width for node in column)
    picture = fill("family.svg", nodes=nodes, width=round(x) + MARGIN, height=y + PADDING)
    return deliver(picture, page, jupyter)


def _nearest(links: dict[str, str]) -> dict[str, str | None]:
    """The nearest members and those that lead to them. The word's own children link to None."""
    shown = list(links)[:N_RELATIVES]
    for member in shown:
        if links[member] in links and links[member] not in shown:
            shown.append(links[member])
    return {member: links[member] if links[member] in links else None for member in shown}


def _walk(
    word: str, parent: Node | None, links: dict[str, str | None], change: str = ""
) -> Iterator[Node]:
    children = [member for member in links if links[member] == (word if parent else None)]
    node = Node(label(word), label(change), parent, parent.depth + 1 if parent else 0, not children)
    yield node
    for child in children:
        kind, old, new = Rule.between(word.casefold(), child)
        shape = "-{} → -{}" if kind == "suffix" else "{}- → {}-"
        yield from _walk(child, node, links, shape.format(old or "ε", new or "ε"))
