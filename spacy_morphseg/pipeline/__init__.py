"""The component, its extensions, composing vectors, and layers for downstream models."""

# What follows from a token's morphs.
WORD_ATTRIBUTES = (
    "analysis",
    "lemma",
    "parts",
    "bases",
    "stem",
    "prefixes",
    "suffixes",
    "last_suffix",
    "segmented",
    "gloss",
)
