"""A model with its caches, and how the getters find it through the vocab."""

import warnings
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from spacy.vocab import Vocab

from ..errors import MorphsegError
from ..numeric.arrays import slices
from ..segmentation.cutter import BATCH_SIZE, Morph
from ..storage.morphology import Morphology
from .cache import TypeCache

Features = Callable[[Sequence[Morph], str], bytes]
TABLE = "morph_segmenter"
N_RECENT_BATCHES = 200
NOT_INITIALIZED = (
    "The morph_segmenter has learnt nothing yet. Call its own initialize():\n\n"
    '    nlp.get_pipe("morph_segmenter").initialize()\n\n'
    "If it is frozen in a training config, source it from a trained pipeline."
)


class VocabState:
    """It holds no vocab, so that the vocab can hold it and still be pickled."""

    def __init__(self, model: Morphology, granularity: float) -> None:
        self.model, self.granularity = model, granularity
        self.morphs = TypeCache(self._segment, 3_000_000)
        self.analyses = TypeCache(self.analyse, 1_000_000)
        # Batches of new words. Their vectors are composed together, if any is ever asked for.
        self.recent: deque[frozenset[str]] = deque(maxlen=N_RECENT_BATCHES)
        self._derived: dict[Features, TypeCache[bytes]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.model.to_bytes(), self.granularity)

    def _segment(self, words: list[str]) -> list[tuple[str, ...]]:
        if self.model.composer is not None:
            self.recent.extend(frozenset(words[part]) for part in slices(len(words), BATCH_SIZE))
        return self.model.cutter.segment(words, self.granularity)

    def analyse(self, words: list[str]) -> list[tuple[Morph, ...]]:
        return self.model.cutter.analyse(words, self.granularity)

    def derived(self, features: Features) -> TypeCache[bytes]:
        """The cache of what a layer makes of each word's analysis."""

        def compute(words: list[str]) -> list[bytes]:
            return [features(morphs, self.model.cutter.lang) for morphs in self.analyse(words)]

        return self._derived.setdefault(features, TypeCache(compute, 2_000_000))


def _restore(model: bytes, granularity: float) -> VocabState:
    return VocabState(Morphology.from_bytes(model), granularity)


def attached(vocab: Vocab) -> VocabState | None:
    # A vocab takes no attributes, but an empty table in its lookups does.
    try:
        return vocab.lookups.get_table(TABLE).state  # type: ignore[attr-defined]
    except (KeyError, AttributeError):
        return None


def attach(vocab: Vocab, state: VocabState, replacing: VocabState | None) -> None:
    current = attached(vocab)
    foreign = current not in (None, replacing, state)
    if current and foreign and current.model.to_bytes() != state.model.to_bytes():
        warnings.warn(
            "Two different morph segmenters share one vocab. All its Docs now get their "
            "morphs from the one that ran last. Give each pipeline a vocab of its own.",
            stacklevel=2,
        )
    if not vocab.lookups.has_table(TABLE):
        vocab.lookups.add_table(TABLE)
    vocab.lookups.get_table(TABLE).state = state  # type: ignore[attr-defined]


def state_of(vocab: Vocab) -> VocabState:
    if (state := attached(vocab)) is None:
        raise MorphsegError(
            "This Doc's vocab has no trained morph_segmenter. Read stored Docs with the vocab of "
            f"the pipeline that has one, as in doc_bin.get_docs(nlp.vocab).\n{NOT_INITIALIZED}"
        )
    return state
