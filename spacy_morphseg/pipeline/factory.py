"""The factory. spaCy imports this for every pipeline that it makes, so it imports little."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe

from ..errors import MorphsegError
from ..segmentation import DEFAULT_GRANULARITY
from . import WORD_ATTRIBUTES

_ATTRIBUTES = "morphs", *WORD_ATTRIBUTES, "has_composed_vector"


@Language.factory(
    "morph_segmenter",
    default_config={
        "granularity": DEFAULT_GRANULARITY,
        "compose_vectors": True,
        "context": True,
        "set_lemmas": False,
        "overwrite": False,
        "scorer": {"@scorers": "spacy_morphseg.morph_scorer.v1"},
    },
    assigns=[
        *(f"{owner}._.{name}" for owner in ("token", "doc") for name in _ATTRIBUTES),
        "span._.morphs",
        "token.lemma",  # Only with `set_lemmas`.
    ],
    default_score_weights=dict.fromkeys(
        ["morphs_f", "morphs_p", "morphs_r", "morphs_exact", "morphs_lemma_acc"]
    ),
)
def make_morph_segmenter(
    nlp: Language,
    name: str,
    granularity: float,
    compose_vectors: bool,
    context: bool,
    set_lemmas: bool,
    overwrite: bool,
    scorer: Callable | None,
) -> Pipe:
    from .component import MorphSegmenter
    from .meta import require_plugin

    if any(isinstance(pipe, MorphSegmenter) for _, pipe in nlp.components):
        raise MorphsegError("A pipeline can hold one morph_segmenter: tokens have one `morphs`.")
    require_plugin(nlp.meta)
    return MorphSegmenter(
        nlp.vocab,
        name,
        granularity=granularity,
        compose_vectors=compose_vectors,
        context=context,
        set_lemmas=set_lemmas,
        overwrite=overwrite,
        scorer=scorer,
        nlp=nlp,
    )
