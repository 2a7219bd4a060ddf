"""Templates, which escape all that they are given, and the measuring of text."""

import re
import unicodedata
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from spacy.util import is_in_jupyter

MARGIN, PADDING = 12, 5
MAX_LABEL = 48
CHAR_WIDTH = 9.7  # Of a 16-pixel monospaced letter.
# Characters that XML forbids, or that would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff\u202a-\u202e]")
_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def fill(template: str, **values: Any) -> Markup:
    return Markup(_UNPRINTABLE.sub("\ufffd", _ENVIRONMENT.get_template(template).render(values)))


def label(text: str) -> str:
    return text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…"


def text_width(text: str) -> float:
    marks = sum(unicodedata.category(char) in ("Mn", "Me", "Cf") for char in text)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return CHAR_WIDTH * (len(text) - marks + wide)


def is_right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def deliver(picture: Markup, page: bool, jupyter: bool | None) -> str | None:
    markup = str(fill("page.html", title="Morphs", picture=picture) if page else picture)
    if not (is_in_jupyter() if jupyter is None else jupyter):
        return markup
    from IPython.display import HTML, display

    display(HTML(markup))
    return None
