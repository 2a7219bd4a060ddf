"""The analyses that a Doc owns: one for each token, kept with the token's offset and text."""

import gc
import weakref
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Token

from ..analysis.record import Analysis, Stored, column
from .state import VocabState, attached, state_of

Morphs = tuple[str, ...]
NAME = "morph_segmenter"
# Shaped like the first token's extension: `Doc.from_docs` drops any other user data, and
# `Span.as_doc` moves this one's offset.
KEY: Any = "._.", NAME, 0, None


class DocAnalysis:
    """A token whose analysis is None has not been read yet."""

    __slots__ = "doc", "is_shared", "may_exceed", "places", "state", "words"

    def __init__(self, places: np.ndarray, words: list[Any], state: VocabState | None) -> None:
        self.places, self.words = places, words  # (tokens, 2): its offset and its text's hash
        self.state = state  # For tokens that are made later. With None, whichever the vocab has.
        self.doc: Callable[[], Doc | None] = _no_doc
        self.is_shared = False  # Whether a copy has the same list.
        self.may_exceed = False  # Whether it may hold the words of a longer Doc.

    def __copy__(self, memo: object = None) -> DocAnalysis:
        """spaCy does not tell a copy which span it is for, so it holds all until it is read."""
        self._follow_doc()
        other = DocAnalysis(self.places, self.words, self.state)
        self.is_shared = other.is_shared = other.may_exceed = True
        return other

    __deepcopy__ = __copy__

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.pack(),)

    def bind(self, doc: Doc) -> DocAnalysis:
        self.doc, doc.user_data[KEY] = weakref.ref(doc), self
        return self

    def of_token(self, token: Token) -> Analysis:
        at = token.i
        fits = at < len(self.words) and self.places[at].tolist() == [token.idx, token.orth]
        return (fits and self.words[at]) or self.of_doc(token.doc)[at]

    def of_doc(self, doc: Doc) -> list[Analysis]:
        self._follow_doc()
        if not all(self.words):
            state = self.state or state_of(doc.vocab)
            self.fill(state.analyse([doc])[1], state)
        return self.words

    def fill(self, words: list[Analysis], state: VocabState) -> None:
        self.words = [own or new for own, new in zip(self.words, words, strict=True)]
        self.state = self.state or state

    def choose(self, doc: Doc, chosen: dict[int, Morphs]) -> None:
        """A token that is cut so anyway keeps its reading."""
        self._follow_doc()
        state, usual = self.state or attached(doc.vocab), self.words
        if not all(usual[at] for at in chosen):
            usual = (state or state_of(doc.vocab)).analyse([doc])[1]
        if self.is_shared:
            self.words, self.is_shared = list(self.words), False
        for at, morphs in chosen.items():
            own = self.words[at] or usual[at]
            self.words[at] = (
                own if own.morphs == morphs else (state or state_of(doc.vocab)).with_morphs(morphs)
            )

    def _follow_doc(self) -> None:
        """Retokenising leaves only the tokens that it did not touch their analyses."""
        if (doc := self.doc()) is not None:
            places = _places(doc)
            if places.tobytes() != self.places.tobytes():
                self.words, self.places = _matched(places, {0: self}), places

    def clip(self, offset: int, doc: Doc) -> None:
        """Keep what lies inside a Doc in which its own starts at `offset`."""
        end = doc[-1].idx + 1 if len(doc) else 0
        edges = np.array([max(-offset, 0), max(end - offset, 0)], np.uint64)
        part = slice(*self.places[:, 0].searchsorted(edges))
        self.places, self.words = self.places[part].copy(), self.words[part]
        self.may_exceed = False

    def pack(self) -> dict[str, Any]:
        if self.may_exceed:
            _clip_copies(self)
        self._follow_doc()
        if (doc := self.doc()) is not None and (self.state or attached(doc.vocab)):
            self.of_doc(doc)
        kept = [at for at, word in enumerate(self.words) if word and not self.may_exceed]
        records: dict[str, int] = {}
        own = column([self.words[at] for at in kept], "record")
        rows = [records.setdefault(record, len(records)) for record in own]
        return {NAME: list(records), "rows": rows, "places": self.places[kept].tobytes()}


def analysis_of(doc: Doc) -> DocAnalysis:
    found = doc.user_data.get(KEY)
    return found if type(found) is DocAnalysis and found.doc() is doc else _adopt(doc)


def give_analyses(docs: list[Doc], state: VocabState, overwrite: bool) -> None:
    found, words = state.analyse(docs)
    for doc, edges in zip(docs, pairwise(accumulate(map(len, docs), initial=0)), strict=True):
        for key in list(_keys(doc)) if overwrite else ():
            del doc.user_data[key]
        if any(_keys(doc)):
            analysis = analysis_of(doc)
            analysis._follow_doc()
            analysis.fill(words[slice(*edges)], state)
        else:
            DocAnalysis(found.places[slice(*edges)], words[slice(*edges)], state).bind(doc)


def _no_doc() -> None:
    return None


def _places(doc: Doc) -> np.ndarray:
    return doc.to_array([IDX, ORTH]).reshape(-1, 2)


def _keys(doc: Doc) -> Iterator[Any]:
    return (key for key in doc.user_data if type(key) is tuple and key[:2] == KEY[:2])


def _adopt(doc: Doc) -> DocAnalysis:
    """Make one analysis of those that came with a Doc that was read, copied or joined."""
    parts = {key[2]: _as_part(doc.user_data.pop(key), key[2], doc) for key in sorted(_keys(doc))}
    states, places = {part.state for part in parts.values()}, _places(doc)
    state = states.pop() if len(states) == 1 else None
    return DocAnalysis(places, _matched(places, parts), state).bind(doc)


def _as_part(value: Any, offset: int, doc: Doc) -> DocAnalysis:
    if isinstance(value, str):
        from ..storage.migration import stored_analyses

        tokens = [token for token in doc if token.idx >= offset]
        places = np.array([(token.idx - offset, token.orth) for token in tokens], np.uint64)
        return DocAnalysis(places.reshape(-1, 2), stored_analyses(value, tokens), None)
    part = _unpack(value) if isinstance(value, dict) else value.__copy__()
    part.clip(offset, doc)
    return part


def _matched(places: np.ndarray, parts: dict[int, DocAnalysis]) -> list[Analysis | None]:
    known = {
        (start + offset, orth): word
        for offset, part in parts.items()
        for (start, orth), word in zip(part.places.tolist(), part.words, strict=True)
        if word
    }
    return [known.get((start, orth)) for start, orth in places.tolist()]


def _clip_copies(wanted: DocAnalysis) -> None:
    """Find a copy's Doc, of which a serialiser says nothing. It is nearly always a new object."""
    for generation in range(3):
        for doc in gc.get_objects(generation):
            for key in _keys(doc) if type(doc) is Doc and doc.user_data else ():
                if getattr(part := doc.user_data[key], "may_exceed", False):
                    part.clip(key[2], doc)
        if not wanted.may_exceed:
            return


def _unpack(packed: dict[str, Any]) -> DocAnalysis:
    stored, places = Stored(packed[NAME]), np.frombuffer(packed["places"], np.uint64)
    return DocAnalysis(places.reshape(-1, 2), [Analysis(stored, n) for n in packed["rows"]], None)


@srsly.msgpack_encoders.register("spacy_morphseg")
def _encode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if isinstance(value, DocAnalysis):
        return value.pack()
    return chain(value) if chain else value


@srsly.msgpack_decoders.register("spacy_morphseg")
def _decode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if value.keys() == {NAME, "rows", "places"}:
        return _unpack(value)
    return chain(value) if chain else value
