import shutil
import zipfile

import spacy


def test_a_wheel_holds_only_the_pipelines_own_parts(cli, toy_path, write, tmp_path):
    folder = shutil.copytree(toy_path, tmp_path / "m")
    for name in "corpus.txt", "vocab/gold.tsv", "morph_segmenter/gold.tsv", "README.md":
        write("private", f"m/{name}")
    write("Terms", "m/LICENSE")
    assert cli("package", folder, tmp_path, "--version", "1.0").error is None
    with zipfile.ZipFile(tmp_path / "tr_morphseg-1.0-py3-none-any.whl") as wheel:
        assert not [name for name in wheel.namelist() if wheel.read(name) == b"private"]
        wheel.extractall(tmp_path)
    shipped = tmp_path / "tr_morphseg/tr_morphseg-1.0"
    assert (shipped / "LICENSE").read_text() == "Terms"
    assert "vocabulary" not in spacy.load(shipped).get_pipe("morph_segmenter").learnt.summary
