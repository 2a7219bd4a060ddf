"""project.yml from raw text to an installed wheel, and then every example in the docs."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.gensim

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SENTENCE = (
    "1\tCats\tcat\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2\twalked\twalk\tVERB\tVBD\tTense=Past\t0\troot\t_\t_\n\n"
)


def run(command, folder):
    """Run with this environment's programs, and with the installed wheels first on the path."""
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(folder / "site"),
        "PYTHONUTF8": "1",
        "PYTHONWARNINGS": "error::FutureWarning,error::RuntimeWarning",
    }
    result = subprocess.run(
        command, shell=True, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project after `spacy project run all`, with the files that the docs name."""
    from gensim.test.utils import datapath

    folder = tmp_path_factory.mktemp("project")
    for name in "spacy_morphseg", "configs", "docs":
        shutil.copytree(ROOT / name, folder / name)
    for name in "project.yml", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    (folder / "scored.tsv").write_text("walked\twalk ed\n")
    run("spacy project run all . --vars.gold scored.tsv", folder)
    run("python -m pip install --quiet --no-index --no-deps --target site packages/*.whl", folder)
    shutil.rmtree(folder / "spacy_morphseg")
    text = Path(datapath("lee_background.cor")).read_text("utf-8")[:200_000]
    (folder / "shards").mkdir()
    files = {
        "corpus.txt": text + "\nthey walked" * 50,
        "shards/a.txt": "Cats walked\nzebras\n" + text[:100_000],
        "shards/b.txt": "zebras\n" + text[100_000:],
        "train.conllu": SENTENCE * 20,
        "dev.conllu": SENTENCE,
    }
    for name, content in files.items():
        (folder / name).write_text(content, "utf-8")
    return folder


def wheel_metadata(path):
    with zipfile.ZipFile(path) as wheel:
        return wheel.read(next(n for n in wheel.namelist() if n.endswith("/METADATA"))).decode()


def test_the_installed_pipeline_loads_by_name_without_gensim(project):
    (project / "use.py").write_text(
        """import sys
sys.modules["gensim"] = None
import spacy, spacy_morphseg
token = spacy.load("en_morphseg")("governmentless")[0]
print(token._.morphs, token._.has_composed_vector, "site" in spacy_morphseg.__file__.split("/"))
"""
    )
    assert run("python use.py", project) == "('govern', 'ment', 'less') True True\n"
    assert run("echo walked | spacy-morphseg segment en_morphseg", project) == "walk@@ ed\n"
    assert json.loads((project / "metrics/en.json").read_text())["f1"] == 1


def test_the_wheel_describes_itself_and_sends_pip_to_no_name_of_ours(project):
    metadata = wheel_metadata(project / "packages/en_morphseg-0.1.0-py3-none-any.whl")
    assert not re.search("Requires-Dist: spacy.morphseg", metadata)
    for row in "wordfreq | CC BY-SA 4.0", "method | evidence", "morphs_f | 100.0", "language | en":
        assert f"| {row} |" in metadata


def test_given_a_url_the_wheel_requires_the_plugin_from_there(project):
    url = "https://example.org/plugin.whl"
    run(f"spacy-morphseg package training/en alone --plugin-url {url}", project)
    metadata = wheel_metadata(next((project / "alone").iterdir()))
    assert re.findall(r"Requires-Dist: spacy.morphseg ?(.*)", metadata) == [f"@ {url}"]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_in_the_docs(page, project, monkeypatch):
    monkeypatch.chdir(project)
    names, checker = {}, doctest.OutputChecker()
    for kind, body in BLOCK.findall(page.read_text("utf-8")):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        elif kind == "console":
            for command, expected in re.findall(
                r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                output = run(command, project)
                assert checker.check_output(expected, output, doctest.ELLIPSIS), output
        else:
            (project / "recipe.py").write_text(body, "utf-8")
            run("python recipe.py", project)
            assert "\n2\tzebras\n" in (project / "counts.tsv").read_text()
            assert (project / "segmented/0.txt").read_text().startswith("Cat@@ s walk@@ ed\n")
