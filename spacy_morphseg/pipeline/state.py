"""A model with its caches, and how the getters find it through the vocab."""

import warnings
import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.strings import get_string_id
from spacy.vocab import Vocab

from ..errors import MorphsegError
from ..numeric.arrays import slices
from ..segmentation.cutter import BATCH_SIZE
from ..storage.morphology import Morphology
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
        self.words = TypeCache(self._describe, 500_000)
        self.lemmas = TypeCache(partial(model.lemmatise, granularity=granularity), 3_000_000)
        self.wants_words = False  # Whether more than its morphs will be asked of every word.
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
        if self.wants_words:
            return [word.morphs for word in self.read(words)]
        return self.model.cutter.segment(words, self.granularity)

    def _describe(self, words: list[str]) -> list[Word]:
        lang = self.model.cutter.lang
        return [Word(found, lang) for found in self.model.describe(words, self.granularity)]

    def read(self, words: list[str]) -> list[Word]:
        keys = list(map(get_string_id, words))
        return self.words.get_many(keys, dict(zip(keys, words, strict=True)))

    def read_morphs(self, morphs: tuple[str, ...]) -> Word:
        """A word that the user has cut."""
        if (usual := self.read(["".join(morphs)])[0]).morphs == morphs:
            return usual
        (found,) = self.model.describe_morphs([morphs], self.granularity)
        return Word(found, self.model.cutter.lang)

    def derived(self, features: Features) -> TypeCache[bytes]:
        """The cache of what a layer makes of each word."""
        return self._derived.setdefault(features, TypeCache(partial(features, self), 2_000_000))


def _restore(model: bytes, *settings: Any) -> VocabState:
    return VocabState(Morphology.from_bytes(model), *settings)


def attached(vocab: Vocab) -> VocabState | None:
    # A vocab takes no attributes, but an empty table in its lookups does.
    try:
        return vocab.lookups.get_table(TABLE).state  # type: ignore[attr-defined]
    except KeyError, AttributeError:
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
