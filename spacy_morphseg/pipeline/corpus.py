"""Count a corpus as a pipeline will tokenise it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..data.alphabet import find_letters, with_letters
from ..readers.corpus import TOKEN_BREAK, count_tokens, sample_words
from ..readers.text import Paths, list_files
from ..text.orthography import orthography_of
from ..text.private import is_private
from ..text.runs import runs_of
from .state import attached
from .tokenizer import bare_copy, keep_letters

# Fewer marks than `trim` takes off: the Turkish tokenizer keeps a leading apostrophe.
_OPENING, _CLOSING = '("“„«', '.,;:!?)"”“»'
_HAS_WORD = re.compile(r"[^\W_]").search


def count_corpus(
    nlp: Language,
    lang: str,
    sources: Iterable[Path | str],
    encoding: str = "utf-8",
    folded: TextIO | None = None,
) -> Counter[str]:
    """Count words and numbers as written, and write their folded forms to `folded`.

    A string is a text, and not a file's name.
    """
    return count_tokens(_ChunkTokenizer(nlp, lang), lang, sources, encoding, folded)


def count_words(
    nlp: Language, corpus: Paths, encoding: str = "utf-8", letters: str | None = None
) -> Counter[str]:
    """Count a corpus's words as written. The counts of its shards add up.

    With no `letters`, they are the pipeline's, or else are found from the corpus's start.
    """
    files, state, lang = list_files(corpus), attached(nlp.vocab), nlp.lang or "xx"
    if letters is None and state:
        letters = orthography_of(state.model.cutter.lang).letters
    elif letters is None:
        letters = find_letters(sample_words(files, encoding), {}, lang, 1)
    lang, words = with_letters(lang, letters), Counter[str]()
    for token, count in count_corpus(nlp, lang, files, encoding).items():
        # With leading symbols gone, no spreadsheet takes a word for a formula.
        if runs := runs_of(token, lang):
            words[token if token[0].isalnum() else token[runs[0].start :]] += count
    return words


class _ChunkTokenizer:
    def __init__(self, nlp: Language, lang: str) -> None:
        stock: Any = nlp.tokenizer
        self._tokenizer, self._letters = stock, orthography_of(lang).written_letters
        self._opening, self._closing = (
            "".join(mark for mark in marks + TOKEN_BREAK if mark not in self._letters)
            for marks in (_OPENING, _CLOSING)
        )
        self._special: set[str] | None = None
        if stock.__class__ is Tokenizer:
            self._tokenizer = bare_copy(stock)
            keep_letters(self._tokenizer, self._letters)
            self._special = {case.strip(_OPENING + _CLOSING) for case in stock.rules or ()}

    def __call__(self, chunks: list[str]) -> list[str]:
        with self._tokenizer.vocab.memory_zone():
            return list(map(self._tokenise, chunks))

    def _tokenise(self, chunk: str) -> str:
        # spaCy's rules only take the punctuation off a plain word, and take far longer.
        word = chunk.lstrip(self._opening).rstrip(self._closing)
        is_plain = word.isalpha() and word[1:].islower()
        if is_plain and self._special is not None and word not in self._special:
            return word + " "
        # The whole chunk is judged, since a tokenizer may split an address into harmless pieces.
        if is_private(chunk.replace(TOKEN_BREAK, ""), self._letters):
            return ""
        tokens = chain.from_iterable(map(self._tokenizer, chunk.split(TOKEN_BREAK)))
        return "".join([token.text + " " for token in tokens if _HAS_WORD(token.text)])
