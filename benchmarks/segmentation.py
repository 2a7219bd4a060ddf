"""The default segmenter beside its peers, with and without labels, and its ablation."""

import random
from functools import cache
from statistics import fmean
from unittest.mock import patch

from spacy_morphseg.data.labels import Gold
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.evaluation import score_boundaries, score_word_pairs
from spacy_morphseg.methods.evidence.scorer import Weights
from spacy_morphseg.readers.gold import read_labels
from spacy_morphseg.rules.graph import RuleGraph
from spacy_morphseg.segmentation.cutter import Cutter
from spacy_morphseg.segmentation.selection import most_informative
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings

from . import peers
from .fit_weights import held_out_weights
from .page import percent, publish, run
from .workspace import CORPUS_LANGUAGES, GOLD_LANGUAGES, Workspace

N_PEER_WORDS = 50_000
N_LABELS, N_DRAWS = 100, 5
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


def peer_words(space: Workspace, lang: str) -> Vocabulary:
    """The commonest words of the corpus, or of the list where there is no corpus."""
    if lang not in CORPUS_LANGUAGES:
        vocabulary = space.list_vocabulary(lang)
        if vocabulary.counts[0] > vocabulary.counts[-1] + 5:
            return vocabulary.commonest(N_PEER_WORDS)
        sample = random.Random(0).sample(vocabulary.words, N_PEER_WORDS)
        return Vocabulary.from_counts(lang, dict.fromkeys(sample, 1))
    return Vocabulary.from_counts(lang, space.corpus_counts(lang)).commonest(N_PEER_WORDS)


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
    learner = Learner(
        TrainingData(space.corpus_vocabulary(lang)), Settings.of(method=method, **settings)
    )
    graph = space.papers_graph(lang) if method == "rules" else None
    return learner.cutter(space.skipgram(lang).word_vectors(), graph).segment


def evidence(
    space: Workspace,
    vocabulary: Vocabulary,
    vectors: WordVectors | None = None,
    graph: RuleGraph | None = None,
    gold: Gold | None = None,
) -> Cutter:
    weights = held_out_weights(space)[vocabulary.lang]
    with patch.object(Weights, "load", return_value=weights):
        return Learner(TrainingData(vocabulary, gold or {}), Settings.of()).cutter(vectors, graph)


def default(space: Workspace, lang: str, gold: Gold | None = None) -> Cutter:
    """What `train` gives: with the corpus where there is one, else with the word list."""
    if lang in CORPUS_LANGUAGES:
        vocabulary = space.corpus_vocabulary(lang)
        return evidence(space, vocabulary, space.vectors(lang), space.graph(lang), gold)
    return evidence(space, space.list_vocabulary(lang), gold=gold)


def _table(space: Workspace, name: str, systems: dict) -> None:
    rows = []
    for label, (make, languages) in systems.items():
        segmenters = {lang: make(lang) for lang in languages}
        simple, dev = space.gold("en", "simple"), cache(lambda lang: space.gold(lang, "dev"))
        scores = [
            percent(f1(segmenters[x], dev(x))) if x in languages else "" for x in GOLD_LANGUAGES
        ]
        whole = score_boundaries(segmenters["en"](list(simple)), simple.values()).exact
        pairs = [word_pairs(space, segmenters[lang], lang)[2] for lang in ("tr", "en")]
        rows.append([label, *scores, *map(percent, (whole, *pairs))])
    publish(name, ["", *GOLD_LANGUAGES, "en whole", "tr pairs", "en pairs"], rows)


def unlabelled(space: Workspace) -> None:
    every, some = GOLD_LANGUAGES, CORPUS_LANGUAGES
    systems = {
        "Morfessor, 50,000 words": (lambda lang: morfessor(space, lang), every),
        "SentencePiece Unigram, 50,000 words": (lambda lang: unigram(space, lang), every),
        "`evidence`, the same 50,000 words": (
            lambda lang: evidence(space, peer_words(space, lang)).segment,
            every,
        ),
        **{
            f"`{method}`": (lambda lang, method=method: papers_method(space, lang, method), some)
            for method in ("semantic", "bigram", "rules")
        },
        "**`evidence`, default**": (lambda lang: default(space, lang).segment, every),
    }
    _table(space, "unlabelled", systems)


def ablation(space: Workspace) -> None:
    def variant(make):
        return lambda lang: evidence(space, *make(lang)).segment, CORPUS_LANGUAGES

    corpus, vectors, graph = space.corpus_vocabulary, space.vectors, space.graph
    systems = {
        "wordfreq's list alone": variant(lambda lang: [space.list_vocabulary(lang)]),
        "+ the corpus's words": variant(lambda lang: [corpus(lang)]),
        "+ vectors": variant(lambda lang: [corpus(lang), vectors(lang)]),
        "+ the rule graph (default)": variant(
            lambda lang: [corpus(lang), vectors(lang), graph(lang)]
        ),
    }
    _table(space, "ablation", systems)


def labelled(space: Workspace) -> None:
    columns = []
    for lang in GOLD_LANGUAGES:
        train, dev = space.gold(lang, "train"), space.gold(lang, "dev")
        pool = sorted(train)
        draws = [random.Random(seed).sample(pool, N_LABELS) for seed in range(N_DRAWS)]
        chosen = most_informative(default(space, lang), pool, N_LABELS)
        *at_random, suggested, with_all = (
            f1(default(space, lang, {word: train[word] for word in words}).segment, dev)
            for words in (*draws, chosen, pool)
        )
        columns.append([fmean(at_random), max(at_random), suggested, with_all])
    labels = [
        "100 words at random, mean of five draws",
        "the best of those draws",
        "100 words chosen as `suggest` does",
        "all training words (about 1,000)",
    ]
    rows = [
        [label, *map(percent, row)]
        for label, row in zip(labels, zip(*columns, strict=True), strict=True)
    ]
    publish("labelled", ["", *GOLD_LANGUAGES], rows)


if __name__ == "__main__":
    run(__doc__, unlabelled, ablation, labelled)
