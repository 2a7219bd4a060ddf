"""Search terms. The more closely two words are related, the more terms they share."""

from collections.abc import Sequence

from ..errors import MorphsegError
from ..segmentation.morph import NO_FOREST
from ..text.orthography import in_script_of
from ..text.words import fold_all
from .description import Description

HEAD = 5  # Words that begin alike are often related, even where the forest has no edge.


def terms(words: Sequence[Description], lang: str) -> list[tuple[str, ...]]:
    """Each word's folded form and lemma, and its parts with their roots and first letters."""
    tokens = ["".join([morph.text for morph in word.analysis]) for word in words]
    return [
        _terms_of(word, in_script_of(form, token, lang))
        for word, token, form in zip(words, tokens, fold_all(tokens, lang), strict=True)
    ]


def _terms_of(word: Description, form: str) -> tuple[str, ...]:
    if word.lemma is None or word.parts is None:
        raise MorphsegError(NO_FOREST.format("search terms"))
    roots = [morph.canonical for morph in word.analysis if morph.kind == "stem"]
    heads = [part[:HEAD] for part in word.parts if part.isalpha()]
    return tuple(filter(None, dict.fromkeys([form, word.lemma, *word.parts, *roots, *heads])))
