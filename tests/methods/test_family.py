"""Each step of the default composition, on a table that needs it."""

import numpy as np
import pytest
import spacy

from spacy_morphseg.data.word_vectors import WordVectors
from spacy_morphseg.lexicon.walks import Entry
from spacy_morphseg.methods.family.fitting import fit_composer
from spacy_morphseg.numeric.arrays import unit_length
from tests import toy

KNOWN = dict(zip(toy.COUNTS, toy.TABLE, strict=True))


def fit(vectors, describe=None):
    table = np.array(list(vectors.values()), np.float32)
    known = WordVectors(list(vectors), np.arange(len(table)), table)
    return fit_composer(known, "tr", describe), table


@pytest.fixture(scope="module")
def fitted():
    return fit(KNOWN)[0]


@pytest.fixture(scope="module")
def misleading():
    """Words in -tok look like forms, and those in -sev look like each other, but are strangers."""
    rng = np.random.default_rng(0)
    words = [*KNOWN, *(stem + "tok" for stem in toy.STEMS)]
    words += [stem[::-1] + "x" + ending for stem in toy.STEMS for ending in ("sev", "sevi")][100:]
    words += [stem[::-1] + "xsev" for stem in toy.STEMS[:50]]
    return fit({w: KNOWN.get(w, rng.standard_normal(toy.WIDTH)) for w in rng.permutation(words)})


def test_a_relative_by_a_rule_that_links_strangers_has_no_weight(misleading):
    composer, table = misleading
    sources = [source for word in toy.UNSEEN for source in composer.sources(word, table)]
    weight = sum(source.weight for source in sources if source.relative.endswith("tok"))
    assert len(sources) > len(toy.UNSEEN) > 100 * weight


def test_relatives_that_say_nothing_get_a_low_forecast_or_give_no_vector(misleading):
    composer, table = misleading
    plausible = [stem[::-1] + "xsevi" for stem in toy.STEMS[:50]]
    forecasts, of_forms = (composer.estimate(words, table)[1] for words in (plausible, toy.UNSEEN))
    assert forecasts.max() < 0.25 and of_forms.min() > 0.8
    # Each is also one letter away from a known word.
    sources = (composer.sources(word, table) for word in plausible)
    assert sum(all("misspelling" in source.rules for source in own) for own in sources) >= 10


def test_a_suffix_adds_its_direction(fitted):
    composed = fitted.compose(toy.UNSEEN, toy.TABLE)
    assert np.mean(list(map(toy.cosine, composed, map(toy.TRUE_VECTORS.get, toy.UNSEEN)))) > 0.97


def test_both_members_of_a_compound_count_though_the_table_has_none(fitted):
    pairs = list(zip(toy.STEMS[:50], toy.STEMS[50:100], strict=True))
    composed = fitted.compose(list(map("".join, pairs)), toy.TABLE)
    further = [
        min(toy.cosine(vector, KNOWN[member]) for member in pair)
        for vector, pair in zip(composed, pairs, strict=True)
    ]
    assert np.quantile(further, 0.1) > 0.6


def test_unrelated_composed_words_are_no_more_alike_than_real_ones():
    # Relatives share the first five dimensions, and a mean of them all but loses the rest.
    rng = np.random.default_rng(0)
    shared = {stem: np.pad(2 * rng.standard_normal(5), (0, 35)) for stem in toy.STEMS}
    words = [word for word in KNOWN if word[:5] in shared]
    composer, table = fit({w: shared[w[:5]] + 0.7 * rng.standard_normal(40) for w in words})
    composed, real = unit_length(composer.compose(toy.UNSEEN, table)), unit_length(table[:40])
    likeness = [np.abs(np.triu(units @ units.T, 1)).mean() for units in (composed, real)]
    assert likeness[0] < 1.2 * likeness[1]


def test_the_forest_finds_relatives_that_spelling_cannot():
    lemmas = {
        f"{stem[::-1]}o".translate(str.maketrans("aeiou", "eioua")): stem for stem in toy.STEMS
    }
    hidden = list(lemmas)[::10]

    def describe(words):
        found = (lemmas.get(word, word[:5] if word in KNOWN else word) for word in words)
        return [Entry(x, x, (x,), (x,), (x,)) for x in found]

    irregular = {form: KNOWN[stem] + 0.1 for form, stem in lemmas.items() if form not in hidden}
    composer, table = fit(KNOWN | irregular, describe)
    composer = composer.from_dict(composer.to_dict(), describe)
    for form, vector in zip(hidden, composer.compose(hidden, table), strict=True):
        assert toy.cosine(vector, KNOWN[lemmas[form]]) > 0.8
        assert lemmas[form] in composer.sources(form, table)[0].relative


@pytest.mark.gensim
def test_training_moves_a_rare_word_from_its_few_contexts_towards_its_relatives(write, toy_files):
    stem, stranger = toy.STEMS[0], toy.STEMS[30]
    rare = stem + "miz"
    text = toy.corpus().lower().replace(rare, stem)
    corpus = write(text + f"{stranger} {stranger}dan {rare} {stranger}lar\n" * 3)
    segmenter = spacy.blank("tr").add_pipe("morph_segmenter")
    segmenter.initialize(corpus=corpus, words=toy_files.words, starter=False)
    assert segmenter.explain(rare).vector == "table"
    own, relative, neighbour = segmenter.embed([rare, stem, stranger])
    assert toy.cosine(own, relative) > 0.7 > toy.cosine(own, neighbour)


def test_a_dictionarys_word_is_never_taken_for_a_misspelling():
    typed = [stem + "lradan" for stem in toy.STEMS[:20]]

    def describe(words):
        return [Entry.whole(word)._replace(is_listed=word in typed[:10]) for word in words]

    composer, table = fit(KNOWN, describe)
    rules = [{rule for own in composer.sources(w, table) for rule in own.rules} for w in typed]
    assert ["misspelling" in own for own in rules] == [False] * 10 + [True] * 10
