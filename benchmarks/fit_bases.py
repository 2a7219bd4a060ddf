"""Fit the network that chooses a lemma's base.

It is fitted on MorphyNet's derivations (Batsuren et al., CC BY-SA 3.0), and on model-labelled
words.
"""

from functools import partial

import numpy as np

from spacy_morphseg.data.labels import Gold, kinds_of
from spacy_morphseg.lexicon.candidates import PREFIX
from spacy_morphseg.numeric.arrays import ranges
from spacy_morphseg.numeric.network import Network, fit_network, minibatches
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.starter import LABELS_PATH
from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.text.words import cuts_of

from .word_scores import read_table
from .workspace import Workspace

LANGUAGES = "de", "es", "fi", "sv"
LABELLED = "en", "pt", "de", "es", "fi", "sv", "fr", "it", "nl", "ru", "ro", "lt", "tr"
BATCH, STEPS = 256, 4000
N_COMMON = 50_000
SHORT_LISTS = 8000, 30_000
NEAREST_SHARE = 0.3  # Of the loss, the part that asks for the nearest of a word's relatives.
# The gold lists only words that have relatives, and not all of those.
UNLISTED_WEIGHT, LABEL_WEIGHT = 0.04, 3

# The signals' names; (candidates, signals), word after word; whether each candidate is of its
# word's family, and is the nearest such; and each word's number of candidates and weight.
Sample = tuple[list[str], np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def follows_label(morphs: tuple[str, ...], is_prefix: bool, joint: int) -> bool:
    """Whether a rule takes off only what the label has as affixes."""
    if "stem" not in (kinds := kinds_of(morphs)):
        return False
    start, end = (len("".join(morphs[: kinds.index("stem") + n])) for n in (0, 1))
    return (
        joint in cuts_of(morphs) and joint <= start
        if is_prefix
        else end - 1 <= joint and kinds[-1] == "suffix"
    )


def make_sample(model: Morphology, families: dict[str, str], labels: Gold) -> Sample:
    lexicon, bases = model.lexicon, model.walker.bases
    common = lexicon.words[np.flatnonzero(lexicon.n_forms[:N_COMMON])] if families else []
    weights = {word: 1 if word in families else UNLISTED_WEIGHT for word in common}
    is_lemma = (lexicon.lemma_of[rows := lexicon.words.find(list(labels))] == rows).tolist()
    labels = {word: labels[word][0] for word, own in zip(labels, is_lemma, strict=True) if own}
    weights |= {word: LABEL_WEIGHT for word in labels if word not in families}
    parts = model.walker.find_edges(list(weights), with_bases=False)[0]
    words = [word for word, members in zip(weights, parts, strict=True) if not members]
    queries, found, totals = bases.candidates(words)
    cut = model.cutter.segment(words)
    shown = bases.shown(cut, list(map(model.cutter.kinds, cut)))
    signals = dict(bases.signals(queries, found, totals, shown))
    own = np.array([families.get(word, "") for word in words], object)[found.word]
    theirs = [families.get(base) for base in lexicon.words[lexicon.lemma_of[found.parent]]]
    right = own == np.array(theirs, object)
    joints = (found.joint - queries.letters.starts[found.word]).tolist()
    is_paired = signals["base is paired"].tolist()
    lost = bases.letters_lost(queries, found).tolist()
    for at, (word, kind) in enumerate(zip(found.word.tolist(), found.kind.tolist(), strict=True)):
        if words[word] not in families and (morphs := labels.get(words[word])):
            right[at] = (
                lost[at] < 1 + (kind != PREFIX)
                and is_paired[at]
                and follows_label(morphs, kind == PREFIX, joints[at])
            )
    distance = 3 * bases.letters_lost(queries, found).clip(1) + signals["letters removed"] ** 2
    least = np.full(len(words), np.inf)
    np.minimum.at(least, found.word[right], distance[right])
    nearest = right & (distance < least[found.word] + 1.5)
    order, sizes = found.word.argsort(kind="stable"), np.bincount(found.word, None, len(words))
    rows = np.array(list(signals.values()), np.float32).T[order]
    shares = np.array([weights[word] for word in words])
    return list(signals), rows, right[order], nearest[order], sizes[sizes > 0], shares[sizes > 0]


def samples_of(space: Workspace, lang: str) -> list[Sample]:
    path = space.data / f"families/{lang}.tsv"
    families = dict(read_table(path)) if path.exists() else {}
    whole = {word: own for word, own in space.gold(lang, "model").items() if len(own[0]) == 1}
    # English has no gold families, and its small paradigms are unlike the others'.
    path = LABELS_PATH / f"{lang}.tsv"
    labels = whole | (read_gold(path, lang) if lang == "en" else {})
    starters = (True, False) if families else (True,)
    models = [space.model(lang, starter) for starter in starters]
    # Signals that count words must mean the same in a short list.
    models += [space.model(lang, max_words=n) for n in SHORT_LISTS if families]
    return [make_sample(model, families, labels) for model in models]


def fit_bases(space: Workspace, without: tuple[str, ...] = ()) -> tuple[Network, list[str]]:
    samples = [
        sample
        for lang in LABELLED
        if lang not in without
        for sample in space.cached(f"{lang}.bases", partial(samples_of, space, lang))
    ]
    columns = list(zip(*samples, strict=True))[1:]
    signals, right, nearest, sizes, weights = map(np.concatenate, columns)
    firsts, rng = np.cumsum(sizes) - sizes, np.random.default_rng(0)
    drawn = rng.choice(len(sizes), 2_000_000, p=weights / weights.sum())

    def batches():
        for batch in minibatches(len(drawn), BATCH, STEPS, rng):
            rows, word = ranges(firsts[drawn[batch]], sizes[drawn[batch]])

            def gradient(scores, rows=rows, word=word):
                odds = np.exp(np.clip(scores, -20, 20))
                any_, best = (
                    odds * own / np.maximum(np.bincount(word, odds * own), 1e-12)[word]
                    for own in (right[rows], nearest[rows])
                )
                wanted = any_ + NEAREST_SHARE * (best - any_)
                return (odds / (1 + np.bincount(word, odds))[word] - wanted) / BATCH

            yield signals[rows], gradient

    network = fit_network(signals[::20], batches(), steps=STEPS, units=32, decay=0.1, rng=rng)
    return network, samples[0][0]


def held_out_bases(space: Workspace, lang: str) -> Network:
    without = (lang,) * (lang in LANGUAGES)
    return space.cached(f"bases.without.{''.join(without)}", partial(fit_bases, space, without))[0]
