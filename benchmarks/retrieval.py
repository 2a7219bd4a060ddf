"""Search: the mean reciprocal rank of each question's answer among XQuAD's sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np
import simplemma
import Stemmer

from spacy_morphseg.analysis.terms import weighted_terms

from .held_out import held_out_model
from .page import percent, publish, run
from .word_scores import read_table
from .workspace import Workspace

LANGUAGES = "en", "de", "tr"
K1, B = 1.2, 0.75
Weighted = Sequence[tuple[str, float]]
Terms = Callable[[list[str]], Sequence[Weighted]]


def read_task(space: Workspace, lang: str) -> tuple[list[str], list[str], list[int]]:
    """The sentences, the questions, and the sentence that answers each."""
    sentences = (space.data / f"retrieval/{lang}.sentences.txt").read_text("utf-8").splitlines()
    rows = read_table(space.data / f"retrieval/{lang}.questions.tsv")
    return sentences, [question for question, _ in rows], [int(line) for _, line in rows]


def words_of(text: str, lang: str) -> list[str]:
    cased = text.replace("I", "ı").replace("İ", "i") if lang == "tr" else text
    return re.findall(r"\w+", cased.lower())


def reciprocal_ranks(documents: list[list[str]], queries: list[Weighted], answers: list[int]):
    """By BM25 with Lucene's idf. A query's weights multiply its terms' scores. Ties rank last."""
    lengths = np.array(list(map(len, documents)))
    norms = K1 * (1 - B + B * lengths / lengths.mean())
    postings = defaultdict(dict)
    for index, document in enumerate(documents):
        for term, count in Counter(document).items():
            postings[term][index] = count / (count + norms[index])
    ranks = []
    for query, answer in zip(queries, answers, strict=True):
        scores = np.zeros(len(documents))
        for term, weight in query:
            found = postings[term]
            idf = np.log1p((len(documents) - len(found) + 0.5) / (len(found) + 0.5))
            scores[list(found)] += weight * idf * np.array(list(found.values()))
        ranks.append((scores >= scores[answer]).sum())
    return 1 / np.array(ranks)


def score(space: Workspace, lang: str, analyse: Terms) -> tuple[np.ndarray, int]:
    """Each question's reciprocal rank, and the sentences that match its longest word, summed."""
    sentences, questions, answers = read_task(space, lang)
    texts = [words_of(text, lang) for text in sentences + questions]
    types = sorted({word for text in texts for word in text})
    table = dict(zip(types, analyse(types), strict=True))
    bags = [[pair for word in text for pair in table[word]] for text in texts]
    documents = [[term for term, _ in bag] for bag in bags[: len(sentences)]]
    sets = list(map(set, documents))
    longest = (dict(table[max(text, key=len)]) for text in texts[len(sentences) :])
    hits = sum(not terms.isdisjoint(own) for own in longest for terms in sets)
    return reciprocal_ranks(documents, bags[len(sentences) :], answers), hits


def retrieval(space: Workspace) -> None:
    def each(analyse):
        return lambda lang: lambda words: [[(t, 1) for t in analyse(w, lang)] for w in words]

    def ours(weigh):
        return lambda lang: (
            lambda words: [
                [(term.text, weigh(term)) for term in own]
                for own in weighted_terms(models[lang], words, 0.5)
            ]
        )

    snowball = {lang: Stemmer.Stemmer(lang) for lang in LANGUAGES}
    models = {lang: held_out_model(space, lang) for lang in LANGUAGES}
    systems = {
        "Snowball": each(lambda word, lang: [snowball[lang].stemWord(word)]),
        "The word itself": each(lambda word, _: [word]),
        "simplemma": each(lambda word, lang: [simplemma.lemmatize(word, lang).lower()]),
        "Letter 4-grams": each(
            lambda word, _: [f" {word} "[at : at + 4] for at in range(max(len(word) - 1, 1))]
        ),
        "**`terms`**": ours(lambda term: 1),
        "**`weighted_terms`**": ours(lambda term: term.weight),
    }
    rows, usual = [], None
    for label, make in systems.items():
        ranks, hits = zip(*(score(space, lang, make(lang)) for lang in LANGUAGES), strict=True)
        usual, means = usual or hits, list(map(fmean, ranks))
        odd = fmean(fmean(own[1::2]) for own in ranks)
        ratios = (f"{a / b:.1f}" for a, b in zip(hits[:2], usual, strict=False))
        rows.append([label, *map(percent, (*means, fmean(means), odd)), *ratios])
    publish("retrieval", ["", *LANGUAGES, "Mean", "Odd questions", "Hits: en", "de"], rows)


if __name__ == "__main__":
    run(__doc__, retrieval)
