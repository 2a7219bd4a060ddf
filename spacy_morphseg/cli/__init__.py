"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

import io
import logging
import signal
import sys
from typing import Annotated

import typer

from ..errors import MorphsegError
from .evaluate import evaluate
from .inspect import explain, render, suggest
from .package import package
from .prepare import convert, count
from .project import from_project
from .segment import join, segment
from .train import train

app = typer.Typer(
    help="Morphological segmentation and composed word vectors for spaCy.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in train, count, segment, join, evaluate, explain, render, suggest, convert, package:
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"spacy-morphseg {version('spacy-morphseg')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main(args: list[str] | None = None) -> None:
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the locale.
    # A polite kill should clean up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    args = sys.argv[1:] if args is None else args
    if args[:1] == ["--project"]:
        args = from_project(args[1:])
    try:
        app(args, prog_name="spacy-morphseg")
    except MorphsegError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'cannot write'}: {error.strerror or error}.")
