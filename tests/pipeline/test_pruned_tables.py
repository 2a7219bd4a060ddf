"""Tables like the md pipelines', in which most words borrow the nearest of a few rows."""

import pickle

import numpy as np
import pytest
import spacy

from spacy_morphseg.pipeline.vectors import look_up
from tests import toy

WORDS, NEW, LONERS = list(toy.COUNTS), toy.UNSEEN[0], ["qqxzzw", "42", "\n"]
# Rough enough that a stem's forms do not all borrow the same row.
ROWS = toy.TABLE + 1.5 * np.random.default_rng(1).standard_normal(toy.TABLE.shape, np.float32)
KEPT = np.random.default_rng(0).permutation(len(WORDS))[:600]
OWNERS = {WORDS[index]: row for row, index in enumerate(KEPT)}
NEAREST = (ROWS @ (ROWS[KEPT].T / np.linalg.norm(ROWS[KEPT], axis=1))).argmax(1).tolist()
BORROWERS = {word: row for word, row in zip(WORDS, NEAREST, strict=True) if word not in OWNERS}
TEXT = " ".join([*list(BORROWERS)[:20], NEW])


@pytest.fixture(scope="module")
def trained(toy_files, tmp_path_factory):
    """The pipeline's folder, and what its tok2vec gave before it had a segmenter."""
    nlp = toy.pipeline(ROWS[KEPT], OWNERS | BORROWERS | dict.fromkeys(LONERS, 7))
    embed = {"@architectures": "spacy.HashEmbedCNN.v2", "pretrained_vectors": True}
    nlp.add_pipe("tok2vec", config={"model": embed})
    nlp.initialize()
    tensor = nlp(TEXT).tensor
    nlp.add_pipe("morph_segmenter").initialize(words=toy_files.words, starter=False)
    nlp.to_disk(path := tmp_path_factory.mktemp("pruned"))
    return path, tensor


@pytest.fixture
def pruned(trained):
    return spacy.load(trained[0])


def closeness(words, vectors):
    return np.mean(list(map(toy.cosine, vectors, map(toy.TRUE_VECTORS.get, words))))


def test_borrowers_move_towards_their_true_vectors(pruned):
    vectors = [token.vector for token in pruned(" ".join(BORROWERS))]
    borrowed = ROWS[KEPT][list(BORROWERS.values())]
    assert closeness(BORROWERS, vectors) > closeness(BORROWERS, borrowed) + 0.05
    assert pruned.vocab.vectors.get_batch(BORROWERS).tolist() == np.array(vectors).tolist()


def test_a_borrowers_sources_are_its_relatives(pruned):
    composer, table = pruned.get_pipe("morph_segmenter").learnt.composer, ROWS[KEPT]
    borrower, owner = (next(w for w in words if len(w) == 5) for words in (BORROWERS, OWNERS))
    best = composer.sources(borrower, table)[0].relative
    assert borrower in best and borrower != best
    assert composer.sources(owner, table) == [(owner, (), 1)]


def test_owners_and_words_with_no_relatives_keep_their_rows(pruned):
    assert (
        pruned.vocab.vectors.get_batch([*OWNERS, *LONERS]) == ROWS[[*KEPT, *KEPT[[7] * 3]]]
    ).all()


def test_only_a_missing_word_is_called_composed(pruned):
    doc = pruned(TEXT)
    assert [token.text for token in doc if token._.has_composed_vector] == [NEW]
    assert closeness(toy.UNSEEN, pruned.vocab.vectors.get_batch(toy.UNSEEN)) > 0.4


def test_the_table_and_trained_components_see_no_change(pruned, trained):
    assert (pruned(TEXT).tensor == trained[1]).all()
    assert (pruned.vocab.vectors.data == ROWS[KEPT]).all()
    what_our_layer_reads = look_up(pruned.vocab.vectors, list(BORROWERS))
    assert (what_our_layer_reads == ROWS[KEPT][list(BORROWERS.values())]).all()


def test_turning_composition_off_gives_back_the_borrowed_rows(pruned):
    word, row = next(iter(BORROWERS.items()))
    assert (pruned.vocab[word].vector != ROWS[KEPT[row]]).any()
    pruned.get_pipe("morph_segmenter").compose_vectors = False
    assert (pruned.vocab[word].vector == ROWS[KEPT[row]]).all()


@pytest.mark.parametrize("word", [list(BORROWERS)[40], NEW])
def test_a_vector_that_the_user_sets_is_kept(pruned, word):
    assert pruned.vocab[word].has_vector and pruned.vocab[word].vector.any()
    pruned.vocab.set_vector(word, np.ones(toy.WIDTH, np.float32))
    for vocab in pruned.vocab, pickle.loads(pickle.dumps(pruned)).vocab:
        assert vocab[word].vector.tolist() == [1] * toy.WIDTH


def test_a_borrower_moves_only_towards_its_own_family(pruned):
    composer = pruned.get_pipe("morph_segmenter").learnt.composer
    for word in list(BORROWERS)[:100]:
        relatives = [source.relative for source in composer.sources(word, ROWS[KEPT])]
        assert set(pruned(" ".join(relatives))._.stem) == {pruned(word)[0]._.stem}


@pytest.mark.parametrize("blend_rows", [False, True])
def test_a_whole_tables_words_move_only_if_asked_to(toy_files, blend_rows):
    nlp = toy.pipeline(ROWS, {word: row for row, word in enumerate(WORDS)})
    segmenter = nlp.add_pipe("morph_segmenter")
    segmenter.initialize(words=toy_files.words, starter=False, options={"blend_rows": blend_rows})
    gain = closeness(WORDS, segmenter.embed(WORDS)) - closeness(WORDS, ROWS)
    assert gain > 0.1 if blend_rows else gain == 0
    assert (nlp.vocab.vectors.data == ROWS).all()
