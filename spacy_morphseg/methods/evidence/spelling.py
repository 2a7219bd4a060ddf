"""Evidence for a cut, from spelling and counts. Every signal means the same in any language."""

import numpy as np

from .signals import SCALE, Named, Signals, compact
from .statistics import AffixStats, GapStats


def spelling_signals(evidence: GapStats) -> Signals:
    side, mirror = evidence.gaps.forward, evidence.gaps.mirror
    commonness = evidence.forward.commonness
    forward, backward = evidence.both_ways(lambda reading: compact(_side_signals(reading)))
    both_free = np.minimum(forward["free base"], backward["free base"][mirror])
    shared = {
        "commonness": commonness[side.word],
        "has counts": np.full(len(mirror), commonness[0] > 0),
        "length": np.log(side.end - side.start),
        "both are words": both_free / SCALE,
    }
    return Signals(compact(shared.items()), forward, backward, mirror)


def _side_signals(reading: AffixStats) -> Named:
    side, is_word = reading.side, reading.is_word
    base, branch, affix = side.base, reading.branch, reading.affix
    yield "base length", np.log(reading.base_length, dtype=np.float32)
    yield "base is one letter", side.is_first
    yield "base is a word", is_word
    yield "base commonness", reading.commonness[side.base_word]
    yield "free base", is_word * np.minimum(reading.base_length - 2, 4, dtype=np.float32) / 4
    own_count = reading.log_count[side.word]
    lead = np.clip(reading.log_count[side.base_word] - own_count, -6, 6) * is_word
    yield "base is commoner", lead

    # How freely words branch after the base.
    family = base.sizes + is_word
    surprise = np.log(family / branch.sizes)
    entropy = (base.sum(surprise) + is_word * np.log(family)) / family
    yield "family size", np.log(family)
    yield "variety", np.log(base.sum(1 / branch.sizes) + is_word)
    yield "entropy", entropy
    yield "entropy before", side.before(entropy)
    yield "entropy after", side.after(entropy)
    yield "surprise", surprise

    has_sibling, rule_uses = reading.sibling >= 0, reading.rules().sizes
    support = np.log(rule_uses) * has_sibling
    yield "affix share", np.log(affix.sizes / len(reading.log_count))
    yield "rule support", support
    yield "rule share", rule_uses / (affix.sizes + 2) * has_sibling
    sibling_lead = np.clip(reading.log_count[reading.sibling_word] - own_count, -6, 6)
    yield "sibling is commoner", has_sibling * sibling_lead

    parent = reading.above_chance(is_word * (0.6 + 0.4 * np.tanh(lead)))
    del own_count, lead, family, surprise, rule_uses, sibling_lead
    yield from _attachment(reading, parent)
    yield from _altered_base(reading)
    yield from reading.pooled("parent", parent)
    yield from reading.pooled("branching", reading.above_chance(entropy))
    yield from reading.pooled("support", reading.above_chance(support))


def _attachment(reading: AffixStats, parent: np.ndarray) -> Named:
    """An affix attaches if its other words have a commoner base that is a word."""
    side, base, affix = reading.side, reading.side.base, reading.affix
    attaches = affix.mean_of_others(parent)
    productive = np.maximum(attaches, 0)
    yield "sibling's affix attaches", (reading.sibling >= 0) * attaches[reading.sibling]
    yield "base takes affixes", np.log1p(np.maximum(base.sum(productive) - productive, 0))
    yield "base's affixes attach", base.mean_of_others(attaches)
    # Inflected forms take few further affixes. Stems take many.
    children = np.bincount(side.base_word + 1, productive, len(reading.log_count))[1:]
    offspring = np.log1p(children, dtype=np.float32)[side.word]
    yield "word takes affixes", offspring
    yield "words with affix take affixes", affix.mean_of_others(offspring)
    yield "words with affix lead", affix.mean_of_others(reading.sibling > np.arange(len(parent)))
    yield "affix keeps base free", affix.mean_of_others(reading.is_word)
    best = np.zeros(len(reading.log_count), np.float32)
    np.maximum.at(best, side.word, productive * parent)
    yield "best parent", best[side.word]
    yield "parent and affix", productive * parent
    yield "affix attaches before", side.before(attaches)
    yield "affix attaches after", side.after(attaches)
    yield "word before", side.before(parent)
    yield "word after", side.after(parent)


def _altered_base(reading: AffixStats) -> Named:
    side, affix = reading.side, reading.affix
    own = reading.commonness[side.word]
    yield "doubled letter", reading.is_doubled * side.before(reading.is_word)
    for name, word in ("lost", reading.lost_letter), ("changed", reading.changed_letter):
        lead = (word >= 0) * (0.5 + reading.commonness[word] - own)
        yield f"{name} letter", lead
        yield f"affix with {name} letter", affix.mean_of_others(reading.above_chance(lead))
