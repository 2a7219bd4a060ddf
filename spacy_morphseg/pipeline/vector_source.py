"""Where a pipeline in training gets its vectors."""

import logging
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from spacy.language import Language

from ..data.word_vectors import WordVectors
from ..embeddings.skipgram import TrainedVectors, train_skipgram
from ..errors import MorphsegError
from ..methods import Composition
from ..readers.vectors import read_vectors, usable_vectors
from ..storage.morphology import Morphology, TablePrint
from ..text.words import fold_all
from ..training.inputs import Inputs
from ..training.settings import Settings
from .corpus import count_corpus
from .opening import load_pipeline
from .vector_table import adopt_table, make_table, vocab_vectors

logger = logging.getLogger("spacy_morphseg")


class VectorSource:
    """The vectors to learn from: the user's, the pipeline's own, or ones trained on the corpus."""

    def __init__(self, nlp: Language, inputs: Inputs) -> None:
        self.nlp, self.inputs = nlp, inputs
        self.vectors: WordVectors | None = None
        self.donor: Language | None = None
        self.table: tuple[dict[str, int], np.ndarray] | None = None
        self.trained: TrainedVectors | None = None
        if not inputs.vectors:
            self.vectors = vocab_vectors(nlp.vocab)
        elif nlp.vocab.vectors.size:
            raise MorphsegError(
                "The pipeline has vectors already, and its components may depend on them. Leave "
                "out --vectors, or start from a blank pipeline."
            )
        elif (path := Path(inputs.vectors).expanduser()).is_file():
            words, table = read_vectors(path, inputs.encoding, inputs.allow_pickle)
            rows: dict[str, int] = {}
            for row, word in enumerate(words):
                rows.setdefault(word, row)
            self.table = rows, table
            self._use(usable_vectors({row: word for word, row in rows.items()}, table))
        else:
            self.donor = load_pipeline(inputs.vectors)
            if not self.donor.vocab.vectors.size:
                raise MorphsegError(f"The pipeline {inputs.vectors} has no vectors.")
            if self.donor.lang not in ("xx", nlp.lang, inputs.lang):
                raise MorphsegError(f"{inputs.vectors} is for another language, {self.donor.lang}.")
            self.vectors = vocab_vectors(self.donor.vocab)

    def _use(self, vectors: WordVectors) -> None:
        self.vectors = vectors if len(vectors.words) > 1 else None

    @contextmanager
    def tokenised(
        self, files: Iterable[Path | str], lang: str
    ) -> Iterator[tuple[Path, Counter[str]]]:
        """A temporary file of the corpus's folded tokens, and their counts as written."""
        with tempfile.TemporaryDirectory(prefix="morphseg-") as folder:
            text = Path(folder, "tokens.txt")
            with text.open("w", encoding="utf-8") as file:
                counts = count_corpus(self.nlp, lang, files, self.inputs.encoding, file)
            yield text, counts

    def train(self, text: Path, counts: Counter[str], settings: Settings) -> None:
        lang, skipgram = self.inputs.lang, self.inputs.skipgram
        assert skipgram is not None
        seed, refine = settings.options.seed, settings.refines_vectors
        self.trained = train_skipgram(text, counts, lang, skipgram, seed, refine=refine)
        if self.trained is None:
            logger.warning("The corpus is too small for vectors, so the pipeline gets none.")
            return
        rows = {word: row for row, word in enumerate(self.trained.words)}
        # Vectors are trained on folded words. Each spelling in the corpus shares its word's row.
        folded = zip(counts, fold_all(counts, lang), strict=True)
        keys = {spelling: rows[word] for spelling, word in folded if word in rows}
        by_count = sorted(sorted(keys), key=counts.__getitem__, reverse=True)
        self.table = {spelling: keys[spelling] for spelling in by_count}, self.trained.table
        self._use(self.trained.word_vectors())

    def install(self, model: Morphology, composition: Composition) -> Morphology:
        if (trained := self.trained) and model.composer:
            composition.improve_rows(model.composer, trained.words, trained.counts, trained.table)
            model.table = TablePrint.of(trained.table)
        if self.donor is not None:
            adopt_table(self.nlp.vocab, self.donor.vocab)
        elif self.table is not None:
            make_table(self.nlp.vocab, *self.table)
        return model
