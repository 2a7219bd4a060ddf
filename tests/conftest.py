import io
import os
import signal
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
import spacy
import wordfreq
from hypothesis import settings

from spacy_morphseg.cli import main
from tests import toy

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")


SLOWEST = "test_workflow.py", "test_real_languages.py"


def pytest_collection_modifyitems(items):
    # Each worker starts on one of these, so that neither is left running alone at the end.
    items.sort(key=lambda item: item.path.name not in SLOWEST)
    for item in items:
        if item.get_closest_marker("gensim") and not find_spec("gensim"):
            item.add_marker(pytest.mark.skip(reason="It needs gensim."))


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Never the user's own. Parallel workers share it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORPHSEG_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def toy_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    contents = {"words": toy.word_list(), "vectors": toy.vector_file(), "corpus": toy.corpus()}
    for name, content in contents.items():
        (folder / f"{name}.txt").write_text(content, "utf-8")
    return SimpleNamespace(**{name: folder / f"{name}.txt" for name in contents})


@pytest.fixture(scope="session")
def toy_path(toy_files, tmp_path_factory):
    nlp = spacy.blank("tr")
    segmenter = nlp.add_pipe("morph_segmenter")
    segmenter.initialize(words=toy_files.words, vectors=toy_files.vectors, starter=False)
    nlp.to_disk(path := tmp_path_factory.mktemp("pipelines") / "toy")
    return path


@pytest.fixture
def nlp(toy_path):
    """The invented language's pipeline, with vectors. A test may change it."""
    return spacy.load(toy_path)


@pytest.fixture
def segmenter(nlp):
    return nlp.get_pipe("morph_segmenter")


@pytest.fixture(scope="session")
def english():
    """What a user gets with no arguments. Tests share it, so they leave it as it is."""
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").initialize()
    return nlp


@pytest.fixture(scope="session")
def english_words(tmp_path_factory):
    frequencies = wordfreq.get_frequency_dict("en")
    rows = (f"{word}\t{frequencies[word]:e}\n" for word in wordfreq.top_n_list("en", 15_000))
    path = tmp_path_factory.mktemp("english") / "words.txt"
    path.write_text("".join(rows), "utf-8")
    return path


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capfdbinary, monkeypatch):
    """Runs a command in this process. `error` is its message, or None if it succeeded."""

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        capfdbinary.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(arg) for arg in args])
        raw = capfdbinary.readouterr().out
        error = stopped.value.code or None
        return SimpleNamespace(raw=raw, out=raw.decode(errors="replace"), error=error)

    return run
