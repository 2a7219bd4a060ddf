"""Learn which morphs are prefixes and suffixes, from the cuts, the forest and any labels."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...data.labels import Gold, kinds_of
from ...derivation.forest import Forest
from ...numeric.hashes import first_of_each, number
from ...numeric.network import sigmoid
from ...segmentation.kinds import MAX_RARE_SUFFIX, UNKNOWN_ODDS, Affixes
from ...text.letters import Letters
from ...text.words import fold_all

# An affix is used in at least this share of the vocabulary's words.
PREFIX_SHARE, SUFFIX_SHARE = 1 / 1000, 1 / 4000
MAX_PREFIX = 5
MIN_FORMS = 3  # A morph with a paradigm this large is a word in its own right.
WORD_COST = 3  # In log-odds against its being an affix.
GUESS_WEIGHT = 0.5  # In labelled uses.
HALF_COVERAGE = 300  # The labels that show half of a language's common affixes.


def learn_affixes(
    letters: Letters, cuts: np.ndarray, forest: Forest, labels: Iterable[Gold], lang: str
) -> Affixes:
    """`cuts` are positions in the commonest words. Later labels outrank earlier ones."""
    odds = _from_cuts(letters, cuts, forest)
    for gold in labels:
        odds = _with_labels(odds, gold, lang)
    return Affixes({morph: np.round(pair, 2).tolist() for morph, pair in odds.items()})


def _from_cuts(letters: Letters, cuts: np.ndarray, forest: Forest) -> dict[str, np.ndarray]:
    """Find each word's main stem, and count how often each morph stands on either side."""
    starts = np.sort(np.append(letters.starts, cuts))
    ends = np.sort(np.append(letters.ends, cuts))
    word = np.searchsorted(letters.starts, starts, side="right") - 1
    hashes = letters.hash(starts, ends)
    morph = number(hashes)
    uses, first = np.bincount(morph), first_of_each(morph)
    # At first, the main stem is the rarest morph, or a longer one that is nearly as rare.
    merit = 0.7 * np.minimum(ends - starts, 5) - np.log(uses[morph])
    for _ in range(4):
        stem = np.lexsort((-merit, word))[np.searchsorted(starts, letters.starts)]
        role = np.sign(np.arange(len(word)) - stem[word]) + 1
        counts = np.bincount(3 * morph + role, minlength=3 * len(uses)).reshape(-1, 3)
        before, at, after = np.log(counts + np.array([0.2, 1, 0.2]))[morph].T
        # Up to a constant for each word, the likelihood that this morph is its main stem.
        merit = np.cumsum(before) - before + at - np.cumsum(after)
    before, at, after = counts.T
    opens = np.bincount(morph[starts == letters.starts[word]], minlength=len(uses))
    lengths = (ends - starts)[first]
    is_long = lengths > MAX_RARE_SUFFIX
    prefix = np.log((before + 0.1) / (at + 1)) - 1 - 2 * np.maximum(lengths - MAX_PREFIX, 0)
    # A compound's second stem also follows the main one, but unlike a suffix it opens words.
    suffix = np.log((after + 0.1) / (np.where(is_long, 5 * opens, at) + 1))
    rare = np.maximum(np.multiply([PREFIX_SHARE, SUFFIX_SHARE], len(stem)), 3)
    prefix = np.where(before >= rare[0], prefix, np.minimum(prefix, 0) - 1)
    suffix = np.where(is_long & (after < rare[1]), np.minimum(suffix, 0) - 1, suffix)
    lemma_of = forest.lemmatizer.lemma_of
    n_forms = np.append(np.bincount(lemma_of)[lemma_of], 0)[
        forest.lexicon.index.find(hashes[first])
    ]
    prefix -= WORD_COST * ((n_forms >= 2 * MIN_FORMS) & (lengths > 2))
    kept = np.flatnonzero((uses >= rare[1]) | ~is_long)
    texts = (letters.lines[starts[i] - 1 : ends[i] - 1] for i in first[kept].tolist())
    return dict(zip(texts, np.column_stack([prefix, suffix])[kept], strict=True))


def _with_labels(odds: dict[str, np.ndarray], gold: Gold, lang: str) -> dict[str, np.ndarray]:
    analyses = [morphs for (morphs, *_) in gold.values() if kinds_of(morphs) and len(morphs) > 1]
    texts = fold_all([morph for morphs in analyses for morph in morphs], lang)
    uses = Counter(
        zip(texts, (kind for morphs in analyses for kind in kinds_of(morphs)), strict=True)
    )
    # A common affix that many labels never show is no affix.
    doubt = np.array([4, 1]) * len(analyses) / (len(analyses) + HALF_COVERAGE)
    taught = {morph: pair - doubt * (pair > -doubt) for morph, pair in odds.items()}
    for morph in dict.fromkeys(texts):
        guess = sigmoid(np.array(taught.get(morph, UNKNOWN_ODDS[len(morph) > MAX_RARE_SUFFIX])))
        as_affix = np.array([uses[morph, "prefix"], uses[morph, "suffix"] + uses[morph, "joiner"]])
        if as_affix.any() or morph in odds or len(morph) <= MAX_RARE_SUFFIX:
            as_stem = uses[morph, "stem"] + GUESS_WEIGHT * (1 - guess)
            taught[morph] = np.log((as_affix + GUESS_WEIGHT * guess + 1e-3) / (as_stem + 1e-3))
    return taught
