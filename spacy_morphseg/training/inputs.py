"""What the user gives to learn from, in files or in memory."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite
from numbers import Real
from typing import Any

from ..data.labels import Gold, Sentence
from ..embeddings.skipgram import SkipGramSettings
from ..errors import MorphsegError
from ..readers.conllu import is_conllu
from ..readers.gold import read_gold
from ..readers.lemmas import read_lemmas, read_treebank
from ..readers.text import PathLike, Paths, as_paths, list_files
from ..readers.wordlists import WordCounts, read_word_lists
from .checks import as_analyses, check_type


@dataclass(frozen=True)
class Inputs:
    lang: str
    corpus: Paths = None
    words: Paths | Mapping[str, float] = None
    gold: Paths | Mapping[str, Any] = None
    lemmas: Paths | Mapping[str, str] = None
    vectors: PathLike | None = None
    encoding: str = "utf-8"
    allow_pickle: bool = False
    skipgram: SkipGramSettings | None = field(default_factory=SkipGramSettings)  # None: train none.
    letters: str | None = None  # None: find them.

    def __post_init__(self) -> None:
        check_type("vectors", self.vectors, str | os.PathLike | None)
        check_type("encoding", self.encoding, str)
        check_type("allow_pickle", self.allow_pickle, bool)
        for name in "words", "gold", "lemmas":
            value = getattr(self, name)
            if not are_paths(value) and not isinstance(value, Mapping):
                raise MorphsegError(
                    f"{name} must be a path, a list of paths or a dict, not {value!r:.60}."
                )

    def file_names(self) -> dict[str, list[str]]:
        """For each setting that names files."""
        given = {n: getattr(self, n) for n in ("corpus", "words", "gold", "lemmas", "vectors")}
        return {
            name: [path.absolute().name for path in as_paths(paths)] if are_paths(paths) else []
            for name, paths in given.items()
        }

    def read_words(self) -> WordCounts:
        if not isinstance(self.words, Mapping):
            return read_word_lists(list_files(self.words), self.encoding)
        for word, n in self.words.items():
            if not (isinstance(word, str) and isinstance(n, Real) and isfinite(n) and not n < 0):
                raise MorphsegError(f"words must map words to counts, not {word!r} to {n!r}.")
        if not self.words:
            raise MorphsegError("words holds no words to learn from.")
        counts = WordCounts(self.words)
        counts.uncounted = counts.keys() if set(counts.values()) == {1} else ()
        return counts

    def read_gold(self) -> Gold:
        if not isinstance(self.gold, Mapping):
            return read_gold(self.gold, self.lang, self.encoding)
        return {word: as_analyses(word, label) for word, label in self.gold.items()}

    def read_lemmas(self) -> Mapping[str, str]:
        if not isinstance(self.lemmas, Mapping):
            files = [path for path in list_files(self.lemmas) if not is_conllu(path, self.encoding)]
            return read_lemmas(files, self.encoding)
        for form, lemma in self.lemmas.items():
            if not (isinstance(form, str) and isinstance(lemma, str) and form and lemma):
                raise MorphsegError(f"lemmas must map forms to lemmas, not {form!r} to {lemma!r}.")
        return self.lemmas

    def read_treebank(self) -> list[Sentence]:
        sentences: list[Sentence] = []
        for path in [] if isinstance(self.lemmas, Mapping) else list_files(self.lemmas):
            if is_conllu(path, self.encoding):
                sentences += (found := read_treebank(path, self.encoding))
                if not any(lemma for sentence in found for _, lemma, _ in sentence):
                    raise MorphsegError(f"{path} holds no pair of a form and its lemma.")
        return sentences


def are_paths(value: object) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return value is None or all(isinstance(item, str | os.PathLike) for item in items)
