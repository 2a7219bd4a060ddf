"""A model with its caches, and how the getters find it through the vocab."""

import warnings
import zlib
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..analysis.analyser import SpecialCase
from ..analysis.context import Tokens
from ..analysis.record import Analysis, cached_size
from ..errors import MorphsegError
from ..storage.morphology import Morphology
from .cache import Cache
from .surroundings import Surroundings

Features = Callable[["VocabState", list[str]], list[bytes]]
SETTINGS = "granularity", "compose_vectors", "context", "identity"
TABLE = "morph_segmenter"
N_RECENT_BATCHES = 2000
MAX_CACHED = 1_500_000  # Characters.
NOT_INITIALIZED = (
    "The morph_segmenter has learnt nothing yet. Call its own initialize():\n\n"
    '    nlp.get_pipe("morph_segmenter").initialize()\n\n'
    "If it is frozen in a training config, source it from a trained pipeline."
)


class VocabState:
    """Its answers never change. It holds no vocab, so that the vocab can hold it and be pickled."""

    def __init__(
        self,
        model: Morphology,
        granularity: float,
        compose_vectors: bool,
        context: bool,
        identity: int = 0,
    ) -> None:
        self.model, self.granularity, self.compose_vectors = model, granularity, compose_vectors
        self.context, self._identity = context and model.reader.reads_context, identity
        self.analyses: Cache[Analysis] = Cache(MAX_CACHED, cached_size)
        # Batches of new words. Their vectors are composed together, if any is ever asked for.
        self.recent: deque[frozenset[str]] = deque(maxlen=N_RECENT_BATCHES)
        self._derived: dict[Features, Cache[bytes]] = {}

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

    def analyse(self, docs: Sequence[Doc]) -> tuple[Surroundings, list[Analysis]]:
        """One token after another."""
        found = Surroundings(docs, self.context, self.model.reads_neighbours)
        return found, self.analyses.get(
            found.keys.tolist(), lambda at: self._make(found.tokens(at))
        )

    def describe(self, words: Sequence[str]) -> list[Analysis]:
        """Of bare words."""
        keys = list(map(get_string_id, words))
        return self.analyses.get(keys, lambda at: self._make(Tokens.bare([words[n] for n in at])))

    def _make(self, tokens: Tokens) -> list[Analysis]:
        if self.model.composer is not None:
            self.recent.append(frozenset(tokens.texts))
        return self.model.analyse(tokens, self.granularity)

    def with_morphs(self, morphs: tuple[str, ...]) -> Analysis:
        """A word that the user has cut."""
        model = self.model.with_special_cases(
            {(word := "".join(morphs)): SpecialCase(morphs, None)}
        )
        (found,) = model.describe([word], self.granularity)
        found.batch.measured = [morphs], np.ones(len(morphs))  # Even inside a grapheme.
        return found

    def derived(self, features: Features, vocab: Vocab, keys: list[int]) -> list[bytes]:
        """What a layer makes of some words."""
        cache = self._derived.setdefault(features, Cache(30_000_000, len))
        return cache.get(keys, lambda at: features(self, [vocab.strings[keys[n]] for n in at]))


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
