"""What a method or a composition must provide, and how one is found by name."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import catalogue
import numpy as np

from ..composition.composer import Composer
from ..composition.lineage import Describe
from ..data.training_data import TrainingData
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..lexicon.table import Lexicon
from ..rules.graph import RuleGraph
from ..segmentation.cutter import CutModel

methods = catalogue.create("spacy_morphseg", "methods", entry_points=True)
compositions = catalogue.create("spacy_morphseg", "compositions", entry_points=True)


class Learnt(NamedTuple):
    model: CutModel
    lexicon: Lexicon | None = None  # None has one grown from the model's cuts.
    untaught: CutModel | None = None  # How common words would be cut without the user's labels.


@dataclass(frozen=True)
class Recipe:
    """Its fields are its settings, which users give under `options`."""

    needs_vectors: ClassVar[bool] = True
    refines_vectors: ClassVar[bool] = False  # The papers take skip-gram's rows as they are.
    graph_words: ClassVar[int] = 0  # The size of the rule graph that it wants, if any.


@dataclass(frozen=True)
class Method(Recipe, ABC):
    """A way to learn where words are cut."""

    @property
    def forest_words(self) -> int:
        """The commonest words, from which the forest grows. The papers' models are slow to ask."""
        return 50_000

    @abstractmethod
    def learn(
        self, data: TrainingData, vectors: WordVectors | None, graph: RuleGraph | None
    ) -> CutModel: ...

    def start(self, data: TrainingData) -> Callable[..., Learnt]:
        """Do what needs no vectors, while skip-gram runs. Returns the rest of `learn`."""
        return lambda vectors, graph: Learnt(self.learn(data, vectors, graph))

    @staticmethod
    @abstractmethod
    def load(stored: dict[str, Any], graph: RuleGraph | None, lang: str) -> CutModel:
        """The model whose `to_dict` gave `stored`."""


@dataclass(frozen=True)
class Composition(Recipe, ABC):
    """A way to give vectors to words that a table lacks."""

    @abstractmethod
    def learn(
        self,
        data: TrainingData,
        vectors: WordVectors,
        graph: RuleGraph | None,
        describe: Describe | None = None,
    ) -> Composer | None:
        """None if the table has nothing to teach."""

    def improve_rows(
        self, composer: Any, words: Sequence[str], counts: np.ndarray, table: np.ndarray
    ) -> None:
        """Change rare words' rows in place. It is called only for vectors that we train."""

    @staticmethod
    @abstractmethod
    def load(
        stored: dict[str, Any], graph: RuleGraph | None, describe: Describe | None = None
    ) -> Composer:
        """The composer whose `to_dict` gave `stored`."""


def _own_modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]


def every(registry: catalogue.Registry) -> dict[str, Any]:
    for name in _own_modules():
        import_module(f".{name}", __package__)
    return registry.get_all()


def find(registry: catalogue.Registry, name: str) -> Any:
    # Loading a pipeline imports only the modules that it names.
    if name in _own_modules():
        import_module(f".{name}", __package__)
    if (key := (*registry.namespace, name)) in catalogue.REGISTRY:
        return catalogue.REGISTRY[key]
    if name not in (known := every(registry)):
        kind = registry.namespace[-1].removesuffix("s")
        raise MorphsegError(
            f"Unknown {kind} {name!r}. Choose from {', '.join(sorted(known))}, or install the "
            "package that provides it."
        )
    return known[name]
