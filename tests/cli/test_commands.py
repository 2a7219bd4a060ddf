import json
import subprocess
import sys

import pytest
import spacy

from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.readers.wordlists import read_word_lists
from tests import toy

A, B = toy.STEMS[:2]
GOLD = "".join(f"{stem}lar\t{stem} lar\n" for stem in toy.STEMS[:9]) + f"{B}nun\t{B}nun\n"


def test_segment_marks_cuts_in_running_text(cli, toy_path):
    result = cli("segment", toy_path, stdin=f"({A.title()}lar, {B}) 12-3\n".encode())
    assert result.out == f"({A.title()}@@ lar, {B}) 12-3\n"


def test_segment_reads_only_the_segmenter(cli, nlp, tmp_path):
    nlp.add_pipe("sentencizer")
    nlp.rename_pipe("morph_segmenter", "cutter")
    nlp.to_disk(tmp_path)
    for part in "vocab/vectors", "sentencizer.json":
        (tmp_path / part).write_bytes(b"broken")
    assert cli("segment", tmp_path, stdin=f"{A}lar".encode()).out == f"{A}@@ lar"


@pytest.mark.parametrize("options", [[], ["--marker", "-"], ["--encoding", "utf-16"]])
@pytest.mark.parametrize("n_process", [1, 2])
def test_join_restores_the_exact_input(cli, toy_path, write, options, n_process):
    text = f"\ufeff{A}lar@@ {B}-nun\r\n\t  @@ @@ {A}dan e\u0301\r{B}miz"
    content = text.encode("utf-16" if "utf-16" in options else "utf-8")
    marked = cli("segment", toy_path, write(content), "-n", n_process, *options).raw
    assert len(marked) > len(content)
    assert cli("join", *options, stdin=marked).raw == content


def test_segment_writes_annotations_and_json_lines(cli, toy_path):
    text = f"— {A}lar,\n“{B}”"
    words = cli("segment", toy_path, "--format", "words", stdin=text.encode()).out
    assert words == f"{A}lar\t{A} lar\n{B}\t{B}\n"
    lines = cli("segment", toy_path, "--format", "jsonl", stdin=text.encode()).out.splitlines()
    first, second = map(json.loads, lines)
    assert text[second["offset"] :].startswith(second["word"])
    assert first["morphs"][1].items() >= {"text": "lar", "kind": "suffix", "start": 5}.items()


@pytest.mark.parametrize("n_process", "12")
def test_segment_ends_quietly_on_a_closed_pipe(toy_path, write, n_process):
    path = write(f"{A}lar {B}nun\n" * 300_000)
    command = [sys.executable, "-m", "spacy_morphseg", "segment", toy_path, path, "-n", n_process]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == f"{A}@@ lar {B}@@ nun\n".encode()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_evaluate_scores_and_lists_errors(cli, toy_path, write, tmp_path):
    pairs = write(f"{A}\t{A}lar\t9\n{A}\t{B}\t1\n", "pairs.tsv")
    options = "--errors", "--similarity", pairs, "--output", tmp_path / "scores.json"
    assert f"{B}nun\t{B} nun\t{B}nun\n" in cli("evaluate", toy_path, write(GOLD), *options).out
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert (scores["precision"], scores["recall"]) == (0.9, 1)
    assert scores["pairs rho"] == pytest.approx(1)


def test_explain(cli, toy_path):
    word = toy.UNSEEN[0]
    out = cli("explain", toy_path, word, A).out
    for part in f"{word[:5]}|miz", "-[suffix:", "composed from", "its own row in the table":
        assert part in out


def test_suggestions_can_be_passed_back_as_gold(cli, toy_path, toy_files, write):
    out = cli("suggest", toy_path, "-n", 7, "--words", toy_files.words).out
    gold = read_gold(write(out), "tr")
    assert len(gold) == 7 and set(gold) <= set(toy.COUNTS)


def test_the_counts_of_shards_add_up(cli, write):
    shards = [write("The cats, the =dogs\n", "a.txt"), write("the cats", "b.txt")]
    lists = [
        write(cli("count", shard, "--lang", "en").raw, f"{shard.stem}.tsv") for shard in shards
    ]
    assert read_word_lists(lists) == {"The": 1, "the": 2, "cats": 2, "dogs": 1}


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
    base = spacy.blank("tr")
    base.add_pipe("sentencizer")
    base.to_disk(tmp_path / "base")
    cli("train", tmp_path / "out", "--base", tmp_path / "base", "--words", toy_files.words)
    assert spacy.load(tmp_path / "out").pipe_names == ["morph_segmenter", "sentencizer"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["train", "out"], "--lang"),
        (["train", "out", "--lang", "zu"], "--words or --corpus"),
        (["train", "out", "--lang", "Turkish"], "not a language code"),
        (["train", "out", "--lang", "tr", "--corpus", "nowhere"], "nowhere does not exist"),
        (["train", "out", "--lang", "tr", "--vectors", "nowhere"], "nowhere does not exist"),
        (["train", "out", "--lang", "tr", "--words", "latin.txt"], "--encoding"),
        (["train", "out", "--lang", "tr", "--config", "latin.txt"], "not a config"),
        (["segment", "."], "is not a spaCy pipeline"),
        (["join", "latin.txt"], "--encoding"),
        (["join", "--encoding", "klingon"], "Unknown encoding"),
        (["join", "--marker", ""], "must not be empty"),
    ],
)
def test_bad_input_gets_one_message(cli, args, message, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("çay\n".encode("latin-1"), "latin.txt")
    assert message in cli(*args).error
    assert not (tmp_path / "out").exists()
