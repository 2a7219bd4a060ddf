"""Group an affix's variants: those spelt nearly alike, in complementary distribution.

Variants hardly ever make a minimal pair, since the letters beside them decide which is used.
Strangers such as -ist and -est make none either, so a pair needs more: a change of letters that
many affixes share, or stems that otherwise take the same affixes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from ...numeric.arrays import ranges, unit_length
from ...numeric.hashes import combine, first_of_each, number
from ...text.letters import Letters

N_AFFIXES = 400  # The commonest on each side.
MIN_USES = 8
MAX_CONTRAST = 0.03  # The share of an affix's uses that may be in minimal pairs with a variant.
CHANCE_SHARE = 0.15  # Or this share of the minimal pairs that chance would give.
MIN_REGULAR_PAIRS, REGULAR_SHARE = 8, 0.75
OPPOSED = 0.5  # The product of two affixes' leanings, each from -1 to 1.
MIN_LONE_USES = 40  # A pair that no regular change explains needs more evidence of its own.
DISJOINT, ALIKE, SAME, IDENTICAL = 0.15, 0.5, 0.85, 0.95  # Cosines

Word = tuple[Sequence[str], Sequence[str]]


def group_variants(words: Sequence[Word]) -> dict[str, str]:
    """Map `-ler` to `lar` and `im-` to `in`, given words' folded morphs and their kinds.

    The hyphen is on the stem's side. An affix that is its own commonest variant has no entry.
    """
    variants = {}
    for key, uses in zip(("-{}", "{}-"), _count_uses(words), strict=True):
        for affix, head in zip(uses.affixes, _heads(uses), strict=True):
            if affix != uses.affixes[head]:
                variants[key.format(affix)] = uses.affixes[head]
    return variants


@dataclass
class Uses:
    """Where one side's affixes stand. The arrays but `counts` are (affixes, affixes)."""

    affixes: list[str]  # Commonest first.
    counts: np.ndarray
    minimal_pairs: np.ndarray
    shared_stems: np.ndarray
    inner: np.ndarray  # The cosine between their counts of the next letter towards the stem,
    outer: np.ndarray  # and of the next letter away from it.


def _count_uses(words: Sequence[Word]) -> Iterator[Uses]:
    """The suffixes, then the prefixes."""
    words = [word for word in words if len(word[0]) > 1]
    morphs = list(chain.from_iterable(word[0] for word in words))
    kinds = np.array(list(chain.from_iterable(word[1] for word in words)), object)
    letters = Letters.of(["".join(word[0]) for word in words])
    word = np.repeat(np.arange(len(words)), [len(word[0]) for word in words])
    lengths = np.fromiter(map(len, morphs), np.intp, len(morphs))
    ends = np.cumsum(lengths) + word + 1
    starts = ends - lengths
    before = letters.hash(letters.starts[word], starts), letters.codes[starts - 1]
    after = letters.hash(ends, letters.ends[word]), letters.codes[ends]
    for kind, inner, outer in ("suffix", before, after), ("prefix", after, before):
        used = np.flatnonzero(kinds == kind)
        ids = number(letters.hash(starts[used], ends[used]))
        counts, firsts = np.bincount(ids), first_of_each(ids)
        order = np.lexsort((firsts, -counts))
        n = min(N_AFFIXES, int((counts >= MIN_USES).sum()))
        ranks = np.argsort(order)[ids]
        affix, kept = ranks[ranks < n], used[ranks < n]
        yield Uses(
            [morphs[index] for index in used[firsts[order[:n]]]],
            counts[order[:n]],
            _shared(affix, combine(inner[0][kept], outer[0][kept]), n),
            _shared(affix, inner[0][kept], n),
            _cosines(affix, inner[1][kept], n),
            _cosines(affix, outer[1][kept], n),
        )


def _shared(affix: np.ndarray, contexts: np.ndarray, n: int) -> np.ndarray:
    """(n, n): how many contexts each two affixes have in common."""
    context, affix = np.divmod(np.unique(number(contexts).astype(np.int64) * n + affix), max(n, 1))
    sizes = np.bincount(context)
    others, own = ranges((np.cumsum(sizes) - sizes)[context], sizes[context])
    shared = np.bincount(affix[own] * n + affix[others], minlength=n * n).reshape(n, n)
    np.fill_diagonal(shared, 0)
    return shared


def _cosines(affix: np.ndarray, codes: np.ndarray, n: int) -> np.ndarray:
    alphabet, letter = np.unique(codes, return_inverse=True)
    counts = np.zeros((n, len(alphabet)), np.float32)
    np.add.at(counts, (affix, letter), 1)
    return unit_length(counts) @ unit_length(counts).T


def _pairs_by_change(affixes: Sequence[str]) -> list[np.ndarray]:
    """(pairs, 2) for each change: one letter in place of another, or one more at either end."""
    by_rest = defaultdict(list)
    for index, affix in enumerate(affixes):
        for letter in dict.fromkeys(affix):
            by_rest[affix.replace(letter, "\n")].append((letter, index))
        for at, letter in enumerate(affix):
            if affix.count(letter) > 1:
                by_rest[f"{affix[:at]}\n{affix[at + 1 :]}"].append((letter, index))
        by_rest[f"\n{affix}"].append(("", index))
        by_rest[f"{affix}\n"].append(("", index))
    pairs = defaultdict(list)
    for members in by_rest.values():
        for (old, first), (new, second) in combinations(sorted(members), 2):
            pairs[old, new].append((first, second))
    return [np.array(found) for found in pairs.values()]


class _Groups:
    """The affixes joined so far. A group goes by its commonest member, its head."""

    def __init__(self, uses: Uses) -> None:
        self.uses, self.heads = uses, np.arange(len(uses.affixes))
        self.counts, self.minimal_pairs = uses.counts.copy(), uses.minimal_pairs.copy()
        self.regular: list[np.ndarray] = []  # The pairs of each regular change.

    def may_join(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        first, second = self.heads[first], self.heads[second]
        counts = self.counts[first], self.counts[second]
        by_chance = counts[0] * counts[1] / self.uses.counts.sum()
        allowed = np.maximum(MAX_CONTRAST * np.minimum(*counts), CHANCE_SHARE * by_chance)
        return (first == second) | (self.minimal_pairs[first, second] <= allowed)

    def join(self, pairs: np.ndarray) -> None:
        for pair in pairs[np.argsort(pairs.max(1), kind="stable")]:
            head, other = sorted(self.heads[pair])
            if head != other and self.may_join(head, other):
                self.heads[self.heads == other] = head
                self.counts[head] += self.counts[other]
                self.minimal_pairs[head] += self.minimal_pairs[other]
                self.minimal_pairs[:, head] += self.minimal_pairs[:, other]

    def join_regular(self, changes: list[np.ndarray], fits: np.ndarray) -> None:
        """Join the pairs of each change that has many, if nearly all of them fit."""

        def support(pairs: np.ndarray) -> float:
            first, second = pairs.T
            good = fits[first, second] & self.may_join(first, second)
            weights = np.sqrt(self.uses.counts[pairs.max(1)])
            total = float(weights @ good)
            regular = good.sum() >= MIN_REGULAR_PAIRS and total >= REGULAR_SHARE * weights.sum()
            return total if regular else 0

        # Once i~ı and a~e have joined their pairs, ı~e no longer has any support.
        common = [pairs for pairs in changes if len(pairs) >= MIN_REGULAR_PAIRS]
        for pairs in sorted(common, key=support, reverse=True):
            if support(pairs):
                self.join(pairs)
                self.regular.append(pairs)

    def join_twins(self, pairs: np.ndarray) -> None:
        """Join lone affixes two by two, those that are most alike in their uses first."""
        first, second = pairs.T
        counts = self.uses.counts[pairs]
        likeness = self.uses.outer[first, second] * np.sqrt(counts.min(1) / counts.max(1))
        for at in np.argsort(-likeness * self.uses.inner[first, second], kind="stable"):
            if likeness[at] > ALIKE and (self.counts[self.heads[pairs[at]]] == counts[at]).all():
                self.join(pairs[at : at + 1])

    def are_opposed(self) -> np.ndarray:
        """(affixes, affixes): whether a regular change sorts the two's stems to opposite sides."""
        opposed = np.zeros(self.minimal_pairs.shape, bool)
        for pairs in self.regular:
            first, second = (self.uses.shared_stems[:, side].sum(1) for side in pairs.T)
            leaning = (first - second) / (first + second + MIN_USES)
            opposed |= np.outer(leaning, leaning) < -OPPOSED
        return opposed

    def company(self) -> np.ndarray:
        """(affixes, affixes): how alike the other affixes are that two groups' stems take."""
        member = np.eye(len(self.heads), dtype=np.float32)[self.heads]
        profiles = unit_length(member.T @ self.uses.shared_stems.astype(np.float32) @ member)
        return profiles[self.heads] @ profiles[self.heads].T


def _heads(uses: Uses) -> np.ndarray:
    """The index of each affix's commonest variant."""
    groups, changes = _Groups(uses), _pairs_by_change(uses.affixes)
    lengths = np.array([len(affix) for affix in uses.affixes])
    # Either the stem's nearest letter chooses between two affixes (s, es), or what follows does.
    by_stem = (uses.inner < DISJOINT) & (uses.outer > ALIKE)
    by_next = (uses.inner > SAME) & (uses.outer < ALIKE)
    # Vowel harmony looks further than one letter, but only replaces letters.
    by_harmony = (lengths == lengths[:, None]) & (uses.outer > ALIKE)
    groups.join_regular(changes, by_stem | by_next | by_harmony)
    company = groups.company()
    fits = by_stem & (uses.outer > IDENTICAL) & (company > ALIKE) | by_next & (company > SAME)
    fits &= np.minimum.outer(uses.counts, uses.counts) >= MIN_LONE_USES
    # Two rare affixes make few minimal pairs by chance alone, so theirs must be fewer still.
    fits &= uses.minimal_pairs * uses.counts.sum() <= 0.5 * np.outer(uses.counts, uses.counts)
    pairs = np.concatenate([np.empty((0, 2), int), *changes])
    groups.join(pairs[fits[pairs[:, 0], pairs[:, 1]]])
    # A rare change follows a common one: the stems that take -ban take -ból, and not -ből.
    groups.join_twins(pairs[(by_harmony & groups.are_opposed())[pairs[:, 0], pairs[:, 1]]])
    return groups.heads
