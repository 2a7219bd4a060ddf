"""Everyday words from `--lang` alone: inflections, lemmas, compounds and kinds."""

from contextlib import ExitStack
from functools import cache
from statistics import fmean
from unittest.mock import patch

import simplemma
import Stemmer

from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.evaluation import score_boundaries
from spacy_morphseg.methods.evidence.scorer import Weights
from spacy_morphseg.methods.forest.weights import ForestWeights
from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.text.words import fold_all
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings

from . import word_scores as scores
from .fit_forest import held_out_forest
from .fit_weights import held_out_weights
from .page import percent, publish, run
from .workspace import GOLD_LANGUAGES, Workspace

LANGUAGES = "en", "de", "es", "ru", "nl", "sv", "tr", "fi"
COMPOUNDING = "de", "nl", "sv", "fi"
CHALLENGE = {"en": "eng", "fi": "fin", "tr": "tur"}
SYSTEMS = {"**With the starter**": True, "With no starter": False}


def train(
    space: Workspace, lang: str, starter: bool, corpus: bool = False
) -> tuple[bytes, set[str]]:
    """A saved model, and the words that its starter labels or pairs."""
    vocabulary = space.corpus_vocabulary(lang) if corpus else space.list_vocabulary(lang)
    learner = Learner(TrainingData(vocabulary), Settings.of(starter=starter))
    with ExitStack() as stack:
        if not starter:
            stack.enter_context(
                patch.object(Weights, "load", return_value=held_out_weights(space, lang))
            )
            stack.enter_context(
                patch.object(ForestWeights, "load", return_value=held_out_forest(space, lang))
            )
        saved = learner.model(None).to_bytes()
    return saved, {*learner.data.starter_gold, *fold_all(learner.data.starter_lemmas, lang)}


@cache
def _loaded(space: Workspace, *recipe) -> tuple[Morphology, set[str]]:
    saved, covered = space.cached(
        "forest." + ".".join(map(str, recipe)), lambda: train(space, *recipe)
    )
    return Morphology.from_bytes(saved), covered


def model(space: Workspace, lang: str, starter: bool = True, corpus: bool = False) -> Morphology:
    return _loaded(space, lang, starter, corpus)[0]


def _by_system(space: Workspace, languages, score) -> dict[str, list[float]]:
    """`score(model, lang, skip)` for each system, and off the starter's own words."""
    rows = {
        label: [score(model(space, lang, starter), lang, set()) for lang in languages]
        for label, starter in SYSTEMS.items()
    }
    outside = [
        score(model(space, lang), lang, _Folded(_loaded(space, lang, True, False)[1]))
        for lang in languages
    ]
    return rows | {"With the starter, outside its labels and pairs": outside}


class _Folded(set):
    def __contains__(self, word) -> bool:
        return super().__contains__(word.casefold())


def _publish(name: str, languages, rows: dict[str, list[float]]) -> None:
    cells = [[label, *map(percent, [*values, fmean(values)])] for label, values in rows.items()]
    publish(name, ["", *languages, "Mean"], cells)


def _table(space: Workspace, folder: str, lang: str) -> list[list[str]]:
    return scores.read_table(space.data / folder / f"{lang}.tsv")


def inflections(space: Workspace) -> None:
    def score(ours, lang, skip):
        return scores.inflections_right(ours.cutter.segment, _table(space, "lemmas", lang), skip)

    _publish("inflections", LANGUAGES, _by_system(space, LANGUAGES, score))


def lemmas(space: Workspace) -> None:
    def score(ours, lang, skip):
        rows = _table(space, "lemmas", lang)
        return scores.conflation(lambda words: [d.lemma for d in ours.describe(words)], rows, skip)

    peers = {
        "Snowball": lambda lang: Stemmer.Stemmer(lang).stemWords,
        "simplemma": lambda lang: (
            lambda words: [simplemma.lemmatize(w, lang).lower() for w in words]
        ),
    }
    rows = {
        label: [scores.conflation(make(x), _table(space, "lemmas", x)) for x in LANGUAGES]
        for label, make in peers.items()
    }
    _publish("lemmas", LANGUAGES, rows | _by_system(space, LANGUAGES, score))


def compounds(space: Workspace) -> None:
    def score(ours, lang, skip):
        return scores.joint_f1(ours.describe, _table(space, "compounds", lang), skip)

    _publish("compounds", COMPOUNDING, _by_system(space, COMPOUNDING, score))


def everyday(space: Workspace) -> None:
    def score(ours, name, skip):
        lang, _, part = name.partition(" ")
        if part == "running":
            return scores.running_f1(ours.cutter.segment, _table(space, "running", lang), skip)
        gold = {w: m for w, m in space.gold(lang, part or "dev").items() if w not in skip}
        result = score_boundaries(ours.cutter.segment(list(gold)), gold.values())
        return (result.exact if part else result.f1) if gold else None

    columns = {
        name: _by_system(
            space, [name[:2]], lambda ours, _, skip, name=name: score(ours, name, skip)
        )
        for name in (*GOLD_LANGUAGES, "en simple", "en running")
    }
    rows = [
        [label, *(percent(c[label][0]) if c[label][0] else "" for c in columns.values())]
        for label in columns["en"]
    ]
    publish("everyday", ["", *GOLD_LANGUAGES, "en whole", "en running"], rows)


def kinds(space: Workspace) -> None:
    rows = []
    for label, recipe in {
        "With the starter": (True,),
        "and a corpus": (True, True),
        "With no starter": (False,),
    }.items():
        rows.append([label])
        for lang, suffix in CHALLENGE.items():
            gold = scores.gold_kinds(
                space.data / f"morphochallenge/goldstd_combined.segmentation.{suffix}", lang
            )
            dev = {word: gold[word] for word in space.gold(lang, "dev") if word in gold}
            right = scores.kinds_right(model(space, lang, *recipe).describe, dev)
            rows[-1] += [
                percent(right[kind]) for kind in ("prefix", "stem", "suffix")[lang != "en" :]
            ]
    names = [
        "en prefixes",
        *(f"{lang} {kind}" for lang in CHALLENGE for kind in ("stems", "suffixes")),
    ]
    publish("kinds", ["", *names], rows)


def hard_words(space: Workspace) -> None:
    cases = scores.read_table(space.data / "hard-words.tsv")
    failed = [
        case for case in cases if not scores.passes(model(space, case[0]).describe, *case[1:])
    ]
    words = ", ".join(f"`{case[2]}`" for case in failed)
    publish(
        "hard_words",
        ["Cases", "Right", "Wrong"],
        [[len(cases), percent(1 - len(failed) / len(cases)), words]],
    )


if __name__ == "__main__":
    run(__doc__, inflections, lemmas, compounds, everyday, kinds, hard_words)
