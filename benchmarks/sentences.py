"""Lemmas, names and clitics in running text, beside simplemma and spaCy's lemmatizers."""

from collections import defaultdict
from itertools import batched, chain
from pathlib import Path
from statistics import fmean

import numpy as np
import simplemma
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from . import treebanks
from .fit_reader import TAGGERS, respelt
from .held_out import held_out_model, with_segmenter
from .page import percent, publish, run
from .treebanks import LANGUAGES, Sentences, as_docs, lemma_accuracy
from .word_scores import answer, read_table
from .workspace import Workspace

HARD_SENTENCES = Path(__file__).parents[1] / "tests/analysis/hard-sentences.tsv"


def gold_of(space: Workspace, lang: str) -> Sentences:
    return treebanks.sentences(space.data / f"sentences/{lang}.conllu")


def by_simplemma(docs: list[Doc], lang: str) -> list[Doc]:
    for token in chain.from_iterable(docs):
        token.lemma_ = simplemma.lemmatize(token.text, lang)
    return docs


def scores_of(space: Workspace, lang: str) -> dict[str, float]:
    gold, scores = gold_of(space, lang), {}
    paragraphs = [list(chain.from_iterable(some)) for some in batched(gold, 10, strict=False)]
    for starter, label in (True, ""), (False, ", no starter"):
        nlp = with_segmenter(held_out_model(space, lang, starter, edges=False), set_lemmas=True)

        def read(rows: Sentences, nlp: spacy.Language = nlp) -> list[Doc]:
            return list(nlp.pipe(as_docs(nlp.vocab, rows)))

        docs = read(gold)
        scores["Lemma accuracy" + label] = lemma_accuracy(docs, gold)
        if lang in treebanks.WITH_NAMES:
            scores["Names whole" + label] = treebanks.names_whole(docs, gold, lang)
        if not starter:
            break
        peer = by_simplemma(as_docs(nlp.vocab, gold), lang)
        scores["Lemma accuracy: simplemma"] = lemma_accuracy(peer, gold)
        scores["In paragraphs of ten"] = lemma_accuracy(read(paragraphs), paragraphs)
        for name, change in ("Lower-cased", str.lower), ("In capitals", str.upper):
            scores[name] = lemma_accuracy(read(respelt(gold, change)), gold, str.lower)
        if lang in ("es", "pt"):
            scores["Clitics"] = treebanks.clitic_accuracy(docs, gold)
            scores["Clitics: simplemma"] = treebanks.clitic_accuracy(peer, gold)
    return scores


def lemmas(space: Workspace) -> None:
    cells = defaultdict(dict)
    for lang in LANGUAGES:
        for name, value in scores_of(space, lang).items():
            cells[name][lang] = value
    rows = [
        [
            name,
            *(percent(row[x]) if x in row else "" for x in LANGUAGES),
            percent(fmean(row.values())),
        ]
        for name, row in sorted(cells.items(), key=lambda item: not item[0].startswith("Lemma"))
    ]
    publish("sentences", ["", *LANGUAGES, "Mean"], rows)


def behind_taggers(space: Workspace) -> None:
    rows = []
    for lang, name in TAGGERS.items():
        nlp, gold = space.pipeline(name), gold_of(space, lang)
        alone = lemma_accuracy(list(nlp.pipe(as_docs(nlp.vocab, gold))), gold)
        with_segmenter(
            held_out_model(space, lang, edges=False), nlp, set_lemmas=True, overwrite=True
        )
        ours = lemma_accuracy(list(nlp.pipe(as_docs(nlp.vocab, gold))), gold)
        rows.append([f"`{name}`", percent(alone), percent(ours)])
    publish("behind_taggers", ["Lemma accuracy", "Alone", "With us behind it"], rows)


def trainable_lemmatizer(train: Sentences, dev: Sentences) -> spacy.Language:
    """spaCy's default model, at the best of 20 epochs on the dev file."""
    fix_random_seed(0)
    nlp = spacy.blank("tr")
    nlp.add_pipe("trainable_lemmatizer")
    examples = [
        Example.from_dict(doc, {"lemmas": [word.lemma for word in words]})
        for doc, words in zip(as_docs(nlp.vocab, train), train, strict=True)
    ]
    optimizer, best = nlp.initialize(lambda: examples), (0.0, b"")
    for _ in range(20):
        for batch in minibatch(np.random.permutation(len(examples)), 32):
            nlp.update([examples[at] for at in batch], sgd=optimizer, drop=0.1)
        best = max(
            best, (lemma_accuracy([*nlp.pipe(as_docs(nlp.vocab, dev))], dev), nlp.to_bytes())
        )
    return nlp.from_bytes(best[1])


def from_a_treebank(space: Workspace) -> None:
    paths = [
        space.data / f"treebanks/tr_imst-ud-{part}.conllu" for part in ("train", "dev", "test")
    ]
    train, dev, test = map(treebanks.sentences, paths)
    systems = {"spaCy's `trainable_lemmatizer`": trainable_lemmatizer(train, dev)}
    for name, settings in {
        "Ours, from `--lang` alone": {},
        "Ours, with `--lemmas`": {"lemmas": paths[0]},
        "The same, with no starter": {"lemmas": paths[0], "starter": False},
    }.items():
        systems[name] = nlp = spacy.blank("tr")
        nlp.add_pipe("morph_segmenter", config={"set_lemmas": True}).initialize(**settings)
    rows = [
        [name, percent(lemma_accuracy(list(nlp.pipe(as_docs(nlp.vocab, test))), test))]
        for name, nlp in systems.items()
    ]
    publish("from_a_treebank", ["Turkish IMST", "Lemma accuracy"], rows)


def hard_sentences(space: Workspace) -> None:
    marks, cases = defaultdict(list), read_table(HARD_SENTENCES)
    for lang in sorted({case[0] for case in cases}):
        nlp = with_segmenter(held_out_model(space, lang, edges=False), set_lemmas=True)
        for _, kind, *case, expected in (case for case in cases if case[0] == lang):
            group = (
                "`context`" if kind == "context" else "Ukrainian" if lang == "uk" else "The rest"
            )
            marks[group].append(answer(nlp, *case) in expected.split("|"))
    rows = [[group, f"{sum(own)} of {len(own)}"] for group, own in sorted(marks.items())]
    publish("hard_sentences", ["Hard sentences, with no tagger", "Right"], rows)


if __name__ == "__main__":
    run(__doc__, lemmas, behind_taggers, from_a_treebank, hard_sentences)
