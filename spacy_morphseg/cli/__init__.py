"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

import gc
import io
import logging
import signal
import sys

import click

from ..errors import MorphsegError
from .evaluate import evaluate
from .export import export
from .inspect import explain, render, suggest
from .package import package
from .prepare import convert, count
from .project import from_project
from .segment import join, segment
from .train import train

commands = [
    train,
    count,
    segment,
    join,
    evaluate,
    explain,
    render,
    suggest,
    convert,
    export,
    package,
]


@click.group(commands=commands)
@click.version_option(package_name="spacy-morphseg", message="%(prog)s %(version)s")
def app() -> None:
    """Morphological segmentation and composed word vectors for spaCy.

    A PIPELINE is a folder or an installed package's name.
    """


def main(args: list[str] | None = None) -> None:
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the locale.
    # A polite kill should clean up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    given = sys.argv[1:] if args is None else args
    if given[:1] == ["--project"]:
        args = from_project(given[1:])
    try:
        app(args, prog_name="spacy-morphseg")
    except MorphsegError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'cannot write'}: {error.strerror or error}.")


def run() -> None:
    """The program. Collecting garbage as it starts and ends would take a tenth of a short run."""
    gc.set_threshold(100_000)
    try:
        main()
    finally:
        gc.freeze()
