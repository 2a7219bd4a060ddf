"""Learn how much each relative counts, by rebuilding the table's own words."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ...composition.ranking import BLOCK, RelativeRanker, by_slot, softmax
from ...composition.relatives import TableWords
from ...composition.signals import MIN_USES, RuleRecord, relative_signals
from ...numeric.arrays import pair_cosines, slices, unit_length
from ...numeric.hashes import distinct
from ...numeric.network import Gradient, Network, fit_network, minibatches
from ...numeric.threads import spread
from ...text.letters import Letters

N_EXAMPLES = 20_000
BATCH, EPOCHS, MIN_STEPS = 128, 4, 150
COMPOUND_SHARE = 0.02
MIN_MEMBER = 4  # Shorter words are often affixes too.


def fit_ranker(
    lexicon: TableWords, examples: np.ndarray, units: np.ndarray, rng: np.random.Generator
) -> RelativeRanker | None:
    """`examples` index the known words and their `units`. None if they have no relatives."""
    record = _fit_record(lexicon, examples, units)
    compounds, meanings = invented_compounds(lexicon, examples, units)
    examples = examples[:N_EXAMPLES]
    words = Letters.of([*lexicon.letters.words(examples), *compounds])
    found = lexicon.relatives(words)
    is_real = found.word < len(examples)
    if not is_real.any():
        return None
    targets = np.vstack([units[examples], meanings])
    own = np.full(len(is_real), np.nan, np.float32)
    own[is_real] = pair_cosines(units, examples[found.word[is_real]], found.relative[is_real])
    from_record = record.signals(lexicon.rule_hashes(words, found), own)
    signals = relative_signals(lexicon, words, found, from_record)
    relatives = by_slot(found, found.relative, len(targets), -1)
    slotted = by_slot(found, signals, len(targets))
    return RelativeRanker(lexicon, record, _fit_attention(slotted, relatives, targets, units, rng))


def _fit_record(lexicon: TableWords, examples: np.ndarray, units: np.ndarray) -> RuleRecord:
    def links(part: slice) -> tuple[np.ndarray, np.ndarray]:
        words = Letters.of(lexicon.letters.words(examples[part]))
        found = lexicon.relatives(words)
        cosines = pair_cosines(units, examples[part][found.word], found.relative)
        return lexicon.rule_hashes(words, found), cosines

    parts = spread(links, slices(len(examples), BLOCK))
    hashes, cosines = map(np.hstack, zip(*parts, strict=True))
    unique, ids = distinct(hashes.ravel())
    uses, totals = np.bincount(ids), np.bincount(ids, np.tile(cosines, len(hashes)))
    kept = uses >= MIN_USES
    return RuleRecord(unique[kept], uses[kept].astype(np.float32), totals[kept].astype(np.float32))


def invented_compounds(
    lexicon: TableWords, examples: np.ndarray, units: np.ndarray
) -> tuple[Sequence[str], np.ndarray]:
    """Pairs of words, joined. A table with few compounds cannot show that both members count."""
    some = examples[:N_EXAMPLES]
    members = some[lexicon.letters.lengths[some] >= MIN_MEMBER]
    members = np.sort(members)[: 2 * int(COMPOUND_SHARE * len(members))]
    first, last = members.reshape(2, -1)
    pairs = zip(lexicon.letters.words(first), lexicon.letters.words(last), strict=True)
    return list(map("".join, pairs)), unit_length(units[first] + units[last])


def _fit_attention(
    signals: np.ndarray,
    relatives: np.ndarray,
    targets: np.ndarray,
    units: np.ndarray,
    rng: np.random.Generator,
) -> Network:
    """Learn scores whose softmax, as weights on a word's relatives, points at its target.

    `signals` is (words, slots, signals), and `relatives` is (words, slots) with -1 for none.
    """
    present = relatives >= 0
    usable = np.flatnonzero(present.any(1))
    steps = max(EPOCHS * len(usable) // BATCH, MIN_STEPS)

    def gradient(batch: np.ndarray, scores: np.ndarray) -> np.ndarray:
        slotted = np.full(present[batch].shape, -np.inf, np.float32)
        slotted[present[batch]] = scores
        weights, vectors, target = softmax(slotted), units[relatives[batch]], targets[batch]
        mean = (weights[:, None] @ vectors)[:, 0]
        norm = np.linalg.norm(mean, axis=1, keepdims=True) + 1e-6
        cosine = (mean * target).sum(1, keepdims=True) / norm
        d_weights = (vectors @ ((cosine * mean / norm - target) / norm)[:, :, None])[:, :, 0]
        d_scores = weights * (d_weights - (weights * d_weights).sum(1, keepdims=True))
        return d_scores[present[batch]] / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for places in minibatches(len(usable), BATCH, steps, rng):
            batch = usable[places]
            yield signals[batch][present[batch]], partial(gradient, batch)

    sample = signals[usable[:2000]][present[usable[:2000]]]
    return fit_network(sample, batches(), steps=steps, units=24, decay=0.02, rng=rng, rate=0.02)
