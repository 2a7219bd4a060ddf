"""The analysis that a Doc owns.

It is a reference to the state that processed the Doc, which costs next to nothing. Only when the
Doc is serialised are its words written out, by text, so that they outlast retokenising.
"""

import json
import weakref
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

import numpy as np
import srsly
from spacy.attrs import ORTH
from spacy.tokens import Doc, Token

from ..numeric.arrays import starts_of_runs
from .cache import TypeCache
from .state import VocabState, attached, state_of
from .word import Word

Morphs = tuple[str, ...]
# Shaped like the first token's extension: `Doc.from_docs` drops any other user data.
KEY: Any = "._.", "morph_segmenter", 0, None
CHOSEN = "morph_segmenter_chosen"  # Not `morphs`, which may be an extension of the user's.


class DocAnalysis:
    __slots__ = "batch", "chosen", "doc", "keys", "state", "stored_morphs", "stored_words", "vocab"

    def __init__(
        self, doc: Doc, state: VocabState | None, keys: np.ndarray, batch: np.ndarray
    ) -> None:
        self.state = state  # With None, whichever the vocab has.
        # A copy shares this object until it is read, and may outlive the Doc.
        self.doc, self.vocab, self.keys = weakref.ref(doc), doc.vocab, keys
        self.batch = batch  # The words that were processed with its own, and are described so.
        # What another state said of this Doc. It comes before what `state` says.
        self.stored_morphs: dict[str, Morphs] = {}
        self.stored_words: dict[Morphs, Word] = {}
        self.chosen: set[Morphs] | None = None  # All that the user set on single tokens.

    def __copy__(self, memo: object = None) -> DocAnalysis:
        return self

    __deepcopy__ = __copy__

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.pack(),)

    def all_morphs(self, doc: Doc) -> list[Morphs]:
        if self.chosen or self.stored_morphs or self.state is None:
            return list(map(self.morphs, doc))
        return self.state.morphs.get_many(orths(doc), self.vocab.strings)

    def morphs(self, token: Token) -> Morphs:
        return self._own_morphs(token) or self._look_up(token, self._state().morphs)

    def word(self, token: Token) -> Word:
        morphs = self._own_morphs(token)
        return self._word_of(morphs) if morphs else self._look_up(token, self._state().words)

    def lemma(self, token: Token) -> tuple[str, str]:
        """Case-folded, and as it is spelt."""
        if morphs := self._own_morphs(token):
            word = self._word_of(morphs)
            return word.get("lemma"), word.get("spelling")
        return self._look_up(token, self._state().lemmas)

    def _word_of(self, morphs: Morphs) -> Word:
        if morphs not in self.stored_words:
            self.stored_words[morphs] = self._state().read_morphs(morphs)
        return self.stored_words[morphs]

    def choose(self, token: Token, morphs: Morphs) -> None:
        token.doc.user_data[_chosen_key(token)] = morphs
        self._note_choice(morphs)

    def _note_choice(self, morphs: Morphs) -> None:
        self.chosen = self.chosen or set()
        self.chosen.add(morphs)

    def _own_morphs(self, token: Token) -> Morphs | None:
        if self.chosen:
            morphs = token.doc.user_data.get(_chosen_key(token))
            # After retokenising, another token may start here.
            if morphs and "".join(morphs) == token.text:
                return tuple(morphs)
        return self.stored_morphs.get(token.text) if self.stored_morphs else None

    def _state(self) -> VocabState:
        return self.state or state_of(self.vocab)

    def _look_up[T](self, token: Token, cache: TypeCache[T]) -> T:
        try:
            return cache.entries[token.orth]
        except KeyError:
            # One call for a whole batch costs far less than one for each Doc.
            keys = orths(token.doc) + self.batch.tolist()
            return cache.fill(keys, self.vocab.strings)[token.orth]

    def pack(self) -> str:
        """Its words as JSON."""
        state, strings, doc = self.state or attached(self.vocab), self.vocab.strings, self.doc()
        keys = list(dict.fromkeys(self.keys.tolist() + ([] if doc is None else orths(doc))))
        texts = {key: strings[key] for key in keys} if self.stored_morphs else {}
        stored = {k: self.stored_morphs[t] for k, t in texts.items() if t in self.stored_morphs}
        words = [self.stored_words[morphs] for morphs in stored.values()]
        if state is not None:
            keys, entries = [key for key in keys if key not in stored], state.words.entries
            if not all(map(entries.__contains__, keys)):
                entries = state.words.fill(keys + self.batch.tolist(), strings)
            words += map(entries.__getitem__, keys)
        for morphs in sorted(self.chosen or ()):
            if state is not None or morphs in self.stored_words:
                words.append(self._word_of(morphs))
        return f"[{','.join([word.as_json for word in words])}]"

    def take_from(self, source: Any) -> None:
        """`source` is another Doc's analysis, or what `pack` gave."""
        if isinstance(source, DocAnalysis):
            self.state, self.stored_morphs = source.state, dict(source.stored_morphs)
            self.stored_words = dict(source.stored_words)
        else:
            for word in map(Word.from_json, json.loads(source)):
                # A text's usual analysis comes before any that was chosen for one token.
                self.stored_morphs.setdefault("".join(word.morphs), word.morphs)
                self.stored_words.setdefault(word.morphs, word)


def analysis_of(doc: Doc) -> DocAnalysis:
    found = doc.user_data.get(KEY)
    return found if type(found) is DocAnalysis and found.doc() is doc else _adopt(doc)


def give_analyses(docs: list[Doc], state: VocabState, overwrite: bool) -> None:
    """Segment the new word types together. The getters then only read the cache."""
    arrays = [doc.to_array(ORTH) for doc in docs]
    batch = distinct(arrays)
    state.morphs.fill(batch.tolist(), docs[0].vocab.strings)
    for doc, keys in zip(docs, arrays, strict=True):
        if overwrite:
            _pop(doc, KEY[1])
            _pop(doc, CHOSEN)
        if doc.user_data:
            analysis = analysis_of(doc)
            analysis.state, analysis.batch = analysis.state or state, batch
        else:
            doc.user_data[KEY] = DocAnalysis(doc, state, keys, batch)


def _adopt(doc: Doc) -> DocAnalysis:
    """Make one analysis of those that came with a Doc that was read, copied or joined."""
    keys, parts = doc.to_array(ORTH), {}
    for start, source in sorted(_pop(doc, KEY[1]).items()):
        parts[start] = DocAnalysis(doc, None, keys, keys)
        parts[start].take_from(source)
    analysis = DocAnalysis(doc, None, keys, keys)
    if parts:
        analysis.take_from(next(iter(parts.values())))
    for key in _keys(doc, CHOSEN):
        analysis._note_choice(tuple(doc.user_data[key]))
    if len(parts) > 1:
        _join(doc, parts, analysis)
    doc.user_data[KEY] = analysis
    return analysis


def _join(doc: Doc, parts: dict[int, DocAnalysis], whole: DocAnalysis) -> None:
    """Each token keeps what its own part, by character offset, says of it."""
    if all(part.state is whole.state and not part.stored_morphs for part in parts.values()):
        return
    starts, whole.stored_morphs = list(parts), {}
    for part in parts.values():
        whole.stored_words.update(part.stored_words)
    for token in doc:
        part = parts[starts[max(bisect_right(starts, token.idx) - 1, 0)]]
        if part.state or attached(doc.vocab) or token.text in part.stored_morphs:
            word = part.word(token)
            whole.stored_words[word.morphs] = word
            whole.stored_morphs.setdefault(token.text, word.morphs)
            if whole._own_morphs(token) != word.morphs and _chosen_key(token) not in doc.user_data:
                whole.choose(token, word.morphs)


def _chosen_key(token: Token) -> Any:
    return "._.", CHOSEN, token.idx, None


def _keys(doc: Doc, name: str) -> list[Any]:
    return [key for key in doc.user_data if type(key) is tuple and key[:2] == ("._.", name)]


def _pop(doc: Doc, name: str) -> dict[int, Any]:
    return {key[2]: doc.user_data.pop(key) for key in _keys(doc, name)}


def orths(doc: Doc) -> list[int]:
    return doc.to_array(ORTH).tolist()


def distinct(arrays: list[np.ndarray]) -> np.ndarray:
    keys = np.sort(np.concatenate(arrays))
    return keys[starts_of_runs(keys)]


@srsly.msgpack_encoders.register("spacy_morphseg")
def _encode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if isinstance(value, DocAnalysis):
        return value.pack()
    return chain(value) if chain else value
