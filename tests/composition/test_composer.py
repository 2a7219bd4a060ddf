import random
import string

import numpy as np
import pytest
import spacy

from tests import toy

A, B, C = toy.STEMS[:3]


def test_a_missing_form_gets_its_true_vector_and_a_real_norm(segmenter):
    composed = segmenter.embed(toy.UNSEEN)
    for word, vector in zip(toy.UNSEEN, composed, strict=True):
        assert toy.cosine(vector, toy.TRUE_VECTORS[word]) > 0.93
    norms = np.linalg.norm(composed, axis=1).mean(), np.linalg.norm(toy.TABLE, axis=1).mean()
    assert norms[0] == pytest.approx(norms[1], rel=0.1)


@pytest.mark.parametrize("word", [f"{A}lardanmiz", f"pre{A}lar", f"{A}'dan", f"{B}{A}", f"{B}-{A}"])
def test_chains_and_compounds_lie_near_their_stem(segmenter, word):
    assert toy.cosine(segmenter.embed([word])[0], toy.TRUE_VECTORS[A]) > 0.3


def test_known_words_joined_by_hyphens_count_by_their_length(segmenter):
    sources = segmenter.explain(f"{A}-{B}lardan").sources
    assert sources == [(f"{B}lardan", (), 11 / 16), (A, (), 5 / 16)]


def test_another_case_gets_the_same_vector(segmenter):
    title, lower = segmenter.embed([A.title(), A])
    assert (title == lower).all()


def test_there_is_no_vector_without_evidence(segmenter):
    rng = random.Random(0)
    noise = ["".join(rng.choices(string.ascii_lowercase, k=10)) for _ in range(500)]
    assert segmenter.embed(noise).any(1).mean() < 0.01
    others = [f"https://{A}.org/{B}", "d41d8cd98f00b204", "1234", "", "😀", A * 100]
    assert not segmenter.embed(others).any()


def test_an_explanation_names_relatives_rules_and_weights(segmenter):
    word = toy.UNSEEN[0]
    explanation = segmenter.explain(word)
    assert explanation.vector == "composed"
    assert sum(source.weight for source in explanation.sources) == pytest.approx(1, abs=1e-4)
    assert explanation.sources[0].relative.startswith(word[:5])
    for relative, rules, _ in explanation.sources:
        for rule in rules:
            relative = rule.apply(relative)
        assert relative == word
    assert [gap.offset for gap in explanation.gaps if gap.is_cut] == [5]


def test_the_slides_composition_stays_selectable(toy_files, tmp_path):
    nlp = spacy.blank("tr")
    nlp.add_pipe("morph_segmenter").initialize(
        words=toy_files.words,
        starter=False,
        vectors=toy_files.vectors,
        options={"composition": "sequences"},
    )
    nlp.to_disk(tmp_path)
    segmenter, word = spacy.load(tmp_path).get_pipe("morph_segmenter"), toy.UNSEEN[0]
    assert len(segmenter.explain(word).sources) == 1
    assert toy.cosine(segmenter.embed([word])[0], toy.TRUE_VECTORS[word]) > 0.9


@pytest.mark.parametrize(
    "slip",
    [
        lambda w: w[:2] + w[3:],
        lambda w: w[:3] + w[4] + w[3] + w[5:],
        lambda w: w[:4] + 3 * w[4] + w[5:],
        lambda w: w[0] + w[1] + "\u0301" + w[2:],
    ],
    ids=["dropped", "swapped", "stretched", "accent"],
)
def test_a_misspelling_lands_near_its_word_and_keeps_its_own_letters(segmenter, slip):
    words = [stem + "lardan" for stem in toy.STEMS[:40]]
    typed = list(map(slip, words))
    cosines = map(toy.cosine, segmenter.embed(typed) + 1e-9, segmenter.embed(words))
    assert np.mean([cosine > 0.7 for cosine in cosines]) >= 0.75


def test_explain_says_that_it_was_a_misspelling(nlp, segmenter):
    typed = f"{A[:2]}{A[3]}{A[2]}{A[4]}lardan"
    assert segmenter.explain(typed).sources[0][:2] == (f"{A}lardan", ("misspelling",))
    assert nlp(typed)[0]._.lemma != A


@pytest.mark.parametrize(
    "word", [A.title() + B.title(), f"#{A.title()}{B.title()}", f"{A}{B.title()}15"]
)
def test_a_code_is_made_of_its_visible_parts(segmenter, word):
    assert segmenter.embed([word])[0] == pytest.approx(segmenter.embed([A, B]).mean(0))
