"""Evidence for a cut, from spelling and counts. Every signal means the same in any language."""

from itertools import chain

import numpy as np

from ...numeric.hashes import combine, number
from .signals import Named, Signals, compact
from .splits import BothWays, Splits


def spelling_signals(directions: BothWays) -> Signals:
    gaps, around = directions.gaps, directions.suffixes.around
    shared = {
        "list size": np.full(len(gaps), np.log(len(gaps.vocabulary.words)) / 3),
        "commonness": gaps.commonness.take(gaps.word),
        "length": np.log(gaps.end - gaps.start, dtype=np.float32),
        "share of 1|1": np.log(around[1, 1].sizes / len(gaps)),
        "count of 2|2": np.log(around[2, 2].sizes),
    }
    return Signals(compact(shared.items()), *directions.signals(_directed))


def _directed(splits: Splits) -> Named:
    return chain(_branching(splits), _rules(splits), _attachment(splits))


def _branching(splits: Splits) -> Named:
    """How freely words go on after the base."""
    base, branch, affix, is_word = splits.base, splits.branch, splits.affix, splits.is_word
    family = base.sizes + is_word
    surprise = np.log(family / branch.sizes)
    entropy = (base.sum(surprise) + is_word * np.log(family)) / family
    yield "base length", np.log(splits.base_length, dtype=np.float32)
    yield "surprise", surprise
    yield "entropy before", splits.before(entropy)
    yield "entropy after", splits.after(entropy)
    yield "affix surprise", np.log(splits.after(affix.sizes, len(splits.longest)) / affix.sizes)
    branching = splits.above_chance(entropy)
    yield "branching by affix", affix.mean_of_others(branching)
    yield from splits.pooled("branching", branching, (0, 3), (1, 1), (2, 2))


def _rules(splits: Splits) -> Named:
    """A rule swaps the word's affix for its sibling's."""
    affix, paired = splits.affix, np.flatnonzero(splits.sibling >= 0)
    affixes = affix.ids.view(np.uint64)
    rules = number(combine(affixes[paired], affixes[splits.sibling[paired]]))
    uses = np.zeros(len(affixes), np.float32)
    uses[paired] = np.bincount(rules)[rules]
    support = np.log(np.maximum(uses, 1))
    yield "rule support", support
    yield "rule share", uses / (affix.sizes + 2)
    yield from splits.pooled("support", splits.above_chance(support), (1, 3), (3, 0))


def _attachment(splits: Splits) -> Named:
    """An affix attaches if its other words have a commoner base that is a word."""
    base, is_word, parents = splits.base, splits.is_word, splits.parents
    lead, has_parent = splits.lead_of(splits.base_word), parents.word >= 0
    yield "free base", is_word * np.minimum(splits.base_length - 2, 4, dtype=np.float32) / 4
    yield "base's lead", lead
    yield "has a parent", has_parent
    yield "parent's lead", parents.lead
    yield "parent lost a letter", parents.lost_letter
    yield "parent changed a letter", splits.before(parents.lost_letter)

    free = splits.above_chance(is_word * (0.6 + 0.4 * np.tanh(lead)))
    attaches = splits.affix.mean_of_others(free)
    productive = np.maximum(attaches, 0)
    yield "affix attaches", attaches
    yield "affix attaches before", splits.before(attaches)
    yield from splits.pooled("attachment", free, (1, 3))
    yield "base takes affixes", np.log(np.maximum(base.sum(productive) - productive, 0) + 1)
    yield "base's affixes attach", base.mean_of_others(attaches)
    yield "parent and affix", has_parent * (0.6 + 0.4 * np.tanh(parents.lead)) * productive
