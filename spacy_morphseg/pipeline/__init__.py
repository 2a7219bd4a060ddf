"""The component, its extensions, composing vectors, and layers for downstream models."""

# What follows from a token's morphs.
WORD_ATTRIBUTES = "analysis", "stem", "prefixes", "suffixes", "last_suffix", "segmented"
