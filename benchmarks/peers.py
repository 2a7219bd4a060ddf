"""Morfessor and SentencePiece, trained on a list of word types."""

import io
import random
import re
from collections.abc import Callable, Sequence

import morfessor
import sentencepiece

Segment = Callable[[Sequence[str]], list[tuple[str, ...]]]
morfessor.utils.show_progress_bar = False


def train_morfessor(words: Sequence[str], gold: dict | None = None) -> morfessor.BaselineModel:
    """Each word counts once. With gold, Morfessor tunes its corpus weight on it."""
    random.seed(0)
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in words])
    if gold:
        annotations = {word: list(map(list, gold[word])) for word in gold if word.isalpha()}
        model.set_corpus_weight_updater(morfessor.baseline.AnnotationCorpusWeight(annotations))
    model.train_batch(max_epochs=12 if gold else None)
    return model


def train_unigram(
    words: Sequence[str], size: int, threads: int = 1
) -> sentencepiece.SentencePieceProcessor:
    saved = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(words),
        model_writer=saved,
        vocab_size=size,
        character_coverage=1.0,
        normalization_rule_name="identity",
        hard_vocab_limit=False,
        num_threads=threads,
        minloglevel=2,
    )
    return sentencepiece.SentencePieceProcessor(model_proto=saved.getvalue())


def _with_punctuation(cut: Callable[[str], Sequence[str]]) -> Segment:
    """Give a peer the cuts at hyphens and apostrophes, as ours has them."""

    def segment(word: str) -> tuple[str, ...]:
        parts = filter(None, re.split(r"(-)|(?=')", word))
        return tuple(m for part in parts for m in ([part] if part[0] in "-'" else cut(part)) if m)

    return lambda words: [segment(word) for word in words]


def morfessor_segmenter(model: morfessor.BaselineModel) -> Segment:
    return _with_punctuation(lambda word: model.viterbi_segment(word, addcount=0)[0])


def unigram_segmenter(model: sentencepiece.SentencePieceProcessor) -> Segment:
    return _with_punctuation(lambda word: [p.lstrip("▁") for p in model.encode(word, out_type=str)])
