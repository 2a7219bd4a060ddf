"""A sentence of interlinear text, whichever tool wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...data.labels import Kind, Morpheme


class Word(NamedTuple):
    text: str  # With any punctuation beside it.
    morphemes: Sequence[Morpheme] = ()
    kinds: Sequence[Kind] = ()  # Of the morphemes, where the file shows them.
    is_guess: bool = False


@dataclass
class Record:
    place: str  # For a message: `line 12`.
    words: list[Word] = field(default_factory=list)
    # Toolbox's markers with their text. A .flextext phrase's items are given such markers.
    fields: list[tuple[str, str]] = field(default_factory=list)
    is_aligned: bool = True  # Whether its morphemes could be paired with its words.

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)
