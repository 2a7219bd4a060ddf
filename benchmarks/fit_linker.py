"""Fit the network that links a form to its paradigm in any language, and write it out.

It is fitted on simplemma's lemma pairs (Adrien Barbaresi) for wordfreq's words (Robyn Speer).
"""

import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.methods.evidence.scorer import GapScorer, Weights
from spacy_morphseg.methods.forest.inflection import WEIGHTS_PATH, Paradigms
from spacy_morphseg.methods.forest.pairs import Pairs
from spacy_morphseg.numeric.arrays import ranges
from spacy_morphseg.numeric.network import Network, fit_network, minibatches, sigmoid
from spacy_morphseg.starter.dictionary import dictionary_pairs

from .workspace import Workspace

CREDIT = " ".join(__doc__.split("\n\n")[1].split())
# Each fold is scored with a network that saw none of its languages.
FOLDS = ("en", "es", "nl", "tr", "cs"), ("de", "ru", "sv", "fi", "id")
OTHERS = (
    "ar",
    "bg",
    "ca",
    "da",
    "el",
    "fr",
    "hu",
    "is",
    "it",
    "lt",
    "lv",
    "pl",
    "pt",
    "ro",
    "sl",
    "uk",
)
N_QUERIES, BATCH, STEPS = 3000, 256, 3000


class Sample(NamedTuple):
    names: list[str]
    signals: np.ndarray  # (candidates, signals), word after word
    right: np.ndarray  # (candidates,): whether the parent has the word's lemma
    sizes: np.ndarray  # (words,): the candidates of each


def _draw(ranks: np.ndarray, n: int, rng: np.random.Generator) -> np.ndarray:
    """Common words are likelier, as they are in running text."""
    shares = (ranks + 300.0) ** -0.7
    return np.sort(rng.choice(ranks, min(n, len(ranks)), replace=False, p=shares / shares.sum()))


def make_sample(
    vocabulary: Vocabulary, cuts: np.ndarray, lemmas: dict[str, str], n_pairs: int
) -> Sample:
    """Some words seek their parents, given `n_pairs` of the other words' lemmas."""
    words, rng = vocabulary.words, np.random.default_rng(0)
    listed = np.flatnonzero([word in lemmas for word in words])
    asked = _draw(listed, min(N_QUERIES, len(listed) // 4), rng)
    given = {words[i]: lemmas[words[i]] for i in _draw(np.setdiff1d(listed, asked), n_pairs, rng)}
    hidden = {words[rank] for rank in asked}
    given = {lemma: lemma for lemma in given.values() if lemma not in hidden} | given
    paradigms = Paradigms.of(vocabulary, cuts, Pairs(given, set(), {}))
    linker, queries = paradigms.linker(None), paradigms.queries(asked)
    found, totals = linker.candidates(queries)
    signals = dict(linker.signals(queries, found, totals))
    once = [lemmas.get(word, word) for word in paradigms.lexicon.words]
    paradigm = np.array([lemmas.get(word, word) for word in once], object)
    order, sizes = np.argsort(found.word, kind="stable"), np.bincount(found.word)
    right = paradigm[asked[found.word]] == paradigm[found.parent]
    rows = np.array(list(signals.values()), np.float32).T
    return Sample(list(signals), rows[order], right[order], sizes[sizes > 0])


def samples_of(space: Workspace, lang: str, index: int) -> Iterator[Sample]:
    """Long lists and short ones, with counts and without, and with no, few or all pairs."""
    vocabulary = space.list_vocabulary(lang).commonest((40_000, 150_000)[index % 3 == 0])
    lemmas = Pairs.of(TrainingData(vocabulary, starter_lemmas=dictionary_pairs(vocabulary))).lemmas
    short = vocabulary.commonest((2000, 6000, 15_000)[index % 3])
    if index % 4 == 0:
        short = Vocabulary.from_counts(lang, dict.fromkeys(short.words, 1))
    for words, amounts in (vocabulary, (0, (200, 2000)[index % 2], 10**6)), (short, (0,)):
        cuts = sigmoid(GapScorer(TrainingData(words), 10**6, Weights.load()).scores)
        yield from (make_sample(words, cuts, lemmas, n_pairs) for n_pairs in amounts)


def fit(space: Workspace, without: tuple[str, ...] = ()) -> tuple[Network, list[str]]:
    """Each word chooses among its candidates and none. Any form of its lemma is right."""
    samples = [
        sample
        for index, lang in enumerate([*FOLDS[0], *FOLDS[1], *OTHERS])
        if lang not in without
        for sample in space.cached(f"{lang}.links", lambda: list(samples_of(space, lang, index)))  # noqa: B023
    ]
    signals, right, sizes = (
        np.concatenate(column) for column in list(zip(*samples, strict=True))[1:]
    )
    firsts, rng = np.cumsum(sizes) - sizes, np.random.default_rng(0)

    def batches():
        for batch in minibatches(len(sizes), BATCH, STEPS, rng):
            rows, word = ranges(firsts[batch], sizes[batch])

            def gradient(scores, right=right[rows], word=word):
                odds = np.exp(np.clip(scores, -20, 20))
                wanted = odds * right / np.maximum(np.bincount(word, odds * right), 1e-12)[word]
                return (odds / (1 + np.bincount(word, odds))[word] - wanted) / BATCH

            yield signals[rows], gradient

    network = fit_network(signals[::20], batches(), steps=STEPS, units=32, decay=0.05, rng=rng)
    return network, samples[0].names


def held_out_linker(space: Workspace, lang: str) -> Network:
    fold = FOLDS[lang in FOLDS[1]]
    return space.cached(f"linker.without.{fold[0]}", lambda: fit(space, fold)[0])


def main() -> None:
    network, names = fit(Workspace.from_arguments(__doc__)[0])

    def line(name: str, values: np.ndarray) -> str:
        return (
            f'"{name}": {json.dumps(values.astype(float).round(3).tolist(), separators=(",", ":"))}'
        )

    signals = ",\n".join(f"  {line(*row)}" for row in zip(names, network.weights, strict=True))
    ends = f"{line('bias', network.bias)},\n{line('output', network.output)}"
    WEIGHTS_PATH.write_text(
        f'{{\n"credit": "{CREDIT}",\n"signals": {{\n{signals}\n}},\n{ends}\n}}\n', "utf-8"
    )


if __name__ == "__main__":
    main()
