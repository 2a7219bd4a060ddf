"""Word lists, running text and small pipelines for the timings."""

import random
from functools import cache
from pathlib import Path

import numpy as np
import spacy
import wordfreq
from spacy.tokens import Doc

from spacy_morphseg.readers.text import read_lines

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


def word_list(space: Workspace, lang: str, n: int) -> Path:
    path = space.cache / f"{lang}.{n}.words.txt"
    rows = (f"{word}\t{10**8 // rank}\n" for rank, word in enumerate(word_types(lang, n), 1))
    path.write_text("".join(rows), "utf-8")
    return path


def running_text(lang: str, n_words: int) -> list[str]:
    """Lines of words drawn by their frequency, with capitals, commas and full stops."""
    words = np.array(listed(lang), object)
    shares = np.array(list(map(wordfreq.get_frequency_dict(lang).get, words)))
    rows = np.random.default_rng(0).choice(words, (n_words // 20, 20), p=shares / shares.sum())
    return [f"{' '.join(row[:9])}, {' '.join(row[9:])}.".capitalize() for row in rows]


def small_pipeline(space: Workspace, lang: str) -> Path:
    nlp = spacy.blank(lang)
    nlp.add_pipe("morph_segmenter").initialize(words=word_list(space, lang, N_TYPES))
    nlp.to_disk(path := space.cache / f"{lang}.small")
    return path


def read_morphs(nlp: spacy.Language, texts: list[str] | list[Doc]) -> None:
    for doc in nlp.pipe(texts):
        doc._.morphs  # noqa: B018


def corpus_start(space: Workspace, lang: str, size: int) -> Path:
    """The first `size` megabytes of a real corpus."""
    path = space.cache / f"{lang}.{size}.txt"
    with path.open("wb") as file:
        for _, line in read_lines(space.corpus(lang), "utf-8"):
            if file.write(f"{line}\n".encode()) and file.tell() > size * 1e6:
                break
    return path
