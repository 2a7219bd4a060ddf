"""The scores by which a change to the core is judged, in a few minutes.

It trains every model anew, with the shipped weights, and goes through the public interface alone,
so that it also runs on an earlier release. Name languages after the cache to run only those.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from types import SimpleNamespace

import spacy
from spacy.tokens import Doc

from spacy_morphseg.evaluation import score_boundaries

from . import treebanks
from . import word_scores as scores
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


def measure(space: Workspace, nlp: spacy.Language, lang: str) -> Iterator[tuple[str, float]]:
    segmenter = nlp.get_pipe("morph_segmenter")

    def analyse(words: list[str]) -> list[SimpleNamespace]:
        doc = nlp(Doc(nlp.vocab, words))
        return [SimpleNamespace(lemma=t._.lemma, stem=t._.stem, parts=t._.parts) for t in doc]

    def table(folder: str) -> list[list[str]]:
        path = space.data / folder / f"{lang}.tsv"
        return scores.read_table(path) if path.exists() else []

    if lang in treebanks.WITH_NAMES:
        gold = treebanks.sentences(space.data / f"sentences/{lang}.conllu")
        docs = list(nlp.pipe(treebanks.as_docs(nlp.vocab, gold)))
        yield "Names whole", treebanks.names_whole(docs, gold, lang)
    segmenter.context = False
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
    if rows := table("families"):
        yield "Family F", scores.family_scores(analyse, rows)[1]


def main() -> None:
    space, wanted = Workspace.from_arguments(__doc__)
    languages, cells = wanted or LANGUAGES, defaultdict(dict)
    for lang in languages:
        for starter, label in (True, ""), (False, ", no starter"):
            for name, value in measure(space, train(space, lang, starter), lang):
                cells[name + label][lang] = value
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
