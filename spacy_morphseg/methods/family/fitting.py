"""Fit the family vote to a table, by rebuilding its own words from their relatives."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...composition.attention import RuleRecord, by_slot, fit_attention, relative_signals
from ...composition.composer import FamilyComposer, key_of
from ...composition.directions import Directions
from ...composition.quality import QualityModel, Spelling, random_strings
from ...composition.relatives import Lexicon, Relatives
from ...composition.voting import BLOCK, RelativeRanker, Space, quality_signals
from ...data.word_vectors import WordVectors
from ...numeric.arrays import pair_cosines, slices, unit_length
from ...numeric.threads import spread
from ...progress import progress
from ...text.letters import Letters

MAX_KNOWN = 500_000
N_EXAMPLES = 80_000
LAST_EXAMPLE = 160_000
N_TRUST_EXAMPLES = 20_000
SHARPENING = 0.75
HALF_TRUST_COUNT = 300  # At this count, a word's own row and a good family weigh about the same.


def fit_composer(vectors: WordVectors, lang: str, seed: int = 0) -> FamilyComposer | None:
    """None if the table's words have no relatives to learn from."""
    rng = np.random.default_rng(seed)
    first: dict[str, int] = {}
    for index, word in enumerate(vectors.words[:MAX_KNOWN]):
        first.setdefault(key_of(word, lang), index)
    first.pop("", None)
    keys, known = list(first), vectors.select(np.array(list(first.values()), np.intp))
    if len(keys) < 2:
        return None
    mean = known.mean()
    units = known.table[known.rows]
    units -= mean
    norms = np.sqrt(np.einsum("ij,ij->i", units, units)) + np.float32(1e-9)
    units /= norms[:, None]
    space = Space(known.rows.astype(np.int32), mean, norms)
    # The commonest words are irregular and the rarest rows are noisy: learn from those between.
    examples = rng.permutation(np.arange(len(keys))[len(keys) // 200 : LAST_EXAMPLE])[:N_EXAMPLES]
    words = [keys[index] for index in examples]
    ranker = _fit_ranker(Lexicon("\n".join(keys)), words, examples, units, rng)
    if ranker is None:
        return None
    spelling = Spelling.of(ranker.lexicon.letters)
    poll = partial(_poll, ranker, space, spelling, known.table)
    votes, direction_keys, signals = poll(words)
    targets = units[examples]
    # Where the voters disagree, their mean is short, and so says little of the target's length.
    scale = np.vdot(targets, votes) / np.vdot(votes, votes)
    directions = Directions.fit(direction_keys, targets - scale * votes)
    cosines = np.einsum("ij,ij->i", unit_length(votes), targets)
    noise = poll(random_strings(words, rng))[2]
    judge = QualityModel.fit(spelling, signals, cosines, noise, rng)
    sharpen = _sharpening(votes[:20_000] + directions.total(direction_keys[:, :20_000]), targets)
    return FamilyComposer(lang, ranker, space, directions, sharpen, judge)


def _fit_ranker(
    lexicon: Lexicon,
    words: Sequence[str],
    examples: np.ndarray,
    units: np.ndarray,
    rng: np.random.Generator,
) -> RelativeRanker | None:
    def survey(part: slice) -> tuple[np.ndarray, np.ndarray, Letters, Relatives]:
        letters = Letters.of(words[part])
        found = lexicon.relatives(letters)
        cosines = pair_cosines(units, examples[part][found.word], found.relative)
        return lexicon.rule_hashes(letters, found), cosines, letters, found

    surveys = (result[:2] for result in spread(survey, slices(len(words), BLOCK)))
    record = RuleRecord.tally(*(np.hstack(parts) for parts in zip(*surveys, strict=True)))
    hashes, cosines, letters, found = survey(slice(N_TRUST_EXAMPLES))
    targets = examples[:N_TRUST_EXAMPLES]
    if not len(cosines):
        return None
    signals = relative_signals(lexicon, letters, found, record.signals(hashes, cosines))
    relatives = by_slot(found, found.relative, len(targets), -1)
    used = (relatives >= 0).any(1)
    slotted = by_slot(found, signals, len(targets))[used]
    return RelativeRanker(
        lexicon, record, fit_attention(slotted, relatives[used], targets[used], units, rng)
    )


def _poll(
    ranker: RelativeRanker,
    space: Space,
    spelling: Spelling,
    table: np.ndarray,
    words: Sequence[str],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's mean vote, direction keys and quality signals."""

    def poll_part(part: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        letters = Letters.of(words[part])
        ranking = ranker.ranking(letters)
        votes = space.vote(ranking, table)
        return votes, ranking.keys, quality_signals(ranking, votes, spelling.scores(letters))

    parts = progress("Rebuilding words", slices(len(words), BLOCK))
    votes, keys, signals = zip(*spread(poll_part, parts), strict=True)
    return np.vstack(votes), np.hstack(keys), np.vstack(signals)


def _sharpening(composed: np.ndarray, true: np.ndarray) -> np.ndarray:
    """Averages crowd into the space's broad directions. Spread them as real rows are spread."""
    variances, axes = np.linalg.eigh(composed.T @ composed / len(composed))
    wanted = ((true[: len(composed)] @ axes) ** 2).mean(0)
    floor = 0.01 * variances.mean() + 1e-9
    gains = ((wanted + floor) / (variances + floor)) ** SHARPENING
    return (axes * gains @ axes.T).astype(np.float32)


def improve_rare_rows(
    composer: FamilyComposer, words: Sequence[str], counts: np.ndarray, table: np.ndarray
) -> None:
    """Blend each row, in place, with its family's estimate, by how precise each one is."""
    rare = np.flatnonzero(counts < 10 * HALF_TRUST_COUNT)
    keys = [key_of(words[index], composer.lang) for index in rare.tolist()]
    # One more than the length, so that no rare words still make one, empty, part.
    parts = spread(lambda part: composer.estimate(keys[part], table), slices(len(keys) + 1, BLOCK))
    estimates, quality = map(np.concatenate, zip(*parts, strict=True))
    quality = np.minimum(quality, 0.9)
    signal = counts[rare] / (counts[rare] + HALF_TRUST_COUNT)
    own, mean = table[rare] - composer.space.mean, composer.space.mean
    blend = unit_length(own) * (np.sqrt(signal) / (1 - signal))[:, None]
    blend += unit_length(estimates - mean) * (quality / (1 - quality**2))[:, None]
    table[rare] = mean + unit_length(blend) * np.linalg.norm(own, axis=1, keepdims=True)
