"""A trained pipeline's segmenter."""

from spacy.language import Language

from ..errors import MorphsegError
from .component import MorphSegmenter
from .opening import load_pipeline


def segmenter_of(nlp: Language) -> MorphSegmenter:
    for _, pipe in nlp.components:
        if isinstance(pipe, MorphSegmenter):
            return pipe
    raise MorphsegError("The pipeline has no morph_segmenter. Add one with `train --base`.")


def load_segmenter(name: str, granularity: float | None = None) -> MorphSegmenter:
    segmenter = segmenter_of(load_pipeline(name))
    if granularity is not None:
        segmenter.granularity = granularity
    return segmenter
