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
class Branch:
    word: str
    change: str  # How the spelling differs from the parent's.
    parent: Branch | None
    depth: int
    is_leaf: bool
    x: float = 0
    y: float = 0

    @property
    def text(self) -> str:
        return label(self.word)

    @property
    def width(self) -> float:
        return text_width(self.text) + 2 * PADDING


def render_family(
    nlp: Language, word: str, *, page: bool = False, jupyter: bool | None = None
) -> str | None:
    """Draw a word's family. Returns SVG, or with `page` HTML; in Jupyter, shows it."""
    families = segmenter_of(nlp).families
    root = families.base_form(word)
    nodes = list(_walk(root, None, _commonest(families.tree(word))))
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


def _commonest(parents: dict[str, str]) -> dict[str, str]:
    """The first members, and those that lead from them to the root."""
    shown = list(parents)[:N_RELATIVES]
    for member in shown:
        if parents[member] in parents and parents[member] not in shown:
            shown.append(parents[member])
    return {member: parents[member] for member in shown}


def _walk(word: str, parent: Branch | None, parents: dict[str, str]) -> Iterator[Branch]:
    children = [member for member in parents if parents[member] == word]
    change = _change(parent.word, word) if parent else ""
    node = Branch(word, label(change), parent, parent.depth + 1 if parent else 0, not children)
    yield node
    for child in children:
        yield from _walk(child, node, parents)


def _change(parent: str, child: str) -> str:
    kind, old, new = Rule.between(parent, child)
    return ("-{} → -{}" if kind == "suffix" else "{}- → {}-").format(old or "ε", new or "ε")
