import json
from importlib.metadata import version
from pathlib import Path

import pytest

from spacy_morphseg.pipeline.loading import load_segmenter
from spacy_morphseg.progress import progress
from spacy_morphseg.readers.wordlists import read_word_lists
from tests import toy

DEFAULTS = (Path(__file__).parents[2] / "configs/default.cfg").read_text("utf-8")
A, B = toy.STEMS[:2]
GOLD = "".join(f"{stem}lar\t{stem} lar\n" for stem in toy.STEMS[:9]) + f"{B}nun\t{B}nun\n"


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


def test_suggestions_teach_nothing_until_they_are_reviewed(
    cli, toy_path, toy_files, write, tmp_path, caplog
):
    rows = cli("suggest", toy_path, "-n", 7).out.splitlines()
    assert len(rows) == 7 and {row.split()[0] for row in rows} <= set(toy.COUNTS)
    assert "no reviewed row" in cli("evaluate", toy_path, write("\n".join(rows))).error
    word, morphs, _ = rows[0].split("\t")
    gold = write("\n".join([f"{word}\t{morphs}", *rows[1:]]))
    cli("train", tmp_path / "m", "--lang", "zu", "--words", toy_files.words, "--gold", gold)
    assert list(load_segmenter(tmp_path / "m").learnt.gold) == [word]
    assert "passed over 6 unreviewed" in caplog.text


def test_suggest_chooses_among_the_given_words(cli, toy_path, write):
    out = cli("suggest", toy_path, "--words", write("\n".join(toy.UNSEEN[:9]))).out
    assert {row.split()[0] for row in out.splitlines()} == set(toy.UNSEEN[:9])


def test_similarity_sets_of_one_name_each_get_a_score(cli, toy_path, write, tmp_path):
    options = []
    for folder, score in ("a", 9), ("b", 0):
        (tmp_path / folder).mkdir()
        pairs = write(f"{A}\t{A}lar\t{score}\n{A}\t{B}\t1\n", f"{folder}/pairs.tsv")
        options += ["--similarity", pairs]
    lines = cli("evaluate", toy_path, *options).out.splitlines()
    assert [float(line.split("rho")[1]) for line in lines if " rho" in line] == [100, -100]


def test_version(cli):
    assert cli("--version").out == f"spacy-morphseg {version('spacy-morphseg')}\n"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_progress_bars(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_terminal)
    list(progress("Reading", range(3), delay=0))
    assert ("Reading" in capsys.readouterr().err) == is_terminal


def test_the_counts_of_shards_add_up(cli, write):
    shards = [write("The cats, the =dogs\n", "a.txt"), write("the cats", "b.txt")]
    lists = [
        write(cli("count", shard, "--lang", "en").raw, f"{shard.stem}.tsv") for shard in shards
    ]
    assert read_word_lists(lists) == {"The": 1, "the": 2, "cats": 2, "dogs": 1}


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
        (["train", "out", "--lang", "tr", "--config", "seed.cfg"], "seed must be"),
        (["train", "out", "--lang", "tr", "--config", "granularity.cfg"], "granularity"),
        (["train", "out", "--lang", "tr", "--config", "unknown.cfg"], "unknown setting"),
        (["package", ".", "out", "--scores", "nowhere"], "nowhere: No such file"),
        (["package", ".", "out", "--scores", "latin.txt"], "not a file from `evaluate"),
        (["package", ".", "out", "--scores", "list.json"], "not a file from `evaluate"),
        (["package", ".", "out", "--version", "1/2"], "is not a version"),
        (["segment", "."], "is not a spaCy pipeline"),
        (["join", "latin.txt"], "--encoding"),
        (["join", "--encoding", "klingon"], "Unknown encoding"),
        (["join", "--marker", ""], "must not be empty"),
    ],
)
def test_bad_input_gets_one_message(cli, args, message, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("çay\n".encode("latin-1"), "latin.txt")
    write("[1]", "list.json")
    for name, old, new in (
        ("seed", "seed = 0", 'seed = "x"'),
        ("granularity", "granularity = 0.5", 'granularity = "x"'),
        ("unknown", "granularity", "grain"),
    ):
        write(DEFAULTS.replace(old, new), f"{name}.cfg")
    assert message in cli(*args).error
    assert not (tmp_path / "out").exists()


def test_evaluate_scores_lemmas_in_their_sentences(cli, toy_path, write):
    rows = enumerate([(f"{B}lar", B), (f"{B}nun", "other"), (".", "?")], 1)
    text = "".join(f"{n}\t{a}\t{b}\tX\t_\t_\t0\tdep\t_\t_\n" for n, (a, b) in rows)
    assert cli("evaluate", toy_path, "--lemmas", write(text)).out.split() == ["lemma_acc", "50.0"]
    assert "not CoNLL-U" in cli("evaluate", toy_path, "--lemmas", write("went\tgo\n")).error
