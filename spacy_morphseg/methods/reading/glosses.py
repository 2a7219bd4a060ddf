"""Learn the user's morphemes, and how a morph's neighbours choose among them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...analysis.glossary import SLOT_BITS, Glossary
from ...analysis.reader import probabilities
from ...data.labels import Glossed, Gold, Unit, units_of
from ...data.morphemes import ZEROS, overt
from ...numeric.arrays import ranges
from ...segmentation.ngrams import SparseLearner
from ...text.words import fold, fold_all

EPOCHS, BATCH, RATE = 4, 64, 0.04
MAX_WORDS = 150_000  # Running words that are fitted on.


def learn_glossary(
    gold: Gold, sentences: Sequence[Glossed], lang: str, seed: int
) -> Glossary | None:
    words: list[tuple[tuple[str, ...], tuple[str, str]]] = []
    for sentence in sentences:
        keys = ["", *fold_all([text for text, _ in sentence], lang), ""]
        rows = zip(sentence, keys, keys[2:], strict=False)
        words += [(label, (before, after)) for (_, label), before, after in rows if label]
    in_texts = {"".join(label) for label, _ in words}
    alone = [own[0] for word, own in gold.items() if units_of(own[0]) and word not in in_texts]
    words += [(label, ("", "")) for label in alone]
    if not words:
        return None
    morphs = [fold_all(label, lang) for label, _ in words]
    pairs = [
        (morph, _folded(unit))
        for own, (label, _) in zip(morphs, words, strict=True)
        for morph, unit in zip(own, units_of(label), strict=True)
    ]
    glossary, ids = _glossary_of(pairs, lang)
    if glossary.has_glosses:
        found = glossary.options(morphs[:MAX_WORDS], [sides for _, sides in words[:MAX_WORDS]])
        right = np.array([ids.get(unit, -1) for _, unit in pairs])[found.morph] == found.unit
        glossary.weights = _fit(found.morph, found.slots, right, seed)
    return glossary


def _folded(unit: Unit) -> Unit:
    """A capital may only have started a sentence, unless the gloss has one too."""
    is_kept = [m.form in ZEROS or (m.gloss.istitle() and m.gloss[-1].islower()) for m in unit]
    return tuple(
        m if k else m._replace(form=m.form.lower()) for m, k in zip(unit, is_kept, strict=True)
    )


def _glossary_of(pairs: list[tuple[str, Unit]], lang: str) -> tuple[Glossary, dict[Unit, int]]:
    has_glosses = any(morpheme.gloss for _, unit in pairs for morpheme in unit)
    uses = Counter(pair for pair in pairs if pair[1])
    glossed = {morph for morph, unit in uses if overt(unit).gloss}
    ids: dict[Unit, int] = {}
    by_morph = defaultdict(list)
    for (morph, unit), _ in uses.most_common():
        if overt(unit).gloss or morph not in glossed:
            by_morph[morph].append(ids.setdefault(unit, len(ids)))
    # A morpheme may also appear as it underlyingly is.
    for unit, number in ids.items():
        by_morph.setdefault(fold(overt(unit).form, lang), [number])
    return Glossary(list(ids), dict(by_morph), has_glosses), ids


def _fit(morph: np.ndarray, slots: np.ndarray, right: np.ndarray, seed: int) -> np.ndarray:
    """A softmax over each morph's units."""
    learner, sizes = SparseLearner(1 << SLOT_BITS, RATE), np.bincount(morph)
    firsts = np.cumsum(sizes) - sizes
    doubtful = np.flatnonzero((sizes > 1) & (np.bincount(morph, right) > 0))
    order = np.random.default_rng(seed).permutation(np.tile(doubtful, EPOCHS))
    for batch in np.array_split(order, len(order) // BATCH + 1) if len(order) else ():
        rows, group = ranges(firsts[batch], sizes[batch])
        odds = probabilities(learner.scores(slots[rows])[:, None], group)[:, 0]
        learner.update(slots[rows], odds - right[rows])
    return learner.weights.astype(np.float16)
