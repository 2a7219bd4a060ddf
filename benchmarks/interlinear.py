"""Segmentation and glosses on three field collections, beside Morfessor and a CRF."""

import random
import re
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import fmean

import pycrfsuite
import spacy
from spacy.tokens import Doc

from spacy_morphseg.evaluation import score_boundaries
from spacy_morphseg.exports.inventory import morph_rows
from spacy_morphseg.exports.known_words import known_words
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.text.words import cuts_of, fold, split_at

from . import peers
from .page import percent, publish
from .workspace import Workspace

LANGUAGES = "ntu", "ddo", "usp"
PUNCTUATION = '.,;:!?¡¿"“”()…'


@cache
def sentences(path: Path) -> list[list[tuple[str, ...]]]:
    """Each word's text, morphemes and gloss, paired by white space."""
    tiers = (re.findall(rf"(?m)^\\{marker} ?(.*)", path.read_text("utf-8")) for marker in "tmg")
    rows = ([tier.split() for tier in own] for own in zip(*tiers, strict=True))
    return [list(zip(*own, strict=True)) for own in rows if len(set(map(len, own))) == 1]


def spelt_words(path: Path) -> dict[str, list[tuple[str, ...]]]:
    """The distinct words that their morphs spell."""
    gold = defaultdict(Counter)
    for text, forms, _ in (word for sentence in sentences(path) for word in sentence):
        word, morphs = text.strip(PUNCTUATION).lower(), tuple(forms.lower().split("-"))
        if "".join(morphs) == word and all(morphs) and any(map(str.isalpha, word)):
            gold[word][morphs] += 1
    return {word: [morphs for morphs, _ in own.most_common()] for word, own in gold.items()}


def trained(**settings) -> spacy.Language:
    nlp = spacy.blank("xx")
    nlp.add_pipe("morph_segmenter").initialize(skipgram=False, **settings)
    return nlp


def crf(labels: dict, words: list[str]) -> list[tuple[str, ...]]:
    """Letter n-grams of up to five on either side of each gap."""

    def features(word: str) -> list[list[str]]:
        padded = f"^{word}$"
        return [
            [f"<{padded[max(at - n, 0) : at]}" for n in range(1, 6)]
            + [f">{padded[at : at + n]}" for n in range(1, 6)]
            for at in range(1, len(word) + 1)
        ]

    trainer, tagger = pycrfsuite.Trainer(verbose=False), pycrfsuite.Tagger()
    trainer.set_params({"c2": 0.1, "max_iterations": 100})
    for word, (morphs, *_) in labels.items():
        trainer.append(features(word), [str(at in cuts_of(morphs)) for at in range(len(word))])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger.open(f"{folder}/model")
    tags = (tagger.tag(features(word)) for word in words)
    cuts = ([at for at, tag in enumerate(own) if at and tag == "True"] for own in tags)
    return list(map(split_at, words, cuts))


def gloss_scores(nlp: spacy.Language, train: Path, test: Path) -> dict[str, float]:
    seen, marks = defaultdict(Counter), defaultdict(list)
    for text, _, gloss in (word for sentence in sentences(train) for word in sentence):
        seen[text.strip(PUNCTUATION).lower()][gloss] += 1
    for sentence in sentences(test):
        doc: Doc = nlp(" ".join(word[0] for word in sentence))
        at = 0
        for text, _, gloss in sentence:
            span, at = (
                doc.char_span(at, at + len(text), alignment_mode="expand"),
                at + len(text) + 1,
            )
            word = text.strip(PUNCTUATION)
            ours = "-".join(t._.gloss for t in span if any(map(str.isalpha, t.text))) or text
            marks["Gloss accuracy, punctuation too"].append(ours == gloss)
            if any(map(str.isalpha, text)):
                usual = seen[word.lower()].most_common(1) or [("", 0)]
                marks["Gloss accuracy"].append(ours == gloss)
                marks["Gloss accuracy: each word's commonest"].append(usual[0][0] == gloss)
                if "-" not in word:
                    marks["Words kept as one token"].append(word in [t.text for t in span])
    return {name: fmean(values) for name, values in marks.items()}


def stems_right(nlp: spacy.Language, train: Path) -> float:
    model = nlp.get_pipe("morph_segmenter").learnt
    lines = (word[1] for sentence in sentences(train) for word in sentence)
    theirs = {fold(morph, "xx") for forms in lines for morph in re.split("[-~=]", forms)}
    stems = [row[0] for row in morph_rows(model, 0.5, known_words(model)) if row[1] == "stem"]
    return fmean(fold(stem, "xx") in theirs for stem in stems[:100])


def scores_of(space: Workspace, lang: str, part: str) -> dict[str, float]:
    train, test = (space.data / f"interlinear/{lang}.{name}.txt" for name in ("train", part))
    gold, labels = spelt_words(test), spelt_words(train)
    words = list(gold)

    def f1(predictions) -> float:
        if isinstance(predictions, spacy.Language):
            predictions = predictions.get_pipe("morph_segmenter").segment(words)
        return score_boundaries(predictions, gold.values()).f1

    draws = [dict(random.Random(n).sample(sorted(labels.items()), 100)) for n in range(5)]
    texts = {
        word[0].strip(PUNCTUATION).lower() for sentence in sentences(train) for word in sentence
    }
    morfessor, nlp = peers.train_morfessor(sorted(filter(None, texts))), trained(gold=train)
    return {
        "Boundary F1, no labels": f1(trained(corpus=train)),
        "Boundary F1, no labels: Morfessor": f1(peers.morfessor_segmenter(morfessor)(words)),
        "100 labels": fmean(f1(trained(corpus=train, gold=draw)) for draw in draws),
        "100 labels: CRF": fmean(f1(crf(draw, words)) for draw in draws),
        "All labels": f1(nlp),
        "All labels: CRF": f1(crf(labels, words)),
        "All labels: CRF, on our alignments": f1(
            crf({w.lower(): a for w, a in read_gold(train, "xx").items()}, words)
        ),
        **gloss_scores(nlp, train, test),
        "Commonest stems that are the linguist's": stems_right(nlp, train),
    }


def main() -> None:
    space, parts = Workspace.from_arguments(__doc__)
    columns = [scores_of(space, lang, [*parts, "test"][0]) for lang in LANGUAGES]
    rows = [[name, *(percent(column[name]) for column in columns)] for name in columns[0]]
    publish("interlinear", ["", *LANGUAGES], rows)


if __name__ == "__main__":
    main()
