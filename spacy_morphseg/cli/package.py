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
from typing import Annotated

from typer import Argument, Option

from ..errors import MorphsegError


def package(
    pipeline: Annotated[Path, Argument(help="A pipeline's folder.")],
    output: Annotated[Path, Argument(help="The folder to put the wheel in.")],
    name: Annotated[str, Option(help="It follows the language: tr_NAME.")] = "morphseg",
    version: Annotated[str, Option(help="The pipeline's version.")] = "0.1.0",
    plugin_url: Annotated[str, Option(help="Where pip can get spacy-morphseg.")] = "",
    scores: Annotated[Path | None, Option(help="A file from `evaluate --output`.")] = None,
) -> None:
    """Build a pipeline's wheel."""
    import srsly
    from spacy.cli.package import package as write_sources

    from ..display.card import PLUGIN, add_scores, describe, render_card
    from ..pipeline.loading import load_segmenter

    if find_spec("build") is None:
        raise MorphsegError("Packaging needs build. Install it with: pip install build")
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise MorphsegError(f"The name {name!r} may hold only letters, digits and underscores.")
    if plugin_url and not re.fullmatch(r"[a-z][a-z+]*://\S+", plugin_url):
        raise MorphsegError(
            f"{plugin_url!r} is not a URL. Give one such as file:///… or git+https://…"
        )
    # pip 23 refuses a requirement's git URL that names no host.
    plugin_url = plugin_url.replace("git+file:///", "git+file://localhost/")
    segmenter = load_segmenter(str(pipeline))
    with tempfile.TemporaryDirectory(prefix="morphseg-") as temporary, redirect_stdout(StringIO()):
        write_sources(pipeline, Path(temporary), name=name, version=version, create_sdist=False)
        (sources,) = Path(temporary).iterdir()
        meta = srsly.read_json(sources / "meta.json")
        # spaCy names the plugin bare, which would send pip to a PyPI name that is not ours.
        others = [item for item in meta["requirements"] if not re.match("spacy[-_]morphseg", item)]
        meta["requirements"] = others + [f"{PLUGIN} @ {plugin_url}"] * bool(plugin_url)
        describe(meta, segmenter.learnt, segmenter.granularity)
        add_scores(meta, srsly.read_json(scores) if scores else {})
        for path in sources.rglob("meta.json"):
            srsly.write_json(path, meta)
            (path.parent / "README.md").write_text(render_card(meta), "utf-8")
        wheel = _build_wheel(sources)
        output.mkdir(parents=True, exist_ok=True)
        shutil.move(wheel, output / wheel.name)
    print(f"Built {output / wheel.name}")


def _build_wheel(sources: Path) -> Path:
    # Without isolation, building needs no network.
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    result = subprocess.run(command, cwd=sources, capture_output=True, text=True, check=False)
    if result.returncode:
        raise MorphsegError(
            f"The wheel could not be built:\n{(result.stdout + result.stderr)[-800:]}"
        )
    return next(sources.glob("dist/*.whl"))
