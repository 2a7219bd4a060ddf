"""The choice of a method and a composition, with their settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, get_type_hints

from ..errors import MorphsegError
from ..methods.registry import Composition, Method, compositions, every, find, methods
from .checks import check_type


@dataclass(frozen=True)
class Options:
    """The options that belong to no one method."""

    method: str = "evidence"
    composition: str = "family"
    graph_words: int = 0  # 0: as many as the method and the composition want.
    starter: bool = True  # Also learn from the shipped labels and the lemma dictionary.
    check_gold: bool = False  # Also score a segmenter that was denied a fifth of the gold.
    seed: int = 0

    def __post_init__(self) -> None:
        if self.graph_words < 0 or self.seed < 0:
            raise MorphsegError("graph_words and seed must be at least 0.")


@dataclass(frozen=True)
class Settings:
    options: Options
    method: Method
    composition: Composition

    @classmethod
    def of(cls, **values: Any) -> Settings:
        """Each part takes the values that it has a field for."""
        _check(_known_settings(), values)
        options = _build(Options, values)
        chosen = find(methods, options.method), find(compositions, options.composition)
        return cls(options, *(_build(kind, values) for kind in chosen))

    @classmethod
    def updating(cls, earlier: Mapping[str, Any], values: Mapping[str, Any]) -> Settings:
        """An earlier release may have saved settings that no longer exist."""
        known = _known_settings()
        return cls.of(**{**{name: earlier[name] for name in known if name in earlier}, **values})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.options) | asdict(self.method) | asdict(self.composition)

    @property
    def graph_words(self) -> int:
        wanted = max(self.method.graph_words, self.composition.graph_words)
        return self.options.graph_words or wanted

    @property
    def refines_vectors(self) -> bool:
        return self.method.refines_vectors and self.composition.refines_vectors


def settings_from[T](kind: type[T], values: Mapping[str, Any]) -> T:
    _check(_types(kind), values)
    return kind(**values)


def _types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _known_settings() -> dict[str, Any]:
    kinds = [Options, *every(methods).values(), *every(compositions).values()]
    return {name: hint for kind in kinds for name, hint in _types(kind).items()}


def _check(known: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if name not in known:
            raise MorphsegError(f"Unknown setting {name!r}. Choose from {', '.join(known)}.")
        check_type(name, value, known[name])


def _build(kind: Any, values: Mapping[str, Any]) -> Any:
    return kind(
        **{field.name: values[field.name] for field in fields(kind) if field.name in values}
    )
