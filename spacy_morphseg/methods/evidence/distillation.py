"""What cuts words at run time: the vocabulary's scores, and n-grams that were taught them."""

from collections.abc import Sequence

import numpy as np

from ...numeric.arrays import ranges
from ...numeric.hashes import first_of_each, number
from ...numeric.network import sigmoid
from ...segmentation.ngrams import SparseLearner, all_feature_slots, table_size
from ...segmentation.stored import StoredCuts
from ...text.letters import Letters

SHARPNESS = 1.5  # N-grams learn better from firmer targets.
LABEL_REPEATS = 5
N_FILLED = 6000  # Words. A longer list gains nothing from made-up ones.
MIN_HEAD = 3
SUREST = 252 / 255  # Under the highest threshold, so that granularity 0 leaves known words whole.


def with_crossings(
    words: Sequence[str], scores: np.ndarray, rng: np.random.Generator
) -> tuple[list[str], np.ndarray]:
    """Fill a short list up with words, or their heads, under other words' endings.

    Its few words show each affix beside too few letters, and are shorter than those to come.
    """
    letters, cuts, n = Letters.of(words), np.flatnonzero(scores > 0), N_FILLED - len(words)
    if n <= 0 or not len(cuts):
        return list(words), scores
    (position, word), first_gap = letters.gaps, letters.first_gap
    offset = position - letters.starts[word]
    whole = np.flatnonzero(letters.lengths >= MIN_HEAD)
    heads = np.c_[np.append(word[cuts], whole), np.append(offset[cuts], letters.lengths[whole])]
    made, parts = [], [scores]
    for (head, size), cut in zip(rng.choice(heads, n), rng.choice(cuts, n), strict=True):
        made.append(words[head][:size] + words[word[cut]][offset[cut] :])
        parts += scores[first_gap[head] :][: size - 1], scores[cut : first_gap[word[cut] + 1]]
    return [*words, *made], np.concatenate(parts)


def teach_ngrams(
    words: Sequence[str],
    sizes: Sequence[int],
    scores: np.ndarray,
    labelled: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """A table of weights, from the log-odds of each gap of the words."""
    targets, n_gaps = sigmoid(SHARPNESS * scores), len(scores)
    size, n_passes = table_size(n_gaps), 1 + 200_000 // (n_gaps + 10_000)
    slots, learner = all_feature_slots(words, size, sizes), SparseLearner(size, rate=0.12)
    order = np.append(np.tile(np.arange(n_gaps), n_passes), np.tile(labelled, LABEL_REPEATS))
    for batch in np.array_split(rng.permutation(order), len(order) // 1024 + 1):
        features = slots.take(batch, axis=0).astype(np.intp)
        learner.update(features, sigmoid(learner.scores(features)) - targets[batch])
    # Undoing the sharpness makes the n-grams' confidence comparable with the stored words'.
    return learner.quantised(SHARPNESS)


def store_cuts(letters: Letters, scores: np.ndarray, stem_lengths: np.ndarray) -> StoredCuts:
    """The cuts of the words, and of the stems that are no words, which compounds may hold."""
    forms = np.flatnonzero(stem_lengths)
    word = np.append(np.arange(len(letters.starts)), forms)
    lengths = np.append(letters.lengths, stem_lengths[forms])
    hashes = letters.hash(letters.starts[word], letters.starts[word] + lengths)
    kept = np.sort(first_of_each(number(hashes)))
    gaps = ranges(letters.first_gap[word[kept]], lengths[kept] - 1)[0]
    cuts = np.minimum(sigmoid(scores[gaps]), SUREST)
    return StoredCuts.of_gaps(hashes[kept], lengths[kept], cuts)
