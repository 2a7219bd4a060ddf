"""Fit the weights that all languages share, and write them into the package.

They are fitted on the training parts of Morpho Challenge 2010 (Kurimo et al.), SIGMORPHON 2022
(Batsuren et al.), Ukwabelana (Spiegler et al.) and Cotterell et al. 2016, and on the
model-labelled words in benchmarks/labels and spacy_morphseg/starter/labels.

Weights that never saw a language go to weights/LANG.json in the cache, for the other benchmarks.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from spacy_morphseg.methods.evidence.agreement import agreement_signals
from spacy_morphseg.methods.evidence.calibration import GapKinds, list_traits, shortness
from spacy_morphseg.methods.evidence.gaps import Gaps
from spacy_morphseg.methods.evidence.relatedness import vector_signals
from spacy_morphseg.methods.evidence.review import REVIEWED, review_signals, reviewed
from spacy_morphseg.methods.evidence.signals import Signals
from spacy_morphseg.methods.evidence.spelling import spelling_signals
from spacy_morphseg.methods.evidence.splits import BothWays
from spacy_morphseg.methods.evidence.weights import WEIGHTS_PATH, Weights
from spacy_morphseg.methods.shared_weights import write_weights
from spacy_morphseg.numeric.network import Network, fit_network, sigmoid

from .labelled_lists import LANGUAGES, LabelledList, label_sets, labelled_lists, long_list
from .workspace import CORPUS_LANGUAGES, GOLD_LANGUAGES, Workspace

CREDIT = " ".join(__doc__.split("\n\n")[1].split())
HELD_OUT = (*GOLD_LANGUAGES, "de", "es", "nl", "ru", "sv")
# Each language is also seen spelt backwards, which stands in for prefixing languages.
MIRRORED_SHARE = 0.2
LONG_WEIGHT = 10  # A long list counts as this many short ones,
GOLD_WEIGHT = 3  # and people's labels as this many sets of a model's.
VECTORS_SHARE = 0.5  # Fitted on four languages, the whole correction suits no fifth.
RIDGE = 0.1
FOREST_GAIN = 0.5  # In log-odds: the cuts that a long list's paradigms add later.
BIASES = np.arange(-2, 4, 0.1)


class ListSample:
    """Enough of a list's words, labelled or not, to tell its traits under any weights."""

    def __init__(self, directions: BothWays, signals: Signals) -> None:
        gaps = directions.gaps
        self.n_words = len(gaps.vocabulary.words)
        at = gaps.of_words(gaps.vocabulary.words[:: self.n_words // 3000 + 1])
        self.word, self.signals = gaps.word[at], signals.matrix(at)
        self.reviewed = signals.only(REVIEWED, at)
        self.kinds = GapKinds(*(values[at] for values in GapKinds.of(directions)))

    def traits(self, agreement: Network, review: Network) -> dict[str, float]:
        scores = reviewed(self.reviewed, self.word, agreement(self.signals), review)
        return list_traits(scores, self.kinds, self.n_words)


@dataclass
class Rows:
    """The labelled gaps of one list, in one set of labels."""

    source: str
    weight: float
    word: np.ndarray
    targets: np.ndarray
    signals: np.ndarray  # (2, gaps, signals): as spelt, and mirrored.
    offsets: np.ndarray  # What earlier stages scored.
    reviewed: Signals
    sample: ListSample | None = None

    @property
    def lang(self) -> str:
        return self.source.split()[0]

    def after(self, scores: np.ndarray) -> Rows:
        """How finely a set of labels cuts is its own convention, not for a later stage to learn."""
        for _ in range(20):
            scores = scores + 4 * (self.targets - sigmoid(scores)).mean()
        return replace(self, offsets=scores)


def votes(source: str) -> int:
    return GOLD_WEIGHT if source.endswith("gold") else 1


def both_ways(signals: Signals, at: np.ndarray | slice) -> np.ndarray:
    return np.array([signals.matrix(at), signals.mirrored().matrix(at)], np.float32, order="C")


def rows_of(words: LabelledList, gaps: Gaps, signals: Signals, **fields) -> Iterator[Rows]:
    for source, labels in words.labels.items():
        at, targets = gaps.of_words(labels), np.concatenate(list(labels.values()))
        weight = votes(source) * (LONG_WEIGHT if words.is_long else 1)
        both = both_ways(signals, at)
        yield Rows(
            source,
            weight,
            gaps.word[at],
            targets,
            both,
            0 * targets,
            signals.only(REVIEWED, at),
            **fields,
        )


def draw(parts: Sequence[Rows], n: int) -> tuple[np.ndarray, ...]:
    """The signals, targets and offsets of about `n` gaps, with each list's share of them."""
    drawn, total, rng = [], sum(rows.weight for rows in parts), np.random.default_rng(0)
    for rows in parts:
        at = rng.integers(len(rows.targets), size=int(n * rows.weight / total) + 1)
        side = (rng.random(len(at)) < MIRRORED_SHARE).astype(int)
        drawn.append((rows.signals[side, at], rows.targets[at], rows.offsets[at]))
    return tuple(map(np.concatenate, zip(*drawn, strict=True)))


def fit(signals, targets, offsets, *, typical=None, batch=512, **settings) -> Network:
    rng = np.random.default_rng(0)

    def batches():
        for at in rng.integers(len(targets), size=(settings["steps"], batch)):
            yield signals[at], lambda s, at=at: (sigmoid(s + offsets[at]) - targets[at]) / batch

    typical = rng.choice(signals, 5000) if typical is None else typical
    return fit_network(typical, batches(), rng=rng, **settings)


class Experts:
    """A network for each set of labels. A joint one tells languages apart, and transfers worse."""

    def __init__(self, parts: Sequence[Rows]) -> None:
        sources = sorted({rows.source for rows in parts})
        own = [[rows for rows in parts if rows.source == source] for source in sources]
        # A signal that hardly varies in one language must not be blown up by standardising it.
        settings = {"typical": draw(parts, 5000)[0], "units": 24, "steps": 400, "decay": 0.4}
        self.networks = [fit(*draw(lists, 50_000), batch=256, **settings) for lists in own]
        self.langs = np.array([lists[0].lang for lists in own])
        self.votes = np.array([*map(votes, sources)], np.float32)
        samples = [draw(lists, 8000)[0] for lists in own]
        self.inputs, self.sizes = np.concatenate(samples), [*map(len, samples)]
        self.scores = np.array([network(self.inputs) for network in self.networks])

    def mean(self, without: Iterable[str]) -> Network:
        """One small network that imitates the mean score of the other languages' experts."""
        shares = self.votes * ~np.isin(self.langs, list(without))
        at = shares.repeat(self.sizes) > 0
        targets = sigmoid(shares @ self.scores[:, at] / shares.sum())
        return fit(self.inputs[at], targets, 0 * targets, units=24, steps=1500, decay=0.01)


def best_bias(scores: np.ndarray, targets: np.ndarray) -> float:
    """The middle of the biases that give about the best F1."""
    cut = scores + BIASES[:, None] > 0
    # A gap that only some analyses cut is right either way.
    wanted = np.where(cut, targets > 0, targets == 1)
    f1 = 2 * (cut & wanted).sum(1) / (cut.sum(1) + wanted.sum(1))
    return float(BIASES[f1 > f1.max() - 0.01].mean())


def fit_review(parts: Sequence[Rows], agreement: Network) -> tuple[Network, list[str]]:
    own = []
    for rows in parts:
        scores = agreement(rows.signals[0])
        signals = review_signals(rows.reviewed, rows.word, scores)
        own.append(replace(rows.after(scores), signals=both_ways(signals, slice(None))))
    return fit(*draw(own, 300_000), units=16, steps=1200, decay=0.2), signals.names()


def fit_bias(parts: Sequence[Rows], agreement: Network, review: Network) -> dict[str, float]:
    traits = [rows.sample.traits(agreement, review) for rows in parts]
    biases = [
        best_bias(
            reviewed(rows.reviewed, rows.word, agreement(rows.signals[0]), review), rows.targets
        )
        - FOREST_GAIN * (1 - shortness(rows.sample.n_words)) ** 2
        for rows in parts
    ]
    scale = np.sqrt([rows.weight / sum(rows.weight for rows in parts) for rows in parts])
    inputs = np.array([list(own.values()) for own in traits])
    # Traits go together, so without a ridge one language more or less swings their weights.
    ridge = np.diag([RIDGE * ("constant" not in name) for name in traits[0]])
    targets = np.append(biases * scale, np.zeros(len(ridge)))
    weights = np.linalg.lstsq(np.vstack([inputs * scale[:, None], ridge]), targets)[0]
    return dict(zip(traits[0], weights.round(3).tolist(), strict=True))


class Fitter:
    def __init__(self, space: Workspace) -> None:
        self.space, self.names = space, {}
        self.lists = [words for lang in LANGUAGES for words in labelled_lists(space, lang)]
        self.drafts = Experts([rows for words in self.lists for rows in self._draft_rows(words)])
        # The second stage learns from a draft that saw no held-out language, so it is fitted once.
        draft = self.drafts.mean(HELD_OUT)
        self.rows = [rows for words in self.lists for rows in self._agreement_rows(words, draft)]
        self.agreements = Experts(self.rows)
        agreement = self.agreements.mean(HELD_OUT)
        self.vector_rows = [
            rows for lang in CORPUS_LANGUAGES for rows in self._vector_rows(lang, draft, agreement)
        ]

    def _draft_rows(self, words: LabelledList) -> Iterator[Rows]:
        gaps = Gaps(words.vocabulary)
        signals = spelling_signals(BothWays(gaps))
        self.names["draft"] = signals.names()
        return rows_of(words, gaps, signals)

    def _second_stage(self, words: LabelledList, draft: Network):
        directions = BothWays(Gaps(words.vocabulary))
        signals = spelling_signals(directions)
        scores = signals.scores(draft)
        signals |= agreement_signals(directions, scores)
        self.names["agreement"] = signals.names()
        return directions, signals

    def _agreement_rows(self, words: LabelledList, draft: Network) -> Iterator[Rows]:
        directions, signals = self._second_stage(words, draft)
        return rows_of(words, directions.gaps, signals, sample=ListSample(directions, signals))

    def _vector_rows(self, lang: str, draft: Network, agreement: Network) -> Iterator[Rows]:
        words = long_list(self.space.corpus_vocabulary(lang), label_sets(self.space, lang))
        directions, signals = self._second_stage(words, draft)
        scores = signals.scores(agreement)
        signals = vector_signals(directions, self.space.vectors(lang), scores)
        self.names["vectors"] = signals.names()
        for rows in rows_of(words, directions.gaps, signals):
            yield rows.after(scores[directions.gaps.of_words(words.labels[rows.source])])

    def write(self, path: Path, without: str = "") -> None:
        """Nothing of the language `without`, labelled or not, reaches the result."""
        draft, agreement = self.drafts.mean([without]), self.agreements.mean([without])
        parts = [rows for rows in self.rows if rows.lang != without]
        review, self.names["review"] = fit_review(parts, agreement)
        bias = fit_bias(parts, agreement, review)
        drawn = draw([rows for rows in self.vector_rows if rows.lang != without], 100_000)
        vectors = fit(*drawn, units=8, steps=600, decay=0.3)
        vectors.output *= VECTORS_SHARE
        networks = {"draft": draft, "agreement": agreement, "review": review, "vectors": vectors}
        named = {stage: (network, self.names[stage]) for stage, network in networks.items()}
        write_weights(path, named, CREDIT, bias=bias)


def _held_out_path(space: Workspace, lang: str) -> Path:
    (space.cache / "weights").mkdir(exist_ok=True)
    return space.cache / f"weights/{lang}.json"


_fitter = cache(Fitter)


def held_out_weights(space: Workspace, lang: str) -> Weights:
    """Weights that were fitted without a language of `HELD_OUT`."""
    if not (path := _held_out_path(space, lang)).exists():
        _fitter(space).write(path, lang)
    return Weights.load(path)


def main() -> None:
    space = Workspace.from_arguments(__doc__)[0]
    _fitter(space).write(WEIGHTS_PATH)
    for lang in HELD_OUT:
        _fitter(space).write(_held_out_path(space, lang), lang)


if __name__ == "__main__":
    main()
