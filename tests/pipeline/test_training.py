import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import spacy
import srsly

from spacy_morphseg import MorphsegError
from spacy_morphseg.training.learning import Learner
from tests import toy

A, B = toy.STEMS[0], toy.STEMS[40]


def blank(lang="xx"):
    return spacy.blank(lang).add_pipe("morph_segmenter")


@pytest.mark.gensim
def test_a_corpus_gives_vectors_for_every_spelling(toy_files):
    segmenter = blank("xx").initialize(corpus=toy_files.corpus, skipgram={"width": 30})
    base, title, form, other = segmenter.embed([A, A.title(), A + "lar", B + "lar"])
    assert A.title() in segmenter.vocab.strings and (base == title).all()
    assert toy.cosine(base, form) > toy.cosine(base, other) + 0.3
    assert A + "lar" in segmenter.forms(A + "lar")


def test_vectors_can_come_from_a_pipeline(toy_files, toy_path, nlp):
    segmenter = blank("tr").initialize(words=toy_files.words, vectors=toy_path, starter=False)
    assert segmenter.embed([toy.UNSEEN[0]])[0] == pytest.approx(nlp(toy.UNSEEN[0]).vector)


@pytest.mark.parametrize("repeats", [1, 5])
@pytest.mark.gensim
def test_a_ten_word_corpus_is_refused(repeats, write):
    text = "one cat sees two cats and three dogs bark loudly "
    with pytest.raises(MorphsegError, match="Too few words"):
        blank("xx").initialize(corpus=write(text * repeats))


def test_a_language_that_wordfreq_lacks_asks_for_data():
    with pytest.raises(MorphsegError, match=r"'zu'.*--words or --corpus"):
        blank("xx").initialize(lang="zu")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "magic"}, "Unknown method 'magic'"),
        ({"options": {"sead": 1}}, "Unknown setting 'sead'"),
        ({"skipgram": {"width": 0}}, "must be positive"),
        ({"options": {"seed": "x"}}, "seed must be of type int"),
        ({"options": {"max_words": True}}, "max_words must be of type int"),
        ({"skipgram": {"width": 1.5}}, "width must be of type int"),
        ({"starter": "no"}, "starter must be of type bool"),
        ({"options": ["seed"]}, "options must be of type Mapping"),
        ({"method": 3}, "method must be of type str"),
        ({"words": 3}, "words must be a path"),
        ({"words": {"walk": "often"}}, "words must map words to counts"),
        ({"corpus": {"walk": 3}}, "counts as `words`"),
        ({"gold": {"walked": "walk ed"}}, "must be a tuple of strings"),
        ({"gold": {"walked": ("walk", "s")}}, "do not spell"),
        ({"lemmas": {"walked": None}}, "lemmas must map"),
        ({"corpus": "missing.txt"}, "missing.txt does not exist"),
        ({"vectors": "missing.vec"}, "vectors already"),
    ],
)
def test_a_failed_initialize_leaves_the_model(segmenter, settings, message):
    with pytest.raises(MorphsegError, match=message):
        segmenter.initialize(**settings)
    assert segmenter.segment([A + "lar"]) == [(A, "lar")]


@pytest.mark.parametrize("name", ["default", "ustun-can", "soricut-och"])
@pytest.mark.gensim
def test_configs_assemble(name, toy_files):
    overrides = {"nlp.lang": "xx", "paths.corpus": str(toy_files.corpus)}
    config = spacy.util.load_config(Path(__file__).parents[2] / f"configs/{name}.cfg", overrides)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    assert nlp(A + "nun")._.morphs == [(A, "nun")]


@pytest.mark.gensim
def test_the_same_inputs_give_the_same_model_whatever_the_hash_seed(toy_files, write, tmp_path):
    gold = write(f"{A}lar\t{A} lar\n{B}miz\t{B} miz\n")
    options = "--lang=zu", "--corpus", toy_files.corpus, "--gold", gold
    for seed in "12":
        command = [sys.executable, "-m", "spacy_morphseg", "train", tmp_path / seed, *options]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    for name in "morph_segmenter/model.msgpack", "vocab/vectors", "vocab/key2row":
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_the_number_of_cores_changes_no_model(toy_files, monkeypatch):
    saved = set()
    for cores in 1, 4:
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        saved.add(blank().initialize(words=toy_files.words, vectors=toy_files.vectors).to_bytes())
    assert len(saved) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-100], "damaged"),
        (lambda content: content[:-1] + b"!", "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: srsly.msgpack_dumps({"format": 99}), "newer spacy-morphseg"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(nlp, tmp_path, damage, message):
    nlp.to_disk(tmp_path)
    model = tmp_path / "morph_segmenter/model.msgpack"
    model.write_bytes(damage(model.read_bytes()))
    with pytest.raises(MorphsegError, match=message):
        spacy.load(tmp_path)


@pytest.mark.parametrize("version", [1, 2])
def test_a_pipeline_saved_by_an_earlier_release_opens_whole(tmp_path, version):
    shutil.unpack_archive(Path(__file__).with_name(f"format_{version}.zip"), tmp_path)
    spacy.load(tmp_path).to_disk(tmp_path / "again")
    for nlp in map(spacy.load, (tmp_path, tmp_path / "again")):
        segmenter, (new, labelled) = nlp.get_pipe("morph_segmenter"), nlp(f"{toy.UNSEEN[0]} abc")
        assert [morph[:2] for morph in new._.analysis] == [
            (new.text[:5], "stem"),
            ("miz", "suffix"),
        ]
        assert labelled._.morphs == ("a", "bc")
        assert toy.cosine(new.vector, toy.TRUE_VECTORS[new.text]) > 0.93
        assert segmenter.base_form(new.text) == new._.stem == new._.lemma == new.text[:5]
        # It reads no context, so a name is cut like any word.
        assert nlp(f"{A} {B.title()}lar")[1]._.morphs == (B.title(), "lar")
        paired = {toy.STEMS[3] + "nun": toy.STEMS[4]} if version == 2 else {}
        assert segmenter.learnt.lemmas == paired
        assert [nlp(form)[0]._.lemma for form in paired] == list(paired.values())


def test_training_from_the_language_alone_is_cached_and_a_users_data_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHSEG_CACHE", str(tmp_path))
    settings = {"lang": "sk", "starter": False, "options": {"max_words": 2000}}
    first = blank().initialize(**settings).to_bytes()
    (path,) = tmp_path.iterdir()
    blank().initialize(**settings, gold={"zzyzx": ("zzy", "zx")})
    assert list(tmp_path.iterdir()) == [path] and b"zzyzx" not in path.read_bytes()
    with patch.object(Learner, "model", side_effect=AssertionError):
        assert blank().initialize(**settings).to_bytes() == first
    path.write_bytes(path.read_bytes()[:-1])
    assert blank().initialize(**settings).to_bytes() == first


def test_a_model_is_plain_data(nlp, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path)
    for name in "load", "loads", "Unpickler":
        monkeypatch.delattr(f"pickle.{name}")
    assert spacy.load(tmp_path)(toy.UNSEEN[0])[0].has_vector
