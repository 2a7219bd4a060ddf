"""The `morph_segmenter` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import ensure_path, minibatch
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..composition.families import Families
from ..errors import MorphsegError
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.cutter import Morph
from ..storage.morphology import Morphology
from ..training.checks import check_type
from .explanation import Explanation, explain
from .extensions import distinct_orths, register_extensions
from .languages import blank_pipeline, language_code
from .scorer import score_morphs
from .state import NOT_INITIALIZED, VocabState, attach, attached
from .vectors import look_up, set_composing

# Paths, or data in memory. With any narrower type, `nlp.initialize` would convert the value.
Data = Any
MODEL_FILE, SETTINGS_FILE = "model.msgpack", "settings.json"


class MorphSegmenter(Pipe):
    """Gives tokens their morphs, and words that the table lacks a composed vector."""

    def __init__(
        self,
        vocab: Vocab,
        name: str = "morph_segmenter",
        *,
        granularity: float = DEFAULT_GRANULARITY,
        compose_vectors: bool = True,
        scorer: Callable | None = score_morphs,
        nlp: Language | None = None,
    ) -> None:
        self.vocab, self.name, self.scorer = vocab, name, scorer
        self._nlp = nlp  # For its tokenizer, when `initialize` is called with no arguments.
        self._state: VocabState | None = None
        self._configured = {"granularity": granularity, "compose_vectors": compose_vectors}
        self._compose_vectors = compose_vectors
        self.granularity = granularity
        register_extensions()

    @property
    def granularity(self) -> float:
        """From 0, the fewest cuts, to 1, the most."""
        return self._granularity

    @granularity.setter
    def granularity(self, value: float) -> None:
        check_type("granularity", value, float)
        if not 0 <= value <= 1:
            raise MorphsegError(f"granularity must be between 0 and 1, not {value}.")
        self._granularity = float(value)
        if self._state is not None:
            self._use(self._state.model)

    @property
    def compose_vectors(self) -> bool:
        return self._compose_vectors

    @compose_vectors.setter
    def compose_vectors(self, value: bool) -> None:
        self._compose_vectors = value
        if self._state is not None:
            self._use(self._state.model)

    @property
    def state(self) -> VocabState:
        if self._state is None:
            raise MorphsegError(NOT_INITIALIZED)
        return self._state

    @property
    def learnt(self) -> Morphology:
        # Not `model`: spaCy takes an attribute of that name for a Thinc model.
        return self.state.model

    def __call__(self, doc: Doc) -> Doc:
        self._prepare([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            self._prepare(docs)
            yield from docs

    def _prepare(self, docs: list[Doc]) -> None:
        """Segment the new word types together. The getters then only read the cache."""
        state, vocab = self.state, docs[0].vocab
        # Sourcing the component, or loading lookups or vectors, leaves it detached.
        if attached(vocab) is not state:
            self.vocab = vocab
            self._attach(state, state)
        state.morphs.fill(distinct_orths(docs), vocab.strings)

    def segment(self, words: Iterable[str]) -> list[tuple[str, ...]]:
        """Each word's morphs, with no Doc."""
        return self.learnt.cutter.segment(_as_list(words), self.granularity)

    def analyse(self, words: Iterable[str]) -> list[tuple[Morph, ...]]:
        """Each word's morphs with their kinds, offsets and confidences."""
        return self.state.analyse(_as_list(words))

    def embed(self, words: Iterable[str]) -> np.ndarray:
        """(words, width): each word's own or composed vector, or zeros."""
        if not self.vocab.vectors.shape[1]:
            raise MorphsegError("The pipeline has no vectors. Train with --corpus or --vectors.")
        return look_up(self.vocab.vectors, _as_list(words))

    def explain(self, word: str) -> Explanation:
        """The evidence for a word's cuts, its rule path, and where its vector comes from."""
        return explain(word, self.state, self.vocab)

    def family(self, word: str) -> list[str]:
        """The known words that are related in form and meaning, nearest first."""
        return list(self.families.links(word))

    def base_form(self, word: str) -> str:
        return self.families.base_form(word)

    def variants(self, word: str, *, unseen: bool = False) -> list[str]:
        """The known words, and with `unseen` the new ones, that the rules make of a word."""
        return self.families.variants(word, unseen)

    @property
    def families(self) -> Families:
        if (families := self.learnt.families(to_numpy(self.vocab.vectors.data))) is None:
            raise MorphsegError(
                "Word families need the vectors that the segmenter learnt from, and the default "
                "composition. Train with --corpus or --vectors."
            )
        return families

    def initialize(  # type: ignore[override]
        self,
        get_examples: Callable | None = None,
        *,
        nlp: Language | None = None,
        corpus: Data = None,
        words: Data = None,
        gold: Data = None,
        lemmas: Data = None,
        vectors: str | Path | None = None,
        method: str | None = None,
        lang: str | None = None,
        starter: bool | None = None,
        fresh: bool = False,
        encoding: str = "utf-8",
        allow_pickle: bool = False,
        skipgram: dict[str, Any] | None = None,
        options: dict[str, Any] | None = None,
    ) -> "MorphSegmenter":
        """Learn from the given data. Unless `fresh`, what is not given stays as it was."""
        # Loading and using a pipeline must not import what only training needs.
        from ..embeddings.skipgram import SkipGramSettings
        from ..training.inputs import Inputs
        from ..training.retraining import Kept
        from ..training.settings import settings_from
        from .training import train

        check_type("fresh", fresh, bool)
        check_type("lang", lang, str | None)
        check_type("skipgram", skipgram, Mapping | None)
        check_type("options", options, Mapping | None)
        kept = Kept.of(self.learnt) if self._state and not fresh else Kept()
        settings = kept.updated_settings(options or {}, method=method, starter=starter)
        lang = language_code(lang or kept.lang or self.vocab.lang or "xx")
        vector_settings = settings_from(SkipGramSettings, skipgram or {})
        inputs = Inputs(
            lang, corpus, words, gold, lemmas, vectors, encoding, allow_pickle, vector_settings
        )
        nlp = nlp or self._nlp
        if nlp is None or nlp.vocab is not self.vocab:
            nlp = type(blank_pipeline(lang))(self.vocab)
        self._use(train(nlp, inputs, get_examples() if get_examples else (), settings, kept))
        return self

    def _use(self, model: Morphology, take_over: bool = True) -> None:
        previous, self._state = self._state, VocabState(model, self.granularity)
        if take_over or attached(self.vocab) in (None, previous):
            self._attach(self._state, previous)

    def _attach(self, state: VocabState, replacing: VocabState | None) -> None:
        attach(self.vocab, state, replacing)
        set_composing(self.vocab, state if self.compose_vectors else None)

    def _changed_settings(self) -> dict[str, Any]:
        """Each setting that was changed on the component, with the config's value first."""
        pairs = {name: [value, getattr(self, name)] for name, value in self._configured.items()}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    def _load(self, changed: dict[str, Any], model: bytes, name: str) -> "MorphSegmenter":
        learnt = Morphology.from_bytes(model, name) if model else None
        for setting, (configured, value) in changed.items():
            # An override given to spacy.load wins over what was saved.
            if self._configured[setting] == configured:
                setattr(self, setting, value)
        if learnt is not None:
            # spaCy loads other pipelines into this vocab for their vectors or components.
            self._use(learnt, take_over=False)
        return self

    def _model_bytes(self) -> bytes:
        return self.learnt.to_bytes() if self._state else b""

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps([self._changed_settings(), self._model_bytes()])

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> "MorphSegmenter":
        try:
            changed, model = srsly.msgpack_loads(content)
        except (ValueError, TypeError):
            raise MorphsegError("The morph_segmenter's bytes are damaged.") from None
        return self._load(changed, model, "The morph_segmenter's model")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = ensure_path(path)
        folder.mkdir(parents=True, exist_ok=True)
        settings = {"trained": self._state is not None, "changed": self._changed_settings()}
        srsly.write_json(folder / SETTINGS_FILE, settings)
        (folder / MODEL_FILE).write_bytes(self._model_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "MorphSegmenter":
        folder = ensure_path(path)
        try:
            settings = srsly.read_json(folder / SETTINGS_FILE)
            changed, model = settings["changed"], (folder / MODEL_FILE).read_bytes()
            if settings["trained"] and not model:
                raise ValueError(f"{MODEL_FILE} is empty")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise MorphsegError(f"{folder} is damaged ({error}). Copy or train it again.") from None
        return self._load(changed, model, str(folder / MODEL_FILE))

    def __reduce__(self) -> tuple[Any, ...]:
        return MorphSegmenter, (self.vocab,), vars(self) | {"_nlp": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def _as_list(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise TypeError(f"Expected a list of words, not a string. Try [{words[:40]!r}].")
    return list(words)
