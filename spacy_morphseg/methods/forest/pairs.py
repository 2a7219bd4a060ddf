"""Lemma pairs as they are written, to one lemma for each folded word."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean

from ...data.labels import Gold
from ...data.training_data import TrainingData
from ...data.vocabulary import Vocabulary
from ...derivation.endings import ending_rule
from ...derivation.lexicon import is_one_run
from ...text.words import cuts_of, fold_all

N_SAMPLED = 40_000
MAX_SURPRISE = 4  # A form this much commoner than its paradigm foretells is a word of its own.


@dataclass
class Pairs:
    lemmas: dict[str, str]  # Folded.
    certain: set[str]  # The forms whose lemma no induced rule may overrule.
    spellings: dict[str, str]  # The lemmas that folding changes by more than their case.

    @classmethod
    def of(cls, data: TrainingData) -> Pairs:
        starter, spellings = _folded(data.starter_lemmas, data.vocabulary)
        own, own_spellings = _folded(data.lemmas, data.vocabulary, is_dictionary=False)
        whole = _labelled_whole({**data.starter_gold, **data.gold}, starter, data.lang)
        # A lemma that the user gave is one, whatever the starter says.
        certain = {word: word for word in whole} | own
        return cls(starter | certain, set(certain), spellings | own_spellings)


def _folded(
    pairs: Mapping[str, str], vocabulary: Vocabulary, is_dictionary: bool = True
) -> tuple[dict[str, str], dict[str, str]]:
    """The lemma of each form and of each lemma, and the lemmas' spellings."""
    lang, written = vocabulary.lang, list(set(pairs.values()))
    keys = {
        w: key for w, key in zip(written, fold_all(written, lang), strict=True) if is_one_run(key)
    }
    altered = sorted((word, key) for word, key in keys.items() if word.lower() != key)
    lowered = ((key, key[0] + word[1:].lower()) for word, key in altered)
    spellings = {key: word for key, word in lowered if word != key == word.casefold()}
    lemmas = {key: key for key in keys.values()} if is_dictionary else {}
    rivals: dict[str, set[str]] = defaultdict(set)
    listed = set()  # The lemmas that are given as their own, and not only as other forms'.
    for form, lemma in zip(fold_all(pairs, lang), map(keys.get, pairs.values()), strict=True):
        if form == lemma:
            listed.add(form)
        if lemma and is_one_run(form) and lemmas.setdefault(form, lemma) != lemma:
            rivals[form].update((lemma, lemmas[form]))
    chosen = lemmas | (_likeliest(rivals, listed, lemmas, vocabulary) if rivals else {})
    return chosen if is_dictionary else {key: key for key in keys.values()} | chosen, spellings


def _likeliest(
    rivals: Mapping[str, set[str]],
    listed: set[str],
    lemmas: Mapping[str, str],
    vocabulary: Vocabulary,
) -> dict[str, str]:
    """Hunger is a noun, and hunger a rare form of hungern: which lemma explains its count?"""
    counts = dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    uses: dict[str, float] = defaultdict(float)
    for word, count in counts.items():
        if word in lemmas and word not in rivals:
            uses[lemmas[word]] += count
    # How much of a paradigm's use goes to the form that each rule makes.
    samples = defaultdict(list)
    for word in vocabulary.words[:N_SAMPLED]:
        if lemmas.get(word, word) != word and word not in rivals:
            samples[ending_rule(word, lemmas[word])].append(counts[word] / uses[lemmas[word]])
    shares = {rule: geometric_mean(own) for rule, own in samples.items() if len(own) > 4}

    def expected(form: str, lemma: str) -> float:
        if lemma == form:
            return max(uses[lemma], (form in listed) * counts.get(form, 0) / MAX_SURPRISE)
        return uses[lemma] * shares.get(ending_rule(form, lemma), 1)

    return {form: max(sorted(own), key=partial(expected, form)) for form, own in rivals.items()}


def _labelled_whole(gold: Gold, lemmas: Mapping[str, str], lang: str) -> list[str]:
    """The words whose labels deny the ending that a dictionary sees: evening, news."""
    denied = []
    for word, (morphs, *_) in zip(fold_all(gold, lang), gold.values(), strict=True):
        lemma = lemmas.get(word, word)
        last_cut = max(cuts_of(morphs), default=0)
        if word.startswith(lemma) and (not last_cut or last_cut + 2 < len(lemma) < len(word)):
            denied.append(word)
    return list(filter(is_one_run, denied))
