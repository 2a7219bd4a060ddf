"""Morphological segmentation and composed word vectors for spaCy."""

from importlib import import_module
from typing import Any

# spaCy imports this package for every pipeline that it makes, so the names load on first use.
_MODULES = {
    "Morph": ".segmentation.morph",
    "MorphSegmenter": ".pipeline.component",
    "MorphsegError": ".errors",
    "Reading": ".analysis.analyser",
    "Term": ".analysis.terms",
    "count_words": ".pipeline.corpus",
    "render": ".display",
    "render_family": ".display",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
