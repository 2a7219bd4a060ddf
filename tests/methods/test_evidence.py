import numpy as np
import pytest
import spacy

from spacy_morphseg.errors import MorphsegError
from spacy_morphseg.segmentation.ngrams import STEP, feature_slots, ngram_scores
from spacy_morphseg.segmentation.selection import most_informative
from spacy_morphseg.text.letters import Letters
from tests import toy


def cut(nlp, word):
    return "-".join(nlp.get_pipe("morph_segmenter").segment([word])[0])


def trained(lang, /, **settings):
    nlp = spacy.blank(lang)
    nlp.add_pipe("morph_segmenter").initialize(**settings)
    return nlp


@pytest.fixture(scope="module")
def turkish():
    return trained("tr")


@pytest.mark.parametrize(
    "morphs",
    [
        "walk-ed",
        "stopp-ed",
        "happi-ness",
        "fear-less-ly",
        "foot-ball",
        "Un-kind-ness",
        "WALK-ING",
        "zorbl-ing",
    ],
)
def test_english_words_are_cut(english, morphs):
    assert cut(english, morphs.replace("-", "")) == morphs


@pytest.mark.parametrize("word", ["the", "corner", "death", "table", "during", "London", "this"])
def test_common_simple_words_stay_whole(english, word):
    assert cut(english, word) == word


@pytest.mark.parametrize(
    "morphs",
    ["Ankara", "Ankara-'dan", "İstanbul-’da", "kitab-ı", "KİTAP-LAR-DAN", "1990-'lar-da"],
)
def test_turkish(turkish, morphs):
    assert cut(turkish, morphs.replace("-", "")) == morphs


def test_german_compounds_have_joiners_and_keep_their_letters():
    nlp = trained("de", options={"max_words": 100_000})
    football, job = nlp("Fußball Arbeitsplatz")
    assert football._.morphs == ("Fuß", "ball")
    assert [morph.kind for morph in job._.analysis] == ["stem", "joiner", "stem"]
    assert (football._.stem, job._.stem) == ("fussball", "arbeitsplatz")


def test_an_analysis_has_kinds_offsets_and_confidences(english):
    token = english("Unkindness")[0]
    spans = [morph[:4] for morph in token._.analysis]
    assert spans == [("Un", "prefix", 0, 2), ("kind", "stem", 2, 6), ("ness", "suffix", 6, 10)]
    assert all(0.5 <= morph.confidence <= 1 for morph in token._.analysis)
    assert (token._.stem, token._.prefixes, token._.suffixes) == ("kind", ("un",), ("ness",))


def test_related_words_share_a_stem(english):
    assert {token._.stem for token in english("Walks walked walking walker walkers")} == {"walk"}


def test_finer_granularity_only_adds_cuts(english):
    segmenter = english.get_pipe("morph_segmenter").learnt
    words = segmenter.summary["sample"]
    counts = np.array([list(map(len, segmenter.cutter.segment(words, g))) for g in (0, 0.5, 1)])
    assert (np.diff(counts, axis=0) >= 0).all()
    assert (np.diff(counts.sum(1)) > 500).all()


def test_labelled_words_come_out_as_labelled(english_words, write):
    gold = write(
        "corner\tc orn er\nwalked\twalked\nwell-fed\twell-fed\nPolish\tPol ish\npolish\tpolish"
    )
    segmenter = trained("en", words=english_words, gold=gold).get_pipe("morph_segmenter")
    for segmenter.granularity in 0, 1:
        words = ["Corner", "walked,", "well-fed", "Polish", "polish"]
        expected = [("C", "orn", "er"), ("walked,",), ("well-fed",), ("Pol", "ish"), ("polish",)]
        assert segmenter.segment(words) == expected


def test_labels_teach_a_convention(english_words, write):
    verbs = ["walk", "talk", "jump", "play", "work", "call", "help", "look"]
    verbs += ["turn", "open", "want", "need", "start", "stay", "wait", "ask"]
    gold = write("".join(f"{verb}ing\t{verb} in g\n{verb}ed\t{verb} ed\n" for verb in verbs))
    assert cut(trained("en", words=english_words), "cooking") == "cook-ing"
    assert cut(trained("en", words=english_words, gold=gold), "cooking") == "cook-in-g"


def test_too_few_words_are_refused_with_advice(write):
    with pytest.raises(MorphsegError, match=r"found 99 different words.*longer word list"):
        trained("xx", lang="zu", words=write("\n".join(toy.STEMS[:99])))


def test_a_list_with_no_counts_is_enough(write):
    nlp = trained("xx", lang="zu", words=write("\n".join(toy.COUNTS)))
    assert cut(nlp, toy.UNSEEN[0]) == f"{toy.UNSEEN[0][:5]}-miz"


def test_suggestions_are_doubtful_words(english):
    segmenter = english.get_pipe("morph_segmenter").learnt.cutter
    assert most_informative(segmenter, ["the", "of", "conservationist"], 1) == ["conservationist"]


def test_training_and_prediction_read_the_same_weights():
    weights = np.random.default_rng(0).integers(-99, 99, 4096).astype(np.int8)
    letters = Letters.of(["a", "ab", "", "abcdefghi", "ba"])
    summed = np.pad(weights, (0, 1))[feature_slots(letters, 4096, slice(None))].sum(1) * STEP
    assert ngram_scores(weights, letters)[letters.gaps[0]].tolist() == summed.tolist()
