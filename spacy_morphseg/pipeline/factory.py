"""The factory. spaCy imports this for every pipeline that it makes, so it imports little."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe

from ..errors import MorphsegError
from ..segmentation import DEFAULT_GRANULARITY


@Language.factory(
    "morph_segmenter",
    default_config={
        "granularity": DEFAULT_GRANULARITY,
        "compose_vectors": True,
        "scorer": {"@scorers": "spacy_morphseg.morph_scorer.v1"},
    },
    assigns=["token._.morphs", "token._.analysis", "token._.stem", "doc._.morphs"],
    default_score_weights=dict.fromkeys(["morphs_f", "morphs_p", "morphs_r", "morphs_exact"]),
)
def make_morph_segmenter(
    nlp: Language, name: str, granularity: float, compose_vectors: bool, scorer: Callable | None
) -> Pipe:
    from .component import MorphSegmenter

    if any(isinstance(pipe, MorphSegmenter) for _, pipe in nlp.components):
        raise MorphsegError("A pipeline can hold one morph_segmenter: tokens have one `morphs`.")
    return MorphSegmenter(
        nlp.vocab,
        name,
        granularity=granularity,
        compose_vectors=compose_vectors,
        scorer=scorer,
        nlp=nlp,
    )
