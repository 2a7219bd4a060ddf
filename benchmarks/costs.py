"""Loading, lemmas, exports, en_core_web_lg, and memory at scale. Run this on an idle machine."""

from functools import partial
from itertools import islice
from pathlib import Path

import simplemma
import spacy
import Stemmer

from spacy_morphseg.pipeline.vector_table import vocab_vectors
from spacy_morphseg.rules.graph import RuleGraph

from .measuring import command, gigabytes, in_fresh_process, printed, seconds
from .page import publish, run
from .pipelines import megabytes
from .workloads import (
    N_TYPES,
    in_lines,
    listed,
    new_words,
    read_morphs,
    small_pipeline,
    train_on_corpus,
    whole_pipeline,
    word_list,
)
from .workspace import Workspace

ANSWERED_WORDS = (100, 10_000)
TIMED = """
import sys, time, spacy
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""


def loading(space: Workspace) -> None:
    rows, finnish = [], whole_pipeline(space, "fi")
    for label, path in (
        ("pt, from a word list", small_pipeline(space, "pt")),
        (f"fi, from `--lang` alone ({megabytes(finnish):.1f} MB)", finnish),
        ("tr, from 2 MB of text", train_on_corpus(space, "tr", 2)),
    ):
        code = TIMED.format("spacy.load(sys.argv[1], exclude=sys.argv[2:])")
        with_it, without = (
            min(printed(code, path, *exclude) for _ in range(3))
            for exclude in ([], ["morph_segmenter"])
        )
        rows.append([f"Loading the component: {label}", f"{with_it - without:.3f}"])
    code = TIMED.format("import spacy_morphseg.pipeline.factory")
    rows.append(
        ["`spacy.blank`, for being installed", f"{min(printed(code) for _ in range(3)):.3f}"]
    )
    publish("loading", ["", "Extra seconds"], rows)


def _time_answers(path: Path, words: list[str]) -> dict[str, float]:
    """Each on a pipeline that has seen none of the words."""

    def on_tokens(name: str) -> float:
        nlp = spacy.load(path)
        docs = list(map(nlp.make_doc, in_lines(words, 20)))
        return seconds(lambda: [token._.get(name) for doc in nlp.pipe(docs) for token in doc])

    first, second = (spacy.load(path).get_pipe("morph_segmenter") for _ in range(2))
    lang, stemmer = first.vocab.lang, Stemmer.Stemmer(first.vocab.lang, maxCacheSize=0)
    simplemma.lemmatize("a", lang)  # It loads its dictionary on first use.
    return {f"`token._.{name}`": on_tokens(name) for name in ("morphs", "lemma", "parts")} | {
        "`terms`": seconds(lambda: first.terms(words)),
        "`alternatives`, 5 a word": seconds(lambda: [second.alternatives(w, 5) for w in words]),
        "simplemma": seconds(lambda: [simplemma.lemmatize(word, lang) for word in words]),
        "Snowball, batched": seconds(lambda: stemmer.stemWords(words)),
    }


def answers(space: Workspace) -> None:
    path, words = small_pipeline(space, "pt"), new_words("pt", sum(ANSWERED_WORDS))
    few, many = ANSWERED_WORDS
    first, second = _time_answers(path, words[:few]), _time_answers(path, words[few:])
    rows = [
        [name, f"{1e6 * first[name] / few:.1f}", f"{1e6 * second[name] / many:.1f}"]
        for name in first
    ]
    publish("answers", ["Microseconds a new word", f"{few:,} words", f"{many:,} words"], rows)


def exports(space: Workspace) -> None:
    pipelines = small_pipeline(space, "tr"), whole_pipeline(space, "fi")
    rows = []
    for kind, name in ("tokenizer", "tokenizer"), ("synonyms", "s.txt"), ("morphs", "m.tsv"):
        output = space.cache / "exported" / name
        times = (seconds(partial(command, "export", kind, path, output)) for path in pipelines)
        rows.append([f"`export {kind}`", *(f"{time:.1f}" for time in times)])
    publish("export_time", ["Seconds", f"tr, {N_TYPES:,} words", "fi, from wordfreq"], rows)


def _stock_cost(space: Workspace) -> list[list[str]]:
    nlp = space.pipeline("en_core_web_lg")
    known = list(nlp.make_doc(" ".join(listed("en")[:5000])))

    def read_known() -> float:
        return seconds(lambda: [token.vector for token in known], 30)

    stock, loaded = read_known(), gigabytes("VmRSS")
    segmenter = nlp.add_pipe("morph_segmenter")
    elapsed, extra = seconds(segmenter.initialize), gigabytes() - loaded
    segmenter.to_disk(space.cache / "component")
    coined = (word + ending for word in listed("en")[3000:] for ending in ("ish", "less"))
    new = list(islice((word for word in coined if word not in nlp.vocab.strings), 60_000))
    texts = in_lines(new, 20)
    with nlp.select_pipes(enable="morph_segmenter"):
        composing = seconds(lambda: [token.vector for doc in nlp.pipe(texts) for token in doc])
    return [
        ["`initialize()`", f"{elapsed:.0f} s, {extra:.2f} GB over the loaded pipeline"],
        ["Added on disk", f"{megabytes(space.cache / 'component'):.1f} MB"],
        ["New words composed in `nlp.pipe`", f"{len(new) / composing:,.0f} a second"],
        ["A known word's `token.vector`", f"{read_known() / stock:.2f} of the stock time"],
    ]


def _induction(space: Workspace) -> str:
    vectors = vocab_vectors(space.pipeline("en_core_web_lg").vocab).commonest(100_000)
    return f"{seconds(lambda: RuleGraph.induce(vectors)):.0f} s, {gigabytes():.2f} GB in all"


def stock_cost(space: Workspace) -> None:
    rows = in_fresh_process(_stock_cost, space)
    rows.append(
        ["Soricut and Och's induction on 100,000 words", in_fresh_process(_induction, space)]
    )
    publish("stock_cost", ["`en_core_web_lg`", "Cost"], rows)


def _train_large(path: Path) -> str:
    segmenter = spacy.blank("pt").add_pipe("morph_segmenter")
    return f"{seconds(lambda: segmenter.initialize(words=path)):.0f} s, {gigabytes():.2f} GB"


def _long_run(path: Path) -> str:
    nlp, words, sizes = spacy.load(path), listed("pt")[:10_000], []
    for ending in listed("pt")[2000:3000]:
        with nlp.memory_zone():
            read_morphs(nlp, [" ".join(word + "q" + ending for word in words)])
        sizes.append(gigabytes("VmRSS"))
    early, late = max(sizes[:200]), max(sizes[200:])
    return f"{early:.2f} GB in the first two million, {late:.2f} GB after"


def scale(space: Workspace) -> None:
    rows = [
        [f"Training on {n:,} word types", in_fresh_process(_train_large, word_list(space, "pt", n))]
        for n in (200_000, 2_000_000)
    ]
    publish("scale", ["", "Time and peak memory"], rows)


def long_run(space: Workspace) -> None:
    sizes = in_fresh_process(_long_run, small_pipeline(space, "pt"))
    publish("long_run", ["", "Memory"], [["Ten million distinct strings in memory zones", sizes]])


if __name__ == "__main__":
    run(__doc__, loading, answers, exports, stock_cost, scale, long_run)
