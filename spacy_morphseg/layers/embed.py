"""Layers that show morphs and composed vectors to downstream models."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.attrs import ORTH
from spacy.ml import FeatureExtractor
from spacy.ml.models import build_bow_text_classifier_v3
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import (
    HashEmbed,
    Linear,
    Maxout,
    Model,
    Ragged,
    chain,
    concatenate,
    list2ragged,
    ragged2list,
    with_array,
)
from thinc.types import Floats2d

from ..errors import MorphsegError
from ..pipeline.dependence import check_layer, forget, reading
from ..pipeline.state import Features, state_of
from ..pipeline.vectors import look_up
from .features import N_SLOTS, bag_features, slot_features


def _batch_keys(
    layer: Model, docs: list[Doc], features: Features, is_train: bool
) -> list[np.ndarray]:
    """Each Doc's hashed features, token after token."""
    state = state_of(docs[0].vocab)
    check_layer(layer, state, is_train)
    keys = np.concatenate([doc.to_array(ORTH) for doc in docs]).tolist()
    found = iter(state.derived(features, docs[0].vocab, keys))
    joined = (b"".join(islice(found, len(doc))) for doc in docs)
    return [np.frombuffer(content, np.uint64) for content in joined]


def _reader(name: str, forward: Callable, setting: str, **parts: Any) -> Model:
    return Model(name, forward, init=_initialize, attrs=reading(setting), **parts)


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    forget(model)
    for layer in model.layers:
        layer.initialize()


def no_gradient(d_output: Any) -> list[Doc]:
    return []


def _lengths(model: Model, sequences: Sequence[Any]) -> Any:
    return model.ops.asarray1i([len(sequence) for sequence in sequences])


def hash_tables(width: int, attrs: Sequence[str | int], rows: list[int]) -> list[Model]:
    if len(rows) != len(attrs):
        raise MorphsegError(f"There are {len(attrs)} attrs but {len(rows)} sizes in rows.")
    return [
        HashEmbed(width, size, column=column, seed=8 + column, dropout=0.0)
        for column, size in enumerate(rows)
    ]


def sum_slots(model: Model, slots: Any, is_train: bool) -> tuple[Any, Callable]:
    """Sum each row's feature embeddings, so that they widen the next layer only once."""
    embedded, backprop = model.layers[0](slots.ravel(), is_train)

    def backward(d_summed: Any) -> list[Doc]:
        backprop(model.ops.xp.repeat(d_summed, slots.shape[1], axis=0))
        return []

    return embedded.reshape(*slots.shape, model.get_dim("nO")).sum(axis=1), backward


def vectors_of(vocab: Vocab, keys: np.ndarray) -> np.ndarray:
    if not vocab.vectors.shape[1]:
        raise MorphsegError("include_static_vectors is true, but the pipeline has no vectors.")
    return look_up(vocab.vectors, keys.tolist())


def _embed_morphs(model: Model, docs: list[Doc], is_train: bool) -> tuple[Ragged, Callable]:
    keys = np.concatenate(_batch_keys(model, docs, slot_features, is_train))
    summed, backprop = sum_slots(model, model.ops.xp.asarray(keys.reshape(-1, N_SLOTS)), is_train)
    return Ragged(summed, _lengths(model, docs)), lambda d_summed: backprop(d_summed.data)


def _read_vectors(model: Model, docs: list[Doc], is_train: bool) -> tuple[Ragged, Callable]:
    vocab = docs[0].vocab
    check_layer(model, state_of(vocab), is_train)
    keys = np.concatenate([doc.to_array(vocab.vectors.attr) for doc in docs])
    types, tokens = np.unique(keys, return_inverse=True)
    rows = vectors_of(vocab, types)
    return Ragged(model.ops.xp.asarray(rows[tokens]), _lengths(model, docs)), no_gradient


def build_morph_embed(
    width: int,
    attrs: list[str] | list[int] | list[str | int],
    rows: list[int],
    include_static_vectors: bool,
    morph_rows: int = 10_000,
) -> Model[list[Doc], list[Floats2d]]:
    """spaCy's MultiHashEmbed, plus stems and affixes, and with composed vectors."""
    tables = hash_tables(width, attrs, rows)
    morph_table: Model = HashEmbed(width, morph_rows, seed=7, dropout=0.0)
    parts: list[Model] = [
        chain(FeatureExtractor(attrs), list2ragged(), with_array(concatenate(*tables))),
        _reader(
            "embed_morphs", _embed_morphs, "granularity", dims={"nO": width}, layers=[morph_table]
        ),
    ]
    if include_static_vectors:
        parts.append(
            chain(
                _reader("read_vectors", _read_vectors, "compose_vectors"), with_array(Linear(width))
            )
        )
    n_inputs = width * (len(tables) + len(parts) - 1)
    mix: Model = Maxout(width, n_inputs, nP=3, dropout=0.0, normalize=True)
    return chain(concatenate(*parts), with_array(mix), ragged2list())


def _count_morphs(model: Model, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    hashed = _batch_keys(model, docs, bag_features, is_train)
    bags = [np.unique(keys, return_counts=True) for keys in hashed]
    keys, counts = (np.concatenate(column) for column in zip(*bags, strict=True))
    return (
        keys,
        counts.astype(np.float32),
        _lengths(model, [bag[0] for bag in bags]),
    ), no_gradient


def build_bag_of_morphs(
    exclusive_classes: bool,
    no_output_layer: bool = False,
    length: int = 262_144,
    nO: int | None = None,
) -> Model[list[Doc], Floats2d]:
    """spaCy's TextCatBOW, counting each word's morphs as well as the word."""
    model = build_bow_text_classifier_v3(exclusive_classes, 1, no_output_layer, length, nO)
    ngrams = next(node for node in model.walk() if node.name == "extract_ngrams")
    model.replace_node(ngrams, _reader("count_morphs", _count_morphs, "granularity"))
    return model
