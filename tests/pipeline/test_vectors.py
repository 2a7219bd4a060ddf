import numpy as np
import pytest
import spacy
from spacy.vectors import Vectors

from tests import toy

NEW, KNOWN = toy.UNSEEN[0], toy.STEMS[0]


def test_composed_vectors_reach_every_interface(nlp):
    doc = nlp(f"{NEW} {NEW[:5]} qqqzzz")
    new, stem, noise = doc
    assert [(t.has_vector, t._.has_composed_vector, t.is_oov) for t in doc] == [
        (True, True, False),
        (True, False, False),
        (False, False, True),
    ]
    assert new.similarity(stem) > 0.7
    assert doc[:2].vector == pytest.approx((new.vector + stem.vector) / 2)
    assert doc.vector == pytest.approx((new.vector + stem.vector) / 3)
    batch = nlp.vocab.vectors.get_batch([NEW, stem.orth, noise.text])
    assert batch.tolist() == [token.vector.tolist() for token in doc]
    assert nlp.vocab[NEW].vector.tolist() == new.vector.tolist()


def test_a_merged_token_or_a_phrase_gets_the_mean_of_its_words(nlp):
    doc = nlp(f"{KNOWN.title()} {NEW}")
    mean = pytest.approx(doc.vector, abs=1e-5)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    assert doc[0].vector == mean and doc[0]._.has_composed_vector
    assert nlp.vocab[f"{KNOWN}_{NEW}"].vector == mean
    assert not nlp.vocab["qqqzzz xxxwww"].has_vector
    assert not nlp.vocab[f"https://example.org/a_{KNOWN}"].has_vector


def test_turning_composition_off_gives_back_the_stock_table(nlp, segmenter):
    segmenter.compose_vectors = False
    assert type(nlp.vocab.vectors) is Vectors
    assert [(t.has_vector, t.is_oov) for t in nlp(f"{NEW} {KNOWN}")] == [
        (False, True),
        (True, False),
    ]
    assert not segmenter.embed([NEW]).any()


def test_a_users_table_and_trained_components_are_left_as_they_were(toy_files):
    nlp = toy.pipeline()
    embed = {"@architectures": "spacy.HashEmbedCNN.v2", "pretrained_vectors": True}
    nlp.add_pipe("tok2vec", config={"model": embed})
    nlp.initialize()
    before = nlp(f"{NEW} {KNOWN}").tensor
    nlp.add_pipe("morph_segmenter").initialize(
        corpus=toy_files.corpus, words=toy_files.words, starter=False
    )
    doc = nlp(f"{NEW} {KNOWN}")
    assert doc[0]._.has_composed_vector
    assert (doc.tensor == before).all()
    assert (nlp.vocab.vectors.data == toy.TABLE).all()


def test_set_vector_works_for_a_composable_word(nlp):
    nlp.vocab.set_vector(NEW, np.ones(toy.WIDTH, np.float32))
    doc = nlp(f"{NEW} {toy.UNSEEN[1]}")
    assert doc[0].vector.tolist() == [1] * toy.WIDTH
    assert [token._.has_composed_vector for token in doc] == [False, True]


def test_other_vectors_in_the_same_table_are_not_composed_from(nlp):
    other = toy.pipeline()
    other.vocab.vectors.data[:] = toy.TABLE[::-1]
    nlp.vocab.vectors.from_bytes(other.vocab.vectors.to_bytes())
    with pytest.warns(UserWarning, match="not those that the morph_segmenter learnt from"):
        assert not nlp(NEW)[0].has_vector


def test_broken_rows_do_not_spread(toy_files):
    nlp = toy.pipeline()
    table = nlp.vocab.vectors.data
    table[0], table[1], table[2] = np.nan, 0, table[3]
    segmenter = nlp.add_pipe("morph_segmenter").initialize(words=toy_files.words, starter=False)
    composed = segmenter.embed([word + "nunmiz" for word in list(toy.COUNTS)[:4]] + toy.UNSEEN)
    assert np.isfinite(composed).all() and composed[4:].any(1).all()


def test_floret_vectors_are_left_alone(toy_files):
    nlp = spacy.blank("tr")
    floret = nlp.vocab.vectors = Vectors(data=toy.TABLE, mode="floret", minn=2, maxn=3)
    nlp.add_pipe("morph_segmenter").initialize(
        words=toy_files.words, starter=False, corpus=toy_files.corpus
    )
    assert nlp.vocab.vectors is floret
    assert nlp(NEW)._.morphs == [(NEW[:5], "miz")]
    assert not nlp(NEW)[0]._.has_composed_vector
