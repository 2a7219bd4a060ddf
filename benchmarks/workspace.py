"""The data folder, and a cache of what is slow to make from it."""

import argparse
import pickle
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy

from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.embeddings.skipgram import SkipGramSettings, TrainedVectors, train_skipgram
from spacy_morphseg.pipeline.corpus import count_corpus
from spacy_morphseg.pipeline.languages import blank_pipeline
from spacy_morphseg.readers.gold import read_gold, read_similarity
from spacy_morphseg.readers.wordlists import merge_counts, read_word_list, wordfreq_counts
from spacy_morphseg.rules.graph import RuleGraph
from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.training.settings import Settings

CORPUS_LANGUAGES = ("tr", "en", "fi", "cs")
GOLD_LANGUAGES = ("tr", "en", "fi", "cs", "zu", "id")
LABELS = Path(__file__).with_name("labels")
# One thread makes the vectors, and so every figure, repeatable.
SKIPGRAM = SkipGramSettings(workers=1)


@dataclass(frozen=True)
class Workspace:
    data: Path
    cache: Path
    pipelines: Path | None = None

    @classmethod
    def from_arguments(cls, description: str | None) -> tuple[Workspace, list[str]]:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("data", type=Path, help="the data folder")
        parser.add_argument("cache", type=Path, help="a folder outside the repository")
        parser.add_argument("parts", nargs="*", help="run only these parts")
        parser.add_argument("--pipelines", type=Path, help="a folder of spaCy's trained pipelines")
        args = parser.parse_args()
        args.cache.mkdir(parents=True, exist_ok=True)
        return cls(args.data, args.cache, args.pipelines), args.parts

    def cached(self, name: str, make: Callable[[], Any]) -> Any:
        path = self.cache / f"{name}.pickle"
        if not path.exists():
            content = pickle.dumps(make())
            path.write_bytes(content)
        return pickle.loads(path.read_bytes())

    def pipeline(self, name: str, **options: Any) -> spacy.Language:
        return spacy.load(self.pipelines / name if self.pipelines else name, **options)

    def model(self, lang: str, starter: bool = True, **options: int) -> Morphology:
        """What `--lang` alone gives."""

        def train() -> bytes:
            segmenter = spacy.blank("xx").add_pipe("morph_segmenter")
            return segmenter.initialize(
                lang=lang, starter=starter, options=options
            ).learnt.to_bytes()

        name = ".".join(map(str, [lang, starter, *options.values(), "model"]))
        return Morphology.from_bytes(self.cached(name, train))

    def gold(self, lang: str, part: str) -> dict[str, list[tuple[str, ...]]]:
        path = LABELS / f"{lang}.tsv" if part == "model" else self.data / f"gold/{lang}.{part}.tsv"
        return read_gold(path, lang) if path.exists() else {}

    def similarity(self, name: str) -> list[tuple[str, str, float]]:
        return read_similarity(self.data / f"similarity/{name}.tsv")

    def word_list(self, lang: str) -> dict[str, float]:
        return wordfreq_counts(lang) or read_word_list(self.data / f"wordlists/{lang}.words.txt")

    def corpus(self, lang: str) -> Path:
        return self.data / f"corpora/{lang}.txt.bz2"

    def folded_text(self, lang: str) -> Path:
        return self.cache / f"{lang}.folded.txt"

    def corpus_counts(self, lang: str) -> Counter[str]:
        def count() -> Counter[str]:
            with self.folded_text(lang).open("w", encoding="utf-8") as file:
                return count_corpus(blank_pipeline(lang), lang, [self.corpus(lang)], folded=file)

        return self.cached(f"{lang}.counts", count)

    def skipgram(self, lang: str, refine: bool = False) -> TrainedVectors:
        def train() -> TrainedVectors | None:
            counts = self.corpus_counts(lang)
            return train_skipgram(self.folded_text(lang), counts, lang, SKIPGRAM, refine=refine)

        return self.cached(f"{lang}.{'refined' if refine else 'skipgram'}", train)

    def refined(self, lang: str) -> TrainedVectors:
        return self.skipgram(lang, refine=True)

    def vectors(self, lang: str) -> WordVectors:
        return self.refined(lang).word_vectors()

    def papers_graph(self, lang: str) -> RuleGraph:
        vectors = (
            self.skipgram(lang).word_vectors().commonest(Settings.of(method="rules").graph_words)
        )
        return self.cached(f"{lang}.papers_graph", lambda: RuleGraph.induce(vectors))

    def list_vocabulary(self, lang: str) -> Vocabulary:
        """What training learns from when it has no corpus."""
        return self.cached(
            f"{lang}.list", lambda: Vocabulary.from_counts(lang, self.word_list(lang))
        )

    def corpus_vocabulary(self, lang: str) -> Vocabulary:
        """What training learns from when it has a corpus and no word list."""

        def merge() -> Vocabulary:
            counts = merge_counts(self.corpus_counts(lang), wordfreq_counts(lang))
            return Vocabulary.from_counts(lang, counts).with_case_from(self.corpus_counts(lang))

        return self.cached(f"{lang}.merged", merge)

    def fasttext(self, lang: str) -> Any:
        """gensim's fastText, with the text and every setting of our skip-gram."""
        from gensim.models import FastText

        def train() -> Any:
            options = SKIPGRAM.gensim_options(self.corpus_counts(lang).total(), seed=0)
            return FastText(corpus_file=str(self.folded_text(lang)), **options).wv

        return self.cached(f"{lang}.fasttext", train)
