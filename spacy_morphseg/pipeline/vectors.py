"""A vector table that composes vectors for the words it lacks, or that only borrow a row."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np
from spacy.strings import StringStore, get_string_id
from spacy.vectors import Vectors
from spacy.vocab import Vocab
from thinc.api import get_array_module, to_numpy

from .cache import Cache
from .state import VocabState

MAX_CACHED = 50_000  # Words.


class ComposingVectors(Vectors):
    """`find` and `data` stay as they were, so trained components see nothing new."""

    def __init__(self, table: Vectors, state: VocabState, strings: StringStore) -> None:
        super().__init__(strings=strings, data=table.data, name=table.name, attr=table.attr)
        self.key2row = table.key2row
        self.state = state
        # Unpickling a vocab replaces `strings` with a stale store.
        self._strings = strings
        self._improves = getattr(state.model.composer, "improves_rows", False)
        self._data_seen = self._table = None
        self._cache = _new_cache()

    def __reduce__(self) -> tuple[Any, ...]:
        table = self.data, self.key2row, self.name, self.attr
        return _restore, (*table, self.state, self._strings)

    def __contains__(self, key: int) -> bool:
        return key in self.key2row or self.composed(key) is not None

    def __getitem__(self, key: int | str) -> Any:
        if not self._improves and key in self.key2row:
            return self.data[self.key2row[key]]
        vector = self.composed(key) if self._composes(get_string_id(key)) else None
        return super().__getitem__(key) if vector is None else vector

    def get_batch(self, keys: Iterable[int | str], *, improved: bool = True) -> Any:
        """Unlike the stock table, this gives zeros for a word with no vector."""
        words = list(keys)
        rows = self.find(keys=words)
        vectors, missing = self.data[rows], to_numpy(rows) < 0
        vectors[missing] = 0
        wanted = np.flatnonzero(missing | (improved and self._improves)).tolist()
        self._compose_new(self._text(words[index]) for index in wanted)
        for index in wanted:
            if (composed := self.composed(words[index])) is not None:
                vectors[index] = composed
        return vectors

    def add(self, key: int | str, *, vector: Any = None, row: int | None = None) -> int:
        # `Vocab.set_vector` makes no room for a word that seems to have a vector already.
        if row is None and self.is_full and get_string_id(key) not in self.key2row:
            self.resize((int(1.3 * len(self.data)) + 100, self.data.shape[1]))
        self._cache = _new_cache()
        return super().add(key, vector=vector, row=row)

    def composed(self, key: int | str) -> Any:
        """The vector composed for a word, or None."""
        cache, key_id = self._fresh_cache(), get_string_id(key)
        try:
            return cache.entries[key_id]
        except KeyError:
            word = self._text(key)
        if not word:
            return None
        return (
            self._compose_new([word, *self._met_with(word)])[0] if self._composes(key_id) else None
        )

    def _text(self, key: int | str) -> str:
        try:
            return self._strings.as_string(key)
        except KeyError:
            return ""

    def _met_with(self, word: str) -> list[str]:
        """The new words of the batch in which the pipeline met this one."""
        batch = next((batch for batch in self.state.recent.copy() if word in batch), ())
        return sorted(batch)

    def _compose_new(self, words: Iterable[str]) -> list[Any]:
        wanted = [word for word in words if word and self._composes(get_string_id(word))]
        keys = list(map(get_string_id, wanted))
        return self._fresh_cache().get(keys, lambda at: self._compose([wanted[n] for n in at]))

    def _composes(self, key: int) -> bool:
        return self._improves or key not in self.key2row

    def _fresh_cache(self) -> Cache[Any]:
        if self.data is not self._data_seen:
            self._check_table()
        return self._cache

    def _check_table(self) -> None:
        """spaCy loads other vectors into the same object, and then the rules no longer hold."""
        table = to_numpy(self.data)
        self._table = table if self.state.model.fits(table) else None
        self._cache, self._data_seen = _new_cache(), self.data
        if self._table is None and len(table):
            warnings.warn(
                "The pipeline's vectors are not those that the morph_segmenter learnt from, so "
                "it composes none. Call its initialize() again.",
                stacklevel=2,
            )

    def _compose(self, words: list[str]) -> list[Any]:
        composer: Any = self.state.model.composer
        if self._table is None or composer is None:
            return [None] * len(words)
        rows = np.array([self.key2row.get(get_string_id(word), -1) for word in words])
        vectors, listed = np.empty((len(words), self.data.shape[1]), np.float32), rows >= 0
        vectors[~listed] = composer.compose(list(compress(words, ~listed)), self._table)
        if listed.any():
            known = list(compress(words, listed))
            vectors[listed] = composer.improve(known, rows[listed].tolist(), self._table)
        results = get_array_module(self.data).asarray(vectors)
        return [row if found else None for row, found in zip(results, vectors.any(1), strict=True)]


def _new_cache() -> Cache[Any]:
    return Cache(MAX_CACHED, lambda _: 1)


def _stock(data: Any, key2row: dict[int, int], name: str, attr: int) -> Vectors:
    table = Vectors(data=data, name=name, attr=attr)
    table.key2row = key2row
    return table


def _restore(*state: Any) -> ComposingVectors:
    return ComposingVectors(_stock(*state[:4]), *state[4:])


def look_up(vectors: Vectors, keys: Sequence[int | str], *, improved: bool = False) -> np.ndarray:
    """A row for each key, from any table, or zeros.

    Trained layers need the table's rows as they are. `improved` gives what `token.vector` does.
    """
    if isinstance(vectors, ComposingVectors):
        return to_numpy(vectors.get_batch(keys, improved=improved))
    # The stock table gives unknown keys its last row.
    rows = to_numpy(vectors.get_batch(keys))
    rows[[get_string_id(key) not in vectors for key in keys]] = 0
    return rows


def set_composing(vocab: Vocab, state: VocabState | None) -> None:
    """Swap the vocab's table for a composing one, or with None, back."""
    table = vocab.vectors
    if state is None or state.model.composer is None:
        if isinstance(table, ComposingVectors):
            vocab.vectors = _stock(table.data, table.key2row, table.name, table.attr)
    elif isinstance(table, Vectors) and table.mode == "default":
        vocab.vectors = ComposingVectors(table, state, vocab.strings)
