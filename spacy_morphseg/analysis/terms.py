"""Search terms. The more closely two words are related, the more terms they share."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..text.orthography import in_script_of
from ..text.words import fold_all, unaccented
from .analyser import Analyser
from .context import Flag, Tokens
from .record import column

TermKind = Literal["form", "lemma", "part", "root"]
WEIGHTS: dict[TermKind, float] = {"form": 0.3, "lemma": 1.0, "part": 0.6, "root": 0.6}
ROOT_REACH = 1.6  # Times the granularity. A doubtful root only adds to a rank, so it is worth more.
N_STOP_WORDS = 200  # As parts, the commonest words match much and find little.
_OPENING = (Flag.CAPITAL | Flag.OPENS_SENTENCE).value


class Term(NamedTuple):
    text: str
    kind: TermKind
    weight: float


def weighted_terms(
    model: Analyser, words: Sequence[str], granularity: float
) -> list[tuple[Term, ...]]:
    """Each word's folded form, its lemma, its parts and its root. Each text stands once."""
    # A word with a capital is read as a sentence's first is: as a name only if it looks like one.
    flags = np.array([_OPENING * word.istitle() for word in words], np.int64)
    found = model.analyse(Tokens(words, flags), min(ROOT_REACH * granularity, 1))
    lang = model.cutter.lang
    forms = map(in_script_of, fold_all(words, lang), words, [lang] * len(words))
    known = model.lexicon.words
    stop_words = set(known[np.arange(min(len(known) // 100, N_STOP_WORDS))])
    parts = ([part for part in own if part not in stop_words] for own in column(found, "parts"))
    return list(map(_terms, forms, column(found, "lemma"), parts, column(found, "bases")))


def _terms(form: str, lemma: str, parts: Sequence[str], bases: Sequence[str]) -> tuple[Term, ...]:
    kinds: dict[str, TermKind] = {form: "form", lemma: "lemma"}
    # Text is often typed without its diacritics.
    kinds.setdefault(unaccented(lemma), "form")
    for part in parts:
        kinds.setdefault(part, "part")
    # The roots of a compound's members would match far more than they find.
    kinds.setdefault(bases[-1], "root")
    return tuple([Term(text, kind, WEIGHTS[kind]) for text, kind in kinds.items() if text])


def terms(model: Analyser, words: Sequence[str], granularity: float) -> list[tuple[str, ...]]:
    return [tuple([term.text for term in own]) for own in weighted_terms(model, words, granularity)]
