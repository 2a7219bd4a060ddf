"""The part of training that needs a pipeline: its tokenizer, its examples and its vectors."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from threadpoolctl import threadpool_limits

from ..data.labels import Gold
from ..errors import MorphsegError
from ..numeric.threads import in_parallel
from ..readers.corpus import sample_words
from ..readers.text import list_files
from ..storage.morphology import Morphology
from ..training.checks import as_analyses
from ..training.inputs import Inputs, are_paths
from ..training.learning import Learner
from ..training.materials import Materials
from ..training.retraining import Kept
from ..training.settings import Settings
from .corpus import count_corpus
from .vector_source import VectorSource

SAMPLED_DOCS = 200


# Our own threads fill the cores, and BLAS's would spin beside them.
@threadpool_limits.wrap(limits=1, user_api="blas")
def train(
    nlp: Language, inputs: Inputs, examples: Iterable[Example], settings: Settings, kept: Kept
) -> Morphology:
    """The pipeline changes only once all else has succeeded."""
    had_table = bool(nlp.vocab.vectors.size)
    corpus, sample = _open_corpus(inputs)
    materials = Materials(inputs, kept, _gold_of(examples), sample)
    source = VectorSource(nlp, inputs)

    def make_learner(seen: Mapping[str, int]) -> Learner:
        return Learner(materials.data(seen, source.vectors, settings.options.seed), settings)

    if sample is None:
        learner = make_learner({})
    elif source.given:
        learner = make_learner(count_corpus(nlp, inputs.lang, corpus, inputs.encoding))
    else:
        with source.tokenised(corpus) as (text, seen):
            _, learner = in_parallel(
                lambda: source.train(text, seen, settings), lambda: make_learner(seen).start()
            )
    model = learner.model(source.vectors)
    vocabulary = learner.data.vocabulary
    materials.record(model, vocabulary, kept_table=had_table, made_table=not source.given)
    return source.install(model, settings.composition)


def _gold_of(examples: Iterable[Example]) -> Gold:
    gold: dict[str, dict[tuple[str, ...], None]] = {}
    for example in examples:
        for token in example.reference if example.reference.user_data else ():
            if label := token._.gold_morphs:
                gold.setdefault(token.text, {}).update(
                    dict.fromkeys(as_analyses(token.text, label))
                )
    return {word: list(analyses) for word, analyses in gold.items()}


def _open_corpus(inputs: Inputs) -> tuple[Any, Counter[str] | None]:
    """The corpus's files or Docs, and if there is a corpus, the words of its start."""
    if are_paths(inputs.corpus):
        files = list_files(inputs.corpus)
        return files, sample_words(files, inputs.encoding) if files else None
    docs = map(_as_doc, inputs.corpus if isinstance(inputs.corpus, Iterable) else [inputs.corpus])
    first = list(islice(docs, SAMPLED_DOCS))
    return chain(first, docs), Counter(token.text for doc in first for token in doc)


def _as_doc(item: object) -> Doc:
    if not isinstance(item, Doc):
        raise MorphsegError(
            f"corpus must be a path, a list of paths or an iterable of Docs, but it gave "
            f"{item!r:.60}. Pass texts as nlp.tokenizer.pipe(texts), and counts as `words`."
        )
    return item
