"""The default segmenter beside its peers, and what vectors, labels and the starter add."""

import random
from collections.abc import Callable
from dataclasses import replace
from operator import ne
from statistics import fmean
from unittest.mock import patch

from spacy_morphseg.data.labels import Gold
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.evaluation import score_boundaries, score_word_pairs
from spacy_morphseg.methods.evidence.weights import Weights
from spacy_morphseg.methods.forest.weights import ForestWeights
from spacy_morphseg.readers.gold import read_labels
from spacy_morphseg.segmentation.cutter import Cutter
from spacy_morphseg.segmentation.selection import most_informative
from spacy_morphseg.starter import with_starter
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings

from . import peers
from .fit_forest import held_out_forest
from .fit_weights import held_out_weights
from .labelled_lists import STARTER_LANGUAGES, has_counts, starter_labels
from .page import percent, publish, run
from .workspace import CORPUS_LANGUAGES, GOLD_LANGUAGES, Workspace

N_PEER_WORDS = 50_000
N_DRAWS, N_CORRECTION_DRAWS, N_COMMON = 5, 3, 20_000
UNIGRAM_SIZES = (1000, 2000, 4000, 8000, 16000)
TURKISH_LETTERS = str.maketrans("CGIOSU", "çğıöşü")


def f1(segment: peers.Segment, gold: Gold) -> float:
    return score_boundaries(segment(list(gold)), gold.values()).f1


def word_pairs(space: Workspace, segment: peers.Segment, lang: str, part: str = "combined"):
    """Precision, recall and F on Morpho Challenge's morpheme labels."""
    suffix = {"tr": "tur", "en": "eng"}[lang]
    gold = read_labels(space.data / f"morphochallenge/goldstd_{part}.labels.{suffix}")
    words = [word.translate(TURKISH_LETTERS) if lang == "tr" else word for word in gold]
    predicted = {word: [morphs] for word, morphs in zip(gold, segment(words), strict=True)}
    return score_word_pairs(predicted, gold)


def some_words(vocabulary: Vocabulary, n: int) -> Vocabulary:
    """The commonest words, or an even sample of a list that has no counts."""
    if has_counts(vocabulary):
        return vocabulary.commonest(n)
    sample = random.Random(0).sample(vocabulary.words, n)
    return Vocabulary.from_counts(vocabulary.lang, dict.fromkeys(sample, 1))


def peer_words(space: Workspace, lang: str) -> Vocabulary:
    """Words of the corpus, or of the list where there is no corpus."""
    if lang in CORPUS_LANGUAGES:
        return some_words(Vocabulary.from_counts(lang, space.corpus_counts(lang)), N_PEER_WORDS)
    return some_words(space.list_vocabulary(lang), N_PEER_WORDS)


def morfessor(space: Workspace, lang: str) -> peers.Segment:
    def train():
        return peers.train_morfessor(peer_words(space, lang).words, space.gold(lang, "train"))

    return peers.morfessor_segmenter(space.cached(f"{lang}.morfessor", train))


def unigram(space: Workspace, lang: str) -> peers.Segment:
    words = peer_words(space, lang).words
    models = (peers.unigram_segmenter(peers.train_unigram(words, size)) for size in UNIGRAM_SIZES)
    return max(models, key=lambda segment: f1(segment, space.gold(lang, "train")))


def papers_method(space: Workspace, lang: str, method: str, **settings) -> peers.Segment:
    """One of the papers' methods, on skip-gram's rows as they are."""
    data = TrainingData(space.corpus_vocabulary(lang))
    learner = Learner(data, Settings.of(method=method, starter=False, **settings))
    graph = space.papers_graph(lang) if method == "rules" else None
    return learner.cutter(space.skipgram(lang).word_vectors(), graph).segment


def shipped(data: TrainingData, vectors: WordVectors | None = None) -> Cutter:
    """With the shipped weights, and no more of the starter than `data` holds."""
    return Learner(data, Settings.of(starter=False)).cutter(vectors, None)


def evidence(
    space: Workspace,
    vocabulary: Vocabulary,
    vectors: WordVectors | None = None,
    gold: Gold | None = None,
) -> Cutter:
    """With no starter, and with weights that never saw the language."""
    with (
        patch.object(Weights, "load", return_value=held_out_weights(space, vocabulary.lang)),
        patch.object(ForestWeights, "load", return_value=held_out_forest(space, vocabulary.lang)),
    ):
        return shipped(TrainingData(vocabulary, gold or {}), vectors)


def default(space: Workspace, lang: str, gold: Gold | None = None) -> Cutter:
    """What `train --no-starter` gives: with the corpus where there is one, else with the list."""
    if lang in CORPUS_LANGUAGES:
        return evidence(space, space.corpus_vocabulary(lang), space.vectors(lang), gold)
    return evidence(space, space.list_vocabulary(lang), gold=gold)


def drawn(gold: Gold, n: int, seed: int) -> Gold:
    return {word: gold[word] for word in random.Random(seed).sample(sorted(gold), n)}


def _table(space: Workspace, name: str, systems: dict[str, tuple[Callable, tuple]]) -> None:
    rows, simple = [], space.gold("en", "simple")
    for label, (make, languages) in systems.items():
        made = {lang: make(lang) for lang in languages}
        scores = [
            percent(f1(made[lang], space.gold(lang, "dev"))) if lang in made else ""
            for lang in GOLD_LANGUAGES
        ]
        whole = score_boundaries(made["en"](list(simple)), simple.values()).exact
        pairs = [word_pairs(space, made[lang], lang)[2] for lang in ("tr", "en")]
        rows.append([label, *scores, *map(percent, (whole, *pairs))])
    publish(name, ["", *GOLD_LANGUAGES, "en whole", "tr pairs", "en pairs"], rows)


def unlabelled(space: Workspace) -> None:
    """Every system learns from the same 50,000 words."""
    systems = {
        "Morfessor": lambda lang: morfessor(space, lang),
        "SentencePiece Unigram": lambda lang: unigram(space, lang),
        "**`evidence`**": lambda lang: evidence(space, peer_words(space, lang)).segment,
    }
    _table(space, "unlabelled", {name: (make, GOLD_LANGUAGES) for name, make in systems.items()})


def ablation(space: Workspace) -> None:
    listed, corpus = space.list_vocabulary, space.corpus_vocabulary
    systems = {
        "The whole word list": (lambda x: evidence(space, listed(x)).segment, GOLD_LANGUAGES),
        "+ the corpus's words": (lambda x: evidence(space, corpus(x)).segment, CORPUS_LANGUAGES),
        "+ vectors and names": (lambda x: default(space, x).segment, CORPUS_LANGUAGES),
        "The word list and the starter": (
            lambda x: shipped(with_starter(TrainingData(listed(x)))).segment,
            ("tr", "en", "fi"),
        ),
    }
    _table(space, "ablation", systems)


def methods(space: Workspace) -> None:
    systems = {
        f"`{name}`": (lambda x, name=name: papers_method(space, x, name), CORPUS_LANGUAGES)
        for name in ("semantic", "bigram", "rules")
    }
    _table(space, "methods", systems)


def labelled(space: Workspace) -> None:
    columns = []
    for lang in GOLD_LANGUAGES:
        train = space.gold(lang, "train")
        chosen = most_informative(default(space, lang), sorted(train), 100)
        suggested = [{word: train[word] for word in chosen[:n]} for n in (30, 100)]
        scores = [
            f1(default(space, lang, gold).segment, space.gold(lang, "dev"))
            for gold in (*(drawn(train, 100, seed) for seed in range(N_DRAWS)), *suggested, train)
        ]
        columns.append(map(percent, [fmean(scores[:N_DRAWS]), *scores[N_DRAWS:]]))
    names = [
        f"100 words at random, mean of {N_DRAWS} draws",
        "30 words chosen as `suggest` does",
        "100 words chosen so",
        "all training words (about 1,000)",
    ]
    publish("labelled", ["", *GOLD_LANGUAGES], list(zip(names, *columns, strict=True)))


def starter(space: Workspace) -> None:
    """What four fifths of each language's labels add to its lemma pairs, on other words."""
    rows = []
    for lang in STARTER_LANGUAGES:
        seen, held_out = starter_labels(lang)
        data = with_starter(TrainingData(space.list_vocabulary(lang).commonest(N_PEER_WORDS)))
        pair = [shipped(replace(data, starter_gold=gold)).segment for gold in ({}, seen)]
        sets = held_out, space.gold(lang, "train")
        rows.append([lang, *(percent(f1(s, gold)) if gold else "" for gold in sets for s in pair)])
    header = ["", "Held-out fifth, without", "with", "Gold `train`, without", "with"]
    publish("starter_labels", header, rows)


def corrections(space: Workspace) -> None:
    """The most that three corrections of rare words move, of the commonest words."""
    rows = []
    for lang in "en", "sv", "tr":
        bare = TrainingData(space.list_vocabulary(lang).commonest(N_PEER_WORDS))
        common = bare.vocabulary.words[:N_COMMON]
        labels = space.gold(lang, "train") | space.gold(lang, "model")
        rare = sorted(word for word in labels.keys() - set(common) if word.isalpha())
        row = [lang]
        for data in bare, with_starter(bare):
            segment = shipped(data).segment
            cut = zip(rare, segment(rare), strict=True)
            wrong = {word: labels[word] for word, morphs in cut if morphs not in labels[word]}
            moved = [
                fmean(map(ne, segment(common), shipped(replace(data, gold=gold)).segment(common)))
                for gold in (drawn(wrong, 3, seed) for seed in range(N_CORRECTION_DRAWS))
            ]
            row.append(f"{100 * max(moved):.2f}")
        rows.append(row)
    publish("corrections", ["", "% moved, no starter", "With the starter"], rows)


if __name__ == "__main__":
    run(__doc__, unlabelled, ablation, methods, labelled, starter, corrections)
