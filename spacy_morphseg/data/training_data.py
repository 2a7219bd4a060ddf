"""All that a method may learn from, apart from vectors."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .labels import Gold
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class TrainingData:
    vocabulary: Vocabulary
    gold: Gold = field(default_factory=dict)  # The user's labels.
    lemmas: Mapping[str, str] = field(default_factory=dict)  # The user's forms and their lemmas.
    starter_gold: Gold = field(default_factory=dict)
    starter_lemmas: Mapping[str, str] = field(default_factory=dict)
    seed: int = 0

    @property
    def lang(self) -> str:
        return self.vocabulary.lang
