"""Fit the choice of readings to a language, from the user's sentences."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...analysis.context import Tokens
from ...analysis.habits import SLOT_BITS, Habits, habit_signals
from ...analysis.reader import Reader
from ...data.labels import Sentence
from ...lexicon.table import Lexicon
from ...segmentation.cutter import Cutter
from ...segmentation.ngrams import SparseLearner
from ...text.words import fold_all
from .choices import BATCH, N_CASES, Choices, right_answers

MAX_TOKENS = 150_000  # Those that are fitted on. All are counted.
EPOCHS = 4
MIN_TOKENS = 1000  # Fewer only teach their pairs.


def count_lemmas(sentences: Sequence[Sentence], lang: str) -> dict[str, Counter[str]]:
    words = [word for sentence in sentences for word in sentence if word[1]]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    sides = fold_all([word[0] for word in words], lang), fold_all([word[1] for word in words], lang)
    for form, lemma in zip(*sides, strict=True):
        counts[form][lemma] += 1
    return dict(counts)


def _is_withheld(form: str, lemmas: Counter[str]) -> bool:
    """Half the forms that occur once stand in for those that the treebank lacks."""
    return lemmas.total() == 1 and zlib.crc32(form.encode(errors="replace")) % 2 == 0


def treebank_pairs(sentences: Sequence[Sentence], lang: str, withholds: bool) -> dict[str, str]:
    """Each form's commonest lemma, as written, for the table to learn from."""
    counts = count_lemmas(sentences, lang)
    seen = Counter((form, lemma) for sentence in sentences for form, lemma, _ in sentence if lemma)
    pairs = dict(pair for pair, _ in reversed(seen.most_common()))
    keys = zip(pairs.items(), fold_all(pairs, lang), strict=True)
    return dict(pair for pair, key in keys if not (withholds and _is_withheld(key, counts[key])))


def learn_habits(
    sentences: Sequence[Sentence], reader: Reader, lexicon: Lexicon, cutter: Cutter, seed: int
) -> Habits:
    lang, counts = cutter.lang, count_lemmas(sentences, cutter.lang)
    uses = Counter(lemma for own in counts.values() for lemma in own.elements())
    habits = Habits(str(lang), {form: dict(own) for form, own in counts.items()}, dict(uses))
    sentences = sentences[:: sum(map(len, sentences)) // MAX_TOKENS + 1]
    tokens = Tokens.of_sentences([[word[0] for word in sentence] for sentence in sentences])
    _, gold, are_names = zip(*(word for sentence in sentences for word in sentence), strict=True)
    offers = replace(reader, habits=habits).offers(lexicon, cutter, tokens)
    _, signals, possible = reader.signals(offers)
    right = right_answers(offers, possible, gold, np.array(are_names), lang)
    lemmas = offers.lemmas(np.arange(len(right)))
    # A token is no evidence for itself, and its lemma is on offer only if others would offer it.
    evidence, is_own = habits.evidence(offers, lemmas), right.any(1)
    evidence = np.maximum(evidence - np.column_stack([is_own, is_own | True, is_own]), 0)
    begins = [offers.keys[at].startswith(w) for at, w in zip(offers.token, lemmas, strict=True)]
    kept = np.flatnonzero(~offers.is_extra | (evidence[:, 0] + evidence[:, 2] * begins > 0))
    kept = kept[np.argsort(offers.token[kept], kind="stable")]
    # The table was taught the other forms that occur once, so it is right for them too easily.
    weights = [
        (own := counts.get(key, Counter())).total() > 1 or 2 * _is_withheld(key, own)
        for key in offers.keys
    ]
    choices = Choices(
        offers.token[kept],
        habit_signals(signals, evidence)[kept],
        np.where(possible, reader.network(signals), -np.inf)[kept],
        right[kept],
        np.array(weights, float),
        habits.slots(offers, lemmas)[kept],
    )
    learner = SparseLearner(N_CASES << SLOT_BITS, rate=0.05)
    network = choices.fit(EPOCHS * len(gold) // BATCH + 30, 32, 0.3, seed, learner)
    table = learner.weights.astype(np.float16).reshape(-1, N_CASES)
    return replace(habits, network=network, weights=table)
