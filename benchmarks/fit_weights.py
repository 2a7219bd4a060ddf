"""Fit the weights that all languages share, and write them into the package.

They are fitted on the training parts of Morpho Challenge 2010 (Kurimo et al.), SIGMORPHON 2022
(Batsuren et al.), Ukwabelana (Spiegler et al.) and Cotterell et al. 2016, and on the
model-labelled words in benchmarks/labels.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.methods.evidence.agreement import agreement_signals
from spacy_morphseg.methods.evidence.gaps import Gaps
from spacy_morphseg.methods.evidence.labels import gap_labels
from spacy_morphseg.methods.evidence.relatedness import vector_signals
from spacy_morphseg.methods.evidence.scorer import WEIGHTS_PATH, Weights
from spacy_morphseg.methods.evidence.signals import Signals
from spacy_morphseg.methods.evidence.spelling import spelling_signals
from spacy_morphseg.methods.evidence.statistics import GapStats
from spacy_morphseg.numeric.network import Network, fit_network, minibatches, sigmoid

from .workspace import CORPUS_LANGUAGES, GOLD_LANGUAGES, LABELS, Workspace

CREDIT = " ".join(__doc__.split("\n\n")[1].split())
BATCH = 512
# Each language is also seen spelt backwards, which stands in for prefixing languages.
MIRRORED_SHARE = 0.2
# These languages' labels cut the last vowel off dictionary forms, which the others' do not.
FUSIONAL = dict.fromkeys(["bg", "cs", "el", "es", "it", "lt", "pl", "ro", "ru"], 0.6)
WITHOUT_COUNTS = ("tr", "fi", "id", "hu", "sv")


@dataclass
class Sample:
    """A vocabulary in which some gaps are labelled."""

    lang: str
    evidence: GapStats
    spelling: Signals
    gaps: np.ndarray
    targets: np.ndarray

    def rows(self, signals: Signals) -> np.ndarray:
        """(2, gaps, signals): as spelt, and mirrored."""
        return np.stack([signals.matrix(self.gaps, mirrored) for mirrored in (False, True)])

    def with_agreement(self, draft: Network) -> Signals:
        return self.spelling | agreement_signals(
            self.evidence, sigmoid(self.spelling.scores(draft))
        )


def make_sample(space: Workspace, vocabulary: Vocabulary) -> Sample:
    lang = vocabulary.lang
    labels = gap_labels(space.gold(lang, "train") | space.gold(lang, "model"), lang)
    evidence = GapStats(Gaps(vocabulary.including(list(labels))))
    gaps, targets = evidence.gaps.of_words(labels), np.concatenate(list(labels.values()))
    return Sample(lang, evidence, spelling_signals(evidence), gaps, targets)


def list_samples(space: Workspace) -> Iterator[Sample]:
    languages = sorted({*GOLD_LANGUAGES, *(path.stem for path in LABELS.glob("*.tsv"))})
    for index, lang in enumerate(languages):
        vocabulary = space.list_vocabulary(lang)
        # Sizes vary, so that the weights suit short lists and long ones.
        yield make_sample(space, vocabulary.commonest((40_000, 60_000, 100_000)[index % 3]))
        if lang in WITHOUT_COUNTS:
            bare = dict.fromkeys(vocabulary.words[:40_000], 1)
            yield make_sample(space, Vocabulary.from_counts(lang, bare))


def fit(
    rows: np.ndarray,
    targets: np.ndarray,
    offsets: np.ndarray | None = None,
    *,
    units: int,
    steps: int,
    decay: float,
) -> Network:
    """`rows` is (2, gaps, signals). Targets and offsets are for each gap, or for each row."""
    rng = np.random.default_rng(0)
    targets = np.broadcast_to(targets, rows.shape[:2])
    offsets = np.zeros(rows.shape[1], np.float32) if offsets is None else offsets

    def batches():
        for gaps in minibatches(rows.shape[1], BATCH, steps, rng):
            side = (rng.random(BATCH) < MIRRORED_SHARE).astype(int)
            wanted, base = targets[side, gaps], offsets[gaps]
            yield rows[side, gaps], lambda s, y=wanted, b=base: (sigmoid(s + b) - y) / BATCH

    sample = np.concatenate([rows[0, ::3], rows[1, ::12]])
    return fit_network(sample, batches(), steps=steps, units=units, decay=decay, rng=rng)


def fit_experts(samples: list[Sample], rows: list[np.ndarray]) -> dict[str, Network]:
    """One network a language. A joint one learns to recognise languages, and transfers worse."""
    experts = {}
    for lang in sorted({sample.lang for sample in samples}):
        own = [index for index, sample in enumerate(samples) if sample.lang == lang]
        inputs = np.concatenate([rows[index] for index in own], axis=1)
        targets = np.concatenate([samples[index].targets for index in own])
        experts[lang] = fit(inputs, targets, units=12, steps=400, decay=1)
    return experts


def average(experts: dict[str, Network], rows: list[np.ndarray]) -> Network:
    """One small network that imitates the experts' mean score."""
    inputs = np.concatenate(rows, axis=1)
    votes = {lang: FUSIONAL.get(lang, 1) for lang in experts}
    scores = sum(votes[lang] * experts[lang](inputs) for lang in experts) / sum(votes.values())
    return fit(inputs, sigmoid(scores), units=24, steps=3000, decay=0.01)


class Fitter:
    def __init__(self, space: Workspace) -> None:
        self.samples = list(list_samples(space))
        vocabularies = (space.corpus_vocabulary(lang) for lang in CORPUS_LANGUAGES)
        self.with_vectors = [make_sample(space, words.commonest(100_000)) for words in vocabularies]
        self.rules = {lang: (space.vectors(lang), space.graph(lang)) for lang in CORPUS_LANGUAGES}
        self.rows = [sample.rows(sample.spelling) for sample in self.samples]
        self.experts = fit_experts(self.samples, self.rows)

    def fit(self, without: str | None = None) -> Weights:
        """Nothing of the language `without`, labelled or not, reaches the result."""
        kept = [index for index, sample in enumerate(self.samples) if sample.lang != without]
        samples = [self.samples[index] for index in kept]
        experts = {lang: expert for lang, expert in self.experts.items() if lang != without}
        draft = average(experts, [self.rows[index] for index in kept])
        rows = [sample.rows(sample.with_agreement(draft)) for sample in samples]
        agreement = average(fit_experts(samples, rows), rows)
        return Weights(draft, agreement, self._fit_meaning(draft, agreement, without))

    def _meaning(self, sample: Sample, scores: np.ndarray) -> Signals:
        vectors, graph = self.rules[sample.lang]
        return vector_signals(sample.evidence, vectors, graph, scores)

    def _fit_meaning(self, draft: Network, agreement: Network, without: str | None) -> Network:
        rows, targets, offsets = [], [], []
        for sample in self.with_vectors:
            if sample.lang == without:
                continue
            scores = sample.with_agreement(draft).scores(agreement)
            rows.append(sample.rows(self._meaning(sample, scores)))
            # How finely a gold set cuts is its own convention, not for the vectors to learn.
            scores = scores[sample.gaps]
            for _ in range(20):
                scores = scores + 4 * (sample.targets - sigmoid(scores)).mean()
            targets.append(sample.targets)
            offsets.append(scores)
        inputs = np.concatenate(rows, axis=1)
        return fit(
            inputs, np.concatenate(targets), np.concatenate(offsets), units=8, steps=600, decay=2
        )

    def signal_names(self, weights: Weights) -> dict[str, list[str]]:
        sample = self.with_vectors[0]
        signals = sample.with_agreement(weights.draft)
        meaning = self._meaning(sample, signals.scores(weights.agreement))
        return {
            "draft": sample.spelling.names(),
            "agreement": signals.names(),
            "meaning": meaning.names(),
        }


def held_out_weights(space: Workspace) -> dict[str, Weights]:
    """For each gold language, weights that were fitted without it."""
    fitter = cache(lambda: Fitter(space))
    return {
        lang: space.cached(f"weights.without.{lang}", lambda lang=lang: fitter().fit(lang))
        for lang in GOLD_LANGUAGES
    }


def write_weights(weights: Weights, names: dict[str, list[str]]) -> None:
    """JSON with one line for each signal."""

    def line(name: str, values: np.ndarray) -> str:
        return (
            f'"{name}": {json.dumps(values.astype(float).round(3).tolist(), separators=(",", ":"))}'
        )

    blocks = [f'"credit": "{CREDIT}"']
    for stage, network in vars(weights).items():
        signals = ",\n".join(
            f"  {line(*row)}" for row in zip(names[stage], network.weights, strict=True)
        )
        ends = f" {line('bias', network.bias)},\n {line('output', network.output)}"
        blocks.append(f'"{stage}": {{\n "signals": {{\n{signals}\n }},\n{ends}\n}}')
    WEIGHTS_PATH.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def main() -> None:
    fitter = Fitter(Workspace.from_arguments(__doc__)[0])
    weights = fitter.fit()
    write_weights(weights, fitter.signal_names(weights))


if __name__ == "__main__":
    main()
