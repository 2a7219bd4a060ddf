"""What is built for other people holds no word that the user's data had once or twice."""

import zipfile
import zlib

import pytest
import spacy
import srsly
from spacy.cli.package import package

from spacy_morphseg.cli.package import _build_wheel
from spacy_morphseg.storage.folder import PRIVATE_FILE
from spacy_morphseg.text.letters import Letters
from tests import toy

SURNAME, THRICE = "zyxwarth", "quolbeck"
COUNTS = {word: count + 2 for word, count in toy.COUNTS.items()}
COUNTS |= {SURNAME.title(): 1, SURNAME + "lar": 1, THRICE: 2, THRICE.title(): 1}


def trained(**data):
    nlp = spacy.blank("xx")
    nlp.add_pipe("morph_segmenter").initialize(skipgram=False, **data)
    return nlp


def holds(model, word):
    return word.encode() in model.shareable().to_bytes()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    trained(words=COUNTS).to_disk(path := tmp_path_factory.mktemp("own") / "pipeline")
    return path


def test_the_users_own_folder_keeps_a_rare_word_through_retraining(folder):
    segmenter = spacy.load(folder).get_pipe("morph_segmenter")
    for _ in "loaded", "retrained":
        assert segmenter.forms(SURNAME) == [SURNAME, SURNAME + "lar"]
        assert not holds(segmenter.learnt, SURNAME) and holds(segmenter.learnt, THRICE)
        segmenter.initialize()


def test_only_the_dot_file_holds_it(folder):
    holders = [
        p.name for p in folder.rglob("*") if p.is_file() and SURNAME.encode() in p.read_bytes()
    ]
    assert holders == [PRIVATE_FILE]


def test_the_shared_model_cannot_confirm_it_and_answers_alike_for_others(folder):
    own = spacy.load(folder).get_pipe("morph_segmenter").learnt
    shared, words = own.shareable(), [*toy.COUNTS, *toy.UNSEEN]
    assert [
        model.cutter.model.stored.find(Letters(SURNAME))[0] >= 0 for model in (own, shared)
    ] == [True, False]
    assert shared.describe(words) == own.describe(words)
    assert "vocabulary" not in shared.summary


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # It leaves its files open.
def test_stock_spacy_package_leaves_it_out(folder, tmp_path):
    package(folder, tmp_path, create_sdist=False, create_wheel=False)
    with zipfile.ZipFile(_build_wheel(next(tmp_path.iterdir()))) as wheel:
        content = b"".join(map(wheel.read, wheel.namelist()))
    assert THRICE.encode() in content and SURNAME.encode() not in content


def test_synonyms_hold_it_only_if_the_user_asks_for_their_corpus(cli, folder, write, tmp_path):
    corpus = write(f"{SURNAME}lar me@{THRICE}lar.org")
    for options, expected in ((), False), (("--corpus", corpus), True):
        assert not cli("export", "synonyms", folder, output := tmp_path / "out.txt", *options).error
        assert (f"{SURNAME}lar => " in output.read_text()) == expected
        assert f"{THRICE}lar" not in output.read_text()


@pytest.mark.parametrize(
    "data",
    [
        {"words": COUNTS, "gold": {SURNAME: (SURNAME,)}},
        {"words": COUNTS, "lemmas": {SURNAME + "lar": SURNAME}},
        {"words": dict.fromkeys(COUNTS, 1)},
    ],
    ids=["label", "pair", "list without counts"],
)
def test_a_word_that_the_user_gave_is_shared(data):
    model = trained(**data).get_pipe("morph_segmenter").learnt
    assert model.shareable().lexicon.words.find([SURNAME])[0] >= 0


def test_a_corpus_is_counted_as_a_list_is(write):
    corpus = write(" ".join([*3 * list(toy.COUNTS), SURNAME, *3 * [THRICE]]))
    model = trained(corpus=corpus).get_pipe("morph_segmenter").learnt
    assert (holds(model, SURNAME), holds(model, THRICE)) == (False, True)
    assert SURNAME in srsly.msgpack_loads(zlib.decompress(model.summary["vocabulary"]))[0]
