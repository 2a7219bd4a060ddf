from collections import Counter

import numpy as np
import pytest

from spacy_morphseg.embeddings.rare_rows import without_frequency
from spacy_morphseg.embeddings.skipgram import SkipGramSettings, train_skipgram
from spacy_morphseg.numeric.arrays import unit_length
from tests import toy


def train(write, text, **settings):
    counts, settings = Counter(text.split()), SkipGramSettings(**settings)
    return train_skipgram(write(text), counts, "tr", settings, refine=True)


@pytest.mark.gensim
def test_a_rare_word_is_embedded_from_its_contexts(write):
    rare = {f"rare{stem}": stem for stem in toy.STEMS[:60:2]}
    lines = [f"{stem} {stem}lar {word} {stem}dan {stem}nun\n" * 3 for word, stem in rare.items()]
    text = "".join(lines) + toy.corpus(6000).lower().replace(".", "")
    trained = train(write, text, width=16, epochs=3)
    vectors = dict(zip(trained.words, trained.table, strict=True))
    assert np.mean([vectors[word] @ vectors[stem] for word, stem in rare.items()]) > 0.7


@pytest.mark.gensim
def test_refined_rows_are_centred(write):
    trained = train(write, toy.corpus(500), epochs=5)
    assert np.linalg.norm(unit_length(trained.table).mean(0)) < 0.02


def test_rare_rows_lose_the_lean_that_makes_them_alike():
    counts = np.repeat([1000, 3], 500)
    table = np.random.default_rng(0).standard_normal((1000, 20), np.float32)
    table[counts == 3] += 2
    rare = without_frequency(table, counts)[counts == 3]
    assert abs((rare @ rare.T).mean()) < 0.05
