"""A Hugging Face tokenizer: a Unigram model over bytes, whose pieces follow the morphs."""

import string
from collections import Counter
from itertools import chain
from typing import Any

import numpy as np

from ..segmentation.stored import mark_cuts
from ..storage.morphology import Morphology
from ..text.letters import Letters
from ..text.words import cuts_of, fold
from .known_words import written_words
from .pieces import MAX_WORD, MIN_SCORE, Sample, fit_pieces

ERROR_COST = 0.25  # One wrong cut in every listed word, in pieces a running word.
N_COMMON, N_RARE = 40_000, 60_000  # All the commonest words are fitted, and a sample of the rest.
N_CAPITALISED, CAPITALISED_SHARE = 20_000, 0.15
TWIN_SHARE = 1 / 8  # This many words for each piece keep their cuts under a capital.
SPECIAL = {"bos": "<s>", "pad": "<pad>", "eos": "</s>", "unk": "<unk>", "mask": "<mask>"}
# The known words are letters alone, so these pieces are not learnt.
NOT_WORDS = [
    *(f" {mark}" for mark in string.punctuation + string.digits),
    *(f"{n:02}" for n in range(100)),
    *(space + mark for mark in [*"“”‘’«»„–—…", "..."] for space in ("", " ")),
    " 19",
    " 20",
]
# What `AutoTokenizer` needs beside tokenizer.json.
CONFIG = {
    "tokenizer_class": "PreTrainedTokenizerFast",
    "clean_up_tokenization_spaces": False,
    "model_input_names": ["input_ids", "attention_mask"],
    "cls_token": SPECIAL["bos"],
    "sep_token": SPECIAL["eos"],
    **{f"{name}_token": token for name, token in SPECIAL.items()},
}


# Byte-level tokenizers write a printable byte as itself, and the others as letters from U+0100 up.
_UNPRINTABLE = [byte for byte in range(256) if byte == 32 or not chr(byte).isprintable()]
_BYTE_LETTERS = {byte: 256 + place for place, byte in enumerate(_UNPRINTABLE)}


def build_tokenizer(model: Morphology, granularity: float, size: int) -> dict[str, Any]:
    """The content of a tokenizer.json with at most `size` pieces."""
    alphabet = sorted(bytes(range(256)).decode("latin-1").translate(_BYTE_LETTERS))
    fixed = [*SPECIAL.values(), *alphabet, *map(_in_bytes, NOT_WORDS)]
    sample = _sample(model, granularity, size)
    pieces = fit_pieces(sample, size - len(fixed), model.cutter.lang)
    scores = dict.fromkeys(fixed, float(MIN_SCORE))
    # A special token's text is spelt out when the caller asks for that.
    scores |= dict.fromkeys(SPECIAL.values(), 10.0 * MIN_SCORE)
    scores |= {_in_bytes(piece): round(score, 3) for piece, score in pieces.items()}
    ids = {name: fixed.index(token) for name, token in SPECIAL.items()}
    trimming = {"add_prefix_space": True, "trim_offsets": True}
    # tokenizers 0.23 and 1.0 build tokenizers through different classes, but both read this.
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": ids[name], "content": token, "special": True, "normalized": False}
            | {"single_word": False, "lstrip": name == "mask", "rstrip": name == "mask"}
            for name, token in SPECIAL.items()
        ],
        # A word at the start of a text or a line gets a space too. Decoding takes that one off.
        "normalizer": {
            "type": "Sequence",
            "normalizers": [
                {"type": "Prepend", "prepend": " "},
                _replacement(r"\n(?= *\p{L})", "\n "),
                {"type": "ByteLevel"},  # 1.0 refuses it as a Unigram model's pre-tokenizer.
            ],
        },
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"String": _in_bytes(" ")},
            "behavior": "MergedWithNext",
            "invert": False,
        },
        "post_processor": {
            "type": "RobertaProcessing",
            "sep": [SPECIAL["eos"], ids["eos"]],
            "cls": [SPECIAL["bos"], ids["bos"]],
            **trimming,
        },
        "decoder": {
            "type": "Sequence",
            "decoders": [
                {"type": "ByteLevel", **trimming},
                _replacement(r"(?<=\A|<s>) |(?<=\n) (?= *\p{L})", ""),
            ],
        },
        "model": {"type": "Unigram", "unk_id": ids["unk"], "vocab": list(scores.items())},
    }


def _in_bytes(text: str) -> str:
    return text.encode().decode("latin-1").translate(_BYTE_LETTERS)


def _replacement(pattern: str, content: str) -> dict[str, Any]:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def _sample(model: Morphology, granularity: float, size: int) -> Sample:
    words, counts = written_words(model)
    stride = (len(words) - N_COMMON) // N_RARE + 1 if len(words) > N_COMMON else 1
    ranks = np.r_[: min(N_COMMON, len(words)), N_COMMON : len(words) : stride]
    stands_for = np.where(ranks < N_COMMON, 1, stride)
    running, listed = counts[ranks] * stands_for / counts.sum(), stands_for / len(words)
    words = [words[rank] for rank in ranks]
    capitals = {letter: _capital(letter, model.cutter.lang) for letter in {w[0] for w in words}}
    cased = [rank for rank, w in enumerate(words[:N_CAPITALISED]) if capitals[w[0]] != w[0]]
    capitalised = CAPITALISED_SHARE * running
    # However seldom a common word has a capital, its first piece must be worth a twin.
    common = slice(int(TWIN_SHARE * size))
    capitalised[common] = capitalised[common].clip(running[common].min())
    texts = words + [capitals[words[rank][0]] + words[rank][1:] for rank in cased]
    running = np.r_[(1 - CAPITALISED_SHARE) * running, capitalised[cased]]
    listed = np.r_[listed, CAPITALISED_SHARE * listed[cased]]
    kept = _spellable(texts, size // 4)
    morphs = model.cutter.segment([texts[index] for index in kept], granularity)
    letters = Letters.of([f" {texts[index]}" for index in kept])
    is_cut = np.roll(mark_cuts(letters, map(list, map(cuts_of, morphs))), 1) > 0
    return Sample(letters, is_cut, running[kept], ERROR_COST * listed[kept])


def _capital(letter: str, lang: str) -> str:
    """The one letter that folds back to this one, if there is any."""
    capitals = (each for each in (letter.title(), "İ") if len(each) == 1)
    return next((each for each in capitals if fold(each, lang) == fold(letter, lang)), letter)


def _spellable(words: list[str], n_letters: int) -> list[int]:
    """The words that the commonest letters spell. Other letters are left to the bytes."""
    uses = Counter(chain.from_iterable(words)).most_common(n_letters)
    alphabet = {letter for letter, count in uses if count > len(words) / 10_000}
    return [i for i, word in enumerate(words) if len(word) < MAX_WORD and alphabet.issuperset(word)]
