"""What is expected of whole words, and corrects the scores of single gaps."""

import numpy as np

from ...numeric.hashes import combine
from ...numeric.network import sigmoid
from .gaps import GapIndex, Groups
from .statistics import AffixStats, GapStats

# All in log-odds.
BIAS = 0.65
RICHNESS_SLOPE, RICHNESS_RANGE = 15, (0.14, 0.2)
COMMON_WORD_COST, OUTGROWN_BASE_COST = 2.5, 3
NAME_COST = 2.5
RIVAL_COST = 0.6
REGULAR_CHANGE_GAIN = 2.5

REGULAR_SHARE = 0.2  # Of an ending's words, those that must show the same change.
FREE_SHARE = 0.1  # Of an affix's words, those whose base must be a word.
SURE_AFFIX = 0.8  # The mean probability from which an affix counts as always cut.
INHERITANCE = 0.5  # The share of a gap's score that comes from the word's parent.


def richness_bias(draft: np.ndarray) -> float:
    """Weights averaged over languages cut too much in plain ones, and too little in rich ones."""
    richness = np.clip(sigmoid(draft).mean(), *RICHNESS_RANGE)
    return float(BIAS + RICHNESS_SLOPE * (richness - np.mean(RICHNESS_RANGE)))


def whole_word_cost(evidence: GapStats) -> np.ndarray:
    """Common words are learnt whole, the more so if they dwarf their base: morning, morn."""
    side, mirror = evidence.gaps.forward, evidence.gaps.mirror
    has_prefix = side.end - side.position > side.position - side.start
    backward = np.where(has_prefix, _best_relative(evidence.backward)[mirror], -np.inf)
    lead = np.maximum(_best_relative(evidence.forward), backward)
    outgrown = sigmoid(evidence.forward.log_count[side.word] - lead - 2)
    return evidence.forward.commonness[side.word] * (
        COMMON_WORD_COST + OUTGROWN_BASE_COST * outgrown
    )


def name_cost(evidence: GapStats) -> np.ndarray:
    """A name takes suffixes, but does not come from a common noun: Washington, washing."""
    vocabulary, reading, side = evidence.gaps.vocabulary, evidence.forward, evidence.gaps.forward
    is_name = np.array([*map(vocabulary.capitalised.__contains__, vocabulary.words), False])
    base = np.where(side.base_word >= 0, side.base_word, reading.sibling_word)
    return NAME_COST * (is_name[side.word] & ~is_name[base])


def plain_inflection(reading: AffixStats, scores: np.ndarray) -> np.ndarray:
    """From 0 to 1: a word no rarer than this one, and an affix that is nearly always cut: cat-s."""
    side = reading.side
    lead = reading.log_count[side.base_word] - reading.log_count[side.word]
    free = reading.is_word & (reading.base_length >= 3) & (lead > -0.5)
    certainty = reading.affix.sum(free * sigmoid(scores)) / (reading.affix.sum(free) + 20)
    return free * np.clip((certainty - SURE_AFFIX) / 0.1, 0, 1)


def _best_relative(reading: AffixStats) -> np.ndarray:
    """The log count of the commonest other word on each gap's base."""
    side, length = reading.side, reading.base_length
    # Short bases have siblings and near misses by accident.
    relatives = [
        side.base_word,
        np.where(reading.is_doubled, side.before(side.base_word, -1), -1),
        np.where(length >= 4, reading.sibling_word, -1),
        np.where(length >= 3, reading.lost_letter, -1),
        np.where(length >= 4, reading.changed_letter, -1),
    ]
    return np.max([reading.log_count[word] for word in relatives], axis=0)


def mend_changed_letters(reading: AffixStats, scores: np.ndarray) -> np.ndarray:
    """A stem keeps its last letter when an affix changes it: happi-ness, not happ-iness."""
    side, letters, parent = reading.side, reading.side.letters, reading.changed_letter
    has_own_parent = reading.is_word & (side.base_word < side.word)
    changed = (parent >= 0) & (parent < side.word) & ~has_own_parent & (reading.base_length > 3)
    # The change is regular if many of the words with this ending had the same letter there.
    ending = side.context(1, 99)
    lost = letters.codes[letters.ends[parent] - 1] * changed
    alike = Groups(combine(ending.ids.astype(np.uint64), lost.astype(np.uint64))).sizes
    regular = changed & (alike > REGULAR_SHARE * (ending.sizes + 10)) & ~side.is_last
    # The affix must be one that whole words take, and more so than with the letter added.
    free_share = reading.affix.mean_of_others(reading.is_word & (scores > 0))
    mended = regular & (free_share > np.maximum(side.before(free_share), FREE_SHARE))
    moved = np.maximum(scores, side.before(scores, -9)) + REGULAR_CHANGE_GAIN
    return np.where(mended, moved, np.where(side.after(mended), np.minimum(scores, -1), scores))


def inherit(side: GapIndex, scores: np.ndarray) -> np.ndarray:
    """Cut a word like the commoner word that it extends: dinners like dinner."""
    extends = np.flatnonzero((scores > 0) & (side.base_word >= 0) & (side.base_word < side.word))
    last = np.full(len(side.letters.starts), -1)
    np.maximum.at(last, side.word[extends], extends)
    inner = np.flatnonzero(np.arange(len(scores)) < last[side.word])
    word = side.word[inner]
    in_parent = inner - side.first_gap[word] + side.first_gap[side.base_word[last[word]]]
    result = scores.copy()
    for _ in range(3):
        result[inner] = scores[inner] + INHERITANCE * (result[in_parent] - scores[inner])
    return result


def compete(side: GapIndex, scores: np.ndarray) -> np.ndarray:
    """Two cuts a letter apart are often one cut in doubt, so each counts against the other."""
    result = scores
    for _ in range(3):
        probabilities = sigmoid(result)
        result = scores - RIVAL_COST * (side.before(probabilities) + side.after(probabilities))
    return result
