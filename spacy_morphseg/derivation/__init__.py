"""The forest: lemmas, bases and compounds' parts."""
