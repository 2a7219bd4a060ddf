"""The part of training that needs a pipeline: its tokenizer, its examples and its vectors."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from threadpoolctl import threadpool_limits

from ..cache import cached
from ..data.labels import Gold, Sentence
from ..errors import MorphsegError
from ..numeric.threads import in_parallel
from ..readers.corpus import TOKEN_BREAK, sample_words
from ..readers.gensim_extra import require_gensim
from ..readers.text import list_files
from ..storage.morphology import Morphology
from ..training.checks import as_analyses
from ..training.inputs import Inputs, are_paths
from ..training.learning import Learner
from ..training.materials import Materials
from ..training.retraining import Kept
from ..training.settings import Settings
from .corpus import count_corpus
from .tokenizer import fit_tokenizer
from .vector_source import VectorSource

SAMPLED_DOCS = 200


# Our own threads fill the cores, and BLAS's would spin beside them.
@threadpool_limits.wrap(limits=1, user_api="blas")
def train(
    nlp: Language, inputs: Inputs, examples: Iterable[Example], settings: Settings, kept: Kept
) -> Morphology:
    """The pipeline changes only once all else has succeeded."""
    had_table = bool(nlp.vocab.vectors.size)
    has_corpus = not are_paths(inputs.corpus) or bool(list_files(inputs.corpus))
    if makes_table := bool(has_corpus and inputs.skipgram and not (inputs.vectors or had_table)):
        require_gensim("Training vectors from a corpus")
    corpus, sample = _open_corpus(nlp, inputs)
    materials = Materials(inputs, kept, _taught_by(examples), sample)
    source = VectorSource(nlp, inputs)

    def make_learner(seen: Mapping[str, int]) -> Learner:
        data = materials.data(seen, source.vectors, settings.options.seed)
        materials.release()
        return Learner(data, settings)

    def learn() -> Morphology:
        if sample is None:
            learner = make_learner({})
        elif not makes_table:
            learner = make_learner(count_corpus(nlp, materials.lang, corpus, inputs.encoding))
        else:
            with source.tokenised(corpus, materials.lang) as (text, seen):
                _, learner = in_parallel(
                    lambda: source.train(text, seen, settings), lambda: make_learner(seen).start()
                )
        model = learner.model(source.vectors)
        materials.keep_words(model, learner.data.vocabulary)
        return model

    # Another package's method may change without our knowing.
    if materials.are_public and source.vectors is None and settings.options.method == "evidence":
        content = cached(inputs.lang, lambda: learn().to_bytes(), settings.to_dict())
        model = Morphology.from_bytes(content)
    else:
        model = learn()
    materials.record(model, kept_table=had_table, made_table=makes_table)
    fit_tokenizer(nlp, model)
    return source.install(model, settings.composition)


def _taught_by(examples: Iterable[Example]) -> tuple[Gold, list[Sentence]]:
    """Their labelled words, and their sentences that have lemmas."""
    gold: dict[str, dict[tuple[str, ...], None]] = {}
    sentences: list[Sentence] = []
    for doc in (example.reference for example in examples):
        for token in doc if doc.user_data else ():
            if label := token._.gold_morphs:
                analyses = dict.fromkeys(as_analyses(token.text, label))
                gold.setdefault(token.text, {}).update(analyses)
        if doc.has_annotation("LEMMA") and len(doc):
            for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
                # spaCy's converter keeps CoNLL-U's mark for a missing lemma.
                lemmas = [token.lemma_ * (token.lemma_ != "_") for token in span]
                words = zip(span, lemmas, strict=True)
                sentences.append([(t.text, lemma, t.pos_ == "PROPN") for t, lemma in words])
    taught = [sentence for sentence in sentences if any(word[1] for word in sentence)]
    return {word: list(analyses) for word, analyses in gold.items()}, taught


def _open_corpus(nlp: Language, inputs: Inputs) -> tuple[Any, Counter[str] | None]:
    """The corpus's files or texts, and if there is a corpus, the words of its start."""
    if are_paths(inputs.corpus):
        files = list_files(inputs.corpus)
        return files, sample_words(files, inputs.encoding) if files else None
    texts = _texts(nlp, inputs.corpus if isinstance(inputs.corpus, Iterable) else [inputs.corpus])
    first = list(islice(texts, SAMPLED_DOCS))
    return chain(first, texts), Counter(" ".join(first).replace(TOKEN_BREAK, " ").split())


def _texts(nlp: Language, docs: Iterable[object]) -> Iterator[str]:
    """The Docs' texts, with their tokens kept apart."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as file:
        # Docs that are made only now would leave all their strings in the saved pipeline.
        with nlp.vocab.memory_zone():
            for doc in map(_as_doc, docs):
                file.write("".join([t.text + (t.whitespace_ or TOKEN_BREAK) for t in doc]) + "\n")
        file.seek(0)
        yield from file


def _as_doc(item: object) -> Doc:
    if not isinstance(item, Doc):
        raise MorphsegError(
            f"corpus must be a path, a list of paths or an iterable of Docs, but it gave "
            f"{item!r:.60}. Pass texts as nlp.tokenizer.pipe(texts), and counts as `words`."
        )
    return item
