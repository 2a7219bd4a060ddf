"""The `._` attributes."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import srsly
from spacy.attrs import NAMES
from spacy.tokens import Doc, Span, Token

from ..errors import MorphsegError
from ..segmentation.morph import Morph
from ..training.checks import as_morphs
from . import WORD_ATTRIBUTES
from .doc_analysis import Morphs, analysis_of
from .vectors import ComposingVectors


def token_morphs(token: Token) -> Morphs:
    return analysis_of(token.doc).morphs(token)


def doc_morphs(doc: Doc) -> list[Morphs]:
    return analysis_of(doc).all_morphs(doc)


def span_morphs(span: Span) -> list[Morphs]:
    return list(map(analysis_of(span.doc).morphs, span))


def set_token_morphs(token: Token, morphs: Any) -> None:
    analysis_of(token.doc).choose(token, as_morphs(token.text, morphs))


def set_all_morphs(tokens: Doc | Span, values: Any) -> None:
    if not isinstance(values, list | tuple) or len(values) != len(tokens):
        raise MorphsegError(f"Give a list of {len(tokens)} tuples of morphs, one for each token.")
    checked = [as_morphs(token.text, morphs) for token, morphs in zip(tokens, values, strict=True)]
    for token, morphs in zip(tokens, checked, strict=True):
        set_token_morphs(token, morphs)


def token_analysis(token: Token) -> tuple[Morph, ...]:
    return read_attribute("analysis", token)


def read_attribute(name: str, token: Token) -> Any:
    return analysis_of(token.doc).word(token).get(name)


def token_lemma(token: Token) -> str:
    return analysis_of(token.doc).lemma(token)[0]


def set_lemmas(doc: Doc, overwrite: bool) -> None:
    analysis = analysis_of(doc)
    for token in doc:
        if overwrite or not token.lemma:
            token.lemma_ = analysis.lemma(token)[1]


def has_composed_vector(token: Token) -> bool:
    vectors = token.vocab.vectors
    if not isinstance(vectors, ComposingVectors):
        return False
    return getattr(token, NAMES[vectors.attr].lower()) not in vectors.key2row and token.has_vector


def _for_each_token(getter: Callable[[Token], Any], doc: Doc) -> list[Any]:
    return list(map(getter, doc))


def _refuse(name: str, owner: Doc | Token, value: Any) -> None:
    # `Doc.from_json` sets all that `to_json` wrote.
    is_json = isinstance(owner, Doc) and srsly.is_json_serializable(value)
    if is_json and srsly.json_dumps(value) == srsly.json_dumps(owner._.get(name)):
        return
    raise MorphsegError(f"._.{name} is worked out, and cannot be set. Set token._.morphs instead.")


_GETTERS = {name: partial(read_attribute, name) for name in WORD_ATTRIBUTES}
_READ_ONLY: dict[str, Any] = {
    **_GETTERS,
    "lemma": token_lemma,
    "has_composed_vector": has_composed_vector,
}
EXTENSIONS: list[tuple[Any, str, Callable[[Any], Any], Callable[[Any, Any], None]]] = [
    (Doc, "morphs", doc_morphs, set_all_morphs),
    (Span, "morphs", span_morphs, set_all_morphs),
    (Token, "morphs", token_morphs, set_token_morphs),
    *((Token, name, get, partial(_refuse, name)) for name, get in _READ_ONLY.items()),
    # `Doc.to_json` calls no token's getter, so the Doc has each as a list.
    *(
        (Doc, name, partial(_for_each_token, get), partial(_refuse, name))
        for name, get in _READ_ONLY.items()
    ),
]


def register_extensions() -> None:
    for owner, name, getter, setter in EXTENSIONS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=setter)
        elif not _is_ours(owner.get_extension(name)[2]):
            warnings.warn(
                f"{owner.__name__}._.{name} is already defined, so morph_segmenter leaves it be.",
                stacklevel=2,
            )
    if not Token.has_extension("gold_morphs"):
        Token.set_extension("gold_morphs", default=None)


def _is_ours(getter: Any) -> bool:
    # A worker gets copies of its parent's getters.
    return getattr(getattr(getter, "func", getter), "__module__", None) == __name__
