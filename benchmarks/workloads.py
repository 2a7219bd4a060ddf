"""Word lists, running text and small pipelines for the timings."""

import bz2
import random
from functools import cache
from pathlib import Path

import numpy as np
import spacy
import wordfreq
from spacy.tokens import Doc

from spacy_morphseg.readers.text import read_lines

from .measuring import command
from .workspace import Workspace

N_TYPES = 50_000


@cache
def listed(lang: str) -> list[str]:
    return [word for word in wordfreq.top_n_list(lang, 10**6) if word.isalpha()]


def word_types(lang: str, n: int) -> list[str]:
    """The commonest words, and past the end of the list, their starts with others' ends."""
    rng, known = random.Random(0), listed(lang)
    words = dict.fromkeys(known[:n])
    while len(words) < n:
        words[rng.choice(known)[:6] + rng.choice(known)[-4:]] = None
    return list(words)


def new_words(lang: str, n: int) -> list[str]:
    """Words that a small pipeline has not seen."""
    return word_types(lang, N_TYPES + n)[N_TYPES:]


def in_lines(words: list[str], n: int) -> list[str]:
    return [" ".join(words[start : start + n]) for start in range(0, len(words), n)]


def word_list(space: Workspace, lang: str, n: int) -> Path:
    path = space.cache / f"{lang}.{n}.words.txt"
    rows = (f"{word}\t{10**8 // rank}\n" for rank, word in enumerate(word_types(lang, n), 1))
    path.write_text("".join(rows), "utf-8")
    return path


def running_text(space: Workspace, lang: str, n_words: int) -> list[str]:
    """A corpus's first lines or, with none, words drawn by their frequency and punctuated."""
    if space.corpus(lang).exists():
        lines, texts = read_lines(space.corpus(lang), "utf-8"), []
        while n_words > 0:
            texts.append(next(lines)[1])
            n_words -= len(texts[-1].split())
        return texts
    words = np.array(listed(lang), object)
    shares = np.array(list(map(wordfreq.get_frequency_dict(lang).get, words)))
    rows = np.random.default_rng(0).choice(words, (n_words // 20, 20), p=shares / shares.sum())
    return [f"{' '.join(row[:9])}, {' '.join(row[9:])}.".capitalize() for row in rows]


def small_pipeline(space: Workspace, lang: str) -> Path:
    nlp = spacy.blank(lang)
    nlp.add_pipe("morph_segmenter").initialize(words=word_list(space, lang, N_TYPES))
    nlp.to_disk(path := space.cache / f"{lang}.small")
    return path


@cache
def whole_pipeline(space: Workspace, lang: str) -> Path:
    command("train", path := space.cache / f"{lang}.whole", "--lang", lang, "--fresh")
    return path


def train_on_corpus(space: Workspace, lang: str, size: float) -> Path:
    path, text = space.cache / f"{lang}.{size}.trained", corpus_start(space, lang, size)
    command("train", path, "--lang", lang, "--corpus", text, "--fresh")
    return path


def read_morphs(nlp: spacy.Language, texts: list[str] | list[Doc]) -> None:
    for doc in nlp.pipe(texts):
        doc._.morphs  # noqa: B018


def corpus_start(space: Workspace, lang: str, size: float) -> Path:
    """The first `size` megabytes of a real corpus."""
    path = space.cache / f"{lang}.{size}.txt"
    if not path.exists():
        with bz2.open(space.corpus(lang)) as corpus:
            path.write_bytes(corpus.read(int(size * 1e6)) + corpus.readline())
    return path
