"""The `._` attributes."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import srsly
from spacy.attrs import NAMES
from spacy.tokens import Doc, Span, Token

from ..analysis.record import column
from ..errors import MorphsegError
from ..training.checks import as_morphs
from . import WORD_ATTRIBUTES
from .doc_analysis import analysis_of
from .vectors import ComposingVectors


def of_token(name: str, token: Token) -> Any:
    found = analysis_of(token.doc).of_token(token)
    return getattr(found.batch, name)[found.row]


def of_doc(name: str, doc: Doc) -> list[Any]:
    return column(analysis_of(doc).of_doc(doc), name)


def span_morphs(span: Span) -> list[tuple[str, ...]]:
    return [of_token("morphs", token) for token in span]


def set_token_morphs(token: Token, morphs: Any) -> None:
    analysis_of(token.doc).choose(token.doc, {token.i: as_morphs(token.text, morphs)})


def set_all_morphs(tokens: Doc | Span, values: Any) -> None:
    if not isinstance(values, list | tuple) or len(values) != len(tokens):
        raise MorphsegError(f"Give a list of {len(tokens)} tuples of morphs, one for each token.")
    pairs = zip(tokens, values, strict=True)
    analysis_of(tokens.doc).choose(tokens.doc, {t.i: as_morphs(t.text, own) for t, own in pairs})


def set_lemmas(doc: Doc, overwrite: bool) -> None:
    for token, lemma in zip(doc, of_doc("spelling", doc), strict=True):
        if overwrite or not token.lemma:
            token.lemma_ = lemma


def has_composed_vector(token: Token) -> bool:
    vectors = token.vocab.vectors
    if not isinstance(vectors, ComposingVectors):
        return False
    return getattr(token, NAMES[vectors.attr].lower()) not in vectors.key2row and token.has_vector


def have_composed_vectors(doc: Doc) -> list[bool]:
    return list(map(has_composed_vector, doc))


def _refuse(name: str, owner: Doc | Token, value: Any) -> None:
    # `Doc.from_json` sets all that `to_json` wrote.
    is_json = isinstance(owner, Doc) and srsly.is_json_serializable(value)
    if is_json and srsly.json_dumps(value) == srsly.json_dumps(owner._.get(name)):
        return
    raise MorphsegError(f"._.{name} is worked out, and cannot be set. Set token._.morphs instead.")


_COMPOSED = "has_composed_vector"
EXTENSIONS: list[tuple[Any, str, Callable[[Any], Any], Callable[[Any, Any], None]]] = [
    (Doc, "morphs", partial(of_doc, "morphs"), set_all_morphs),
    (Span, "morphs", span_morphs, set_all_morphs),
    (Token, "morphs", partial(of_token, "morphs"), set_token_morphs),
    (Token, _COMPOSED, has_composed_vector, partial(_refuse, _COMPOSED)),
    # `Doc.to_json` calls no token's getter, so the Doc has each as a list.
    (Doc, _COMPOSED, have_composed_vectors, partial(_refuse, _COMPOSED)),
    *(
        (owner, name, partial(get, name), partial(_refuse, name))
        for owner, get in ((Token, of_token), (Doc, of_doc))
        for name in WORD_ATTRIBUTES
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
