"""Lemma pairs as they are written, to one lemma for each folded word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from statistics import geometric_mean

from ...data.dictionary import Dictionary
from ...data.labels import Gold
from ...data.training_data import TrainingData
from ...data.vocabulary import Vocabulary
from ...rules.candidates import Rule
from ...text.letters import hash_words
from ...text.runs import are_runs, is_one_run
from ...text.words import cuts_of, fold_all

N_SAMPLED = 40_000
MAX_SURPRISE = 4  # A form this much commoner than its paradigm foretells is a word of its own.


@dataclass
class Pairs:
    lemmas: dict[str, str]  # Folded.
    certain: set[str]  # The forms whose lemma no induced rule may overrule.

    @classmethod
    def of(cls, data: TrainingData) -> Pairs:
        vocabulary, lang = data.vocabulary, data.lang
        starter, lemmas = _from_dictionary(data.dictionary, vocabulary)
        given = [
            *zip(fold_all(data.lemmas, lang), fold_all(data.lemmas.values(), lang), strict=True)
        ]
        own = _one_for_each(
            [pair for pair in given if is_one_run(pair[0], lang)], set(), vocabulary
        )
        whole = _labelled_whole({**data.starter_gold, **data.gold}, starter, lemmas, lang)
        # A lemma that the user gave is one, whatever the starter says.
        certain = {word: word for word in [*whole, *own.values()]} | own
        return cls(starter | certain, set(certain))


def _from_dictionary(
    dictionary: Dictionary | None, vocabulary: Vocabulary
) -> tuple[dict[str, str], set[str]]:
    """The lemma of each word and of each lemma, and the words that are lemmas in some reading."""
    if dictionary is None:
        return {}, set()
    found = dictionary.find(hash_words(vocabulary.words))
    forms = [vocabulary.words[at] for at in found.word.tolist()]
    pairs = list(zip(forms, dictionary.lemmas[found.lemma], strict=True))
    listed = set(compress(forms, (found.is_itself & found.is_listed).tolist()))
    chosen = _one_for_each(pairs, listed, vocabulary)
    # Folding alone gives a capitalised form two lemmas: Straßen, Strassen. The commoner one wins.
    in_lower_case, rank = set(compress(forms, (~found.has_capital).tolist())), vocabulary.index
    for form, lemma in pairs:
        if form not in in_lower_case and form not in (lemma, chosen.get(form, form)):
            chosen[form] = min(chosen[form], lemma, key=lambda word: rank.get(word, len(rank)))
    return {lemma: lemma for lemma in chosen.values()} | chosen, listed


def _one_for_each(
    pairs: Sequence[tuple[str, str]], listed: set[str], vocabulary: Vocabulary
) -> dict[str, str]:
    """`listed` are the words that are given as their own lemma, and not only as other forms'."""
    are_words = are_runs([lemma for _, lemma in pairs], vocabulary.lang).tolist()
    lemmas: dict[str, str] = {}
    rivals: dict[str, set[str]] = defaultdict(set)
    for form, lemma in compress(pairs, are_words):
        if lemmas.setdefault(form, lemma) != lemma:
            rivals[form].update((lemma, lemmas[form]))
    return lemmas | (_likeliest(rivals, listed, lemmas, vocabulary) if rivals else {})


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
            samples[Rule.between(word, lemmas[word])].append(counts[word] / uses[lemmas[word]])
    shares = {rule: geometric_mean(own) for rule, own in samples.items() if len(own) > 4}

    def expected(form: str, lemma: str) -> float:
        if lemma == form:
            return max(uses[lemma], (form in listed) * counts.get(form, 0) / MAX_SURPRISE)
        return uses[lemma] * shares.get(Rule.between(form, lemma), 1)

    return {form: max(sorted(own), key=partial(expected, form)) for form, own in rivals.items()}


def _labelled_whole(
    gold: Gold, lemmas: Mapping[str, str], listed: set[str], lang: str
) -> list[str]:
    """The words whose labels deny an ending: evening, news. Not been, which is no lemma."""
    denied = []
    for word, (morphs, *_) in zip(fold_all(gold, lang), gold.values(), strict=True):
        lemma, last_cut = lemmas.get(word, word), max(cuts_of(morphs), default=0)
        lacks_ending = not last_cut or last_cut + 2 < len(lemma) < len(word)
        if word.startswith(lemma) and lacks_ending and (word == lemma or word in listed):
            denied.append(word)
    return [word for word in denied if is_one_run(word, lang)]
