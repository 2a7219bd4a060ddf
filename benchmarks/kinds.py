"""The kinds of morphs from `--lang` alone, against Morpho Challenge's labels."""

from . import word_scores as scores
from .page import percent, publish, run
from .workspace import Workspace

CHALLENGE = {"en": "eng", "fi": "fin", "tr": "tur"}
COLUMNS = [("en", "prefix"), *((lang, kind) for lang in CHALLENGE for kind in ("stem", "suffix"))]


def kinds_right(space: Workspace, lang: str, starter: bool) -> dict[str, float]:
    path = space.data / f"morphochallenge/goldstd_combined.segmentation.{CHALLENGE[lang]}"
    gold = scores.gold_kinds(path, lang)
    dev = {word: gold[word] for word in space.gold(lang, "dev") if word in gold}
    return scores.kinds_right(space.model(lang, starter).describe, dev)


def kinds(space: Workspace) -> None:
    rows = []
    for label, starter in ("With the starter", True), ("With no starter", False):
        right = {lang: kinds_right(space, lang, starter) for lang in CHALLENGE}
        rows.append([label, *(percent(right[lang][kind]) for lang, kind in COLUMNS)])
    publish("kinds", ["Kinds right", *map(" ".join, COLUMNS)], rows)


if __name__ == "__main__":
    run(__doc__, kinds)
