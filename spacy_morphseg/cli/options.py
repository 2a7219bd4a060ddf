"""Arguments that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
Names = tuple[str, ...]  # The value of an option that may be repeated.


def repeated(name: str, help: str) -> Callable:
    return click.option(name, multiple=True, metavar="PATH", help=f"{help} It may be repeated.")


pipeline = click.argument("pipeline")
corpus = repeated("--corpus", "A file or a folder of text.")
words = repeated("--words", "A word list, with or without counts.")
letters = click.option("--letters", help='The marks and digits that are letters, such as "\'3".')
encoding = click.option("--encoding", default="utf-8", help="The encoding of the input files.")
granularity = click.option(
    "--granularity", type=float, help="From 0, the fewest cuts, to 1, the most."
)
