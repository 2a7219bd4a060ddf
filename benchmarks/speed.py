"""Each feature's speed through each interface, beside its peers.

Portuguese and Ukrainian took no part in fitting the weights. Run this on an idle machine.
"""

import os
import re
from collections import deque
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import spacy

from spacy_morphseg.embeddings.skipgram import SkipGramSettings
from spacy_morphseg.readers.text import read_lines
from spacy_morphseg.text.words import fold

from . import peers
from .measuring import python, seconds
from .page import publish, run
from .workloads import (
    N_TYPES,
    corpus_start,
    read_morphs,
    running_text,
    small_pipeline,
    word_list,
    word_types,
)
from .workspace import Workspace

LANGUAGES = ("pt", "uk")
UNIGRAM_SIZE = 8000
GENSIM_SUBSAMPLING = 1e-3
ROOT = Path(__file__).parents[1]
CLI = "-m", "spacy_morphseg"


def morfessor(space: Workspace, lang: str):
    """The model, and how long it took to train."""

    def train():
        models = []
        elapsed = seconds(lambda: models.append(peers.train_morfessor(word_types(lang, N_TYPES))))
        return models[0], elapsed

    return space.cached(f"{lang}.timed_morfessor", train)


def versus(ours: float, theirs: float) -> str:
    return f"{theirs:.3g} ({theirs / ours:.1f}×)"


def training(space: Workspace) -> None:
    rows = []
    for lang, n in product(LANGUAGES, (N_TYPES, 10 * N_TYPES)):
        path, words = word_list(space, lang, n), word_types(lang, n)
        segmenter, output = spacy.blank(lang).add_pipe("morph_segmenter"), space.cache / "trained"
        ours = min(seconds(lambda: segmenter.initialize(words=path)) for _ in range(2))
        unigram = seconds(lambda: peers.train_unigram(words, UNIGRAM_SIZE, os.cpu_count()))
        command = seconds(lambda: python(*CLI, "train", output, "--lang", lang, "--words", path))
        variables = "--vars.lang", lang, "--vars.words", path
        project = seconds(
            lambda: python("-m", "spacy", "project", "run", "train", ROOT, *variables)
        )
        slow = versus(ours, morfessor(space, lang)[1]) if n == N_TYPES else ""
        cells = f"{ours:.2f}", versus(ours, unigram), slow, f"{command:.1f}", f"{project:.1f}"
        rows.append([lang, f"{n:,}", *cells])
    header = ["", "Word types", "`initialize`", "Unigram", "Morfessor"]
    header += ["`train`", "`project run train`"]
    publish("training", header, rows)


def _time_new_words(path: Path, new: list[str], unigram: Any) -> list[float]:
    """One run of each quick interface, on pipelines that have seen none of the words."""
    segmenter = spacy.load(path).get_pipe("morph_segmenter")
    nlp, for_docs = spacy.load(path), spacy.load(path)
    texts = [" ".join(new[start : start + 20]) for start in range(0, len(new), 20)]
    docs, blank = list(map(for_docs.make_doc, texts)), spacy.blank(nlp.lang)
    return [
        seconds(lambda: segmenter.segment(new)),
        seconds(lambda: [unigram.encode(word, out_type=str) for word in new]),
        seconds(lambda: read_morphs(nlp, texts)),
        seconds(lambda: read_morphs(for_docs, docs)),
        seconds(lambda: deque(blank.pipe(texts), 0)),
    ]


def segmenting(space: Workspace) -> None:
    rows = []
    for lang, n in product(LANGUAGES, (20_000, 200_000)):
        path, new = small_pipeline(space, lang), word_types(lang, N_TYPES + n)[N_TYPES:]
        unigram = peers.train_unigram(word_types(lang, N_TYPES), UNIGRAM_SIZE)
        viterbi = morfessor(space, lang)[0].viterbi_segment
        runs = [_time_new_words(path, new, unigram) for _ in range(3)]
        direct, sp, *piped, bare = (1e6 * min(times) / n for times in zip(*runs, strict=True))
        slow = 1e6 * seconds(lambda: list(map(viterbi, new))) / n
        through_pipe = (f"{time:.1f} ({slow / time:.1f}×)" for time in piped)
        cells = f"{direct:.2f}", versus(direct, sp), f"{slow:.1f}", *through_pipe, f"{bare:.1f}"
        rows.append([lang, f"{n:,}", *cells])
    header = ["", "New words", "`segment`", "Unigram", "Morfessor"]
    header += ["`nlp.pipe`, texts", "`nlp.pipe`, Docs", "Blank `nlp.pipe`, texts"]
    publish("segmenting", header, rows)


def _texts(space: Workspace, lang: str, n_words: int) -> list[str]:
    if lang in LANGUAGES:
        return running_text(lang, n_words)
    lines = (line for _, line in read_lines(space.corpus(lang), "utf-8"))
    texts = []
    while n_words > 0:
        texts.append(next(lines))
        n_words -= len(texts[-1].split())
    return texts


def latency(space: Workspace) -> None:
    rows = []
    for lang, n in product((*LANGUAGES, "fi", "cs"), (100_000, 1_000_000)):
        path, texts = small_pipeline(space, lang), _texts(space, lang, n)
        nlp, blank = spacy.load(path), spacy.blank(lang)
        runs = [
            (
                seconds(partial(read_morphs, spacy.load(path), texts)),
                seconds(partial(deque, spacy.blank(lang).pipe(texts), 0)),
            )
            for _ in range(3)
        ]
        ours, bare = map(min, zip(*runs, strict=True))
        new = [word + "zk" for word in word_types(lang, 4000)]
        sentences = [" ".join(new[start : start + 8]) for start in range(0, len(new), 8)]
        extra = median(
            seconds(lambda s=s: nlp(s)._.morphs) - seconds(lambda s=s: blank(s)) for s in sentences
        )
        figures = ours, bare, ours / bare, 1000 * extra
        rows.append([lang, f"{n:,}", *(f"{figure:.2f}" for figure in figures)])
    header = ["", "Words of text", "`nlp.pipe` (s)", "Blank (s)", "Ratio"]
    header += ["`nlp()`, extra ms a sentence"]
    publish("latency", header, rows)


ENCODE = """
import itertools, sys, sentencepiece
model = sentencepiece.SentencePieceProcessor(model_file=sys.argv[1])
with open(sys.argv[2], encoding="utf-8") as file:
    while lines := list(itertools.islice(file, 10_000)):
        encoded = model.encode(lines, out_type=str, num_threads=int(sys.argv[3]))
        sys.stdout.write("".join(" ".join(pieces) + "\\n" for pieces in encoded))
"""


def filtering(space: Workspace) -> None:
    model, rows = space.cache / "unigram.model", []
    for lang in "tr", "en":
        pipeline = small_pipeline(space, lang)
        unigram = peers.train_unigram(word_types(lang, N_TYPES), UNIGRAM_SIZE)
        model.write_bytes(unigram.serialized_model_proto())
        for size, cores in product((10, 100), (1, 2)):
            text = corpus_start(space, lang, size)
            ours = seconds(lambda: python(*CLI, "segment", pipeline, text, "-n", cores))
            theirs = seconds(lambda: python("-c", ENCODE, model, text, cores))
            rows.append([lang, size, cores, f"{ours:.1f}", versus(ours, theirs)])
    publish("filter", ["", "MB", "Cores", "`segment`", "Unigram"], rows)


def end_to_end(space: Workspace) -> None:
    from gensim.models import FastText

    rows = []
    for size in 2, 20, 200:
        text, tokens = corpus_start(space, "tr", size), space.cache / "tokens.txt"
        tokens.write_text(re.sub(r"[^\w\s]", "", fold(text.read_text("utf-8"), "tr")), "utf-8")
        n_tokens = sum(len(line.split()) for _, line in read_lines(tokens, "utf-8"))
        options = SkipGramSettings().gensim_options(n_tokens, seed=0) | {"workers": os.cpu_count()}
        ours = seconds(
            lambda: python(*CLI, "train", space.cache / "trained", "--lang=tr", "--corpus", text)
        )
        theirs = (
            seconds(lambda: FastText(corpus_file=str(tokens), **options | {"sample": sample}))
            for sample in (GENSIM_SUBSAMPLING, options["sample"])
        )
        cells = f"{n_tokens:,}", options["epochs"], f"{ours:.0f}"
        rows.append([*cells, *(versus(ours, time) for time in theirs)])
    header = ["Words", "Epochs", "`train`", "fastText", "fastText, subsampled like ours"]
    publish("end_to_end", header, rows)


if __name__ == "__main__":
    run(__doc__, training, segmenting, latency, filtering, end_to_end)
