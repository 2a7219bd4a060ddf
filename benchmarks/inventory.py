"""What a linguist reads: an affix's variants, and the probabilities of a word's segmentations."""

import numpy as np

from spacy_morphseg.evaluation import score_word_pairs
from spacy_morphseg.readers.gold import read_labels
from spacy_morphseg.segmentation import DEFAULT_GRANULARITY
from spacy_morphseg.segmentation.alternatives import alternatives

from .kinds import CHALLENGE
from .page import percent, publish, run
from .word_scores import TURKISH_LETTERS
from .workspace import Workspace

N_ALTERNATIVES, N_BANDS = 5, 5


def canonical_pairs(space: Workspace, lang: str, part: str = "develset") -> list[float]:
    """Word-pair F with morphs as written, with canonical stems, and with all canonical."""
    path = space.data / f"morphochallenge/goldstd_{part}.labels.{CHALLENGE[lang]}"
    gold = read_labels(path, "latin-1")
    words = [word.translate(TURKISH_LETTERS) if lang == "tr" else word for word in gold]
    analyses = [found.analysis for found in space.model(lang).describe(words)]

    def score(name_of) -> float:
        named = {
            word: [list(map(name_of, each))] for word, each in zip(gold, analyses, strict=True)
        }
        return score_word_pairs(named, gold)[2]

    return [
        score(lambda morph: morph.text),
        score(lambda morph: morph.canonical if morph.kind == "stem" else morph.text),
        score(lambda morph: morph.canonical),
    ]


def variants(space: Workspace) -> None:
    labels = "Morphs as written", "Stems in dictionary spelling", "**`Morph.canonical`**"
    columns = [map(percent, canonical_pairs(space, lang)) for lang in CHALLENGE]
    publish("variants", ["", *CHALLENGE], list(zip(labels, *columns, strict=True)))


def outcomes(space: Workspace, lang: str, part: str = "dev") -> np.ndarray:
    """(alternatives, 3): each one's rank, its probability, and whether the gold has it."""
    cutter = space.model(lang).cutter
    rows = [
        (rank, probability, morphs in analyses)
        for word, analyses in space.gold(lang, part).items()
        for rank, (morphs, probability) in enumerate(
            alternatives(cutter, word, N_ALTERNATIVES, DEFAULT_GRANULARITY)
        )
    ]
    return np.array(rows)


def calibration(space: Workspace) -> None:
    found = {lang: outcomes(space, lang) for lang in CHALLENGE}
    rows = []
    for label, table in (found | {"All": np.concatenate(list(found.values()))}).items():
        rank, said, right = table.T
        band = np.minimum(said * N_BANDS, N_BANDS - 1).astype(int)
        cells = [
            f"{percent(right[band == n].mean())} ({percent(said[band == n].mean())})"
            for n in range(N_BANDS)
        ]
        first = rank == 0
        error = np.abs(np.bincount(band[first], (said - right)[first])).sum() / first.sum()
        rows.append([label, *cells, percent(error)])
    bands = [f"{100 * n // N_BANDS} to {100 * (n + 1) // N_BANDS}%" for n in range(N_BANDS)]
    publish("alternatives", ["Right (promised)", *bands, "calibration error of the first"], rows)


if __name__ == "__main__":
    run(__doc__, variants, calibration)
