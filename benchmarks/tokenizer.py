"""The exported tokenizer beside SentencePiece and XLM-R's: its cuts, its pieces and its speed."""

import bz2
import io
import json
import random
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, takewhile
from time import process_time

import numpy as np
import sentencepiece
from tokenizers import Tokenizer, models, pre_tokenizers

from spacy_morphseg.cli.export import TOKENIZER_SIZE
from spacy_morphseg.data.training_data import TrainingData
from spacy_morphseg.data.vocabulary import Vocabulary
from spacy_morphseg.evaluation import score_boundaries
from spacy_morphseg.exports.tokenizer import build_tokenizer
from spacy_morphseg.segmentation import DEFAULT_GRANULARITY
from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.text.words import split_at
from spacy_morphseg.training.learning import Learner
from spacy_morphseg.training.settings import Settings

from .page import percent, publish, run
from .word_scores import read_table
from .workspace import Workspace

TREEBANKS = {"fi": "fi_tdt", "tr": "tr_imst"}
N_HELD_OUT, N_TRAINING_WORDS = 3000, 2_000_000  # Lines, and words.
Ends = Callable[[list[str]], list[list[int]]]  # Where each text's pieces end.


def split_corpus(space: Workspace, lang: str) -> tuple[list[str], list[str]]:
    """Random lines of the corpus to train on, and others."""

    def split():
        lines = bz2.decompress(space.corpus(lang).read_bytes()).decode().splitlines()
        random.Random(0).shuffle(lines)
        sizes = accumulate(len(line.split()) for line in lines[N_HELD_OUT:])
        n = len(list(takewhile(lambda size: size <= N_TRAINING_WORDS, sizes))) + 1
        return lines[N_HELD_OUT:][:n], lines[:N_HELD_OUT]

    return space.cached(f"{lang}.tokenizer_text", split)


def sentence_piece(space: Workspace, lang: str, kind: str) -> sentencepiece.SentencePieceProcessor:
    def train() -> bytes:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(split_corpus(space, lang)[0]),
            model_writer=(saved := io.BytesIO()),
            model_type=kind,
            vocab_size=TOKENIZER_SIZE,
            max_sentence_length=100_000,
            num_threads=1,
            minloglevel=2,
        )
        return saved.getvalue()

    return sentencepiece.SentencePieceProcessor(model_proto=space.cached(f"{lang}.{kind}", train))


def from_same_text(space: Workspace, lang: str) -> Morphology:
    """A model that knows only the words of SentencePiece's text, and its starter."""

    def train() -> bytes:
        counts = Counter(" ".join(split_corpus(space, lang)[0]).split())
        vocabulary = Vocabulary.from_counts(lang, counts).with_case_from(counts)
        return Learner(TrainingData(vocabulary), Settings.of()).model(None).to_bytes()

    return Morphology.from_bytes(space.cached(f"forest.{lang}.tokenizer_text", train))


def ends_of(peer: Tokenizer | sentencepiece.SentencePieceProcessor) -> Ends:
    def ends(texts: list[str]) -> list[list[int]]:
        if isinstance(peer, Tokenizer):
            encoded = peer.encode_batch(texts, add_special_tokens=False)
            return [[end for _, end in each.offsets] for each in encoded]
        pieces = peer.encode(texts, out_type=str)
        return [list(accumulate(map(len, each), initial=-1))[1:] for each in pieces]

    return ends


def scores(space: Workspace, lang: str, ends: Ends) -> list[str]:
    gold = {word: morphs for word, morphs in space.gold(lang, "dev").items() if word.isalpha()}
    cuts = [sorted(set(each[:-1]) - {0}) for each in ends(list(gold))]
    f1 = score_boundaries(map(split_at, gold, cuts), gold.values()).f1
    forms, _, counts = zip(*read_table(space.data / f"lemmas/{lang}.tsv"), strict=True)
    sizes = [np.average(list(map(len, ends(list(forms)))), weights=list(map(int, counts)))]
    treebank = (space.data / f"treebanks/{TREEBANKS[lang]}-ud-dev.conllu").read_text("utf-8")
    sentences = [line[9:] for line in treebank.splitlines() if line.startswith("# text = ")]
    for texts in sentences, split_corpus(space, lang)[1]:
        sizes.append(sum(map(len, ends(texts))) / len(" ".join(texts).split()))
    return [percent(f1), *(f"{size:.2f}" for size in sizes)]


def speed_ratio(ours: Tokenizer, peer: sentencepiece.SentencePieceProcessor, texts: list[str]):
    """Our speed over that of SentencePiece's pieces in the same library, by CPU time."""
    pieces = [(peer.id_to_piece(n), peer.get_score(n)) for n in range(len(peer))]
    plain = Tokenizer(models.Unigram(pieces, peer.unk_id()))
    plain.pre_tokenizer = pre_tokenizers.Metaspace()

    def seconds(tokenizer: Tokenizer) -> float:
        start = process_time()
        tokenizer.encode_batch(texts)
        return process_time() - start

    theirs, own = np.min([(seconds(plain), seconds(ours)) for _ in range(3)], axis=0)
    return theirs / own


def tokenizer(space: Workspace) -> None:
    rows, xlm_r = [], Tokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    for lang in TREEBANKS:
        unigram, held_out = sentence_piece(space, lang, "unigram"), split_corpus(space, lang)[1]
        peers = {"Unigram": unigram, "BPE": sentence_piece(space, lang, "bpe"), "XLM-R": xlm_r}
        rows += [[lang, name, *scores(space, lang, ends_of(peers[name])), ""] for name in peers]
        ours = {"the same text": from_same_text(space, lang), "`--lang` alone": space.model(lang)}
        for source, morphology in ours.items():
            content = build_tokenizer(morphology, DEFAULT_GRANULARITY, TOKENIZER_SIZE)
            built = Tokenizer.from_str(json.dumps(content))
            speed = f"{speed_ratio(built, unigram, held_out):.2f}"
            rows.append([lang, f"**Ours**, {source}", *scores(space, lang, ends_of(built)), speed])
    header = ["", "", "boundary F1", "pieces a word", "in cased sentences", "in held-out lines"]
    publish("tokenizer", [*header, "speed over plain Unigram"], rows)


if __name__ == "__main__":
    run(__doc__, tokenizer)
