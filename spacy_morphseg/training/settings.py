"""The choice of a method and a composition, with their settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from ..errors import MorphsegError
from ..methods.registry import Composition, Method, compositions, every, find, methods


@dataclass(frozen=True)
class Options:
    """The options that belong to no one method."""

    method: str = "evidence"
    composition: str = "family"
    graph_words: int = 0  # 0: as many as the method and the composition want.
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
    def of(cls, **values: Any) -> "Settings":
        """Each part takes the values that it has a field for."""
        kinds = [Options, *every(methods).values(), *every(compositions).values()]
        known = dict.fromkeys(field.name for kind in kinds for field in fields(kind))
        if unknown := sorted(set(values).difference(known)):
            raise MorphsegError(f"Unknown setting {unknown[0]!r}. Choose from {', '.join(known)}.")
        options = _build(Options, values)
        chosen = find(methods, options.method), find(compositions, options.composition)
        return cls(options, *(_build(kind, values) for kind in chosen))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self.options) | asdict(self.method) | asdict(self.composition)

    @property
    def graph_words(self) -> int:
        wanted = max(self.method.graph_words, self.composition.graph_words)
        return self.options.graph_words or wanted

    @property
    def refines_vectors(self) -> bool:
        return self.method.refines_vectors and self.composition.refines_vectors


def _build(kind: Any, values: Mapping[str, Any]) -> Any:
    return kind(
        **{field.name: values[field.name] for field in fields(kind) if field.name in values}
    )
