"""Our speed beside our peers', each through its fastest interface. Run this on an idle machine.

Portuguese and Ukrainian took no part in fitting the weights. `targets` gathers the ratios that the
other parts last measured.
"""

import json
import os
import re
from collections import deque
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import spacy

from spacy_morphseg.readers.text import read_lines
from spacy_morphseg.text.words import fold

from . import peers
from .measuring import command, python, seconds
from .page import publish, run
from .workloads import (
    N_TYPES,
    corpus_start,
    in_lines,
    new_words,
    read_morphs,
    running_text,
    small_pipeline,
    train_on_corpus,
    word_list,
    word_types,
)
from .workspace import Workspace

LANGUAGES = ("pt", "uk")
UNIGRAM_SIZE = 8000
N_NEW_WORDS = 40_000
TEXT_WORDS = (100_000, 1_000_000)
FILTER_MEGABYTES = (10, 100)
CORPUS_MEGABYTES = (2, 20, 200)
# The peer's settings stay as they are when ours change. It subsamples as fastText itself does.
FASTTEXT = {"sg": 1, "vector_size": 100, "min_count": 3, "window": 5, "alpha": 0.05, "sample": 1e-4}


def versus(ours: float, theirs: float) -> str:
    return f"{theirs:.3g} ({theirs / ours:.1f}×)"


def _ratios(space: Workspace) -> dict[str, list[float]]:
    path = space.cache / "ratios.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def record(space: Workspace, work: str, ratios: list[float]) -> None:
    (space.cache / "ratios.json").write_text(json.dumps(_ratios(space) | {work: ratios}))


def targets(space: Workspace) -> None:
    rows = [
        [work, " to ".join(dict.fromkeys(f"{end(ratios):.2f}×" for end in (min, max)))]
        for work, ratios in _ratios(space).items()
    ]
    publish("speed", ["Work", "Ratio"], rows)


def morfessor(space: Workspace, lang: str) -> tuple[Any, float]:
    """The model, and how long it took to train."""

    def train() -> tuple[Any, float]:
        words, models = word_types(lang, N_TYPES), []
        elapsed = seconds(lambda: models.append(peers.train_morfessor(words)))
        return models[0], elapsed

    return space.cached(f"{lang}.timed_morfessor", train)


def training(space: Workspace) -> None:
    rows, ratios = [], []
    for lang, n in [*product(LANGUAGES, [N_TYPES]), (LANGUAGES[0], 10 * N_TYPES)]:
        path, words, is_small = word_list(space, lang, n), word_types(lang, n), n == N_TYPES
        segmenter, runs = spacy.blank(lang).add_pipe("morph_segmenter"), 3 if is_small else 1
        ours = seconds(partial(segmenter.initialize, words=path, starter=False, fresh=True), runs)
        unigram = seconds(partial(peers.train_unigram, words, UNIGRAM_SIZE, 2), runs)
        options = "--lang", lang, "--words", path, "--no-starter", "--fresh"
        whole = seconds(partial(command, "train", space.cache / "trained", *options))
        slow = versus(ours, morfessor(space, lang)[1]) if is_small else ""
        rows.append([lang, f"{n:,}", f"{ours:.2f}", versus(ours, unigram), slow, f"{whole:.1f}"])
        ratios += [unigram / ours] * is_small
    publish("training", ["", "Word types", "`initialize`", "Unigram", "Morfessor", "`train`"], rows)
    record(space, f"Speed of training on {N_TYPES:,} words, no starter, over Unigram's", ratios)


def _time_new_words(path: Path, new: list[str], unigram: Any) -> list[float]:
    """One run of each quick interface, on pipelines that have seen none of the words."""
    segmenter = spacy.load(path).get_pipe("morph_segmenter")
    nlp, for_docs, texts = spacy.load(path), spacy.load(path), in_lines(new, 20)
    docs, blank = list(map(for_docs.make_doc, texts)), spacy.blank(nlp.lang)
    return [
        seconds(lambda: segmenter.segment(new)),
        seconds(lambda: unigram.encode(new, out_type=str, num_threads=1)),
        seconds(lambda: read_morphs(nlp, texts)),
        seconds(lambda: read_morphs(for_docs, docs)),
        seconds(lambda: deque(blank.pipe(texts), 0)),
    ]


def segmenting(space: Workspace) -> None:
    rows, ratios, n = [], [], N_NEW_WORDS
    for lang in LANGUAGES:
        path, new = small_pipeline(space, lang), new_words(lang, n)
        unigram = peers.train_unigram(word_types(lang, N_TYPES), UNIGRAM_SIZE)
        runs = [_time_new_words(path, new, unigram) for _ in range(3)]
        ours, theirs, *piped = (1e6 * min(times) / n for times in zip(*runs, strict=True))
        viterbi = map(morfessor(space, lang)[0].viterbi_segment, new)
        slow = 1e6 * seconds(partial(list, viterbi)) / n
        cells = f"{ours:.2f}", versus(ours, theirs), versus(ours, slow)
        rows.append([lang, *cells, *(f"{time:.1f}" for time in piped)])
        ratios.append(theirs / ours)
    header = ["", "`segment`", "Unigram, batched", "Morfessor"]
    header += ["`nlp.pipe`, texts", "`nlp.pipe`, Docs", "Blank `nlp.pipe`, texts"]
    publish("segmenting", header, rows)
    record(space, f"Speed of `segment` on {n:,} new words, over batched Unigram's", ratios)


def _extra_per_sentence(path: Path, lang: str) -> float:
    nlp, blank = spacy.load(path), spacy.blank(lang)
    return median(
        seconds(lambda s=sentence: nlp(s)._.morphs) - seconds(partial(blank, sentence))
        for sentence in in_lines([word + "zk" for word in word_types(lang, 4000)], 8)
    )


def latency(space: Workspace) -> None:
    rows, ratios = [], []
    for lang in *LANGUAGES, "fi", "cs":
        path = small_pipeline(space, lang)
        extra = 1000 * _extra_per_sentence(path, lang)
        for n, n_runs in zip(TEXT_WORDS, (3, 2), strict=True):
            texts = running_text(space, lang, n)
            runs = [
                (
                    seconds(partial(read_morphs, spacy.load(path), texts)),
                    seconds(partial(deque, spacy.blank(lang).pipe(texts), 0)),
                )
                for _ in range(n_runs)
            ]
            ours, bare = map(min, zip(*runs, strict=True))
            ratios.append(ours / bare)
            rows.append([lang, f"{n:,}", *(f"{x:.2f}" for x in (ours, bare, ours / bare, extra))])
    header = ["", "Words of text", "`nlp.pipe` (s)", "Blank (s)", "Ratio"]
    publish("latency", [*header, "`nlp()`, extra ms a sentence"], rows)
    record(space, "Time of `nlp.pipe`, reading the morphs, over a blank pipeline's", ratios)


ENCODE = """
import itertools, sys, sentencepiece
model = sentencepiece.SentencePieceProcessor(model_file=sys.argv[1])
with open(sys.argv[2], encoding="utf-8") as file:
    while lines := list(itertools.islice(file, 1000)):
        encoded = model.encode(lines, out_type=str, num_threads=int(sys.argv[3]))
        sys.stdout.write("".join(" ".join(pieces) + "\\n" for pieces in encoded))
"""


def filtering(space: Workspace) -> None:
    model, rows, ratios = space.cache / "unigram.model", [], {}
    for lang in "tr", "en":
        pipeline = small_pipeline(space, lang)
        unigram = peers.train_unigram(word_types(lang, N_TYPES), UNIGRAM_SIZE)
        model.write_bytes(unigram.serialized_model_proto())
        for (size, runs), cores in product(zip(FILTER_MEGABYTES, (3, 1), strict=True), (1, 2)):
            text = corpus_start(space, lang, size)
            ours = seconds(partial(command, "segment", pipeline, text, "-n", cores), runs)
            theirs = seconds(partial(python, "-c", ENCODE, model, text, cores), runs)
            rows.append([lang, size, cores, f"{ours:.2f}", versus(ours, theirs)])
            work = f"Speed of the filter on {size} MB, over batched Unigram's, {cores} core"
            ratios.setdefault(work + "s" * (cores > 1), []).append(theirs / ours)
    publish("filter", ["", "MB", "Cores", "`segment`", "Unigram, batched"], rows)
    for work, values in ratios.items():
        record(space, work, values)


def _against_fasttext(space: Workspace, name: str, sizes: tuple[float, ...]) -> None:
    from gensim.models import FastText

    rows = []
    for size in sizes:
        text, tokens = corpus_start(space, "tr", size), space.cache / "tokens.txt"
        tokens.write_text(re.sub(r"[^\w\s]", "", fold(text.read_text("utf-8"), "tr")), "utf-8")
        n = sum(len(line.split()) for _, line in read_lines(tokens, "utf-8"))
        options = {"epochs": min(max(round((1.2e8 / n) ** 0.5), 1), 10), "workers": os.cpu_count()}
        ours = seconds(partial(train_on_corpus, space, "tr", size))
        theirs = seconds(partial(FastText, corpus_file=str(tokens), **FASTTEXT, **options))
        rows.append([f"{n:,}", f"{ours:.1f}", versus(ours, theirs), options["epochs"]])
        work = f"Speed from {n / 1e6:.2g}M words of text to a pipeline, over fastText's"
        record(space, work, [theirs / ours])
    publish(name, ["Words", "`train`", "fastText", "fastText's epochs"], rows)


def end_to_end(space: Workspace) -> None:
    _against_fasttext(space, "end_to_end", CORPUS_MEGABYTES[:-1])


def end_to_end_large(space: Workspace) -> None:
    _against_fasttext(space, "end_to_end_large", CORPUS_MEGABYTES[-1:])


if __name__ == "__main__":
    parts = training, segmenting, filtering, end_to_end, end_to_end_large, latency
    run(__doc__, *parts, targets)
