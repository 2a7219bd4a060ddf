"""A model with its caches, and how the getters find it through the vocab."""

import warnings
import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from spacy.vocab import Vocab

from ..errors import MorphsegError
from ..numeric.arrays import slices
from ..segmentation.cutter import BATCH_SIZE, Morph
from ..storage.morphology import Morphology
from ..text.words import fold
from .cache import TypeCache
from .word import Word

Features = Callable[["VocabState", list[str]], list[bytes]]
SETTINGS = "granularity", "compose_vectors", "identity"
TABLE = "morph_segmenter"
N_RECENT_BATCHES = 200
NOT_INITIALIZED = (
    "The morph_segmenter has learnt nothing yet. Call its own initialize():\n\n"
    '    nlp.get_pipe("morph_segmenter").initialize()\n\n'
    "If it is frozen in a training config, source it from a trained pipeline."
)


class VocabState:
    """Its answers never change. It holds no vocab, so that the vocab can hold it and be pickled."""

    def __init__(
        self, model: Morphology, granularity: float, compose_vectors: bool, identity: int = 0
    ) -> None:
        self.model, self.granularity, self.compose_vectors = model, granularity, compose_vectors
        self._identity = identity
        self.morphs = TypeCache(self._segment, 3_000_000)
        self.words = TypeCache(self._read, 500_000)
        self.packed = TypeCache(self._pack, 500_000)
        # Batches of new words. Their vectors are composed together, if any is ever asked for.
        self.recent: deque[frozenset[str]] = deque(maxlen=N_RECENT_BATCHES)
        self._derived: dict[Features, TypeCache[bytes]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.model.to_bytes(), *self.settings.values())

    @property
    def identity(self) -> int:
        """Tells trainings apart. It is saved, so that it outlasts a change of format."""
        self._identity = self._identity or zlib.crc32(self.model.to_bytes())
        return self._identity

    @property
    def settings(self) -> dict[str, Any]:
        """All that its answers depend on."""
        return {name: getattr(self, name) for name in SETTINGS}

    def _segment(self, words: list[str]) -> list[tuple[str, ...]]:
        if self.model.composer is not None:
            self.recent.extend(frozenset(words[part]) for part in slices(len(words), BATCH_SIZE))
        return self.model.cutter.segment(words, self.granularity)

    def analyse(self, words: list[str]) -> list[tuple[Morph, ...]]:
        return self.model.cutter.analyse(words, self.granularity)

    def _read(self, words: list[str]) -> list[Word]:
        return [Word.of(analysis, self.model.cutter.lang) for analysis in self.analyse(words)]

    def describe(self, segmentations: list[tuple[str, ...]]) -> list[Word]:
        cutter, words = self.model.cutter, []
        for morphs in segmentations:
            kinds = cutter.affixes.kinds(tuple(fold(morph, cutter.lang) for morph in morphs))
            edges = pairwise(accumulate(map(len, morphs), initial=0))
            rows = zip(morphs, kinds, edges, strict=True)
            analysis = tuple(Morph(text, kind, *span, 1.0) for text, kind, span in rows)
            own = self.analyse(["".join(morphs)])[0]
            is_own = tuple(morph.text for morph in own) == morphs
            words.append(Word.of(own if is_own else analysis, cutter.lang))
        return words

    def _pack(self, words: list[str]) -> list[str]:
        return [word.to_json() for word in self._read(words)]

    def derived(self, features: Features) -> TypeCache[bytes]:
        """The cache of what a layer makes of each word."""
        return self._derived.setdefault(features, TypeCache(partial(features, self), 2_000_000))


def _restore(model: bytes, *settings: Any) -> VocabState:
    return VocabState(Morphology.from_bytes(model), *settings)


def attached(vocab: Vocab) -> VocabState | None:
    # A vocab takes no attributes, but an empty table in its lookups does.
    try:
        return vocab.lookups.get_table(TABLE).state  # type: ignore[attr-defined]
    except (KeyError, AttributeError):
        return None


def attach(vocab: Vocab, state: VocabState, replacing: VocabState | None) -> None:
    current = attached(vocab)
    foreign = current not in (None, replacing, state)
    if current and foreign and current.identity != state.identity:
        warnings.warn(
            "Two different morph segmenters share one vocab. Its vectors and layers now follow "
            "the one that ran last. Give each pipeline a vocab of its own.",
            stacklevel=2,
        )
    if not vocab.lookups.has_table(TABLE):
        vocab.lookups.add_table(TABLE)
    vocab.lookups.get_table(TABLE).state = state  # type: ignore[attr-defined]


def state_of(vocab: Vocab) -> VocabState:
    if (state := attached(vocab)) is None:
        raise MorphsegError(
            "This Doc holds no analysis of the word, and its vocab has no trained morph_segmenter. "
            "Store Docs with store_user_data=True, or read them with the pipeline's vocab, as in "
            f"doc_bin.get_docs(nlp.vocab).\n{NOT_INITIALIZED}"
        )
    return state
