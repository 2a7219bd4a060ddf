"""Fit the choice among new words, slips and nonsense, on examples made from the table itself."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from unicodedata import normalize

import numpy as np

from ...composition.choice import (
    DERIVED,
    MISSPELT,
    MISSPELT_STEM,
    NOTHING,
    RUN_TOGETHER,
    Chooser,
    Options,
)
from ...composition.composer import FamilyComposer
from ...numeric.arrays import ranges, unit_length
from ...numeric.network import Gradient, fit_network
from ...text.words import unaccented

N_EACH, MIN_EACH = 5000, 200  # Examples of each kind, for a large table and for the smallest.
N_COMMON = 30_000  # The words that people misspell.
# Cosines with the truth: the least that is worth giving, and one as good as the word's own.
USEFUL, CLOSE = 0.2, 0.7
NAME_COSINE = 0.45  # The same least for a name, which is likelier to be a stranger.
STEPS, MIN_STEPS, BATCH = 2500, 300, 128
REAL, NAME, SLIP, JOINED, MADE_UP = range(5)


def fit_chooser(
    chooser: Chooser, composer: FamilyComposer, units: np.ndarray, table: np.ndarray, seed: int
) -> Chooser:
    """`units` are the known words' centred vectors."""
    examples = _examples(chooser, random.Random(seed))
    written, origins, meant = zip(*examples, strict=True)
    keys = [word[0].lower()[-1] + word[1:] for word in written]
    estimates = composer.estimate(keys, table)
    options = chooser.options(written, keys, estimates)
    options = Options(*(column[options.word.argsort(kind="stable")] for column in options))
    word, is_derived = options.word, options.kind == DERIVED
    vectors = units[options.known[:, 0]] + units[options.known[:, 1]]
    vectors[is_derived] = (estimates.vectors - composer.space.mean)[word[is_derived]]
    truth = unit_length(units[np.array(meant)].sum(1))
    cosines = np.einsum("ij,ij->i", unit_length(vectors), truth[word])
    right = _right_options(chooser, options, np.array(origins)[word], cosines)
    sizes, rng = np.bincount(word), np.random.default_rng(seed)
    firsts, taught = np.cumsum(sizes) - sizes, np.unique(word[right])
    steps = min(STEPS, MIN_STEPS + len(taught) // 10)

    def gradient(rows: np.ndarray, own: np.ndarray, scores: np.ndarray) -> np.ndarray:
        odds = np.exp(scores.clip(-30, 30))
        given, wanted = (part / np.bincount(own, part)[own] for part in (odds, odds * right[rows]))
        return (given - wanted) / BATCH

    def batches() -> Iterator[tuple[np.ndarray, Gradient]]:
        for batch in rng.choice(taught, (steps, BATCH)):
            rows, own = ranges(firsts[batch], sizes[batch])
            yield options.signals[rows], partial(gradient, rows, own)

    sample = options.signals[::5]
    network = fit_network(sample, batches(), steps=steps, units=32, decay=0.05, rng=rng)
    return replace(chooser, network=network)


def _right_options(
    chooser: Chooser, options: Options, origin: np.ndarray, cosines: np.ndarray
) -> np.ndarray:
    """`origin` says how each option's example was made."""
    word, kind, known = options.word, options.kind, options.known[:, 0]
    is_slip = (kind == MISSPELT) | (kind == MISSPELT_STEM)

    def any_of(values: np.ndarray) -> np.ndarray:
        return np.bincount(word, values)[word] > 0

    # A table's own misspellings lie near a dictionary's word.
    mends = (kind == MISSPELT) & ~options.is_listed & chooser.is_listed[known] & (cosines > 0.4)
    # A word that lies far from its parent shows only that one of their rows is noisy.
    is_derived = (cosines > USEFUL) | options.has_parent
    is_near = cosines > np.where(options.has_parent & (kind == DERIVED), USEFUL, NAME_COSINE)
    right = np.choose(
        origin,
        [
            np.where(any_of(mends), mends, (kind == DERIVED) & is_derived),
            (kind != NOTHING) & (chooser.is_name[known] | (kind == DERIVED)) & is_near,
            is_slip & (cosines > CLOSE),
            kind == RUN_TOGETHER,
            False,
        ],
    )
    # A slip whose word was not found teaches nothing, nor does a made-up form of a real word.
    is_void = (origin == SLIP) | (origin == MADE_UP) & options.has_parent
    return right | (kind == NOTHING) & ~any_of(right) & ~is_void


def _examples(chooser: Chooser, rng: random.Random) -> Iterator[tuple[str, int, tuple[int, int]]]:
    """Strings as written, each with its origin and the two known words that it means."""
    known, is_name = chooser.words.lines.split("\n"), chooser.is_name
    n, listed = min(N_EACH, len(known) // 5 + MIN_EACH), set(known)
    common = [at for at, word in enumerate(known[:N_COMMON]) if len(word) > 2] or [0]
    letters = "".join(known[:2000])

    def typed(word: str, share: float) -> str:
        return word[0].upper()[0] + word[1:] if rng.random() < share else word

    # A table's rarest words are mostly names, or misspellings themselves.
    middle = rng.choices(range(len(known) // 25, len(known) // 3 + 1), k=3 * n // 2)
    names = [at for at in rng.choices(range(len(known) // 5, len(known)), k=n) if is_name[at]]
    for at in middle + names:
        yield typed(known[at], 0.9 if is_name[at] else 0.1), NAME if is_name[at] else REAL, (at, at)
    shares = [(at + 500) ** -0.5 * (0.3 + chooser.is_listed[at]) for at in common]
    for at in rng.choices(common, shares, k=3 * n) + rng.choices(range(len(known)), k=n // 10):
        word = _slip(known[at], letters, rng)
        word = _slip(word, letters, rng) if len(word) > 6 and rng.random() < 0.35 else word
        if word and word not in listed:
            yield typed(word, 0.07), SLIP, (at, at)
    for _ in range(n // 10):
        first, second = rng.choices(range(len(known[:2000])), k=2)
        if known[first] + known[second] not in listed:
            yield known[first] + known[second], JOINED, (first, second)
    for word in _made_up(known, 3 * n // 2, rng):
        if word not in listed:
            yield typed(word, 0.4), MADE_UP, (0, 0)


def _slip(word: str, letters: str, rng: random.Random) -> str:
    """People seldom mistype a word's first letter."""
    at = rng.randrange(1, len(word)) if word[1:] and rng.random() > 0.08 else 0
    head, tail, other = word[:at], word[at:], rng.choice(letters)
    slips = {
        head + tail[1:]: 3,
        head + tail[:1] + tail: 0.7,
        head + other + tail: 1.5,
        head + other + tail[1:]: 2,
        head + tail[1:2] + tail[:1] + tail[2:]: 2,
        head + tail[:1] * rng.randint(2, 4) + tail: 0.3,
        unaccented(word): 3,
        normalize("NFC", f"{head}{tail[:1]}\u0301{tail[1:]}"): 0.1,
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
