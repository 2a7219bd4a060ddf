"""Skip-gram vectors, trained with gensim."""

import os
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..progress import progress
from ..word_vectors import WordVectors
from ..words import fold_all
from .gensim_extra import require_gensim
from .rare_rows import reembed_rare_words, without_frequency
from .vectors import usable_vectors


@dataclass(frozen=True)
class SkipGramSettings:
    width: int = 100
    min_count: int = 3
    window: int = 5
    epochs: int = 0  # 0: more for less text.
    workers: int = 0  # 0: every core. Only 1 gives the same vectors each time.

    def gensim_options(self, n_tokens: int, seed: int) -> dict[str, Any]:
        # Threads gain little on a small corpus, and cost it repeatability.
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

    def mended(self, text: Path) -> "TrainedVectors":
        """Centred, with rare words embedded again from their contexts in `text`."""
        table = without_frequency(self.table, self.counts)
        return replace(self, table=reembed_rare_words(text, self.words, self.counts, table))

    def word_vectors(self) -> WordVectors:
        return usable_vectors(dict(enumerate(self.words)), self.table)


def train_skipgram(
    text: Path, spellings: dict[str, int], lang: str, settings: SkipGramSettings, seed: int = 0
) -> TrainedVectors | None:
    """Train on a file of folded tokens. None if too few words are common enough."""
    require_gensim("Training vectors from a corpus")
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    counts: Counter[str] = Counter()
    for word, count in zip(fold_all(spellings, lang), spellings.values(), strict=True):
        counts[word] += count
    common = sorted(word for word, count in counts.items() if count >= settings.min_count)
    if len(common) < 2:
        return None
    n_tokens = sum(counts.values())
    model = Word2Vec(**settings.gensim_options(n_tokens, seed))
    model.build_vocab_from_freq({word: counts[word] for word in common})
    # An epoch can take minutes, so the bar must not wait for the first one.
    with progress("Training skip-gram", total=model.epochs, unit="epoch", delay=0) as bar:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: bar.update()
        model.train(
            corpus_file=str(text), total_words=n_tokens, epochs=model.epochs, callbacks=[callback]
        )
    words = model.wv.index_to_key
    return TrainedVectors(words, np.array([counts[word] for word in words]), model.wv.vectors)
