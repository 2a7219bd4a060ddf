"""Vectors for what real text holds: misspellings, names and nonsense, beside a plain corrector."""

import random
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from statistics import fmean

import numpy as np
import spacy
import wordfreq
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from spacy_morphseg.numeric.arrays import unit_length
from spacy_morphseg.pipeline.vectors import look_up
from spacy_morphseg.text.letters import hash_words

from . import treebanks
from .page import percent, publish, run
from .pipelines import corpus_pipeline, stock_pipeline
from .retrieval import read_task
from .word_scores import read_table
from .workspace import Workspace

Embed = Callable[[list[str]], np.ndarray]


def slip(word: str, rng: random.Random) -> str:
    """One letter dropped, added, changed or swapped."""
    at, letter = rng.randrange(len(word) - 1), rng.choice("abcdefghijklmnopqrstuvwxyz")
    head, tail = word[:at], word[at:]
    return head + rng.choice([tail[1:], letter + tail, letter + tail[1:], tail[1::-1] + tail[2:]])


def corrector(embed: Embed, lang: str) -> Embed:
    """The commonest of 100,000 words within one edit, or two from eight letters up."""
    known = wordfreq.top_n_list(lang, 100_000)

    def corrected(words: list[str]) -> np.ndarray:
        edits = cdist(words, known, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        found = edits.min(1) <= [1 + (len(word) >= 8) for word in words]
        return embed([known[at] for at in edits.argmin(1)]) * found[:, None]

    return corrected


def lands_near(typed: Embed, meant: Embed, pairs: Sequence[Sequence[str]]) -> str:
    first, second = (
        unit_length(embed([pair[side] for pair in pairs]))
        for side, embed in enumerate((typed, meant))
    )
    return percent(((first * second).sum(1) >= 0.7).mean())


@cache
def embedders(space: Workspace, name: str) -> tuple[spacy.Language, Embed, Embed]:
    nlp = stock_pipeline(space, name)
    return (
        nlp,
        nlp.get_pipe("morph_segmenter").embed,
        partial(look_up, space.pipeline(name).vocab.vectors),
    )


def misspellings(space: Workspace) -> None:
    real, rng, rows = read_table(space.data / "typos/en.tsv"), random.Random(0), []
    common = [word for word in wordfreq.top_n_list("de", 10_000) if word.isalpha() and word[4:]]
    german = [(slip(word, rng), word) for word in rng.sample(common, 1000)]
    for name, pairs in (
        ("en_core_web_md", real),
        ("en_core_web_lg", real),
        ("de_core_news_md", german),
    ):
        nlp, ours, stock = embedders(space, name)
        pairs = [pair for pair in pairs if not stock([pair[0]]).any()]
        plain = lands_near(corrector(stock, nlp.lang), stock, pairs)
        rows.append([f"Lands near, `{name}`", lands_near(ours, ours, pairs), plain])
        if name == "en_core_web_md":
            rows.append(["The same, on the odd rows", lands_near(ours, ours, real[1::2]), ""])
    made_up = (space.data / "typos/made-up.txt").read_text("utf-8").split()
    for name in "en_core_web_md", "en_core_web_lg":
        _, ours, stock = embedders(space, name)
        shares = (embed(made_up).any(1).mean() for embed in (ours, corrector(stock, "en")))
        rows.append([f"Made-up words given a vector, `{name}`", *map(percent, shares)])
    publish("misspellings", ["%", "Ours", "A plain corrector"], rows)


def names(space: Workspace) -> None:
    nlp, _, stock = embedders(space, "en_core_web_md")
    paths = (space.data / f"sentences/{lang}.conllu" for lang in treebanks.LANGUAGES[1:])
    words = (word for path in paths for row in treebanks.sentences(path) for word in row)
    bare = sorted(
        {w.text for w in words if w.tag == "PROPN" and w.text == w.lemma and w.text.isalpha()}
    )
    unseen = [word for word, vector in zip(bare, stock(bare), strict=True) if not vector.any()]
    composer, table = nlp.get_pipe("morph_segmenter").learnt.composer, nlp.vocab.vectors.data
    dictionary = space.model("en").reader.dictionary

    def is_common(word: str) -> bool:
        """The dictionary has it in lower case."""
        found = dictionary.find(hash_words([word]))
        return not found.has_capital.all()

    sources = [(word, composer.sources(word, table)[:1]) for word in unseen]
    taken = [
        own[0].relative != word.lower() and is_common(own[0].relative)
        for word, own in sources
        if own
    ]
    cells = len(unseen), percent(len(taken) / len(unseen)), percent(sum(taken) / len(unseen))
    publish("names", ["Names that `md` lacks", "% given a vector", "% from a common word"], [cells])


def search(space: Workspace) -> None:
    (sentences, questions, answers), rng = read_task(space, "en"), random.Random(0)
    longest = [max(filter(str.isalpha, text.rstrip("?").split()), key=len) for text in questions]
    slipped = [q.replace(w, slip(w, rng), 1) for q, w in zip(questions, longest, strict=True)]
    rows = []
    for label, load in (
        ("The stock table", space.pipeline),
        ("Ours", partial(stock_pipeline, space)),
    ):
        nlp = load("en_core_web_md")
        nlp.select_pipes(enable=[name for name in nlp.pipe_names if name == "morph_segmenter"])
        docs, start = list(nlp.pipe(sentences)), time.perf_counter()
        index = unit_length(np.array([doc.vector for doc in docs]))
        row = [label, f"{time.perf_counter() - start:.2f}"]
        for texts in questions, slipped:
            scores = np.array([doc.vector for doc in nlp.pipe(texts)]) @ index.T
            row.append(
                percent(
                    fmean(
                        1 / (own >= own[at]).sum() for own, at in zip(scores, answers, strict=True)
                    )
                )
            )
        rows.append(row)
    publish(
        "vector_search", ["`md`", "First `doc.vector`, s", "Mean reciprocal rank", "Misspelt"], rows
    )


def beside_fasttext(space: Workspace) -> None:
    ours = spacy.load(corpus_pipeline(space, "en")).get_pipe("morph_segmenter")
    vectors = space.fasttext("en")
    pairs = [
        (a, b)
        for a, b in read_table(space.data / "typos/en.tsv")
        if a not in vectors.key_to_index and b in vectors.key_to_index
    ]
    systems = {
        "Ours": ours.embed,
        "fastText": lambda words: vectors[words],
        "fastText, centred": lambda words: vectors[words] - vectors.vectors.mean(0),
    }
    rows = [[name, lands_near(embed, embed, pairs)] for name, embed in systems.items()]
    publish("misspellings_fasttext", ["Trained on the English corpus", "Lands near, %"], rows)


if __name__ == "__main__":
    run(__doc__, misspellings, names, search, beside_fasttext)
