"""Learn which morphs are prefixes and suffixes, from the cuts, the forest and any labels."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...data.labels import Gold, kinds_of
from ...lexicon.table import Lexicon
from ...numeric.arrays import starts_of_runs
from ...numeric.hashes import first_of_each, number
from ...numeric.network import sigmoid
from ...segmentation.cutter import CutModel
from ...segmentation.kinds import MAX_RARE_SUFFIX, UNKNOWN_ODDS, Affixes
from ...text.letters import Letters
from ...text.words import fold_all
from .weights import ForestWeights

N_WORDS = 50_000
MIN_USES = 3  # For a long morph to be listed.
MIN_LABELLED_MORPHS = 300  # Fewer may not show a language's joiners.
GUESS_WEIGHT = 1  # In labelled uses.


def learn_affixes(model: CutModel, lexicon: Lexicon, labels: Iterable[Gold], lang: str) -> Affixes:
    """Later labels outrank earlier ones."""
    morphs, named = morph_signals(model, lexicon)
    signals, weights = np.array(list(named.values()), np.float32).T, ForestWeights.load()
    rows = np.column_stack([weights.prefix(signals), weights.suffix(signals)])
    odds = dict(zip(morphs, rows.clip(-9, 9).astype(float).round(2).tolist(), strict=True))
    taught = [labelled_uses(gold, lang) for gold in labels]
    for labelled in taught:
        for morph, uses in labelled.items():
            guess = sigmoid(np.array(odds.get(morph, UNKNOWN_ODDS[len(morph) > MAX_RARE_SUFFIX])))
            as_affix = np.array([uses["prefix"], uses["suffix"]]) + GUESS_WEIGHT * guess
            odds[morph] = (
                np.log(as_affix / (uses["stem"] + GUESS_WEIGHT * (1 - guess))).round(2).tolist()
            )
    joiners = sorted(
        {morph for labelled in taught for morph, uses in labelled.items() if uses["joiner"]}
    )
    return Affixes(odds, joiners if sum(map(len, taught)) >= MIN_LABELLED_MORPHS else None)


def labelled_uses(gold: Gold, lang: str) -> dict[str, Counter[str]]:
    """How often each morph has each kind, in the words that are cut."""
    analyses = [morphs for (morphs, *_) in gold.values() if kinds_of(morphs) and morphs[1:]]
    texts = fold_all([morph for morphs in analyses for morph in morphs], lang)
    uses: dict[str, Counter[str]] = {text: Counter() for text in texts}
    for text, kind in zip(texts, (k for morphs in analyses for k in kinds_of(morphs)), strict=True):
        uses[text][kind] += 1
        uses[text]["suffix"] += kind == "joiner"
    return uses


def morph_signals(model: CutModel, lexicon: Lexicon) -> tuple[list[str], dict[str, np.ndarray]]:
    """The short morphs and the common ones, and what is known of each."""
    words = lexicon.words[np.arange(min(N_WORDS, len(lexicon.counts)))]
    letters, known, lemma_of = Letters.of(words), lexicon.words, lexicon.lemma_of
    cuts = np.flatnonzero(model.probabilities(letters) > 0.5)
    starts, ends = np.sort(np.append(letters.starts, cuts)), np.sort(np.append(letters.ends, cuts))
    word = np.searchsorted(letters.starts, starts, side="right") - 1
    hashes = letters.hash(starts, ends)
    morph = number(hashes)
    uses, first = np.bincount(morph), first_of_each(morph)
    opens, closes = starts == letters.starts[word], ends == letters.ends[word]
    before, at, after = _places(morph, ends - starts, word, opens).T
    rank = known.index.find(hashes[first])
    is_word, lengths = rank >= 0, (ends - starts)[first]
    counts = np.exp(known.log_counts.astype(float))
    n_forms, paradigm_count = np.bincount(lemma_of), np.bincount(lemma_of, counts)
    ending = (starts - letters.starts[word] >= lexicon.stem_lengths[word]) & (
        lexicon.stem_lengths[word] > 0
    )

    def share(values: np.ndarray) -> np.ndarray:
        return np.bincount(morph, values) / (uses + 1)

    signals = {
        "length": np.log(lengths),
        "share of words": np.log(uses / len(words)),
        "is rare": 1 / np.sqrt(uses),
        "before the stem": np.log((before + 0.2) / (at + 1)),
        "after the stem": np.log((after + 0.2) / (at + 1)),
        "opens words": np.log(share(opens & ~closes) + 0.02),
        "closes words": np.log(share(closes & ~opens) + 0.02),
        "is an ending": share(ending),
        "precedes an ending": share(np.roll(ending, -1) & ~ending),
        "next morph's length": share(np.minimum(np.roll(ends - starts, -1), 6) * ~closes),
        "last morph's length": share(np.minimum(np.roll(ends - starts, 1), 6) * ~opens),
        "is a word": is_word,
        "commonness": is_word * np.log(len(known) / (rank + 30)),
        "paradigm size": is_word * np.log(n_forms[lemma_of[rank]]),
        # Particles are common, and yet have no other forms.
        "share of paradigm": is_word * counts[rank] / paradigm_count[lemma_of[rank]],
    }
    kept = np.flatnonzero((uses >= MIN_USES) | (lengths <= MAX_RARE_SUFFIX))
    texts = [letters.lines[starts[i] - 1 : ends[i] - 1] for i in first[kept].tolist()]
    return texts, {name: values[kept] for name, values in signals.items()}


def _places(
    morph: np.ndarray, lengths: np.ndarray, word: np.ndarray, opens: np.ndarray
) -> np.ndarray:
    """(morphs, 3): how often each stands before, at and after its word's main stem."""
    uses = np.bincount(morph)
    # At first, the main stem is the rarest morph, or a longer one that is nearly as rare.
    merit = 0.7 * np.minimum(lengths, 5) - np.log(uses[morph])
    for _ in range(4):
        best = np.flatnonzero(merit == np.maximum.reduceat(merit, np.flatnonzero(opens))[word])
        stem = best[starts_of_runs(word[best])]
        place = np.sign(np.arange(len(word)) - stem[word]) + 1
        counts = np.bincount(3 * morph + place, minlength=3 * len(uses)).reshape(-1, 3)
        before, at, after = np.log(counts + np.array([0.2, 1, 0.2]))[morph].T
        # Up to a constant for each word, the likelihood that this morph is its main stem.
        merit = np.cumsum(before) - before + at - np.cumsum(after)
    return counts
