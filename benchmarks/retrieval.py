"""Search: the mean reciprocal rank of each question's answer among XQuAD's sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np
import simplemma
import Stemmer

from spacy_morphseg.derivation.terms import terms

from .forest import model
from .page import percent, publish, run
from .word_scores import read_table
from .workspace import Workspace

LANGUAGES = "en", "de", "tr"
K1, B = 1.2, 0.75
Terms = Callable[[list[str]], Sequence[Sequence[str]]]


def read_task(space: Workspace, lang: str) -> tuple[list[str], list[str], list[int]]:
    """The sentences, the questions, and the sentence that answers each."""
    sentences = (space.data / f"retrieval/{lang}.sentences.txt").read_text("utf-8").splitlines()
    rows = read_table(space.data / f"retrieval/{lang}.questions.tsv")
    return sentences, [question for question, _ in rows], [int(line) for _, line in rows]


def words_of(text: str, lang: str) -> list[str]:
    cased = text.replace("I", "ı").replace("İ", "i") if lang == "tr" else text
    return re.findall(r"\w+", cased.lower())


def reciprocal_rank(documents: list[list[str]], queries: list[list[str]], answers: list[int]):
    """By BM25 with Lucene's idf. Ties are ranked last."""
    lengths = np.array(list(map(len, documents)))
    norms = K1 * (1 - B + B * lengths / lengths.mean())
    postings = defaultdict(dict)
    for index, document in enumerate(documents):
        for term, count in Counter(document).items():
            postings[term][index] = count / (count + norms[index])
    ranks = []
    for query, answer in zip(queries, answers, strict=True):
        scores = np.zeros(len(documents))
        for found in map(postings.__getitem__, query):
            idf = np.log1p((len(documents) - len(found) + 0.5) / (len(found) + 0.5))
            scores[list(found)] += idf * np.array(list(found.values()))
        ranks.append((scores >= scores[answer]).sum())
    return fmean(1 / rank for rank in ranks)


def score(space: Workspace, lang: str, analyse: Terms) -> tuple[float, float]:
    """The mean reciprocal rank, and the terms that a running word has on average."""
    sentences, questions, answers = read_task(space, lang)
    texts = [words_of(text, lang) for text in sentences + questions]
    types = sorted({word for text in texts for word in text})
    table = dict(zip(types, analyse(types), strict=True))
    bags = [[term for word in text for term in table[word]] for text in texts]
    rank = reciprocal_rank(bags[: len(sentences)], bags[len(sentences) :], answers)
    return rank, sum(map(len, bags)) / sum(map(len, texts))


def retrieval(space: Workspace) -> None:
    def each(analyse):
        return lambda lang: lambda words: [analyse(word, lang) for word in words]

    snowball = {lang: Stemmer.Stemmer(lang) for lang in LANGUAGES}
    systems = {
        "The word itself": each(lambda word, _: [word]),
        "Snowball": each(lambda word, lang: [snowball[lang].stemWord(word)]),
        "simplemma": each(lambda word, lang: [simplemma.lemmatize(word, lang).lower()]),
        "Letter 4-grams": each(
            lambda word, _: [f" {word} "[at : at + 4] for at in range(max(len(word) - 1, 1))]
        ),
        "**`terms`**": lambda lang: lambda words: terms(model(space, lang).describe(words), lang),
    }
    rows = []
    for label, make in systems.items():
        ranks, sizes = zip(*(score(space, lang, make(lang)) for lang in LANGUAGES), strict=True)
        rows.append([label, *map(percent, (*ranks, fmean(ranks))), f"{fmean(sizes):.2f}"])
    publish("retrieval", ["", *LANGUAGES, "mean", "terms a word"], rows)


if __name__ == "__main__":
    run(__doc__, retrieval)
