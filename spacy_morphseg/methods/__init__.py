"""The ways to learn a segmenter or a composer: one module or folder each."""

from .registry import Composition, Method, compositions, methods

__all__ = ["Composition", "Method", "compositions", "methods"]
