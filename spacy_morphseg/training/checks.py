"""Checks of the values that a user's program hands over."""

from collections.abc import Sequence
from numbers import Integral, Real
from types import UnionType
from typing import Any, Union, get_args, get_origin

from ..errors import MorphsegError

_NUMBERS = {int: Integral, float: Real}


def check_type(name: str, value: object, hint: Any) -> None:
    """Only the outer type of a container is checked."""
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    classes = [get_origin(choice) or choice for choice in choices]
    if Any in classes or not all(isinstance(kind, type) for kind in classes):
        return
    accepted = tuple(_NUMBERS.get(kind, kind) for kind in classes)
    # Python takes a bool for a number.
    if not (bool in classes if isinstance(value, bool) else isinstance(value, accepted)):
        expected = " or ".join(kind.__name__ for kind in classes if kind is not type(None))
        raise MorphsegError(f"{name} must be of type {expected}, not {value!r:.60}.")


def as_morphs(word: str, morphs: Any) -> tuple[str, ...]:
    if not isinstance(morphs, list | tuple) or not all(isinstance(m, str) and m for m in morphs):
        raise MorphsegError(
            f"The morphs of {word!r} must be a tuple of strings, none empty, not {morphs!r:.60}."
        )
    if not morphs or "".join(morphs) != word:
        raise MorphsegError(f"The morphs {morphs!r:.80} do not spell {word!r}.")
    return morphs if isinstance(morphs, tuple) else tuple(morphs)


def as_analyses(word: str, label: Any) -> Sequence[tuple[str, ...]]:
    """A label is a word's morphs, or a list of alternatives."""
    several = isinstance(label, list | tuple) and label and not isinstance(label[0], str)
    return [as_morphs(word, morphs) for morphs in (label if several else [label])]
