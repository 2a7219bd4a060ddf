"""Composed vectors beside fastText's: similarity sets, hidden words, coverage and size."""

import random
import string
from collections.abc import Callable, Sequence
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
from .pipelines import corpus_pipeline, megabytes
from .workspace import Workspace

Embed = Callable[[list[str]], np.ndarray]
CORPUS_SETS = {"en": ["en.rw", "en.simlex"], "tr": ["tr.anlamver", "tr.wordsim"]}
STOCK_SETS = {"en_core_web_lg": ["en.rw", "en.simlex"], "de_core_news_lg": ["de.gur350", "de.rg65"]}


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


def sequences_embedders(space: Workspace, lang: str) -> dict[str, Embed]:
    trained, graph = space.skipgram(lang), space.papers_graph(lang)
    composer = SequenceComposer(graph, trained.word_vectors().rows)
    composer.replace_rare_rows(trained.words, trained.counts, trained.table)
    embedder = partial(table_embedder, trained.words, trained.table, lang)
    return {
        "+ first rule sequence, with no fallback": embedder(partial(composer.compose, strict=True)),
        "+ first rule sequence": embedder(composer.compose),
    }


def _corpus_systems(space: Workspace, lang: str) -> dict[str, tuple[Embed, float | None]]:
    skipgram, fasttext, path = (
        space.skipgram(lang),
        space.fasttext(lang),
        corpus_pipeline(space, lang),
    )
    mean = fasttext.vectors.mean(0)

    def embed_fasttext(words: list[str]) -> np.ndarray:
        return np.array([fasttext[fold(word, lang)] for word in words])

    size = (fasttext.vectors_vocab.nbytes + fasttext.vectors_ngrams.nbytes) / 1e6
    return {
        "Skip-gram": (
            table_embedder(skipgram.words, skipgram.table, lang),
            skipgram.table.nbytes / 1e6,
        ),
        **{label: (embed, None) for label, embed in sequences_embedders(space, lang).items()},
        "fastText": (embed_fasttext, size),
        "fastText, centred": (lambda words: embed_fasttext(words) - mean, size),
        "**Default**": (spacy.load(path).get_pipe("morph_segmenter").embed, megabytes(path)),
    }


def corpora(space: Workspace) -> None:
    rows: dict[str, list[str]] = {}
    for lang, sets in CORPUS_SETS.items():
        for label, (embed, size) in _corpus_systems(space, lang).items():
            rows.setdefault(label, [label]).extend(
                [*scores(space, embed, sets), f"{size:.0f}" if size else ""]
            )
    header = ["", "Rare Word", "SimLex", "en MB", "AnlamVer", "WordSimTr", "tr MB"]
    publish("corpora", header, list(rows.values()))


def stock(space: Workspace) -> None:
    rows = {label: [label] for label in ("Stock table", "+ first rule sequence", "**Default**")}
    for name, sets in STOCK_SETS.items():
        nlp = space.pipeline(name)
        table = nlp.vocab.vectors
        rows["Stock table"] += scores(space, lambda words, table=table: look_up(table, words), sets)
        segmenter = nlp.add_pipe("morph_segmenter")
        rows["**Default**"] += scores(space, segmenter.initialize().embed, sets)
        composer = SequenceComposer(stock_graph(space, name), vocab_vectors(nlp.vocab).rows)

        def embed(words: list[str], table=table, composer=composer) -> np.ndarray:
            own = look_up(table, words)
            return np.where(own.any(1, keepdims=True), own, composer.compose(words, table.data))

        rows["+ first rule sequence"] += scores(space, embed, sets)
    publish("stock", ["", "Rare Word", "SimLex", "Gur350", "RG-65 (German)"], list(rows.values()))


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


def hidden(space: Workspace) -> None:
    tables = {
        "`en_core_web_lg`": ("en", None),
        "Turkish corpus": ("tr", space.refined("tr")),
        "English corpus": ("en", space.refined("en")),
    }
    rows = []
    for label, (lang, trained) in tables.items():
        source = (
            trained.word_vectors()
            if trained
            else vocab_vectors(space.pipeline("en_core_web_lg").vocab)
        )
        vectors = source.commonest(100_000)
        chosen, rest = hide(vectors)
        words, table = [vectors.words[index] for index in chosen], vectors.table
        graph = space.cached(
            f"{lang}.{bool(trained)}.hidden_graph", lambda rest=rest: RuleGraph.induce(rest)
        )
        first = SequenceComposer(graph, rest.rows).compose(words, table)
        composer = fit_composer(rest, lang)
        noise = [
            "".join(random.Random(n).choices(string.ascii_lowercase, k=6 + n % 7))
            for n in range(5000)
        ]
        let_in = percent(composer.compose(noise, table).any(1).mean())
        results = (rebuilt(vectors, chosen, v) for v in (first, composer.compose(words, table)))
        rows.append([label, *results, let_in])
    publish(
        "hidden", ["", "First rule sequence", "Default", "% of random strings given a vector"], rows
    )


if __name__ == "__main__":
    run(__doc__, corpora, stock, hidden)
