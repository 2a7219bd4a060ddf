"""Search terms. The more closely two words are related, the more terms they share."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..text.orthography import in_script_of
from ..text.words import fold_all, unaccented
from .analyser import Analyser
from .record import column

TermKind = Literal["form", "lemma", "part", "root"]
WEIGHTS: dict[TermKind, float] = {"form": 0.3, "lemma": 1.0, "part": 0.6, "root": 0.6}


class Term(NamedTuple):
    text: str
    kind: TermKind
    weight: float


def weighted_terms(
    model: Analyser, words: Sequence[str], granularity: float
) -> list[tuple[Term, ...]]:
    """Each word's folded form, its lemma, its parts and its root. Each text stands once."""
    lang, found = model.cutter.lang, model.describe(words, granularity)
    forms = map(in_script_of, fold_all(words, lang), words, [lang] * len(words))
    return list(map(_terms, forms, *(column(found, name) for name in ("lemma", "parts", "bases"))))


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
