"""Pictures and reports."""

from .pictures import render, render_family

__all__ = ["render", "render_family"]
