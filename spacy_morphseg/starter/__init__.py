"""What is already known about a language: shipped labels and lemma dictionaries."""
