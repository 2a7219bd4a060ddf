"""Fit the forest's shared networks, and write them into the package.

They are fitted on simplemma's lemma pairs (Adrien Barbaresi) for wordfreq's words (Robyn Speer),
on MorphyNet's derivations (Batsuren et al., CC BY-SA 3.0), and on model-labelled words.
"""

from functools import partial

import numpy as np

from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.methods.evidence import Evidence
from spacy_morphseg.methods.evidence.scorer import GapScorer, Weights
from spacy_morphseg.methods.forest.inflection import Paradigms
from spacy_morphseg.methods.forest.kinds import labelled_uses, morph_signals
from spacy_morphseg.methods.forest.pairs import Pairs
from spacy_morphseg.methods.forest.weights import WEIGHTS_PATH, ForestWeights
from spacy_morphseg.methods.shared_weights import write_weights
from spacy_morphseg.numeric.arrays import ranges
from spacy_morphseg.numeric.network import Network, fit_network, minibatches, sigmoid
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.starter import LABELS_PATH, with_starter
from spacy_morphseg.starter.dictionary import load_dictionary

from .fit_bases import fit_bases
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


# The signals' names; (candidates, signals), word after word; whether each candidate has its
# word's lemma; and how many candidates each word has.
Sample = tuple[list[str], np.ndarray, np.ndarray, np.ndarray]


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
    paradigms = Paradigms.of(vocabulary, cuts, Pairs(given, set()))
    linker, queries = paradigms.linker(None), paradigms.queries(asked)
    found, totals = linker.candidates(queries)
    signals = dict(linker.signals(queries, found, totals))
    once = [lemmas.get(word, word) for word in paradigms.words.lines.all()]
    paradigm = np.array([lemmas.get(word, word) for word in once], object)
    order, sizes = np.argsort(found.word, kind="stable"), np.bincount(found.word)
    right = paradigm[asked[found.word]] == paradigm[found.parent]
    rows = np.array(list(signals.values()), np.float32).T
    return list(signals), rows[order], right[order], sizes[sizes > 0]


def samples_of(space: Workspace, lang: str, index: int) -> list[Sample]:
    """Long lists and short ones, with counts and without, and with no, few or all pairs."""
    vocabulary = space.list_vocabulary(lang).commonest((40_000, 150_000)[index % 3 == 0])
    lemmas = Pairs.of(TrainingData(vocabulary, dictionary=load_dictionary(lang))).lemmas
    short = vocabulary.commonest((2000, 6000, 15_000)[index % 3])
    if index % 4 == 0:
        short = Vocabulary.from_counts(lang, dict.fromkeys(short.words, 1))
    samples = []
    for words, amounts in (vocabulary, (0, (200, 2000)[index % 2], 10**6)), (short, (0,)):
        cuts = sigmoid(GapScorer(TrainingData(words), 10**6, Weights.load()).scores)
        samples += [make_sample(words, cuts, lemmas, n_pairs) for n_pairs in amounts]
    return samples


def fit_linker(space: Workspace, without: tuple[str, ...]) -> tuple[Network, list[str]]:
    """Each word chooses among its candidates and none. Any form of its lemma is right."""
    samples = [
        sample
        for index, lang in enumerate([*FOLDS[0], *FOLDS[1], *OTHERS])
        if lang not in without
        for sample in space.cached(f"{lang}.links", partial(samples_of, space, lang, index))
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
    return network, samples[0][0]


def kind_sample(
    space: Workspace, lang: str, index: int
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Labelled morphs' signals, and their uses as a prefix, a suffix and a stem."""
    uses, rows, counts = labelled_uses(read_gold(LABELS_PATH / f"{lang}.tsv", lang), lang), [], []
    vocabulary = space.list_vocabulary(lang).commonest(50_000)
    short = TrainingData(vocabulary.commonest((5000, 15_000, 50_000)[index % 3]))
    for data in short, with_starter(TrainingData(vocabulary)):
        morphs, signals = morph_signals(*Evidence().start(data)(None, None)[:2])
        rows.append(np.array(list(signals.values()), np.float32).T[[m in uses for m in morphs]])
        counts += [
            [uses[m][kind] for kind in ("prefix", "suffix", "stem")] for m in morphs if m in uses
        ]
    return list(signals), np.vstack(rows), np.array(counts)


def fit_kind(space: Workspace, column: int, without: tuple[str, ...]) -> tuple[Network, list[str]]:
    samples = [
        space.cached(f"{path.stem}.kinds", partial(kind_sample, space, path.stem, index))
        for index, path in enumerate(sorted(LABELS_PATH.glob("*.tsv")))
        if path.stem not in without
    ]
    signals, counts = (np.vstack(part) for part in list(zip(*samples, strict=True))[1:])
    totals, rng = counts[:, column] + counts[:, 2], np.random.default_rng(0)
    # The commonest affixes are easy, and would drown the rest.
    targets, weights = counts[:, column] / np.maximum(totals, 1), np.sqrt(totals) / BATCH
    batches = (
        (signals[b], lambda scores, b=b: weights[b] * (sigmoid(scores) - targets[b]))
        for b in minibatches(len(signals), BATCH, STEPS // 2, rng)
    )
    return fit_network(signals, batches, steps=STEPS // 2, units=12, decay=0.1, rng=rng), samples[
        0
    ][0]


def fit(space: Workspace, without: tuple[str, ...] = ()) -> dict[str, tuple[Network, list[str]]]:
    kinds = {
        kind: fit_kind(space, column, without) for column, kind in enumerate(("prefix", "suffix"))
    }
    return {"linker": fit_linker(space, without), "bases": fit_bases(space, without), **kinds}


def held_out_forest(space: Workspace, lang: str) -> ForestWeights:
    fold = FOLDS[lang in FOLDS[1]]
    parts = space.cached(f"forest_weights.without.{fold[0]}", partial(fit, space, fold))
    return ForestWeights(**{name: network for name, (network, _) in parts.items()})


def main() -> None:
    write_weights(WEIGHTS_PATH, fit(Workspace.from_arguments(__doc__)[0]), CREDIT)


if __name__ == "__main__":
    main()
