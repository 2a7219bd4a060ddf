"""An invented language whose morphology and vectors are known exactly."""

import random

import numpy as np
import spacy
from spacy.vectors import Vectors

SUFFIXES = ["", "lar", "dan", "nun", "lardan", "miz"]
PREFIX = "pre"
WIDTH = 40


def _stems(n):
    rng = random.Random(0)
    stems = {}
    while len(stems) < n:
        letters = ["bcfghkstvy", "aeiou", "bcfghkstvy", "aeiou", "bcfghkstvy"]
        stems["".join(map(rng.choice, letters))] = None
    return list(stems)


STEMS = _stems(400)
# Each of these lacks one form, which the tests then ask for.
UNSEEN = [stem + "miz" for stem in STEMS[100:140]]


def _build():
    rng = np.random.default_rng(0)
    offsets = {affix: 0.45 * rng.standard_normal(WIDTH) for affix in [*SUFFIXES, PREFIX]}
    counts, vectors = {}, {}
    for rank, stem in enumerate(STEMS):
        meaning = rng.standard_normal(WIDTH)
        forms = {stem + suffix: suffix for suffix in SUFFIXES}
        if rank % 3 == 0:
            forms[PREFIX + stem] = PREFIX
        for place, (word, affix) in enumerate(forms.items(), 1):
            counts[word] = 100_000 // (rank + 20) // place**2 + 1
            vectors[word] = meaning + offsets[affix] + 0.1 * rng.standard_normal(WIDTH)
    words = sorted(counts.keys() - set(UNSEEN), key=lambda word: (-counts[word], word))
    return {word: counts[word] for word in words}, vectors


COUNTS, TRUE_VECTORS = _build()
TABLE = np.array([TRUE_VECTORS[word] for word in COUNTS], np.float32)


def pipeline(table=TABLE, rows=None):
    """A blank pipeline with a table. `rows` maps words to its rows."""
    nlp = spacy.blank("tr")
    nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=table.copy())
    for word, row in (rows or {word: row for row, word in enumerate(COUNTS)}).items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    return nlp


def word_list():
    return "".join(f"{word}\t{count}\n" for word, count in COUNTS.items())


def vector_file():
    rows = (f"{word} {' '.join(f'{x:.4f}' for x in TRUE_VECTORS[word])}\n" for word in COUNTS)
    return f"{len(COUNTS)} {WIDTH}\n" + "".join(rows)


def corpus(n_lines=3000):
    """Each line is about a few stems, so that a stem's forms share their contexts."""
    rng = random.Random(0)
    lines = []
    for _ in range(n_lines):
        topic = rng.randrange(0, 60, 2)
        words = [rng.choice(STEMS[topic : topic + 2]) + rng.choice(SUFFIXES) for _ in range(8)]
        lines.append(" ".join(words).capitalize() + ".\n")
    return "".join(lines)


def cosine(first, second):
    return float(first @ second / np.linalg.norm(first) / np.linalg.norm(second))
