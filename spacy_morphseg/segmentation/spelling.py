"""Evidence for a cut, from spelling and counts. Every signal means the same in any language."""

import numpy as np

from .readings import Evidence, Reading
from .signals import SCALE, Columns, Signals, compact


def spelling_signals(evidence: Evidence) -> Signals:
    side, mirror = evidence.gaps.forward, evidence.gaps.mirror
    commonness = evidence.forward.commonness
    forward, backward = _side_signals(evidence.forward), _side_signals(evidence.backward)
    both_free = np.minimum(forward["free base"], backward["free base"][mirror])
    shared = {
        "commonness": commonness[side.word],
        "has counts": np.full(len(mirror), commonness[0] > 0),
        "length": np.log(side.end - side.start),
        "both are words": both_free / SCALE,
    }
    return Signals(compact(shared), forward, backward, mirror)


def _side_signals(reading: Reading) -> Columns:
    side, is_word = reading.side, reading.is_word
    base, branch, affix = side.base, reading.branch, reading.affix
    own_count = reading.log_count[side.word]
    # How much commoner the base is than the word, and how freely words branch after it.
    lead = np.clip(reading.log_count[side.base_word] - own_count, -6, 6) * is_word
    family = base.sizes + is_word
    variety = np.log(base.sum(1 / branch.sizes) + is_word)
    surprise = np.log(family / branch.sizes)
    entropy = (base.sum(surprise) + is_word * np.log(family)) / family
    parent = reading.above_chance(is_word * (0.6 + 0.4 * np.tanh(lead)))
    branching = reading.above_chance(entropy)
    has_sibling = reading.sibling >= 0
    sibling_lead = np.clip(reading.log_count[reading.sibling_word] - own_count, -6, 6)
    rule_uses = reading.rules().sizes
    support = np.log(rule_uses) * has_sibling
    # An affix attaches if its other words have a commoner base that is a word.
    attaches = affix.mean_of_others(parent)
    productive = np.maximum(attaches, 0)
    n_words, firsts = len(reading.log_count), np.flatnonzero(side.is_first)
    confirmed = productive * np.maximum(parent, 0)
    # Inflected forms take few further affixes. Stems take many.
    offspring = np.log1p(np.bincount(side.base_word + 1, productive, n_words)[1:])[side.word]
    columns = {
        "base length": np.log(reading.base_length),
        "base is one letter": side.is_first,
        "base is a word": is_word,
        "base commonness": reading.commonness[side.base_word],
        "free base": is_word * np.minimum(reading.base_length - 2, 4) / 4,
        "base is commoner": lead,
        "family size": np.log(family),
        "variety": variety,
        "entropy": entropy,
        "entropy before": side.before(entropy),
        "entropy after": side.after(entropy),
        "surprise": surprise,
        "affix share": np.log(affix.sizes / len(reading.log_count)),
        "rule support": support,
        "rule share": rule_uses / (affix.sizes + 2) * has_sibling,
        "sibling is commoner": has_sibling * sibling_lead,
        "sibling's affix attaches": has_sibling * attaches[reading.sibling],
        "base takes affixes": np.log1p(np.maximum(base.sum(productive) - productive, 0)),
        "base's affixes attach": base.mean_of_others(attaches),
        "word takes affixes": offspring,
        "words with affix take affixes": affix.mean_of_others(offspring),
        "words with affix lead": affix.mean_of_others(reading.sibling > np.arange(len(is_word))),
        "affix keeps base free": affix.mean_of_others(is_word),
        "best parent": np.maximum.reduceat(confirmed, firsts)[np.cumsum(side.is_first) - 1],
        "parent and affix": productive * parent,
        "affix attaches before": side.before(attaches),
        "affix attaches after": side.after(attaches),
        "word before": side.before(parent),
        "word after": side.after(parent),
    }
    return {
        **compact(columns | _altered_base(reading)),
        **reading.pooled("parent", parent),
        **reading.pooled("branching", branching),
        **reading.pooled("support", reading.above_chance(support)),
    }


def _altered_base(reading: Reading) -> Columns:
    side = reading.side
    own = reading.commonness[side.word]
    columns = {"doubled letter": reading.is_doubled * side.before(reading.is_word)}
    for name, word in ("lost", reading.lost_letter), ("changed", reading.changed_letter):
        lead = (word >= 0) * (0.5 + reading.commonness[word] - own)
        columns[f"{name} letter"] = lead
        columns[f"affix with {name} letter"] = reading.affix.mean_of_others(
            reading.above_chance(lead)
        )
    return columns
