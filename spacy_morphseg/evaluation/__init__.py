"""Boundary, word-pair and similarity scores."""

from .boundaries import BoundaryScore, score_boundaries
from .similarity import score_similarity
from .word_pairs import score_word_pairs

__all__ = [
    "BoundaryScore",
    "score_boundaries",
    "score_similarity",
    "score_word_pairs",
]
