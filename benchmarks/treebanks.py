"""Sentences as users type them, with their gold lemmas. docs/results.md defines the scores."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import simplemma
from spacy.tokens import Doc

from spacy_morphseg.readers.conllu import read_sentences

LANGUAGES = "en", "de", "es", "pt", "ro", "ru", "sl", "lt", "nl", "sv"
WITH_NAMES = "en", "de", "es", "pt", "nl"
SCORED = {"NOUN", "PROPN", "VERB", "AUX", "ADJ"}


class Word(NamedTuple):
    text: str
    space: bool
    lemma: str
    tag: str  # CLITIC for a verb with its pronouns, and FUSED for any other fused token.
    features: str = ""


Sentences = list[list[Word]]


@cache
def sentences(path: Path) -> Sentences:
    return [list(_words(sentence)) for sentence in read_sentences(path)]


def _words(sentence) -> Iterator[Word]:
    words, covered = {t["id"]: t for t in sentence if isinstance(t["id"], int)}, 0
    for token in sentence:
        match token["id"]:
            case (first, "-", covered):
                tags = [words[number]["upos"] for number in range(first, covered + 1)]
                has_clitics = tags[0] in ("VERB", "AUX") and set(tags[1:]) == {"PRON"}
                lemma, tag = words[first]["lemma"], "CLITIC" if has_clitics else "FUSED"
            case int(number) if number > covered:
                lemma, tag = token["lemma"], token["upos"]
            case _:
                continue
        features = "|".join(map("=".join, (token["feats"] or {}).items()))
        space = (token["misc"] or {}).get("SpaceAfter") != "No"
        yield Word(token["form"], space, lemma.replace("#", "").replace("_", ""), tag, features)


def as_docs(vocab, gold: Sentences, change=str) -> list[Doc]:
    return [Doc(vocab, [change(w.text) for w in words], [w.space for w in words]) for words in gold]


def pairs(docs: list[Doc], gold: Sentences) -> Iterator[tuple]:
    for doc, words in zip(docs, gold, strict=True):
        yield from zip(doc, words, strict=True)


def lemma_accuracy(docs: list[Doc], gold: Sentences, change=str) -> float:
    return fmean(
        change(token.lemma_) == change(word.lemma)
        for token, word in pairs(docs, gold)
        if word.tag in SCORED and word.text.isalpha()
    )


def clitic_accuracy(docs: list[Doc], gold: Sentences) -> float:
    return fmean(t.lemma_ == word.lemma for t, word in pairs(docs, gold) if word.tag == "CLITIC")


def names_whole(docs: list[Doc], gold: Sentences, lang: str) -> float:
    def is_bare_name(word: Word) -> bool:
        if not (word.tag == "PROPN" and word.text.isalpha() and word.text == word.lemma):
            return False
        lower = word.text.lower()
        return not (simplemma.is_known(lower, lang) and simplemma.lemmatize(lower, lang).islower())

    return fmean(len(t._.morphs) == 1 for t, word in pairs(docs, gold) if is_bare_name(word))
