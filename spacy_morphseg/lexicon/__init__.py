"""The table of known words: their lemmas, bases and compounds' members."""
