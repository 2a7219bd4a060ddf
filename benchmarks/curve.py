"""Boundary F1 by the size of the word list, beside Morfessor, as a table and a plot."""

import math
from functools import partial

from . import peers
from .page import PAGE, percent, publish, run
from .segmentation import drawn, evidence, f1, some_words
from .workspace import Workspace

LANGUAGES = {"zu": "Zulu", "tr": "Turkish", "fi": "Finnish"}
SIZES = 500, 1000, 2000, 5000, 10_000, 20_000, 50_000
N_LABELS = {"No labels": 0, "30 labels": 30, "100 labels": 100}
COLOURS = dict(
    zip(["Morfessor", *N_LABELS], ["#888", "#0072b2", "#009e73", "#d55e00"], strict=True)
)
WIDTH, HEIGHT, MARGIN = 200, 180, 40  # Of one language's panel.
LOWEST, HIGHEST = 0.3, 1

Curves = dict[str, list[float]]


def measure(space: Workspace, lang: str) -> Curves:
    """Both systems learn from the same words. Labels are drawn at random from `train`."""
    curves: Curves = {name: [] for name in COLOURS}
    whole, train, dev = (
        space.list_vocabulary(lang),
        *(space.gold(lang, p) for p in ("train", "dev")),
    )
    for size in SIZES:
        words = some_words(whole, size)
        train_peer = partial(peers.train_morfessor, words.words)
        peer = space.cached(f"{lang}.morfessor.{size}", train_peer)
        curves["Morfessor"].append(f1(peers.morfessor_segmenter(peer), dev))
        for name, n in N_LABELS.items():
            curves[name].append(f1(evidence(space, words, gold=drawn(train, n, 0)).segment, dev))
    return curves


def _text(x: float, y: float, content: object, anchor: str = "middle", fill: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{fill}">{content}</text>'


def _panel(title: str, curves: Curves, left: int) -> list[str]:
    def x(size: int) -> float:
        return left + WIDTH * math.log(size / SIZES[0], SIZES[-1] / SIZES[0])

    def y(score: float) -> float:
        return MARGIN + HEIGHT * (HIGHEST - score) / (HIGHEST - LOWEST)

    parts = [_text(left + WIDTH / 2, MARGIN - 12, title)]
    for score in 0.4, 0.6, 0.8, 1:
        parts.append(f'<path d="M{left} {y(score):.0f}h{WIDTH}" stroke="#ddd"/>')
        parts.append(_text(left - 6, y(score) + 4, round(100 * score), "end"))
    parts += [_text(x(size), MARGIN + HEIGHT + 16, f"{size:,}") for size in SIZES[::3]]
    for name, scores in curves.items():
        points = " ".join(f"{x(n):.0f},{y(s):.0f}" for n, s in zip(SIZES, scores, strict=True))
        style = f'fill="none" stroke="{COLOURS[name]}" stroke-width="2"'
        parts.append(f'<polyline points="{points}" {style}/>')
    return parts


def plot(results: dict[str, Curves]) -> str:
    step = WIDTH + 1.5 * MARGIN
    width, height = int(step * len(results) + MARGIN / 2), HEIGHT + 2 * MARGIN + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12">',
        "<title>Boundary F1 by the number of words learnt from</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(MARGIN, height - 10, "Boundary F1 by the number of words", "start"),
    ]
    for index, (name, colour) in enumerate(COLOURS.items()):
        parts.append(_text(width / 2 + 90 * index, height - 10, name, "start", colour))
    for index, (lang, curves) in enumerate(results.items()):
        parts += _panel(LANGUAGES[lang], curves, int(MARGIN + index * step))
    return "\n".join([*parts, "</svg>\n"])


def curve(space: Workspace) -> None:
    results = {lang: measure(space, lang) for lang in LANGUAGES}
    rows = [
        [lang, name, *map(percent, scores)]
        for lang, curves in results.items()
        for name, scores in curves.items()
    ]
    publish("curve", ["", "", *(f"{size:,}" for size in SIZES)], rows)
    PAGE.with_name("curve.svg").write_text(plot(results), "utf-8")


if __name__ == "__main__":
    run(__doc__, curve)
