"""A trained layer remembers what it was shown, so that nothing else is shown to it."""

from collections.abc import Iterator
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..errors import MorphsegError
from .state import VocabState

# A layer's attribute, which Thinc saves: the state's settings that it reads. None until trained.
TRAINED_ON = "morphseg_trained_on"


def reading(*settings: str) -> dict[str, Any]:
    """The attributes of a layer that depends on the segmenter's training and on these settings."""
    return {TRAINED_ON: dict.fromkeys(["identity", *settings])}


def check_layer(layer: Model, state: VocabState, is_train: bool) -> None:
    if is_train:
        _remember(layer, state.settings)
    if change := _change(layer, state.settings):
        raise MorphsegError(
            f"This model's layer was trained with {change}, and would now see other features. "
            "Use the morph_segmenter as it was, or train the model again."
        )


def forget(layer: Model) -> None:
    layer.attrs[TRAINED_ON] = dict.fromkeys(layer.attrs[TRAINED_ON])


def refuse_change(nlp: Language | None, **settings: Any) -> None:
    for name, layer in _layers(nlp):
        if change := _change(layer, settings):
            raise MorphsegError(
                f"The pipeline's {name} was trained with {change}, and a change would make it "
                f"less accurate. Change the segmenter in a pipeline without {name}, and train "
                f"{name} again on that."
            )


def assume_trained(nlp: Language | None, settings: dict[str, Any]) -> None:
    """Format 1's layers remembered nothing, and were trained with the segmenter beside them."""
    for _, layer in _layers(nlp):
        _remember(layer, settings)


def _remember(layer: Model, settings: dict[str, Any]) -> None:
    if None in (seen := layer.attrs[TRAINED_ON]).values():
        layer.attrs[TRAINED_ON] = {name: settings[name] for name in seen}


def _change(layer: Model, settings: dict[str, Any]) -> str:
    for name, value in layer.attrs[TRAINED_ON].items():
        if value is not None and settings.get(name, value) != value:
            return "one training of the segmenter" if name == "identity" else f"{name} = {value}"
    return ""


def _layers(nlp: Language | None) -> Iterator[tuple[str, Model]]:
    for name, pipe in nlp.components if nlp else ():
        if isinstance(model := getattr(pipe, "model", None), Model):
            yield from ((name, node) for node in model.walk() if TRAINED_ON in node.attrs)
