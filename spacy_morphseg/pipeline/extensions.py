"""The `._` attributes. All but the gold are getters, so none can go stale."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.attrs import NAMES, ORTH
from spacy.tokens import Doc, Span, Token

from ..numeric.arrays import starts_of_runs
from ..segmentation.cutter import Morph, affixes_of, stem_of
from ..text.words import fold
from .cache import T, TypeCache
from .state import state_of
from .vectors import ComposingVectors

NEIGHBOURHOOD = 2000  # On a miss, this many of the tokens that follow are worked out too.


def orths(doc: Doc) -> list[int]:
    return doc.to_array(ORTH).tolist()


def distinct_orths(docs: list[Doc]) -> list[int]:
    keys = np.sort(np.concatenate([doc.to_array(ORTH) for doc in docs]))
    return keys[starts_of_runs(keys)].tolist()


def _look_up(token: Token, cache: TypeCache[T]) -> T:
    try:
        return cache.entries[token.orth]
    except KeyError:
        keys = [other.orth for other in token.doc[token.i : token.i + NEIGHBOURHOOD]]
        return cache.fill(keys, token.vocab.strings)[token.orth]


def token_morphs(token: Token) -> tuple[str, ...]:
    return _look_up(token, state_of(token.vocab).morphs)


def doc_morphs(doc: Doc) -> list[tuple[str, ...]]:
    vocab = doc.vocab
    return state_of(vocab).morphs.get_many(orths(doc), vocab.strings)


def span_morphs(span: Span) -> list[tuple[str, ...]]:
    keys = [token.orth for token in span]
    return state_of(span.vocab).morphs.get_many(keys, span.vocab.strings)


def token_analysis(token: Token) -> tuple[Morph, ...]:
    return _look_up(token, state_of(token.vocab).analyses)


def _lang(token: Token) -> str:
    return state_of(token.vocab).model.cutter.lang


def token_stem(token: Token) -> str:
    return stem_of(token_analysis(token), _lang(token))


def token_prefixes(token: Token) -> tuple[str, ...]:
    return affixes_of(token_analysis(token), "prefix", _lang(token))


def token_suffixes(token: Token) -> tuple[str, ...]:
    return affixes_of(token_analysis(token), "suffix", _lang(token))


def token_last_suffix(token: Token) -> str:
    return "".join(token_suffixes(token)[-1:])


def token_segmented(token: Token) -> str:
    return fold(" ".join(token_morphs(token)), _lang(token))


def has_composed_vector(token: Token) -> bool:
    vectors = token.vocab.vectors
    if not isinstance(vectors, ComposingVectors):
        return False
    return getattr(token, NAMES[vectors.attr].lower()) not in vectors.key2row and token.has_vector


GETTERS: list[tuple[Any, str, Callable[[Any], Any]]] = [
    (Doc, "morphs", doc_morphs),
    (Span, "morphs", span_morphs),
    (Token, "morphs", token_morphs),
    (Token, "analysis", token_analysis),
    (Token, "stem", token_stem),
    (Token, "prefixes", token_prefixes),
    (Token, "suffixes", token_suffixes),
    (Token, "last_suffix", token_last_suffix),
    (Token, "segmented", token_segmented),
    (Token, "has_composed_vector", has_composed_vector),
]


def register_extensions() -> None:
    for owner, name, getter in GETTERS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter)
        elif owner.get_extension(name)[2] is not getter:
            warnings.warn(
                f"{owner.__name__}._.{name} is already defined, so morph_segmenter leaves it be.",
                stacklevel=2,
            )
    if not Token.has_extension("gold_morphs"):
        Token.set_extension("gold_morphs", default=None)
