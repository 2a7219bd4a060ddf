import os
import subprocess
import sys

import pytest

from tests import toy

A = toy.STEMS[0]
TREEBANK = "1\tCats\tcat\tNOUN\tNNS\t_\t0\troot\t_\t_\n\n"
FILES = {
    "a.conllu": TREEBANK,
    "b.conllu": TREEBANK,
    "b.spacy": TREEBANK,
    "g.tsv": f"{A}lar\t{A} lar\n",
    "news.json": '{"text": "mine"}\n',
    "index.html": "<!DOCTYPE html>\n<p>mine",
}


@pytest.fixture
def folder(write, tmp_path, toy_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        write(content, name)
    os.link("g.tsv", "link.json")
    (tmp_path / "P").symlink_to(toy_path)
    return tmp_path


def is_untouched(folder):
    return all((folder / name).read_text("utf-8") == content for name, content in FILES.items())


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("convert a.conllu b.conllu", "must end in .spacy"),
        ("convert a.conllu b.spacy", "is not a DocBin"),
        ("evaluate P g.tsv --output g.tsv", "is also an input"),
        ("evaluate P g.tsv --output link.json", "is also an input"),
        ("evaluate P --output g.tsv", "is not a file of scores"),
        ("evaluate P g.tsv --output news.json", "is not a file of scores"),
        ("evaluate P g.tsv --output .", "is a folder"),
        ("render P word --output index.html", "is not a picture"),
    ],
)
def test_no_command_writes_over_an_input_or_another_kind_of_file(cli, folder, command, message):
    assert message in cli(*command.split()).error
    assert is_untouched(folder)


@pytest.mark.parametrize(
    "command",
    [
        "convert a.conllu new/a.spacy",
        "evaluate P g.tsv --output scores.json",
        "evaluate P --output scores.json",
        "render P word --output word.html",
        f"render P {A} --family --output word.svg",
    ],
)
def test_a_command_replaces_its_own_earlier_output(cli, folder, command):
    assert [cli(*command.split()).error for _ in range(2)] == [None, None]


def shell(command):
    program = f'"{sys.executable}" -m spacy_morphseg {command}'
    return subprocess.run(program, shell=True, capture_output=True, text=True, timeout=30)


def test_output_into_the_input_folder_is_not_read_back(folder):
    (folder / "texts").mkdir()
    (folder / "texts/a.txt").write_text(f"{A}lar\n", "utf-8")
    assert shell("segment P texts > texts/out.txt").returncode == 0
    assert (folder / "texts/out.txt").read_text("utf-8") == f"{A}@@ lar\n"


@pytest.mark.parametrize("command", ["segment P g.tsv >> g.tsv", "join < g.tsv >> g.tsv"])
def test_output_appended_to_an_input_is_refused(folder, command):
    assert "both an input and the output" in shell(command).stderr
    assert is_untouched(folder)
