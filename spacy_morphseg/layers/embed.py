"""Layers that show morphs and composed vectors to downstream models."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.ml import FeatureExtractor
from spacy.ml.models import build_bow_text_classifier_v3
from spacy.strings import get_string_id
from spacy.tokens import Doc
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
from ..pipeline.extensions import distinct_orths, orths
from ..pipeline.state import Features, state_of
from ..pipeline.vectors import look_up
from ..segmentation.cutter import Morph, affixes_of, stem_of
from ..text.words import fold

N_FEATURES = 8


def _hashed(features: Sequence[str]) -> bytes:
    # Bytes join into an array far faster than tuples do.
    return array("Q", map(get_string_id, features)).tobytes()


def _slot_features(analysis: Sequence[Morph], lang: str) -> bytes:
    """Trained models depend on these strings: a change needs a new version of the layer."""
    suffixes = affixes_of(analysis, "suffix", lang)
    third, second, last = ("", "", "", *suffixes)[-3:]
    stems = [morph.text for morph in analysis if morph.kind == "stem"]
    features = [
        "0 " + stem_of(analysis, lang),
        "1 " + fold(stems[-1] if stems else "", lang),
        "2 " + "".join(affixes_of(analysis, "prefix", lang)),
        "3 " + "".join(suffixes[:1]),
        "4 " + third,
        "5 " + second,
        "6 " + last,
        "7 " + second + last,
    ]
    return _hashed(features)


def _bag_features(analysis: Sequence[Morph], lang: str) -> bytes:
    morphs = [f"{morph.kind} {fold(morph.text, lang)}" for morph in analysis]
    word = fold("".join(morph.text for morph in analysis), lang)
    return _hashed([f"word {word}", *morphs])


def _batch_keys(docs: list[Doc], features: Features) -> list[np.ndarray]:
    """Each Doc's hashed features, token after token."""
    vocab = docs[0].vocab
    entries = state_of(vocab).derived(features).fill(distinct_orths(docs), vocab.strings)
    joined = (b"".join(map(entries.__getitem__, orths(doc))) for doc in docs)
    return [np.frombuffer(content, np.uint64) for content in joined]


def _no_gradient(d_output: Any) -> list[Doc]:
    return []


def _lengths(model: Model, sequences: Sequence[Any]) -> Any:
    return model.ops.asarray1i([len(sequence) for sequence in sequences])


def _embed_morphs(model: Model, docs: list[Doc], is_train: bool) -> tuple[Ragged, Callable]:
    """Sum each token's feature embeddings, so that they widen the next layer only once."""
    keys = np.concatenate(_batch_keys(docs, _slot_features))
    embedded, backprop = model.layers[0](model.ops.xp.asarray(keys), is_train)
    summed = embedded.reshape(-1, N_FEATURES, model.get_dim("nO")).sum(axis=1)

    def backward(d_summed: Ragged) -> list[Doc]:
        backprop(model.ops.xp.repeat(d_summed.data, N_FEATURES, axis=0))
        return []

    return Ragged(summed, _lengths(model, docs)), backward


def _read_vectors(model: Model, docs: list[Doc], is_train: bool) -> tuple[Ragged, Callable]:
    vectors = docs[0].vocab.vectors
    if not vectors.shape[1]:
        raise MorphsegError("include_static_vectors is true, but the pipeline has no vectors.")
    keys = np.concatenate([doc.to_array(vectors.attr) for doc in docs])
    types, tokens = np.unique(keys, return_inverse=True)
    rows = look_up(vectors, types.tolist())
    return Ragged(model.ops.xp.asarray(rows[tokens]), _lengths(model, docs)), _no_gradient


def build_morph_embed(
    width: int,
    attrs: list[str] | list[int] | list[str | int],
    rows: list[int],
    include_static_vectors: bool,
    morph_rows: int = 10_000,
) -> Model[list[Doc], list[Floats2d]]:
    """spaCy's MultiHashEmbed, plus stems and affixes, and with composed vectors."""
    if len(rows) != len(attrs):
        raise MorphsegError(f"There are {len(attrs)} attrs but {len(rows)} sizes in rows.")
    tables: list[Model] = [
        HashEmbed(width, size, column=column, seed=8 + column, dropout=0.0)
        for column, size in enumerate(rows)
    ]
    morph_table: Model = HashEmbed(width, morph_rows, seed=7, dropout=0.0)
    parts: list[Model] = [
        chain(FeatureExtractor(attrs), list2ragged(), with_array(concatenate(*tables))),
        Model(
            "embed_morphs",
            _embed_morphs,
            init=lambda model, X, Y: model.layers[0].initialize(),
            dims={"nO": width},
            layers=[morph_table],
        ),
    ]
    if include_static_vectors:
        parts.append(chain(Model("read_vectors", _read_vectors), with_array(Linear(width))))
    n_inputs = width * (len(tables) + len(parts) - 1)
    mix: Model = Maxout(width, n_inputs, nP=3, dropout=0.0, normalize=True)
    return chain(concatenate(*parts), with_array(mix), ragged2list())


def _count_morphs(model: Model, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    bags = [np.unique(keys, return_counts=True) for keys in _batch_keys(docs, _bag_features)]
    keys, counts = (np.concatenate(column) for column in zip(*bags, strict=True))
    return (
        keys,
        counts.astype(np.float32),
        _lengths(model, [bag[0] for bag in bags]),
    ), _no_gradient


def build_bag_of_morphs(
    exclusive_classes: bool,
    no_output_layer: bool = False,
    length: int = 262_144,
    nO: int | None = None,
) -> Model[list[Doc], Floats2d]:
    """spaCy's TextCatBOW, counting each word's morphs as well as the word."""
    model = build_bow_text_classifier_v3(exclusive_classes, 1, no_output_layer, length, nO)
    ngrams = next(node for node in model.walk() if node.name == "extract_ngrams")
    model.replace_node(ngrams, Model("count_morphs", _count_morphs))
    return model
