"""All that a method may learn from, apart from vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .dictionary import Dictionary
from .labels import Glossed, Gold, Sentence
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class TrainingData:
    vocabulary: Vocabulary
    gold: Gold = field(default_factory=dict)  # The user's labels.
    lemmas: Mapping[str, str] = field(default_factory=dict)  # The user's forms and their lemmas.
    starter_gold: Gold = field(default_factory=dict)
    dictionary: Dictionary | None = None  # The starter's.
    seed: int = 0
    treebank: Sequence[Sentence] = ()
    glossed: Sequence[Glossed] = ()

    @property
    def lang(self) -> str:
        return self.vocabulary.lang
