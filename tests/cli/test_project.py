from pathlib import Path

import pytest
from weasel.util import commands, load_project_config

from spacy_morphseg.cli import app
from spacy_morphseg.cli.project import from_project

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=["posix", "windows"])
def arguments(request, monkeypatch):
    """What a step's first command hands to its function, after weasel's own splitting."""
    monkeypatch.setattr(commands, "is_windows", request.param == "windows")

    def parse(step, **variables):
        overrides = {f"vars.{name}": value for name, value in variables.items()}
        steps = load_project_config(ROOT, overrides=overrides)["commands"]
        line = next(command["script"][0] for command in steps if command["name"] == step)
        _, _, program, flag, *rest = commands.split_command(line)
        assert (program, flag) == ("spacy_morphseg", "--project")
        name, *args = from_project(rest)
        return app.commands[name].make_context(name, args).params

    return parse


def test_a_var_that_is_not_set_replaces_nothing(arguments):
    given = {name for name, value in arguments("train").items() if value}
    assert given == {"output", "lang", "english_sample"}
    assert arguments("train")["starter"] is None


def test_vars_reach_their_commands_whole(arguments):
    path = "C:/My texts/news.txt"
    train = arguments("train", corpus=path, lemmas="l.tsv", starter=False, fresh=True)
    assert (list(train["corpus"]), list(train["lemmas"])) == ([path], ["l.tsv"])
    assert (train["starter"], train["fresh"]) == (False, True)
    assert list(arguments("evaluate", gold=path)["gold"]) == [path]
    assert arguments("convert", treebank_train=path)["treebank"] == path
    for step in "package", "package-tagger":
        assert arguments(step, plugin_url="file:///p.whl")["plugin_url"] == "file:///p.whl"
