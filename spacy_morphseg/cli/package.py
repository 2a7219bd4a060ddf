"""The `package` command."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from importlib.util import find_spec
from io import StringIO
from pathlib import Path

import click

from ..errors import MorphsegError
from . import options
from .evaluate import read_scores
from .outputs import FileKind, claim_output

WHEEL = FileKind("a wheel", rb"PK")


@click.command()
@options.pipeline
@click.argument("output", type=options.PATH)
@click.option("--name", default="morphseg", help="It follows the language: tr_NAME.")
@click.option("--version", default="0.1.0", help="The pipeline's version.")
@click.option("--plugin-url", default="", help="Where pip can get spacy-morphseg.")
@click.option("--scores", type=options.PATH, help="A file from `evaluate --output`.")
def package(
    pipeline: str, output: Path, name: str, version: str, plugin_url: str, scores: Path | None
) -> None:
    """Build a pipeline's wheel, in the folder OUTPUT."""
    import srsly
    from spacy.cli.package import package as write_sources

    from ..display.card import add_scores, describe, render_card
    from ..pipeline.loading import segmenter_of
    from ..pipeline.meta import PLUGIN
    from ..pipeline.opening import load_pipeline
    from ..storage.folder import PRIVATE_FILE, find_pipeline
    from .credits import licence_files

    if find_spec("build") is None:
        raise MorphsegError("Packaging needs build. Install it with: pip install build")
    name, version, plugin_url = _check_name(name), _check_version(version), _check_url(plugin_url)
    measured = read_scores(scores) if scores else {}
    nlp = load_pipeline(pipeline)
    segmenter = segmenter_of(nlp)
    describe(nlp.meta, segmenter.learnt, segmenter.granularity)
    add_scores(nlp.meta, measured)
    with tempfile.TemporaryDirectory(prefix="morphseg-") as temporary, redirect_stdout(StringIO()):
        # Saving it anew leaves behind whatever else lies in its folder.
        nlp.to_disk(parts := Path(temporary, "parts"))
        (parts / segmenter.name / PRIVATE_FILE).unlink()
        for path in licence_files(find_pipeline(pipeline)):
            shutil.copyfile(path, parts / path.name)
        write_sources(parts, Path(temporary), name=name, version=version, create_sdist=False)
        sources = next(Path(temporary).glob(f"*-{version}"))
        meta = srsly.read_json(sources / "meta.json")
        others = [item for item in meta["requirements"] if not re.match("spacy[-_]morphseg", item)]
        meta["requirements"] = others + [f"{PLUGIN} @ {plugin_url}"] * bool(plugin_url)
        for path in sources.rglob("meta.json"):
            srsly.write_json(path, meta)
            (path.parent / "README.md").write_text(render_card(meta), "utf-8")
        wheel = _build_wheel(sources)
        shutil.move(wheel, built := claim_output(output / wheel.name, WHEEL))
    print(f"Built {built}")


def _check_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z](\w*[A-Za-z\d])?", name, re.ASCII):
        raise MorphsegError(
            f"The name {name!r} may hold only letters and digits, with underscores between them."
        )
    return name


def _check_version(version: str) -> str:
    from packaging.version import InvalidVersion, Version

    try:
        return str(Version(version))
    except InvalidVersion:
        raise MorphsegError(f"{version!r} is not a version. Give one such as 1.2.0.") from None


def _check_url(url: str) -> str:
    if url and not re.fullmatch(r"[a-z][a-z+]*://\S+", url):
        raise MorphsegError(f"{url!r} is not a URL. Give one such as file:///… or git+https://…")
    # pip 23 refuses a requirement's git URL that names no host.
    return url.replace("git+file:///", "git+file://localhost/")


def _build_wheel(sources: Path) -> Path:
    # Without isolation, building needs no network.
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    result = subprocess.run(command, cwd=sources, capture_output=True, text=True, check=False)
    if result.returncode:
        raise MorphsegError(
            f"The wheel could not be built:\n{(result.stdout + result.stderr)[-800:]}"
        )
    return next(sources.glob("dist/*.whl"))
