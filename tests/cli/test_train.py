import json
import shutil
from pathlib import Path

import pytest
import spacy

from spacy_morphseg.cli.saving import sole_training
from spacy_morphseg.pipeline.loading import load_segmenter
from tests import toy

CONFIGS = Path(__file__).parents[2] / "configs"
A, B = toy.STEMS[:2]
GOLD = "".join(f"{stem}lar\t{stem} lar\n" for stem in toy.STEMS[:9]) + f"{B}nun\t{B}nun\n"


def test_train_for_a_language_that_spacy_lacks(cli, toy_files, write, tmp_path):
    output = tmp_path / "zu"
    options = "--words", toy_files.words, "--gold", write(GOLD), "--data-license", "CC0"
    assert cli("train", output, "--lang", "zu", *options).error is None
    nlp = spacy.load(output)
    assert nlp(f"{B}nun {A}miz")._.morphs == [(f"{B}nun",), (A, "miz")]
    assert nlp.meta["morphseg"]["language"] == "zu"
    assert "| words.txt | CC0 |" in (output / "README.md").read_text("utf-8")
    assert "Scores on 2 gold words" in (output / "report.html").read_text("utf-8")


def test_train_adds_to_a_base_pipeline(cli, toy_files, tmp_path):
    base = spacy.blank("xx")
    base.add_pipe("sentencizer")
    base.to_disk(tmp_path / "base")
    cli("train", tmp_path / "out", "--base", tmp_path / "base", "--words", toy_files.words)
    assert spacy.load(tmp_path / "out").pipe_names == ["morph_segmenter", "sentencizer"]


@pytest.fixture(scope="module")
def taught_path(toy_files, tmp_path_factory):
    nlp = spacy.blank("xx")
    nlp.add_pipe("morph_segmenter", "cutter", config={"granularity": 0.75}).initialize(
        lang="zu",
        words=toy_files.words,
        vectors=toy_files.vectors,
        gold={f"{B}nun": (f"{B}nun",)},
        lemmas={f"{A}lar": A},
        method="semantic",
        options={"seed": 7, "composition": "sequences", "graph_words": 200},
    )
    nlp.to_disk(path := tmp_path_factory.mktemp("taught") / "m")
    return path


@pytest.fixture
def taught(taught_path, toy_files, tmp_path, monkeypatch):
    """The pipeline `m`, and the files `words` and `vectors`, in the working folder."""
    monkeypatch.chdir(tmp_path)
    for name in "words", "vectors":
        shutil.copy(getattr(toy_files, name), name)
    return Path(shutil.copytree(taught_path, "m"))


def teaching_of(folder):
    segmenter = load_segmenter(str(folder))
    model = segmenter.learnt
    settings = model.method, model.summary["settings"]["seed"], segmenter.granularity
    return model.cutter.lang, list(model.gold), dict(model.lemmas), *settings


@pytest.mark.parametrize("options", ["--base m", "", "--lang zu --words words --vectors vectors"])
def test_retraining_keeps_the_labels_method_language_and_settings(cli, taught, options):
    assert "add --fresh" in cli("train", "m", *options.split()).out
    assert teaching_of(taught) == ("zu", [f"{B}nun"], {f"{A}lar": A}, "semantic", 7, 0.75)
    assert spacy.load(taught).vocab.vectors.size


def test_what_the_user_gives_replaces_what_was_kept(cli, taught, write):
    config = (CONFIGS / "default.cfg").read_text("utf-8").replace("ity = 0.5", "ity = 0.2")
    config = config.replace('composition = "family"', "")
    options = "--config", write(config), "--lemmas", write(f"{B}miz\t{B}\n", "lemmas.tsv")
    assert cli("train", "m", "--base", "m", "--no-starter", *options).error is None
    lemmas = {f"{A}lar": A, f"{B}miz": B}
    assert teaching_of(taught) == ("zu", [f"{B}nun"], lemmas, "evidence", 0, 0.2)
    assert spacy.load(taught).meta["morphseg"]["starter"] is False


@pytest.mark.parametrize("options", ["--base m", "--lang zu"])
def test_fresh_keeps_nothing_that_was_taught(cli, taught, options):
    assert cli("train", "m", "--fresh", "--words", "words", *options.split()).error is None
    assert teaching_of(taught)[:5] == ("zu", [], {}, "evidence", 0)


def test_labels_are_not_lost_to_another_language_or_base(cli, taught, toy_path):
    before = teaching_of(taught)
    assert "--fresh" in cli("train", "m", "--lang", "tr", "--words", "words").error
    assert "is for zu" in cli("train", "m", "--base", "m", "--lang", "tr").error
    assert "--fresh" in cli("train", "m", "--base", toy_path).error
    cli("train", "other", "--lang", "zu", "--words", "words")
    assert "would be lost" in cli("train", "m", "--base", "other").error
    assert teaching_of(taught) == before


def test_training_does_not_read_its_own_last_output(cli, tmp_path):
    (tmp_path / "text.txt").write_text(" ".join(toy.COUNTS), "utf-8")
    command = (
        "train",
        tmp_path / "m",
        "--lang",
        "zu",
        "--corpus",
        tmp_path,
        "--fresh",
        "--no-vectors",
    )
    for _ in range(2):
        assert cli(*command).error is None
        assert spacy.load(tmp_path / "m").meta["morphseg"]["words"] == len(toy.COUNTS)


@pytest.mark.parametrize("options", ["--base m", "--lang zu --fresh --words words"])
def test_retraining_keeps_what_the_user_wrote(cli, taught, options):
    edits = {"name": "news", "version": "2.0.0", "author": "Me", "license": "CC0", "notes": "Hi"}
    meta = json.loads((taught / "meta.json").read_text())
    (taught / "meta.json").write_text(json.dumps(meta | edits))
    (taught / "README.md").write_text("Mine")
    assert cli("train", "m", *options.split()).error is None
    assert spacy.load(taught).meta.items() >= edits.items()
    assert (taught / "README.md").read_text() == "Mine"


def test_a_card_that_nobody_edited_is_rewritten(cli, taught):
    for method in "rules", "semantic":
        cli("train", "m", "--method", method)
        assert f"| method | {method} |" in (taught / "README.md").read_text("utf-8")


def test_a_base_is_credited_and_its_terms_are_joined_by_the_datas(cli, taught):
    base = spacy.blank("xx")
    base.meta |= {"name": "core", "version": "3.0.0", "author": "Them", "license": "MIT"}
    base.to_disk("base")
    Path("base/LICENSE").write_text("Their terms")
    for terms in "CC BY 4.0", "CC BY-SA 4.0":
        cli(
            "train", "out", "--base", "base", "--words", "words", "--fresh", "--data-license", terms
        )
    meta = spacy.load("out").meta
    assert (meta["name"], meta["version"], meta["author"]) == ("core_morphseg", "0.0.0", "")
    assert meta["license"].startswith("MIT; data: CC BY-SA 4.0")
    assert meta["sources"][0] == {"name": "xx_core 3.0.0", "author": "Them", "license": "MIT"}
    assert Path("out/LICENSE").read_text() == "Their terms"


def test_labels_and_pairs_add_up_over_one_base(cli, taught, write):
    for word in "abc", "xyz":
        gold = write(f"{word}\t{word[0]} {word[1:]}\n{word}s\t{word} s\tno\n")
        pairs = ["--lemmas", write("abcs\tabc\n", "pairs.tsv")] * (word == "abc")
        out = cli("train", "out", "--base", "m", "--gold", gold, *pairs).out
        assert "Read 1 labelled words, and skipped 1." in out
    assert teaching_of("out")[1:3] == (["abc", f"{B}nun", "xyz"], {"abcs": "abc", f"{A}lar": A})


@pytest.mark.parametrize("options", ["--words words", "--corpus words", "--vectors vectors"])
def test_new_data_keeps_the_vectors_and_the_tokenizer(cli, taught, options):
    nlp = spacy.load(taught)
    nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim"}, {"ORTH": "me"}])
    nlp.to_disk(taught)
    assert cli("train", "m", *options.split()).error is None
    nlp = spacy.load(taught)
    assert [token.text for token in nlp("gimme")] == ["gim", "me"]
    assert nlp.vocab.vectors.shape == toy.TABLE.shape


def test_a_second_training_in_one_folder_is_refused(cli, taught):
    with sole_training(taught):
        assert "Another training" in cli("train", "m").error


def test_what_a_killed_run_was_saving_is_cleared(cli, taught):
    for folder in ".m.k3j2h1g0/m", ".m.my_notes/notes":
        Path(folder).mkdir(parents=True)
    assert cli("train", "m").error is None
    assert [path.name for path in Path().glob(".m*")] == [".m.my_notes"]


def test_without_gensim_a_corpus_needs_no_vectors(cli, taught, monkeypatch):
    monkeypatch.setattr("spacy_morphseg.readers.gensim_extra.find_spec", lambda name: None)
    command = "train", "new", "--lang", "zu", "--corpus", "words"
    error = cli(*command).error
    assert "-c conda-forge python=3.14 gensim" in error and "--no-vectors" in error
    assert cli(*command, "--no-vectors").error is None
