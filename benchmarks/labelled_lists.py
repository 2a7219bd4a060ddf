"""Word lists of every size and kind in which some words are labelled, to fit the weights on."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spacy_morphseg.data.labels import Gold
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.methods.evidence.labels import gap_labels
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.starter import LABELS_PATH

from .workspace import CORPUS_LANGUAGES, GOLD_LANGUAGES, LABELS, Workspace

STARTER_LANGUAGES = tuple(sorted(path.stem for path in LABELS_PATH.glob("*.tsv")))
LANGUAGES = sorted({*GOLD_LANGUAGES, *STARTER_LANGUAGES, *(p.stem for p in LABELS.glob("*.tsv"))})
N_LONG, N_LONGEST = 50_000, 130_000
MAX_SHORT_LABELS = 1000


def starter_labels(lang: str) -> tuple[Gold, Gold]:
    """Four fifths, and the fifth that the shared weights never see."""
    path = LABELS_PATH / f"{lang}.tsv"
    gold = read_gold(path, lang) if path.exists() else {}
    held_out = {word: gold[word] for word in gold if zlib.crc32(word.encode()) % 5 == 0}
    return {word: gold[word] for word in gold if word not in held_out}, held_out


def has_counts(vocabulary: Vocabulary) -> bool:
    # A list without them may still hold a word in several spellings.
    return vocabulary.counts[0] > vocabulary.counts[-1] + 5


@dataclass
class LabelledList:
    vocabulary: Vocabulary
    labels: dict[str, dict[str, np.ndarray]]  # For each set of labels, as each has its convention.
    is_long: bool


def label_sets(space: Workspace, lang: str) -> dict[str, dict[str, np.ndarray]]:
    seen, held_out = starter_labels(lang)
    sets = {"gold": space.gold(lang, "train"), "model": {**space.gold(lang, "model"), **seen}}
    return {
        f"{lang} {name}": gap_labels({w: gold[w] for w in gold if w not in held_out}, lang)
        for name, gold in sets.items()
        if gold
    }


def long_list(
    vocabulary: Vocabulary, sets: dict[str, dict[str, np.ndarray]], size: int = N_LONGEST
) -> LabelledList:
    labelled = [word for labels in sets.values() for word in labels]
    return LabelledList(vocabulary.commonest(size).including(labelled), sets, True)


def labelled_lists(space: Workspace, lang: str) -> Iterator[LabelledList]:
    whole, sets = space.list_vocabulary(lang).commonest(N_LONGEST), label_sets(space, lang)
    yield long_list(whole, sets, N_LONGEST if lang in GOLD_LANGUAGES else N_LONG)
    if lang in CORPUS_LANGUAGES:
        # A corpus of one genre has more bound stems than wordfreq's list has.
        yield long_list(Vocabulary.from_counts(lang, space.corpus_counts(lang)), sets, N_LONG)
    rng = np.random.default_rng(0)
    labelled = rng.permutation(sorted({word for own in sets.values() for word in own})).tolist()
    for vocabulary in _short_lists(whole, labelled, LANGUAGES.index(lang), rng):
        present = [word for word in labelled if word in vocabulary.index]
        found = {name: [word for word in present if word in sets[name]] for name in sets}
        labels = {
            name: {word: sets[name][word] for word in words[:MAX_SHORT_LABELS]}
            for name, words in found.items()
            if len(words) > 20
        }
        if labels:
            yield LabelledList(vocabulary, labels, False)


def _short_lists(
    whole: Vocabulary, labelled: list[str], turn: int, rng: np.random.Generator
) -> Iterator[Vocabulary]:
    """Languages take turns with the larger kinds, which cost most."""

    def uncounted(words: list[str]) -> Vocabulary:
        return Vocabulary.from_counts(whole.lang, dict.fromkeys(words, 1))

    for size in [600, 3000] + [15_000] * (turn % 2 == 0 or not has_counts(whole)):
        chosen = labelled[: size * 2 // 3]
        others = rng.choice(len(whole.words), size - len(chosen), replace=False)
        yield uncounted(chosen + [whole.words[index] for index in others])
    if not has_counts(whole):
        return
    yield from map(whole.commonest, (1000, 4000))
    if turn % 2:
        common = whole.commonest(15_000).including(labelled)
        yield common if turn % 4 == 1 else uncounted(list(common.words))
    corpus = rng.multinomial((8000, 40_000)[turn % 2], whole.counts / whole.counts.sum())
    yield Vocabulary.from_counts(
        whole.lang, {whole.words[i]: corpus[i] for i in corpus.nonzero()[0]}
    )
