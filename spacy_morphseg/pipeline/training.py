"""Gather what the user gave, learn a model from it, and give the pipeline its vectors."""

from collections.abc import Mapping
from typing import Any, TypeVar

from spacy.language import Language
from threadpoolctl import threadpool_limits

from ..data.training_data import TrainingData
from ..data.vocabulary import Vocabulary
from ..errors import MorphsegError
from ..numeric.threads import in_parallel
from ..readers.corpus import count_corpus
from ..readers.gold import read_gold
from ..readers.text import as_paths, list_files
from ..readers.wordlists import merge_counts, read_word_lists, wordfreq_counts
from ..storage.morphology import Morphology
from ..training.learning import Learner
from ..training.settings import Settings
from .vector_source import Inputs, VectorSource

T = TypeVar("T")
WORDFREQ = {
    "name": "wordfreq",
    "author": "Robyn Speer",
    "url": "https://github.com/rspeer/wordfreq",
    "license": "CC BY-SA 4.0",
}


# Our own threads fill the cores, and BLAS's would spin beside them.
@threadpool_limits.wrap(limits=1, user_api="blas")
def train(nlp: Language, inputs: Inputs, settings: Settings) -> Morphology:
    """The pipeline changes only once all else has succeeded."""
    lang = inputs.lang
    corpus_files, word_files = list_files(inputs.corpus), list_files(inputs.words)
    gold = read_gold(inputs.gold, lang, inputs.encoding)
    listed = read_word_lists(word_files, inputs.encoding)
    common = {} if word_files else wordfreq_counts(lang)
    if not (listed or common or corpus_files):
        raise MorphsegError(
            f"wordfreq has no word list for the language {lang!r}. Pass --words or --corpus "
            "(the `words` or `corpus` setting of initialize)."
        )
    source = VectorSource(nlp, inputs)

    def make_learner(seen: Mapping[str, int]) -> Learner:
        vocabulary = Vocabulary.from_counts(lang, merge_counts(seen, listed or common))
        if not any(len(word) > 1 for word in vocabulary.words):
            raise MorphsegError(f"{(word_files + corpus_files)[0]} holds no words to learn from.")
        vocabulary = vocabulary.with_case_from(seen, source.vectors)
        return Learner(TrainingData(vocabulary, gold, seed=settings.options.seed), settings)

    if not corpus_files:
        learner = make_learner({})
    elif source.given:
        learner = make_learner(count_corpus(nlp, lang, corpus_files, inputs.encoding))
    else:
        with source.tokenised(corpus_files) as (text, seen):
            _, learner = in_parallel(
                lambda: source.train(text, seen, settings), lambda: make_learner(seen).start()
            )
    model = learner.model(source.vectors)
    given = inputs.corpus, inputs.words, inputs.gold, inputs.vectors
    names = [path.absolute().name for paths in given for path in as_paths(paths)]
    model.summary["sources"] = [{"name": name} for name in names] + [WORDFREQ] * bool(common)
    return source.install(model, settings.composition)


def settings_from(kind: type[T], values: dict[str, Any]) -> T:
    known = kind.__annotations__
    if unknown := sorted(set(values).difference(known)):
        raise MorphsegError(f"Unknown setting {unknown[0]!r}. Choose from {', '.join(known)}.")
    return kind(**values)
