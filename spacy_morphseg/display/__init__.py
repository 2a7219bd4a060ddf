"""Pictures and reports."""

from .family import render_family
from .morphs import render

__all__ = ["render", "render_family"]
