"""Composed vectors beside fastText's: similarity sets, hidden words, coverage and size."""

import random
import string
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import spacy

from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.evaluation import score_similarity
from spacy_morphseg.methods.family.fitting import fit_composer
from spacy_morphseg.methods.sequences import SequenceComposer
from spacy_morphseg.numeric.arrays import unit_length
from spacy_morphseg.pipeline.vector_table import vocab_vectors
from spacy_morphseg.pipeline.vectors import look_up
from spacy_morphseg.rules.graph import RuleGraph
from spacy_morphseg.text.words import fold

from .page import percent, publish, run
from .pipelines import corpus_pipeline, megabytes, stock_pipeline
from .workspace import Workspace

Embed = Callable[[list[str]], np.ndarray]
System = tuple[Embed, float]  # With its size in megabytes.
CORPUS_SETS = {"en": ["en.rw", "en.simlex"], "tr": ["tr.anlamver", "tr.wordsim"]}
STOCK_SETS = {"en_core_web": ["en.rw", "en.simlex"], "de_core_news": ["de.gur350", "de.rg65"]}


def scores(space: Workspace, embed: Embed, sets: Sequence[str]) -> list[str]:
    results = (score_similarity(space.similarity(name), embed) for name in sets)
    return [f"{percent(rho)} ({100 * covered:.0f}%)" for rho, covered in results]


def table_embedder(words: Sequence[str], table: np.ndarray, lang: str, compose=None) -> Embed:
    """Look words up folded. `compose` serves those that the table lacks."""
    rows = {word: row for row, word in enumerate(words)}

    def embed(queries: list[str]) -> np.ndarray:
        folded = [fold(query, lang) for query in queries]
        others = compose(folded, table) if compose else np.zeros((len(folded), table.shape[1]))
        return np.array(
            [table[rows[w]] if w in rows else v for w, v in zip(folded, others, strict=True)]
        )

    return embed


def _publish_corpora(
    space: Workspace, name: str, systems: Callable[[Workspace, str], dict[str, System]]
) -> None:
    rows: dict[str, list[str]] = {}
    for lang, sets in CORPUS_SETS.items():
        for label, (embed, size) in systems(space, lang).items():
            rows.setdefault(label, [label]).extend([*scores(space, embed, sets), f"{size:.0f}"])
    header = ["", "Rare Word", "SimLex", "en MB", "AnlamVer", "WordSimTr", "tr MB"]
    publish(name, header, list(rows.values()))


def corpora(space: Workspace) -> None:
    def systems(space: Workspace, lang: str) -> dict[str, System]:
        path = corpus_pipeline(space, lang)
        return {
            "**Default**": (spacy.load(path).get_pipe("morph_segmenter").embed, megabytes(path))
        }

    _publish_corpora(space, "corpora", systems)


def corpora_sequences(space: Workspace) -> None:
    def systems(space: Workspace, lang: str) -> dict[str, System]:
        plain, trained = space.skipgram(lang), space.skipgram(lang)
        composer = SequenceComposer(space.papers_graph(lang), trained.word_vectors().rows)
        composer.replace_rare_rows(trained.words, trained.counts, trained.table)
        embedder = partial(table_embedder, trained.words, trained.table, lang)
        strict, size = partial(composer.compose, strict=True), plain.table.nbytes / 1e6
        return {
            "Skip-gram": (table_embedder(plain.words, plain.table, lang), size),
            "+ first rule sequence, with no fallback": (embedder(strict), size),
            "+ first rule sequence": (embedder(composer.compose), size),
        }

    _publish_corpora(space, "corpora_sequences", systems)


def corpora_fasttext(space: Workspace) -> None:
    def systems(space: Workspace, lang: str) -> dict[str, System]:
        fasttext = space.fasttext(lang)
        mean = fasttext.vectors.mean(0)

        def embed(words: list[str]) -> np.ndarray:
            return np.array([fasttext[fold(word, lang)] for word in words])

        size = (fasttext.vectors_vocab.nbytes + fasttext.vectors_ngrams.nbytes) / 1e6
        centred = (lambda words: embed(words) - mean), size
        return {"fastText": (embed, size), "fastText, centred": centred}

    _publish_corpora(space, "corpora_fasttext", systems)


def _publish_stock(
    space: Workspace, name: str, size: str, systems: Callable[[str], dict[str, Embed]]
) -> None:
    rows: dict[str, list[str]] = {}
    for family, sets in STOCK_SETS.items():
        for label, embed in systems(f"{family}_{size}").items():
            whole, other = scores(space, embed, sets)
            odd = percent(score_similarity(space.similarity(sets[0])[1::2], embed)[0])
            rows.setdefault(label, [label]).extend([whole, odd, other])
    header = ["", "Rare Word", "Its odd rows", "SimLex", "Gur350", "Its odd rows", "RG-65 (German)"]
    publish(name, header, list(rows.values()))


def _with_default(space: Workspace, name: str) -> dict[str, Embed]:
    stock_table = partial(look_up, space.pipeline(name).vocab.vectors)
    segmenter = stock_pipeline(space, name).get_pipe("morph_segmenter")
    return {"Stock table": stock_table, "**Default**": segmenter.embed}


def pruned(space: Workspace) -> None:
    _publish_stock(space, "pruned", "md", partial(_with_default, space))


def stock(space: Workspace) -> None:
    def systems(name: str) -> dict[str, Embed]:
        blending = stock_pipeline(space, name, blend_rows=True).get_pipe("morph_segmenter")
        return _with_default(space, name) | {"With `blend_rows`": blending.embed}

    _publish_stock(space, "stock", "lg", systems)


def stock_sequences(space: Workspace) -> None:
    def systems(name: str) -> dict[str, Embed]:
        vocab = space.pipeline(name).vocab
        composer = SequenceComposer(stock_graph(space, name), vocab_vectors(vocab).rows)

        def embed(words: list[str]) -> np.ndarray:
            own, table = look_up(vocab.vectors, words), vocab.vectors.data
            return np.where(own.any(1, keepdims=True), own, composer.compose(words, table))

        return {"+ first rule sequence": embed}

    _publish_stock(space, "stock_sequences", "lg", systems)


def stock_graph(space: Workspace, name: str) -> RuleGraph:
    def induce() -> RuleGraph:
        return RuleGraph.induce(vocab_vectors(space.pipeline(name).vocab).commonest(100_000))

    return space.cached(f"{name}.graph", induce)


def hide(vectors: WordVectors) -> tuple[np.ndarray, WordVectors]:
    """2,000 lower-case words of rank 10,000 to 50,000, and the rest without any case of them."""
    words = vectors.words
    plain = [i for i in range(10_000, 50_000) if words[i].isalpha() and words[i].islower()]
    chosen = np.random.default_rng(0).choice(plain, 2000, replace=False)
    gone = {words[index] for index in chosen}
    return chosen, vectors.select(np.flatnonzero([word.lower() not in gone for word in words]))


def rebuilt(vectors: WordVectors, chosen: np.ndarray, composed: np.ndarray) -> str:
    units, covered = vectors.units(), composed.any(1)
    cosines = unit_length(composed - vectors.mean()) * covered[:, None] @ units.T
    true = cosines[np.arange(len(chosen)), chosen]
    near = covered & ((cosines > true[:, None]).sum(1) < 10)
    return f"{percent(near.mean())} / {true.mean():.2f} ({100 * covered.mean():.0f}%)"


def _hidden_tables(space: Workspace) -> Iterator[tuple[str, str, WordVectors]]:
    stock_table = vocab_vectors(space.pipeline("en_core_web_lg").vocab)
    yield "`en_core_web_lg`", "en", stock_table.commonest(100_000)
    for label, lang in ("Turkish corpus", "tr"), ("English corpus", "en"):
        yield label, lang, space.vectors(lang).commonest(100_000)


def hidden(space: Workspace) -> None:
    noise = [
        "".join(random.Random(n).choices(string.ascii_lowercase, k=6 + n % 7)) for n in range(5000)
    ]
    rows, models = [], {}
    for label, lang, vectors in _hidden_tables(space):
        if lang not in models:
            models[lang] = spacy.blank(lang).add_pipe("morph_segmenter").initialize().learnt
        chosen, rest = hide(vectors)
        composer = fit_composer(rest, lang, models[lang].entries)
        composed = composer.compose([vectors.words[index] for index in chosen], vectors.table)
        let_in = percent(composer.compose(noise, vectors.table).any(1).mean())
        rows.append([label, rebuilt(vectors, chosen, composed), let_in])
    publish("hidden", ["", "Default", "% of random strings given a vector"], rows)


def hidden_sequences(space: Workspace) -> None:
    rows = []
    for label, _, vectors in _hidden_tables(space):
        chosen, rest = hide(vectors)
        composer = SequenceComposer(RuleGraph.induce(rest), rest.rows)
        composed = composer.compose([vectors.words[index] for index in chosen], vectors.table)
        rows.append([label, rebuilt(vectors, chosen, composed)])
    publish("hidden_sequences", ["", "First rule sequence"], rows)


if __name__ == "__main__":
    slow = corpora_sequences, stock_sequences, hidden_sequences, corpora_fasttext
    run(__doc__, pruned, stock, corpora, hidden, *slow)
