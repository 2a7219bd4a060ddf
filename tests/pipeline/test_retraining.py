"""What `initialize` takes from memory, and what it keeps from an earlier training."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import get_meta
from spacy.training import Example

from spacy_morphseg import MorphsegError
from spacy_morphseg.pipeline.meta import SAFE_REQUIREMENT, require_plugin
from spacy_morphseg.training.retraining import Kept
from tests import toy

A, B = toy.STEMS[:2]
WORDS = [*toy.UNSEEN, "abc"]


def blank(lang="xx"):
    nlp = spacy.blank(lang)
    return nlp, nlp.add_pipe("morph_segmenter")


def source_names(meta):
    return [source["name"] for source in meta["sources"]]


@pytest.fixture(scope="module")
def taught(tmp_path_factory, toy_files):
    folder, (nlp, segmenter) = tmp_path_factory.mktemp("taught"), blank()
    (folder / "gold.tsv").write_text("abc\ta bc\n")
    (folder / "lemmas.tsv").write_text(f"{A}lar\t{A}\n")
    data = {"words": toy_files.words, "gold": folder / "gold.tsv", "lemmas": folder / "lemmas.tsv"}
    segmenter.initialize(**data, lang="zu", starter=False, options={"seed": 7})
    nlp.to_disk(folder / "pipeline")
    return folder / "pipeline"


def test_retraining_with_nothing_new_gives_the_same_model(taught):
    nlp = spacy.load(taught)
    segmenter = nlp.get_pipe("morph_segmenter")
    before = segmenter.learnt
    nlp.initialize()
    assert segmenter.learnt is not before
    assert segmenter.learnt.summary == before.summary | {"read": {}}
    assert (segmenter.learnt.cutter.lang, segmenter.learnt.lemmas) == ("zu", {A + "lar": A})
    assert segmenter.analyse(WORDS) == [found.analysis for found in before.describe(WORDS)]


def test_what_is_given_again_replaces_only_its_own(taught):
    nlp = spacy.load(taught)
    segmenter = nlp.get_pipe("morph_segmenter")
    words = Counter(dict(list(toy.COUNTS.items())[:1500]))
    segmenter.initialize(words=words, gold={"xyz": ("xy", "z")}, lemmas={B + "nun": B})
    summary = segmenter.learnt.summary
    assert segmenter.segment(["abc", "xyz"]) == [("a", "bc"), ("xy", "z")]
    assert list(segmenter.learnt.lemmas) == [A + "lar", B + "nun"]
    assert summary["words"] == 1500
    assert (summary["settings"]["seed"], summary["settings"]["starter"]) == (7, False)
    assert source_names(nlp.meta) == ["gold.tsv", "lemmas.tsv"]
    segmenter.initialize(gold={"abc": [("ab", "c"), ("abc",)]})
    assert segmenter.segment(["abc", "xyz"]) == [("ab", "c"), ("xy", "z")]


def test_the_method_is_kept_unless_it_is_replaced():
    kept = Kept(summary={"settings": {"method": "semantic", "threshold": 0.3, "withdrawn": 1}})
    settings = kept.updated_settings({}, method=None).to_dict()
    assert (settings["method"], settings["threshold"]) == ("semantic", 0.3)
    assert kept.updated_settings({}, method="rules").options.method == "rules"


def test_fresh_keeps_nothing(taught):
    segmenter = spacy.load(taught).get_pipe("morph_segmenter")
    model = segmenter.initialize(words=toy.COUNTS, fresh=True).learnt
    assert (model.cutter.lang, model.gold, model.lemmas) == ("xx", {}, {})
    assert (model.summary["settings"]["seed"], model.summary["sources"]) == (0, [])


def test_a_pipeline_saved_without_its_words_asks_for_them(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    segmenter = spacy.load(tmp_path, exclude=["vocab"]).get_pipe("morph_segmenter")
    with pytest.raises(MorphsegError, match=r"saved without its words.*--fresh"):
        segmenter.initialize()
    assert segmenter.initialize(words=toy.COUNTS, starter=False).segment(["abc"]) == [("a", "bc")]


def test_docs_teach_what_their_file_does(write):
    lines = [f"{word}." for word in toy.COUNTS]
    docs = spacy.blank("xx").pipe(lines)
    from_docs = blank()[1].initialize(corpus=docs, skipgram=False).learnt
    from_file = blank()[1].initialize(corpus=write("\n".join(lines)), skipgram=False).learnt
    assert from_docs.summary["vocabulary"] == from_file.summary["vocabulary"]


def test_examples_give_labels(taught):
    nlp = spacy.load(taught)
    example = Example(nlp.make_doc("xyz uvw"), nlp.make_doc("xyz uvw"))
    example.reference[0]._.gold_morphs = ("x", "yz")
    nlp.initialize(lambda: [example])
    assert dict(nlp.get_pipe("morph_segmenter").learnt.gold) == {
        "abc": [("a", "bc")],
        "xyz": [("x", "yz")],
    }


def test_the_meta_names_the_data_and_its_licence(english):
    licences = {source["name"]: source.get("license") for source in english.meta["sources"]}
    assert licences["wordfreq"] == "CC BY-SA 4.0"
    assert english.meta["requirements"] == [SAFE_REQUIREMENT]


def test_spacy_package_writes_no_bare_name_even_for_a_sourced_segmenter(taught, tmp_path):
    nlp = spacy.blank("xx")
    nlp.meta["sources"] = ["A treebank"]
    nlp.add_pipe("morph_segmenter", source=spacy.load(taught))
    nlp.to_disk(tmp_path)
    meta = get_meta(tmp_path, json.loads((tmp_path / "meta.json").read_text()))
    assert [item for item in meta["requirements"] if "morphseg" in item] == [SAFE_REQUIREMENT]
    assert source_names(meta) == ["A treebank", "words.txt", "gold.tsv", "lemmas.tsv"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["spacy_morphseg>=0.1", "other"], ["other", SAFE_REQUIREMENT]),
        (["spacy-morphseg @ file:///a.whl"], ["spacy-morphseg @ file:///a.whl"]),
        (["spacy-morphseg-extra"], ["spacy-morphseg-extra", SAFE_REQUIREMENT]),
    ],
)
def test_only_a_bare_requirement_is_replaced(given, expected):
    require_plugin(meta := {"requirements": given})
    assert meta["requirements"] == expected
