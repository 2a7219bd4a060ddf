"""Lemma pairs as they are written, to one lemma for each folded word."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ...data.labels import Gold
from ...data.training_data import TrainingData
from ...data.vocabulary import Vocabulary
from ...derivation.lexicon import is_one_run
from ...text.words import cuts_of, fold, fold_all

OWN_LEMMA_WEIGHT = 3  # A dictionary form is used more than any other one form.


@dataclass
class Pairs:
    lemmas: dict[str, str]  # Folded.
    certain: set[str]  # The forms whose lemma no induced rule may overrule.
    spellings: dict[str, str]  # The lemmas that folding changes by more than their case.

    @classmethod
    def of(cls, data: TrainingData) -> "Pairs":
        starter, spellings = _folded(data.starter_lemmas, data.vocabulary)
        own, own_spellings = _folded(data.lemmas, data.vocabulary)
        whole = _labelled_whole({**data.starter_gold, **data.gold}, starter, data.lang)
        # A lemma that the user gave is one, whatever the starter says.
        certain = {word: word for word in (*whole, *own.values())} | own
        lemmas = {lemma: lemma for lemma in starter.values()} | starter | certain
        return cls(lemmas, set(certain), spellings | own_spellings)


def _folded(
    pairs: Mapping[str, str], vocabulary: Vocabulary
) -> tuple[dict[str, str], dict[str, str]]:
    lang, written = vocabulary.lang, list(pairs.values())
    lemmas: dict[str, str] = {}
    rivals: dict[str, set[str]] = defaultdict(set)
    spellings = {}
    for form, lemma, spelt in zip(
        fold_all(pairs, lang), fold_all(written, lang), written, strict=True
    ):
        if not (is_one_run(form) and is_one_run(lemma)):
            continue
        if lemmas.setdefault(form, lemma) != lemma:
            rivals[form] |= {lemma, lemmas[form]}
        if spelt != lemma and spelt[1:] != lemma[1:] and not spelt.isupper():
            spellings[lemma] = lemma[0] + spelt[1:].lower()
    return lemmas | _likeliest(rivals, lemmas, vocabulary), spellings


def _likeliest(
    rivals: Mapping[str, set[str]], lemmas: Mapping[str, str], vocabulary: Vocabulary
) -> dict[str, str]:
    """Folding joins Rang to rang. Such a form goes to the lemma whose other forms are commoner."""
    uses = dict.fromkeys((lemma for group in rivals.values() for lemma in group), 0.0)
    for word, count in zip(vocabulary.words, vocabulary.counts.tolist(), strict=True):
        if (lemma := lemmas.get(word)) in uses and word not in rivals:
            uses[lemma] += count
    return {
        form: max(
            sorted(group), key=lambda lemma: uses[lemma] * OWN_LEMMA_WEIGHT ** (lemma == form)
        )
        for form, group in rivals.items()
    }


def _labelled_whole(gold: Gold, lemmas: Mapping[str, str], lang: str) -> list[str]:
    """The words whose labels deny the ending that a dictionary sees: evening, news."""
    denied = []
    for word, analyses in zip(fold_all(gold, lang), gold.values(), strict=True):
        lemma = lemmas.get(word, word)
        last_cut = max(cuts_of([fold(morph, lang) for morph in analyses[0]]), default=-9)
        if word.startswith(lemma) and last_cut < len(lemma) - 2 and is_one_run(word):
            denied.append(word)
    return denied
