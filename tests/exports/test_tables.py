import csv
import shutil
from pathlib import Path

import pytest
import spacy

from spacy_morphseg.exports.inventory import COLUMNS, write_table
from spacy_morphseg.exports.known_words import written_words
from tests import toy

STEM, OTHER = toy.STEMS[:2]


def read_rows(path, delimiter="\t"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["morph"]: row for row in csv.DictReader(file, delimiter=delimiter)}


def test_terms_go_from_the_folded_word_down_to_its_root(english):
    terms = english.get_pipe("morph_segmenter").terms
    assert terms(["Walkers", "cat", "1234567", ""]) == [
        ("walkers", "walker", "walk"),
        ("cat",),
        ("1234567",),
        (),
    ]
    assert {"rain", "coat"} < set(terms(["raincoats"])[0])


def test_synonyms_give_the_commonest_words_their_terms(cli, toy_path, segmenter, tmp_path):
    path = tmp_path / "synonyms.txt"
    for size in 50, 400:
        assert cli("export", "synonyms", toy_path, path, "--size", size).error is None
    rules = dict(line.split(" => ") for line in path.read_text("utf-8").splitlines()[1:])
    words = written_words(segmenter.learnt)[0][:400]
    assert [tuple(rules.get(word, word).split(", ")) for word in words] == segmenter.terms(words)
    assert rules.keys() <= set(words)
    assert rules[f"{STEM}lar"] == f"{STEM}lar, {STEM}"


def test_known_words_get_back_the_letters_that_folding_changed(write):
    words = write("straßen\t9\nstraße\t9\nλόγος\t9\n" + toy.word_list())
    segmenter = spacy.blank("xx").add_pipe("morph_segmenter")
    segmenter.initialize(words=words, lemmas=write("straßen\tstraße\n", "lemmas.tsv"))
    assert {"straßen", "straße", "λόγος"} < set(written_words(segmenter.learnt)[0])


def test_morphs_are_counted_in_a_corpus(cli, toy_path, write, tmp_path):
    corpus = write(f"{STEM.title()}lar, {STEM}lar {OTHER}lar {STEM}. 12 =1+1")
    assert cli("export", "morphs", toy_path, tmp_path / "m.csv", "--corpus", corpus).error is None
    assert [list(row.values()) for row in read_rows(tmp_path / "m.csv", ",").values()] == [
        [STEM, "stem", STEM, "3", "2", "1", f"{STEM}lar {STEM}"],
        ["lar", "suffix", "lar", "3", "2", "1", f"{STEM}lar {OTHER}lar"],
        [OTHER, "stem", OTHER, "1", "1", "1", f"{OTHER}lar"],
    ]


def test_morphs_are_otherwise_counted_in_the_training_words(cli, toy_path, tmp_path):
    for _ in range(2):
        assert cli("export", "morphs", toy_path, tmp_path / "m.tsv").error is None
    row = read_rows(tmp_path / "m.tsv")["miz"]
    # Training scales a list's counts so that its rarest word counts once.
    rarest = min(toy.COUNTS.values())
    counts = [round(n / rarest) for word, n in toy.COUNTS.items() if word.endswith("miz")]
    assert (int(row["types"]), int(row["tokens"])) == (len(counts), sum(counts))


def test_no_cell_starts_a_formula(tmp_path):
    write_table(tmp_path / "m.tsv", COLUMNS, [("=a", "+b", "@c", 1, 1, 1, "-d")])
    [row] = read_rows(tmp_path / "m.tsv").values()
    assert list(row.values()) == ["'=a", "'+b", "'@c", "1", "1", "1", "'-d"]


@pytest.mark.parametrize("command", ["tokenizer", "synonyms", "morphs"])
def test_a_format_1_pipeline_can_be_exported(cli, command, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "pipeline/format_1.zip", tmp_path)
    assert not cli("export", command, tmp_path, output := tmp_path / "out.tsv").error
    assert toy.STEMS[0] in (output / "tokenizer.json" if output.is_dir() else output).read_text(
        "utf-8"
    )


@pytest.mark.parametrize("command", ["synonyms", "morphs"])
def test_a_file_of_the_users_is_not_replaced(cli, toy_path, command, write):
    own = write("tv, television\n", "own.csv")
    assert "exists and is not" in cli("export", command, toy_path, own).error
