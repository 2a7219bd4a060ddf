"""From a linguist's own texts, in their own alphabet, to glossed text and a paradigm table."""

import csv

import pytest
import spacy

from spacy_morphseg import count_words, render
from spacy_morphseg.cli import main
from spacy_morphseg.data.alphabet import find_letters
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.text.private import is_private
from tests import toy

STEMS = [stem.replace("k", "k'").replace("h", "3") for stem in toy.STEMS[:150]]
LAST = next(stem for stem in STEMS if stem.endswith("'"))
A = next(stem for stem in STEMS if stem.isalpha())


def texts():
    """The suffix -n is a genitive before a word, and a past at the sentence's end."""
    for at, (first, second) in enumerate(zip(STEMS, STEMS[1:] + STEMS[:1], strict=True)):
        plural = f" {first}lar", f" {first}-ler", f" thing{at}-PL"
        tiers = (
            f"\\t {first}mi{plural[0] * (first != A)} {first}n {second} {second}n.",
            f"\\m {first}=mi{plural[1] * (first != A)} {first}-n {second}-Ø {second}-n",
            f"\\g thing{at}=Q{plural[2] * (first != A)} thing{at}-GEN "
            f"thing{(at + 1) % 150}-SG thing{(at + 1) % 150}-PST",
        )
        yield "\n".join(tiers) + "\n\\l An English translation.\n\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    (folder / "texts.txt").write_text("".join(texts()), "utf-8")
    with pytest.raises(SystemExit, match="0"), pytest.MonkeyPatch.context() as patch:
        patch.setattr("signal.signal", lambda *_: None)
        main(["train", str(folder / "own"), "--lang", "xx", "--gold", str(folder / "texts.txt")])
    return folder


@pytest.fixture(scope="module")
def field(folder):
    return spacy.load(folder / "own")


NAME = f"thing{STEMS.index(A)}"


@pytest.mark.parametrize(
    ("words", "letters"),
    [
        (STEMS, "'3"),
        ([*toy.STEMS, *(f"{stem}'da" for stem in toy.STEMS[:50])], ""),
        ([*toy.STEMS, *(f"l'{stem}" for stem in toy.STEMS[:50])], ""),
        ([*toy.STEMS, *(f"a{n % 10}b{n // 10}c" for n in range(100))], ""),
        ([*toy.STEMS, *(stem[:2] + ":" + stem[3:] for stem in toy.STEMS[:50])], ":"),
    ],
    ids=["consonants", "a suffix's mark", "elision", "codes", "length"],
)
def test_letters_are_found_from_words(words, letters):
    assert find_letters(words, {}, "xx", 2) == letters


def test_labels_outrank_the_words():
    assert find_letters(STEMS, {"a'b": [("a", "'b")], "c'd": [("c", "'d")]}, "xx", 2) == "3"
    assert find_letters([], {"a7b": [("a7", "b")], "7ul": [("7ul",)]}, "xx", 2) == "7"


def test_count_obeys_given_letters_and_still_drops_private_strings(write):
    words = "3ebiisiit ka1ta3 7ul t@ka wa:ki nuhu'"
    corpus = write(f"{words}, me@t3st.org 3317733 a8f3k2j9q5")
    assert list(count_words(spacy.blank("xx"), corpus, letters="'137@:")) == words.split()
    assert is_private("3ebiisiit3a") and not is_private("3ebiisiit3a", "3")


@pytest.mark.parametrize("apostrophe", "'’ʼ")
def test_the_tokenizer_and_the_model_keep_the_letters(field, apostrophe):
    stem = LAST.replace("'", apostrophe)
    doc = field(f"({stem}), {stem}lar {stem}.")
    assert doc._.morphs == [("(",), (stem,), (")",), (",",), (stem, "lar"), (stem,), (".",)]


def test_a_stock_pipelines_tokenizer_is_left_alone(folder):
    nlp = spacy.blank("xx")
    nlp.add_pipe("tagger")
    before = nlp.tokenizer.to_bytes(exclude=["vocab"])
    nlp.add_pipe("morph_segmenter").initialize(gold=folder / "texts.txt")
    assert nlp.tokenizer.to_bytes(exclude=["vocab"]) == before


def test_glosses_follow_the_neighbours_and_an_unknown_morph_has_stars(field):
    doc = field(f"{A}lar {A}n {A} {A}n. wuwuwlar")
    glosses = ["-PL", "-GEN", "-SG", "-PST"]
    assert doc._.gloss == [*(NAME + gloss for gloss in glosses), ".", "***-PL"]
    assert [(m.canonical, m.gloss) for m in doc[0]._.analysis] == [(A, NAME), ("ler", "PL")]
    assert [m.is_clitic for m in field(A + "mi")[0]._.analysis] == [False, True]
    assert ">GEN</text>" in render(doc, jupyter=False)


def test_translations_are_no_words(field):
    assert field.get_pipe("morph_segmenter").learnt.lexicon.words.find(["english", A])[0] == -1


@pytest.mark.parametrize(
    ("form", "mark"),
    [("interlinear", "\\status unreviewed\n"), ("flextext", ' analysisStatus="guess"')],
)
def test_guesses_are_read_back_but_teach_only_once_the_mark_is_cleared(
    cli, folder, write, form, mark
):
    out = cli(
        "segment", folder / "own", "--format", form, stdin=f"{A}lar {A}mi, {A} <b>&\n".encode()
    ).out
    assert read_gold(write(out), "xx") == {}
    gold = read_gold(write(out.replace(mark, "")), "xx")
    assert [gold[A + ending][0].units[1] for ending in ("lar", "mi")] == [
        (("ler", "PL", "-"),),
        (("mi", "Q", "="),),
    ]


def test_interlinear_output_keeps_the_tiers_that_are_there(cli, folder, write):
    done = "\\ref 1\n\\tx mine\n\\mb mi-ne\n\\ge MY-OWN\n\n"
    source = write(f"{done}\\ref 2\n\\tx {A}lar.\n\\ft Things.\n")
    assert cli("segment", folder / "own", source, "--format", "interlinear").out == (
        f"{done}\\ref 2\n\\tx {A}lar.\n\\mb {A}-ler\n\\ge {NAME}-PL\n"
        f"\\ft Things.\n\\status unreviewed\n\n"
    )
    assert cli("segment", folder / "own", source).out.endswith(f"\n{A}@@ lar.\n")


def test_conllu_gains_glosses_and_marks_clitics(cli, folder):
    row = f"1\t{A}mi" + "\t_" * 8 + "\n"
    out = cli("segment", folder / "own", "--format", "conllu", stdin=row.encode()).out
    assert out.split("\t")[-1] == f"MSeg={A}=mi|MGloss={NAME}=Q\n"


def test_paradigms_as_a_table_and_a_page(cli, folder, tmp_path):
    for name in "p.csv", "p.html", "p.csv", "p.html":
        assert not cli("export", "paradigms", folder / "own", tmp_path / name).error
    with (tmp_path / "p.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["stem"] == A)
    assert (row["gloss"], row["STEM-n"], row["STEM-ler"]) == (NAME, f"{A}n (2)", "")
    assert f"{LAST[:-1]}&#39;lar (1)" in (tmp_path / "p.html").read_text("utf-8")


def test_retraining_keeps_the_texts_and_counts_none_twice(folder):
    segmenter = spacy.load(folder / "own").get_pipe("morph_segmenter")
    counts = segmenter.learnt.lexicon.counts.tolist()
    for given in {}, {"gold": folder / "texts.txt"}:
        assert segmenter.initialize(**given).learnt.lexicon.counts.tolist() == counts
        assert segmenter.analyse([A + "lar"])[0][1].gloss == "PL"


def test_a_paradigm_table_without_glosses_replaces_its_earlier_self(cli, toy_path, tmp_path):
    path = tmp_path / "paradigms.csv"
    for _ in range(2):
        assert not cli("export", "paradigms", toy_path, path).error
    assert "STEM" in path.read_text("utf-8").split(",")[1]
