"""The part of training that needs a pipeline: its tokenizer, its examples and its vectors."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from threadpoolctl import threadpool_limits

from ..data.labels import Gold
from ..errors import MorphsegError
from ..numeric.threads import in_parallel
from ..readers.corpus import count_corpus
from ..readers.text import list_files
from ..storage.morphology import Morphology
from ..training.checks import as_analyses
from ..training.inputs import Inputs, are_paths
from ..training.learning import Learner
from ..training.materials import Materials
from ..training.retraining import Kept
from ..training.settings import Settings
from .vector_source import VectorSource


# Our own threads fill the cores, and BLAS's would spin beside them.
@threadpool_limits.wrap(limits=1, user_api="blas")
def train(
    nlp: Language, inputs: Inputs, examples: Iterable[Example], settings: Settings, kept: Kept
) -> Morphology:
    """The pipeline changes only once all else has succeeded."""
    had_table = bool(nlp.vocab.vectors.size)
    with _corpus_files(inputs.corpus) as files:
        materials = Materials(inputs, kept, _gold_of(examples), has_corpus=bool(files))
        source = VectorSource(nlp, inputs)

        def make_learner(seen: Mapping[str, int]) -> Learner:
            return Learner(materials.data(seen, source.vectors, settings.options.seed), settings)

        if not files:
            learner = make_learner({})
        elif source.given:
            learner = make_learner(count_corpus(nlp, inputs.lang, files, inputs.encoding))
        else:
            with source.tokenised(files) as (text, seen):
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


@contextmanager
def _corpus_files(corpus: Any) -> Iterator[list[Path]]:
    """Docs go to a file too, since skip-gram reads its text several times."""
    if are_paths(corpus):
        yield list_files(corpus)
        return
    with tempfile.TemporaryDirectory(prefix="morphseg-") as folder:
        path = Path(folder, "corpus.txt")
        with path.open("w", encoding="utf-8-sig") as file:
            for doc in corpus if isinstance(corpus, Iterable) else [corpus]:
                if not isinstance(doc, Doc):
                    raise MorphsegError(
                        f"corpus must be a path, a list of paths or an iterable of Docs, but it "
                        f"gave {doc!r:.60}. Pass texts as nlp.tokenizer.pipe(texts), and counts "
                        "as `words`."
                    )
                print(*(token.text for token in doc), file=file)
        yield [path]
