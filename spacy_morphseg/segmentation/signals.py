"""Evidence for a cut, from spelling and counts. Every signal means the same in any language."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..letters import HashIndex, combine
from ..network import Network
from .gaps import Gaps, Groups, Side

Columns = dict[str, np.ndarray]  # Named signals, with one value for each gap.
SCALE = np.float32(1024)
# Letters before and after a gap. Gaps that share them pool their evidence.
CONTEXTS = ((0, 99), (0, 2), (0, 3), (1, 1), (1, 3), (2, 2), (3, 0))


@dataclass
class Signals:
    """What is known of each gap: regardless of direction, and in each of its two readings."""

    shared: Columns
    forward: Columns
    backward: Columns
    mirror: np.ndarray

    def __or__(self, other: "Signals") -> "Signals":
        return Signals(
            self.shared | other.shared,
            self.forward | other.forward,
            self.backward | other.backward,
            self.mirror,
        )

    def names(self) -> list[str]:
        sides = [f"{side} {name}" for side in ("left", "right") for name in self.forward]
        return [*self.shared, *sides]

    def scores(self, network: Network) -> np.ndarray:
        """The network's score for every gap."""
        blocks = (slice(start, start + 4096) for start in range(0, len(self.mirror), 4096))
        return np.concatenate([network(self.matrix(block)) for block in blocks])

    def matrix(self, gaps: np.ndarray | slice, mirrored: bool = False) -> np.ndarray:
        """(gaps, signals). If `mirrored`, as they would be were the words spelt backwards."""
        mirror = self.mirror[gaps]
        shared = [values[gaps] for values in self.shared.values()]
        forward = [values[gaps] for values in self.forward.values()]
        backward = [values.take(mirror) for values in self.backward.values()]
        sides = backward + forward if mirrored else forward + backward
        matrix = np.array(shared + sides, np.float32)
        matrix *= 1 / SCALE
        return matrix.T


def compact(columns: Columns) -> Columns:
    """Signals as `Signals` holds them: two-byte fixed point up to 32, to save memory."""
    return {name: (values * SCALE).astype(np.int16) for name, values in columns.items()}


class Reading:
    """One side's view of the vocabulary: the statistics that several signals share."""

    def __init__(self, side: Side, counts: np.ndarray) -> None:
        self.side = side
        # One value for each word, and a last one for "no word".
        self.log_count = np.append(np.log(counts / counts[-1]), 0).astype(np.float32)
        # From 0 for the rarest words to about 1. Ranks compare across corpus sizes.
        rank = np.searchsorted(-counts, -counts, side="right")
        self.commonness = np.append(np.log(len(counts) / rank) / 10, 0).astype(np.float32)
        self.contexts = {span: side.context(*span) for span in CONTEXTS}
        self.affix = self.contexts[0, 99]
        self.branch = side.context(99, 1)
        self.is_word = side.base_word >= 0
        self.base_length = (side.position - side.start).astype(np.int32)
        # The words, or -1, that a base is but for its last letter: mak, happi, stopp.
        letters = side.letters
        longer = HashIndex(letters.hash(letters.starts, letters.ends - 1)).find(side.base_hashes())
        self.lost_letter = np.where(longer == side.word, -1, longer)
        replaced = side.before(self.lost_letter, -1)
        self.changed_letter = np.where(replaced == side.base_word, -1, replaced)
        self.is_doubled = letters.codes[side.position - 1] == letters.codes[side.position - 2]

    @cached_property
    def sibling(self) -> np.ndarray:
        """The same gap in the commonest word that continues the base differently, or -1."""
        top = self.side.base.first(np.arange(len(self.is_word)))
        apart = self.branch.ids != self.branch.ids[top]
        return np.where(apart, top, self.side.base.first(np.flatnonzero(apart)))

    @cached_property
    def sibling_word(self) -> np.ndarray:
        return np.where(self.sibling >= 0, self.side.word[self.sibling], -1)

    def rules(self) -> Groups:
        """Gaps whose affix and whose sibling's affix are the same."""
        affixes = self.side.letters.hash(self.side.position, self.side.end)
        return Groups(combine(affixes, np.where(self.sibling >= 0, affixes[self.sibling], 0)))

    def above_chance(self, values: np.ndarray) -> np.ndarray:
        """Short bases are words, and branch, by accident. Take away what length explains."""
        totals = np.bincount(self.base_length, values)
        means = totals / np.maximum(np.bincount(self.base_length), 1)
        return values - means.astype(np.float32)[self.base_length]

    def pooled(self, name: str, values: np.ndarray) -> Columns:
        columns: Columns = {}
        for (before, after), groups in self.contexts.items():
            columns |= compact({f"{name} around {before}|{after}": groups.mean_of_others(values)})
        return columns


class Evidence:
    """The gaps of a vocabulary, ready to give signals."""

    def __init__(self, gaps: Gaps) -> None:
        self.gaps = gaps
        self.forward = Reading(gaps.forward, gaps.vocabulary.counts)
        self.backward = Reading(gaps.backward, gaps.vocabulary.counts)

    def spelling_signals(self) -> Signals:
        side, mirror = self.gaps.forward, self.gaps.mirror
        commonness = self.forward.commonness
        forward, backward = _side_signals(self.forward), _side_signals(self.backward)
        shared = {
            "commonness": commonness[side.word],
            "has counts": np.full(len(mirror), commonness[0] > 0),
            "length": np.log(side.end - side.start),
            "both are words": np.minimum(forward["free base"], backward["free base"][mirror])
            / SCALE,
        }
        return Signals(compact(shared), forward, backward, mirror)


def _side_signals(reading: Reading) -> Columns:
    side, is_word = reading.side, reading.is_word
    base, branch, affix = side.base, reading.branch, reading.affix
    own_count = reading.log_count[side.word]
    lead = np.clip(reading.log_count[side.base_word] - own_count, -6, 6) * is_word
    family = base.sizes + is_word
    variety = np.log(base.sum(1 / branch.sizes) + is_word)
    surprise = np.log(family / branch.sizes)
    entropy = (base.sum(surprise) + is_word * np.log(family)) / family
    parent = reading.above_chance(is_word * (0.6 + 0.4 * np.tanh(lead)))
    branching = reading.above_chance(entropy)
    has_sibling = reading.sibling >= 0
    rule_uses = reading.rules().sizes
    support = np.log(rule_uses) * has_sibling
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
        "sibling is commoner": has_sibling
        * np.clip(reading.log_count[reading.sibling_word] - own_count, -6, 6),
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
