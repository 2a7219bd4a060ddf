"""The default composition: a new word's family votes for its vector."""
