"""Loading time, the cost on en_core_web_lg, and memory at scale. Run this on an idle machine."""

from itertools import islice
from pathlib import Path

import spacy

from spacy_morphseg.readers.vectors import vocab_vectors
from spacy_morphseg.rules.graph import RuleGraph

from .measuring import gigabytes, in_fresh_process, printed, seconds
from .page import publish, run
from .pipelines import corpus_pipeline, megabytes
from .workloads import listed, read_morphs, small_pipeline, word_list
from .workspace import Workspace

TIMED = """
import sys, time, spacy
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""


def loading(space: Workspace) -> None:
    rows = []
    for label, path in (
        ("pt, from a word list", small_pipeline(space, "pt")),
        ("tr, from the corpus", corpus_pipeline(space, "tr")),
    ):
        code = TIMED.format("spacy.load(sys.argv[1], exclude=sys.argv[2:])")
        with_it, without = (
            min(printed(code, path, *exclude) for _ in range(5))
            for exclude in ([], ["morph_segmenter"])
        )
        rows.append([f"Loading the component: {label}", f"{with_it - without:.3f}"])
    code = TIMED.format("import spacy_morphseg.pipeline.factory")
    rows.append(
        ["`spacy.blank`, for being installed", f"{min(printed(code) for _ in range(5)):.3f}"]
    )
    publish("loading", ["", "Extra seconds"], rows)


def _stock_cost(space: Workspace) -> list[list[str]]:
    nlp = space.pipeline("en_core_web_lg")
    known = list(nlp.make_doc(" ".join(listed("en")[:5000])))

    def read_known() -> float:
        return min(seconds(lambda: [token.vector for token in known]) for _ in range(30))

    stock, loaded = read_known(), gigabytes("VmRSS")
    segmenter = nlp.add_pipe("morph_segmenter")
    elapsed, extra = seconds(segmenter.initialize), gigabytes() - loaded
    segmenter.to_disk(space.cache / "component")
    coined = (word + ending for word in listed("en")[3000:] for ending in ("ish", "less"))
    new = list(islice((word for word in coined if word not in nlp.vocab.strings), 60_000))
    texts = [" ".join(new[start : start + 20]) for start in range(0, len(new), 20)]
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
    induction = [
        "Soricut and Och's induction on 100,000 words",
        in_fresh_process(_induction, space),
    ]
    publish(
        "stock_cost",
        ["`en_core_web_lg`", "Cost"],
        [*in_fresh_process(_stock_cost, space), induction],
    )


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
    rows.append(
        [
            "Ten million distinct strings in memory zones",
            in_fresh_process(_long_run, small_pipeline(space, "pt")),
        ]
    )
    publish("scale", ["", "Time and peak memory"], rows)


if __name__ == "__main__":
    run(__doc__, loading, stock_cost, scale)
