"""The `morph_segmenter` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Token
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..analysis.analyser import Reading, SpecialCase
from ..analysis.families import Families
from ..analysis.record import column
from ..analysis.terms import Term, terms, weighted_terms
from ..errors import MorphsegError
from ..segmentation import DEFAULT_GRANULARITY
from ..segmentation.alternatives import alternatives
from ..segmentation.morph import Morph
from ..storage.folder import MODEL_FILE
from ..storage.morphology import Morphology
from ..training.checks import as_morphs, check_type
from .dependence import assume_trained, refuse_change
from .doc_analysis import give_analyses
from .explanation import Explanation, as_tokens, explain
from .extensions import register_extensions, set_lemmas
from .languages import blank_pipeline, language_code
from .meta import complete_meta, complete_saved_meta
from .saved import Saved
from .scorer import score_morphs
from .state import NOT_INITIALIZED, VocabState, attach, attached
from .vectors import look_up, set_composing

# Paths, or data in memory. With any narrower type, `nlp.initialize` would convert the value.
Data = Any
SETTINGS = "granularity", "compose_vectors", "context", "set_lemmas", "overwrite"


class MorphSegmenter(Pipe):
    """Gives tokens their morphs, and words that the table lacks a composed vector."""

    _granularity: float
    _compose_vectors: bool
    _context: bool

    def __init__(
        self,
        vocab: Vocab,
        name: str = "morph_segmenter",
        *,
        granularity: float = DEFAULT_GRANULARITY,
        compose_vectors: bool = True,
        context: bool = True,
        set_lemmas: bool = False,
        overwrite: bool = False,
        scorer: Callable | None = score_morphs,
        nlp: Language | None = None,
    ) -> None:
        self.vocab, self.name, self.scorer = vocab, name, scorer
        self._nlp = nlp  # For its tokenizer, its metadata and its trained layers.
        self._state: VocabState | None = None
        self.granularity, self.compose_vectors = granularity, compose_vectors
        self.context, self.set_lemmas, self.overwrite = context, set_lemmas, overwrite
        self._configured = {setting: getattr(self, setting) for setting in SETTINGS}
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
        self._change("granularity", float(value))

    @property
    def compose_vectors(self) -> bool:
        return self._compose_vectors

    @compose_vectors.setter
    def compose_vectors(self, value: bool) -> None:
        check_type("compose_vectors", value, bool)
        self._change("compose_vectors", value)

    @property
    def context(self) -> bool:
        """Whether a token gets the reading that fits its sentence."""
        return self._context

    @context.setter
    def context(self, value: bool) -> None:
        check_type("context", value, bool)
        self._change("context", value)

    def _change(self, setting: str, value: Any) -> None:
        if self._state is not None:
            refuse_change(self._nlp, **{setting: value})
        setattr(self, f"_{setting}", value)
        if self._state is not None:
            self._use(self._state.model, self._state.identity)

    @property
    def state(self) -> VocabState:
        if self._state is None:
            raise MorphsegError(NOT_INITIALIZED)
        return self._state

    @property
    def learnt(self) -> Morphology:
        # Not `model`: spaCy takes an attribute of that name for a Thinc model.
        return self.state.model

    @property
    def families(self) -> Families:
        return Families(self.learnt, self.granularity)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def _annotate(self, docs: list[Doc]) -> None:
        state, vocab = self.state, docs[0].vocab
        # Sourcing the component, or loading lookups or vectors, leaves it detached.
        if attached(vocab) is not state:
            self.vocab = vocab
            self._attach(state, state)
        give_analyses(docs, state, self.overwrite)
        for doc in docs if self.set_lemmas else ():
            set_lemmas(doc, self.overwrite)

    def segment(self, words: Iterable[str]) -> list[tuple[str, ...]]:
        """Each word's morphs, with no Doc."""
        return self.learnt.cutter.segment(_as_list(words), self.granularity)

    def analyse(self, words: Iterable[str]) -> list[tuple[Morph, ...]]:
        """Each word's morphs with their kinds, offsets and confidences."""
        return column(self.learnt.describe(_as_list(words), self.granularity), "analysis")

    def alternatives(self, word: str, n: int = 5) -> list[tuple[tuple[str, ...], float]]:
        """The likeliest segmentations with their probabilities. The first is `segment`'s."""
        return alternatives(self.learnt.cutter, word, n, self.granularity)

    def terms(self, words: Iterable[str]) -> list[tuple[str, ...]]:
        """Each word's search terms, the same for indexing and for queries."""
        return terms(self.learnt, _as_list(words), self.granularity)

    def weighted_terms(self, words: Iterable[str]) -> list[tuple[Term, ...]]:
        """The same, each with its kind and its weight."""
        return weighted_terms(self.learnt, _as_list(words), self.granularity)

    def readings(self, word: str | Token) -> list[Reading]:
        """Each lemma that a word or a token can have, with its morphs and probability."""
        return self.learnt.readings(as_tokens(word, self.state), self.granularity)

    def add_special_case(
        self, word: str, morphs: Sequence[str] | None = None, lemma: str | None = None
    ) -> None:
        """Give a word its morphs, its lemma or both, at once and through any retraining."""
        check_type("word", word, str)
        check_type("lemma", lemma, str | None)
        if not word or (morphs is None and not lemma):
            raise MorphsegError("A special case needs a word, and its morphs or its lemma.")
        cases = self.learnt.special_cases
        case = cases.get(word, SpecialCase(None, None))
        case = SpecialCase(
            case.morphs if morphs is None else as_morphs(word, morphs), lemma or case.lemma
        )
        self._use(self.learnt.with_special_cases({**cases, word: case}), self.state.identity)

    def embed(self, words: Iterable[str]) -> np.ndarray:
        """(words, width): each word's own or composed vector, or zeros."""
        if not self.vocab.vectors.shape[1]:
            raise MorphsegError("The pipeline has no vectors. Train with --corpus or --vectors.")
        return look_up(self.vocab.vectors, _as_list(words), improved=True)

    def explain(self, word: str | Token) -> Explanation:
        """The evidence for a word's cuts, its readings, its rule path and its vector's sources."""
        return explain(word, self.state, self.vocab)

    def forms(self, word: str) -> list[str]:
        """The known words that share its lemma, commonest first."""
        return self.families.forms(word)

    def family(self, word: str) -> list[str]:
        """The other known words that share its root, nearest first."""
        return self.families.family(word)

    def base_form(self, word: str) -> str:
        return self.families.base_form(word)

    def variants(self, word: str, *, unseen: bool = False) -> list[str]:
        """The known words, and with `unseen` the new ones, that the rules make of a word."""
        return self.families.variants(word, unseen)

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
        letters: str | None = None,
        starter: bool | None = None,
        fresh: bool = False,
        encoding: str = "utf-8",
        allow_pickle: bool = False,
        skipgram: dict[str, Any] | bool | None = None,
        options: dict[str, Any] | None = None,
    ) -> MorphSegmenter:
        """Learn from the given data. Unless `fresh`, what is not given stays as it was."""
        # Loading and using a pipeline must not import what only training needs.
        from ..embeddings.skipgram import SkipGramSettings
        from ..training.inputs import Inputs
        from ..training.retraining import Kept
        from ..training.settings import settings_from
        from .training import train

        check_type("fresh", fresh, bool)
        check_type("lang", lang, str | None)
        check_type("letters", letters, str | None)
        check_type("skipgram", skipgram, Mapping | bool | None)
        check_type("options", options, Mapping | None)
        kept = Kept.of(self.learnt) if self._state and not fresh else Kept()
        settings = kept.updated_settings(options or {}, method=method, starter=starter)
        lang = language_code(lang or kept.lang or self.vocab.lang or "xx")
        given = skipgram if isinstance(skipgram, Mapping) else {}
        vector_settings = None if skipgram is False else settings_from(SkipGramSettings, given)
        inputs = Inputs(
            lang,
            corpus,
            words,
            gold,
            lemmas,
            vectors,
            encoding,
            allow_pickle,
            vector_settings,
            letters,
        )
        nlp = nlp or self._nlp
        for holder in nlp, self._nlp:
            refuse_change(holder, identity=None)
        if nlp is None or (nlp is self._nlp and nlp.vocab is not self.vocab):
            nlp = type(blank_pipeline(lang))(self.vocab)
        model = train(nlp, inputs, get_examples() if get_examples else (), settings, kept)
        self.vocab, self._nlp = nlp.vocab, nlp
        self._use(model.with_special_cases(kept.special_cases))
        complete_meta(nlp.meta, model)
        return self

    def _use(self, model: Morphology, identity: int = 0, take_over: bool = True) -> None:
        previous = self._state
        self._state = VocabState(
            model, self.granularity, self.compose_vectors, self.context, identity
        )
        if take_over or attached(self.vocab) in (None, previous):
            self._attach(self._state, previous)

    def _attach(self, state: VocabState, replacing: VocabState | None) -> None:
        attach(self.vocab, state, replacing)
        set_composing(self.vocab, state if self.compose_vectors else None)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._saved().to_bytes(exclude)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> MorphSegmenter:
        return self._load(Saved.from_bytes(bytes_data, exclude), "The morph_segmenter's model")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._saved(in_files=True).to_disk(Path(path), exclude)
        if self._state is not None:
            complete_saved_meta(Path(path), self.learnt)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> MorphSegmenter:
        return self._load(Saved.from_disk(Path(path), exclude), str(Path(path, MODEL_FILE)))

    def _saved(self, in_files: bool = False) -> Saved:
        pairs = {name: [value, getattr(self, name)] for name, value in self._configured.items()}
        changed = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
        if self._state is None:
            return Saved({"trained": False, "changed": changed}, b"")
        settings = {"trained": True, "changed": changed, "identity": self._state.identity}
        return Saved(settings, *self.learnt.to_files() if in_files else [self.learnt.to_bytes()])

    def _load(self, saved: Saved, name: str) -> MorphSegmenter:
        model = Morphology.from_bytes(saved.model, name, saved.private) if saved.model else None
        for setting, (configured, value) in saved.settings["changed"].items():
            # An override given to spacy.load wins over what was saved.
            if self._configured[setting] == configured:
                setattr(self, setting, value)
        if model is not None:
            # spaCy loads other pipelines into this vocab for their vectors or components.
            self._use(model, saved.identity, take_over=False)
            if "identity" not in saved.settings:
                assume_trained(self._nlp, self.state.settings | saved.values)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return MorphSegmenter, (self.vocab,), vars(self) | {"_nlp": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def _as_list(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise TypeError(f"Expected a list of words, not a string. Try [{words[:40]!r}].")
    return list(words)
