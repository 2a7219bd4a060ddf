"""The scores by which a change to the core is judged, in a few minutes.

It trains every model anew, with the shipped weights. Names and families are scored with weights
that never saw the language. Name languages after the cache to run only those.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import fmean

import simplemma
import spacy
import Stemmer

from spacy_morphseg.evaluation import score_boundaries

from . import treebanks
from . import word_scores as scores
from .held_out import held_out, with_segmenter
from .page import percent, publish
from .workspace import GOLD_LANGUAGES, Workspace

LANGUAGES = "en", "de", "es", "ru", "nl", "sv", "tr", "fi", "cs", "id", "zu"
SHORT_SIZES = 500, 2000, 10_000


def train(space: Workspace, lang: str, starter: bool, size: int = 0) -> spacy.Language:
    words = space.word_list(lang) if size or lang == "zu" else None
    if size:
        ranked = sorted(filter(str.isalpha, words), key=words.get, reverse=True)
        step = len(ranked) // size if lang == "zu" else 1  # Its list has no counts.
        words = {word: words[word] for word in ranked[::step][:size]}
    nlp = spacy.blank("xx")
    nlp.add_pipe("morph_segmenter").initialize(lang=lang, words=words, starter=starter)
    return nlp


def boundary_f1(space: Workspace, nlp: spacy.Language, lang: str) -> float:
    gold = space.gold(lang, "dev")
    return score_boundaries(nlp.get_pipe("morph_segmenter").segment(gold), gold.values()).f1


def table_of(space: Workspace, lang: str, folder: str) -> list[list[str]]:
    path = space.data / folder / f"{lang}.tsv"
    return scores.read_table(path) if path.exists() else []


def of_peers(space: Workspace, lang: str) -> Iterator[tuple[str, float]]:
    if rows := table_of(space, lang, "lemmas"):
        yield "Conflation F: Snowball", scores.conflation(Stemmer.Stemmer(lang).stemWords, rows)
        lemmas = {word: simplemma.lemmatize(word, lang).lower() for row in rows for word in row[:2]}
        yield "Conflation F: simplemma", scores.conflation(lambda w: [*map(lemmas.get, w)], rows)
    if rows := table_of(space, lang, "families"):
        yield "Family F: Snowball", scores.family_scores(Stemmer.Stemmer(lang).stemWords, rows)[1]


def measure(
    space: Workspace, nlp: spacy.Language, lang: str, starter: bool
) -> Iterator[tuple[str, float]]:
    segmenter, table = nlp.get_pipe("morph_segmenter"), partial(table_of, space, lang)
    analyse, families = segmenter.learnt.describe, table("families")
    unseen = held_out(space, segmenter.learnt, starter, edges=bool(families))
    if lang in treebanks.WITH_NAMES:
        gold = treebanks.sentences(space.data / f"sentences/{lang}.conllu")
        reader = with_segmenter(unseen)
        docs = list(reader.pipe(treebanks.as_docs(reader.vocab, gold)))
        yield "Names whole", treebanks.names_whole(docs, gold, lang)
    if rows := table("running"):
        yield "Running F1", scores.running_f1(segmenter.segment, rows)
    if lang in GOLD_LANGUAGES:
        yield "Boundary F1", boundary_f1(space, nlp, lang)
    if simple := list(space.gold(lang, "simple")):
        yield "Simple words whole", fmean(len(m) == 1 for m in segmenter.segment(simple))
        yield "Simple words' stem is their lemma", fmean(a.stem == a.lemma for a in analyse(simple))
    if rows := table("lemmas"):
        yield "Inflections right", scores.inflections_right(segmenter.segment, rows)
        yield "Conflation F", scores.conflation(lambda w: [a.lemma for a in analyse(w)], rows)
    if rows := table("compounds"):
        yield "Joint F1", scores.joint_f1(analyse, rows)
        yield "Joint F1 of the odd rows", scores.joint_f1(analyse, rows[1::2])
    if families:
        found = scores.family_scores(lambda w: [a.stem for a in unseen.describe(w)], families)
        yield from zip(("Family precision", "Family F"), found, strict=True)


def main() -> None:
    space, wanted = Workspace.from_arguments(__doc__)
    languages, cells = wanted or LANGUAGES, defaultdict(dict)
    for lang in languages:
        for starter, label in (True, ""), (False, ", no starter"):
            for name, value in measure(space, train(space, lang, starter), lang, starter):
                cells[name + label][lang] = value
        for name, value in of_peers(space, lang):
            cells[name][lang] = value
        for size in SHORT_SIZES if lang in ("tr", "fi", "zu", "en") else ():
            nlp = train(space, lang, False, size)
            cells[f"Boundary F1, {size:,} words, no starter"][lang] = boundary_f1(space, nlp, lang)
    rows = [
        [
            name,
            *(percent(row[x]) if x in row else "" for x in languages),
            percent(fmean(row.values())),
        ]
        for name, row in sorted(cells.items())
    ]
    publish("quick", ["", *languages, "Mean"], rows)


if __name__ == "__main__":
    main()
