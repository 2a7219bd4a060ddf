"""From a vocab's table to the words and rows that are learnt from, and back."""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from spacy.util import OOV_RANK
from spacy.vectors import Vectors
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..data.word_vectors import WordVectors
from ..readers.vectors import usable_vectors
from ..text.words import fold


def make_table(vocab: Vocab, keys: dict[str, int], table: np.ndarray) -> None:
    """Give the vocab a table. `keys` maps words to rows."""
    vectors = Vectors(strings=vocab.strings, data=table, name=f"{vocab.lang}_morphseg.vectors")
    for word, row in keys.items():
        vectors.add(vocab.strings.add(word), row=row)
    _install(vocab, vectors)


def adopt_table(vocab: Vocab, donor: Vocab) -> None:
    """Give the vocab another's table, and the strings that its keys stand for."""
    for text in donor.strings:
        vocab.strings.add(text)
    vectors = Vectors(strings=vocab.strings, name=donor.vectors.name)
    _install(vocab, vectors.from_bytes(donor.vectors.to_bytes(exclude=["strings"])))


def _install(vocab: Vocab, vectors: Vectors) -> None:
    vocab.vectors = vectors
    # Lexemes made earlier remember their row in the old table.
    for lexeme in vocab:
        lexeme.rank = vectors.key2row.get(lexeme.orth, OOV_RANK)


def vocab_vectors(vocab: Vocab) -> WordVectors | None:
    """The words that the vocab's rows were trained for, or None if it has no such list."""
    vectors = vocab.vectors
    if not isinstance(vectors, Vectors) or not vectors.key2row:
        return None
    # Keys are in order of frequency, and in a pruned table a row's first key is its own word.
    owners: dict[int, int] = {}
    for key, row in vectors.key2row.items():
        owners.setdefault(row, key)
    strings: Any = vocab.strings  # Its stub forgets that it holds hashes too.
    words = {row: strings[key] for row, key in owners.items() if key in strings}
    found = usable_vectors(words, to_numpy(vectors.data))
    sample = list(islice(vectors.key2row.items(), 0, None, len(vectors.key2row) // 2000 + 1))
    borrowed = sum(
        fold(strings[key], vocab.lang or "") != fold(words[row], vocab.lang or "")
        for key, row in sample
        if key in strings and row in words
    )
    if 2 * borrowed > len(sample):
        keys = {strings[key]: row for key, row in vectors.key2row.items() if key in strings}
        found = replace(found, pruned_keys=keys)
    return found if len(found.words) > 1 else None
