"""A tagger and morphologizer with our embedding layer, against spaCy's own and floret."""

import time
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import floret
import numpy as np
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training.initialize import convert_vectors, init_nlp
from spacy.training.loop import train
from threadpoolctl import threadpool_limits

from spacy_morphseg.pipeline.treebank import read_treebank
from spacy_morphseg.readers.text import read_lines

from .page import percent, publish, run
from .pipelines import corpus_pipeline
from .workspace import SKIPGRAM, Workspace

CONFIG = Path(__file__).parents[1] / "configs/tagger.cfg"
TREEBANKS = {
    "tr": ("tr_imst-ud-train", "tr_imst-ud-test"),
    "fi": ("fi_tdt-ud-dev", "fi_tdt-ud-test"),
}
STOCK, FLORET, OURS = "`MultiHashEmbed`", "`MultiHashEmbed`, floret", "`MorphEmbed`"
LAYERS = {
    STOCK: ("stock", "spacy.MultiHashEmbed.v2"),
    FLORET: ("floret", "spacy.MultiHashEmbed.v2"),
    OURS: ("morph", "spacy_morphseg.MorphEmbed.v2"),
}
PEERS = {"tr": [STOCK], "fi": [STOCK, FLORET]}  # floret is slow to train on the large corpus.
FLORET_SETTINGS = {
    "model": "cbow",
    "mode": "floret",
    "hashCount": 2,
    "bucket": 50_000,
    "minn": 4,
    "maxn": 5,
}
SIZES = 20_000, 200_000
STEPS, SEEDS = 2000, (0,)


def treebank(space: Workspace, name: str) -> list[Doc]:
    return list(read_treebank(space.data / f"treebanks/{name}.conllu"))


def floret_pipeline(space: Workspace, lang: str) -> Path:
    """floret vectors from the same corpus as ours, with the same width, window and epochs."""
    path = space.cache / f"{lang}.floret"
    if path.exists():
        return path
    nlp, ours = spacy.blank(lang), SKIPGRAM.gensim_options(space.corpus_counts(lang).total(), 0)
    tokenised = cache(lambda chunk: " ".join(token.text for token in nlp.tokenizer(chunk)))
    with TemporaryDirectory() as folder:
        text, table = Path(folder, "text"), Path(folder, "table")
        with text.open("w", encoding="utf-8") as file:
            for _, line in read_lines(space.corpus(lang), "utf-8"):
                file.write(" ".join(map(tokenised, line.split())) + "\n")
        shared = {"dim": ours["vector_size"], "ws": ours["window"], "epoch": ours["epochs"]}
        model = floret.train_unsupervised(str(text), **FLORET_SETTINGS, **shared, thread=1)
        model.save_floret_vectors(str(table))
        nlp = spacy.blank(lang)
        convert_vectors(nlp, table, truncate=0, prune=-1, mode="floret")
    nlp.to_disk(path)
    return path


def trained(space: Workspace, lang: str, layer: str, seed: int) -> Path:
    """The model after its last step, so that the test part chooses nothing."""
    short_name, architecture = LAYERS[layer]
    path = space.cache / f"{lang}.{short_name}.{seed}"
    if path.exists():
        return path
    docs = treebank(space, TREEBANKS[lang][0])
    for name, part in ("train", docs), ("dev", docs[:2]):
        DocBin(docs=part).to_disk(space.cache / f"{lang}.{name}.spacy")
    overrides = {
        "nlp.lang": lang,
        "paths.train": str(space.cache / f"{lang}.train.spacy"),
        "paths.dev": str(space.cache / f"{lang}.dev.spacy"),
        "paths.segmenter": str(corpus_pipeline(space, lang)),
        "system.seed": seed,
        "training.max_steps": STEPS,
        "training.patience": 0,
        "components.tok2vec.model.embed.@architectures": architecture,
    }
    config = spacy.util.load_config(CONFIG, overrides)
    if layer != OURS:
        config["nlp"]["pipeline"].remove("morph_segmenter")
        config["training"]["frozen_components"] = []
        del config["components"]["morph_segmenter"]
    if layer == FLORET:
        config["initialize"]["vectors"] = str(floret_pipeline(space, lang))
    nlp = init_nlp(config)
    with (space.cache / "downstream.log").open("a") as log:
        train(nlp, stdout=log)
    nlp.to_disk(path)
    return path


def measure(path: Path, test: list[Doc], seen: set[str]) -> list[float]:
    """Error rates on unseen words and on all."""
    nlp = spacy.load(path)
    docs = list(nlp.pipe(Doc(nlp.vocab, [token.text for token in doc]) for doc in test))
    pairs = [pair for docs in zip(docs, test, strict=True) for pair in zip(*docs, strict=True)]
    wrong = np.array([(a.pos != b.pos, str(a.morph) != str(b.morph)) for a, b in pairs])
    unseen = np.array([token.text not in seen for token, _ in pairs])
    return [*wrong[unseen].mean(0), *wrong.mean(0)]


@threadpool_limits.wrap(limits=1)
def words_a_second(space: Workspace, lang: str, layer: str) -> list[float]:
    """On the first lines of the corpus, from cold caches: for a little text, and for more."""
    lines = (line for _, line in read_lines(space.corpus(lang), "utf-8"))
    docs = spacy.load(trained(space, lang, layer, SEEDS[0])).pipe(lines)
    start, n_words, speeds = time.process_time(), 0, []
    for size in SIZES:
        # Stop at the end of a batch, all of which has been worked on.
        while n_words < size:
            n_words += sum(map(len, islice(docs, 256)))
        speeds.append(n_words / (time.process_time() - start))
    return speeds


def downstream(space: Workspace) -> None:
    rows = []
    for lang, (train_name, test_name) in TREEBANKS.items():
        seen = {token.text for doc in treebank(space, train_name) for token in doc}
        test = treebank(space, test_name)
        results = {}
        for layer in *PEERS[lang], OURS:
            paths = [trained(space, lang, layer, seed) for seed in SEEDS]
            errors = np.mean([measure(path, test, seen) for path in paths], 0)
            speeds = words_a_second(space, lang, layer)
            rows.append([lang, layer, *map(percent, errors), *(f"{n:,.0f}" for n in speeds)])
            results[layer] = np.append(errors, speeds)
        for peer in PEERS[lang]:
            changes = results[OURS] / results[peer] - 1
            rows.append([lang, f"against {peer}", *(f"**{change:+.0%}**" for change in changes)])
    names = ["POS, unseen", "Features, unseen", "POS, all", "Features, all"]
    names += [f"Words a second, first {size:,}" for size in SIZES]
    publish("downstream", ["", "Layer", *names], rows)


if __name__ == "__main__":
    run(__doc__, downstream)
