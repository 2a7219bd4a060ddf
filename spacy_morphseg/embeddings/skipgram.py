"""Skip-gram vectors, trained with gensim."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..progress import progress
from ..readers.vectors import usable_vectors
from ..text.words import fold_all
from .rare_rows import can_reembed, reembed_rare_words, without_frequency

# Rarer words take a third of skip-gram's time, and are then embedded again from their contexts.
# Training them first helps only in a large corpus.
MIN_TRAINED_COUNT = 10
LARGE_CORPUS = 20_000_000
# A smaller corpus is read many times, and each pass draws new negative samples. gensim's 5 take
# nearly twice as long.
FEW_NEGATIVES = 2


@dataclass(frozen=True)
class SkipGramSettings:
    width: int = 100
    min_count: int = 3
    window: int = 5
    epochs: int = 0  # 0: more for less text.
    workers: int = 0  # 0: every core. Only 1 gives the same vectors each time.

    def __post_init__(self) -> None:
        if min(self.width, self.min_count, self.window) < 1 or min(self.epochs, self.workers) < 0:
            raise MorphsegError(
                "width, min_count and window must be positive, and epochs and workers at least 0."
            )

    def gensim_options(self, n_tokens: int, seed: int) -> dict[str, Any]:
        # One thread makes a small corpus repeatable, and the segmenter uses the other cores.
        workers = self.workers or (os.cpu_count() or 1 if n_tokens > 1_000_000 else 1)
        return {
            "sg": 1,
            "vector_size": self.width,
            "min_count": self.min_count,
            "window": self.window,
            "epochs": self.epochs or min(max(round((1.2e8 / n_tokens) ** 0.5), 1), 10),
            # fastText's own rate and subsampling. gensim's leave rare words half trained.
            "alpha": 0.05,
            "sample": 1e-4,
            "workers": workers,
            "seed": seed,
        }


@dataclass
class TrainedVectors:
    words: list[str]  # Folded, commonest first.
    counts: np.ndarray
    table: np.ndarray

    def word_vectors(self) -> WordVectors:
        return usable_vectors(dict(enumerate(self.words)), self.table)


def train_skipgram(
    text: Path,
    spellings: dict[str, int],
    lang: str,
    settings: SkipGramSettings,
    seed: int = 0,
    *,
    refine: bool = False,
) -> TrainedVectors | None:
    """Train on a file of folded tokens. None if too few words are common enough.

    With `refine`, the rows are centred, and rare words are embedded from their contexts.
    """
    totals: Counter[str] = Counter()
    for word, count in zip(fold_all(spellings, lang), spellings.values(), strict=True):
        totals[word] += count
    wanted = sorted(word for word, count in totals.items() if count >= settings.min_count)
    if len(wanted) < 2:
        return None
    n_tokens = totals.total()
    reembed = refine and can_reembed(np.array([totals[word] for word in wanted]), settings.width)
    is_small, options = n_tokens < LARGE_CORPUS, settings.gensim_options(n_tokens, seed)
    if refine and is_small:
        options["negative"] = FEW_NEGATIVES
    least = MIN_TRAINED_COUNT if reembed and is_small else 0
    trained = {word: totals[word] for word in wanted if totals[word] >= least}
    words, table = _run_gensim(text, trained, n_tokens, options)
    words += sorted((word for word in wanted if word not in trained), key=lambda w: -totals[w])
    counts = np.array([totals[word] for word in words])
    if refine:
        table = without_frequency(table, counts[: len(table)])
    if reembed:
        table = np.pad(table, ((0, len(words) - len(table)), (0, 0)))
        table = reembed_rare_words(text, words, counts, table)
    return TrainedVectors(words, counts, table)


def _run_gensim(
    text: Path, counts: dict[str, int], n_tokens: int, options: dict[str, Any]
) -> tuple[list[str], np.ndarray]:
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    model = Word2Vec(**options)
    model.build_vocab_from_freq(counts)
    # An epoch can take minutes, so the bar must not wait for the first one.
    with progress("Training skip-gram", total=model.epochs, unit="epoch", delay=0) as bar:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: bar.update()
        model.train(
            corpus_file=str(text), total_words=n_tokens, epochs=model.epochs, callbacks=[callback]
        )
    return model.wv.index_to_key, model.wv.vectors
