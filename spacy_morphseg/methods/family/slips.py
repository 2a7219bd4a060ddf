"""Fit the choice among new words, slips and nonsense, on examples made from the table itself."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from unicodedata import normalize

import numpy as np

from ...composition.choice import DERIVED, NOTHING, Chooser
from ...composition.composer import FamilyComposer
from ...numeric.arrays import ranges, unit_length
from ...numeric.network import Gradient, fit_network, minibatches
from ...text.words import unaccented

N_EACH = 5000  # Examples of each kind, for a large table.
N_COMMON = 30_000  # The words that people misspell.
# Cosines: what giving no vector is worth, and what giving nonsense one is.
ABSTAINING, NONSENSE = 0.15, -0.6
NAME_COST = 0.6  # For taking a name from a common word.
TEMPERATURE = 0.04
STEPS, BATCH = 1200, 128


def fit_chooser(
    composer: FamilyComposer, is_name: np.ndarray, units: np.ndarray, table: np.ndarray, seed: int
) -> Chooser:
    """`units` are the known words' centred vectors."""
    chooser, rng = Chooser(composer.ranker.lexicon, is_name), random.Random(seed)
    known = composer.ranker.lexicon.lines.split("\n")
    written, meant = zip(*_examples(known, is_name, rng), strict=True)
    keys, targets = [word[0].lower()[-1] + word[1:] for word in written], np.array(meant)
    estimates = composer.estimate(keys, table)
    options = chooser.options(written, keys, estimates)
    order = options.word.argsort(kind="stable")
    word, kind, members, signals = (column[order] for column in options)
    truth = unit_length(units[targets].sum(1))
    vectors = unit_length(units[members].sum(1))
    vectors[kind == DERIVED] = unit_length(estimates.vectors - composer.space.mean)[
        word[kind == DERIVED]
    ]
    rewards = np.einsum("ij,ij->i", vectors, truth[word])
    rewards -= NAME_COST * (is_name[targets[word, 0]] & ~is_name[members].any(1))
    rewards[targets[word, 0] < 0] = NONSENSE
    rewards[kind == NOTHING] = ABSTAINING
    sizes, numbers = np.bincount(word), np.random.default_rng(seed)
    firsts = np.cumsum(sizes) - sizes

    def gradient(rows: np.ndarray, own: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """Of the expected reward, with a bonus for doubt so that no option is given up early."""
        odds = np.exp(scores.clip(-30, 30))
        shares = odds / np.bincount(own, odds)[own]
        gains = rewards[rows] - TEMPERATURE * np.log(shares)
        return -shares * (gains - np.bincount(own, shares * gains)[own]) / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for batch in minibatches(len(sizes), BATCH, STEPS, numbers):
            rows, own = ranges(firsts[batch], sizes[batch])
            yield signals[rows], partial(gradient, rows, own)

    chooser.network = fit_network(
        signals[::5], batches(), steps=STEPS, units=32, decay=0.02, rng=numbers
    )
    return chooser


def _examples(
    known: Sequence[str], is_name: np.ndarray, rng: random.Random
) -> Iterator[tuple[str, tuple[int, int]]]:
    """Strings as written, each with the two known words that it means, or -1."""
    n, listed = min(N_EACH, len(known)), set(known)
    common = [at for at, word in enumerate(known[:N_COMMON]) if len(word) > 2] or [0]
    letters = "".join(known[:2000])

    def typed(word: str, share: float) -> str:
        return word[0].upper()[0] + word[1:] if rng.random() < share else word

    # A table's rarest words are mostly names, or misspellings themselves.
    middle = rng.choices(range(len(known) // 25, len(known) // 3 + 1), k=3 * n // 2)
    names = [at for at in rng.choices(range(len(known) // 5, len(known)), k=n) if is_name[at]]
    for at in middle + names:
        yield typed(known[at], 0.9 if is_name[at] else 0.1), (at, at)
    slipped = rng.choices(common, [(at + 500) ** -0.5 for at in common], k=n)
    for at in slipped + rng.choices(range(len(known)), k=n // 10):
        word = _slip(known[at], letters, rng)
        word = _slip(word, letters, rng) if len(word) > 6 and rng.random() < 0.35 else word
        if word and word not in listed:
            yield typed(word, 0.1), (at, at)
    for first, second in zip(
        *(rng.choices(range(len(known[:2000])), k=n // 10) for _ in "12"), strict=True
    ):
        if known[first] + known[second] not in listed:
            yield known[first] + known[second], (first, second)
    for word in _made_up(known, n, rng):
        if word not in listed:
            yield typed(word, 0.3), (-1, -1)


def _slip(word: str, letters: str, rng: random.Random) -> str:
    """People seldom mistype a word's first letter."""
    at = rng.randrange(1, len(word)) if word[1:] and rng.random() > 0.04 else 0
    head, tail, other = word[:at], word[at:], rng.choice(letters)
    slips = {
        head + tail[1:]: 3,
        head + tail[:1] + tail: 0.7,
        head + other + tail: 1.5,
        head + other + tail[1:]: 2,
        head + tail[1:2] + tail[:1] + tail[2:]: 2,
        head + tail[:1] * rng.randint(2, 4) + tail: 0.3,
        unaccented(word): 3,
        normalize("NFC", f"{head}{tail[:1]}\u0301{tail[1:]}"): 0.4,
    }
    slips.pop(word, None)
    return rng.choices(list(slips), list(slips.values()))[0]


def _made_up(known: Sequence[str], n: int, rng: random.Random) -> Iterator[str]:
    """Strings in which each letter can follow the one before it, and so look like words."""
    following = defaultdict(list)
    for word in known[:5000]:
        for first, second in zip(f"^{word}", word, strict=False):
            following[first].append(second)
    for _ in range(n):
        word = "^"
        for _ in range(rng.randint(5, 11)):
            word += rng.choice(following.get(word[-1]) or following["^"])
        yield word[1:]
