import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from tests import toy


@pytest.fixture
def earlier(toy_path, tmp_path):
    return Path(shutil.copytree(toy_path, tmp_path / "model"))


def retrain(folder, toy_files):
    return (
        "train",
        str(folder),
        "--lang",
        "tr",
        "--no-starter",
        "--fresh",
        "--words",
        str(toy_files.words),
    )


def is_the_earlier_model(folder):
    return spacy.load(folder)(toy.UNSEEN[0])[0].has_vector


def test_a_folder_that_is_no_pipeline_is_never_replaced(cli, toy_files, write, tmp_path):
    notes = write("mine", "config.cfg")
    assert "is not a pipeline" in cli(*retrain(tmp_path, toy_files)).error
    assert notes.read_text() == "mine"


def test_a_pipeline_never_loses_its_other_components(cli, toy_files, tmp_path):
    nlp = spacy.blank("tr")
    nlp.add_pipe("sentencizer")
    nlp.to_disk(tmp_path / "mine")
    command = retrain(tmp_path / "mine", toy_files)
    assert "sentencizer would be lost" in cli(*command).error
    assert cli(*command, "--base", tmp_path / "mine").error is None


def test_replacing_a_pipeline_keeps_the_users_own_files_and_permissions(cli, earlier, toy_files):
    own = [earlier / name for name in ("notes.txt", "vocab/notes", "morph_segmenter/gold.tsv")]
    for path in own:
        path.write_text("mine")
    modes = {earlier: 0o700, earlier / "vocab": 0o750, earlier / "vocab/strings.json": 0o600}
    for path, mode in modes.items():
        path.chmod(mode)
    assert cli(*retrain(earlier, toy_files)).error is None
    assert not is_the_earlier_model(earlier)
    assert [path.read_text() for path in own] == ["mine"] * 3
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes
    assert list(earlier.parent.iterdir()) == [earlier]


def test_a_full_disk_leaves_the_earlier_model(cli, earlier, toy_files, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "No space left on device" in cli(*retrain(earlier, toy_files)).error
    assert is_the_earlier_model(earlier)
    assert list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_kill_during_saving_leaves_the_earlier_model(cli, earlier, toy_files, step):
    code = f"""
import os, pathlib
from spacy_morphseg.cli import main
real = pathlib.Path.{step}
pathlib.Path.{step} = lambda *args: (real(*args), os._exit(9))
main({list(retrain(earlier, toy_files))})
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9
    assert cli("explain", earlier, "word").error is None
    assert is_the_earlier_model(earlier)
