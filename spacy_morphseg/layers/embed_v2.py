"""An embedding layer that reads each word's lemma, parts and affixes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDS, LOWER, NORM, ORTH
from spacy.tokens import Doc
from thinc.api import HashEmbed, Linear, Maxout, Model, chain, concatenate
from thinc.types import Floats2d

from ..pipeline.dependence import check_layer, forget, reading
from ..pipeline.state import state_of
from .embed import hash_tables, no_gradient, sum_slots, vectors_of
from .features import N_LEXICAL_SLOTS, N_WORD_SLOTS, word_features

# In training, a word that occurs n times in a batch poses as unseen with odds of this to n.
WORD_DROPOUT = 0.5


class Types(NamedTuple):
    """The distinct words of a batch, a row each."""

    attrs: np.ndarray
    slots: np.ndarray
    vectors: np.ndarray | None


def build_morph_embed(
    width: int,
    attrs: list[str] | list[int] | list[str | int],
    rows: list[int],
    include_static_vectors: bool,
    morph_rows: int = 10_000,
) -> Model[list[Doc], list[Floats2d]]:
    """spaCy's MultiHashEmbed, plus lemmas, parts and affixes, and with composed vectors."""
    morph_table: Model = HashEmbed(width, morph_rows, seed=7, dropout=0.0)
    summed: Model = Model(
        "sum_slots",
        sum_slots,
        init=lambda model, X, Y: model.layers[0].initialize(),
        dims={"nO": width},
        layers=[morph_table],
    )
    narrow = -(-width // 2)  # With the morphs beside them, these need less room.
    parts: list[Model] = [
        chain(_field("attrs"), concatenate(*hash_tables(narrow, attrs, rows))),
        chain(_field("slots"), summed),
    ]
    if include_static_vectors:
        parts.append(chain(_field("vectors"), Linear(width)))
    n_inputs = narrow * len(attrs) + width * (len(parts) - 1)
    mix: Model = Maxout(width, n_inputs, nP=3, dropout=0.0, normalize=True)
    settings = ["granularity", *["compose_vectors"] * include_static_vectors]
    columns = [IDS[attr.upper()] if isinstance(attr, str) else attr for attr in attrs]
    return Model(
        "embed_types",
        _embed_types,
        init=_initialize,
        dims={"nO": width},
        layers=[chain(concatenate(*parts), mix)],
        attrs={"columns": columns, "reads_vectors": include_static_vectors, **reading(*settings)},
    )


def _field(name: str) -> Model:
    return Model(name, _read_field)


def _read_field(model: Model, types: Types, is_train: bool) -> tuple[Any, Callable]:
    return model.ops.xp.asarray(getattr(types, model.name)), no_gradient


def _initialize(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    forget(model)
    model.layers[0].initialize(X=_types(model, X, False)[0] if X else None)


def _embed_types(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    """Each distinct word is embedded once, which pays for its analysis."""
    types, tokens = _types(model, docs, is_train)
    embedded, backprop = model.layers[0](types, is_train)
    ops, places = model.ops, model.ops.asarray1i(tokens)  # type: ignore[arg-type]

    def backward(d_docs: list[Any]) -> list[Doc]:
        d_types = ops.alloc2f(*embedded.shape)
        ops.scatter_add(d_types, places, ops.xp.concatenate(d_docs))
        backprop(d_types)
        return []

    return ops.xp.split(
        embedded[places], np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)
    ), backward


def _types(model: Model, docs: list[Doc], is_train: bool) -> tuple[Types, np.ndarray]:
    """The types, and which of them each token is."""
    vocab, columns = docs[0].vocab, model.attrs["columns"]
    check_layer(model, state := state_of(vocab), is_train)
    wanted = [ORTH, vocab.vectors.attr, *columns]
    table = np.concatenate([doc.to_array(wanted) for doc in docs])  # (tokens, wanted)
    # Tokens that are spelt alike may differ in another column, such as NORM.
    keys = table @ np.uint64(1_000_003) ** np.arange(len(wanted), dtype=np.uint64)
    _, firsts, tokens, counts = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    orths, vector_keys, attrs = table[firsts, 0], table[firsts, 1], table[firsts, 2:]
    features = state.derived(word_features, vocab, orths.tolist())
    slots = np.frombuffer(bytearray().join(features), np.uint64).reshape(-1, N_WORD_SLOTS)
    if is_train:
        _hide_words(attrs, np.isin(columns, [ORTH, LOWER, NORM]), slots, counts)
    vectors = vectors_of(vocab, vector_keys) if model.attrs["reads_vectors"] else None
    return Types(attrs, slots, vectors), tokens


def _hide_words(
    attrs: np.ndarray, names_word: np.ndarray, slots: np.ndarray, counts: np.ndarray
) -> None:
    """Give some words keys that were never trained, so that the model learns to do without."""
    draws = np.random.random(len(counts)) * (WORD_DROPOUT + counts) / WORD_DROPOUT
    noise = np.random.randint(2**63, size=(len(counts), 1), dtype=np.uint64)
    attrs[np.ix_(draws < 1, names_word)] ^= noise[draws < 1]
    # An unseen word is often a form of a lemma that was seen.
    slots[draws < 0.5, :N_LEXICAL_SLOTS] ^= noise[draws < 0.5]
