"""Arguments that several commands share."""

from typing import Annotated

from typer import Argument, Option

Pipeline = Annotated[str, Argument(help="A pipeline's folder or package name.")]
Corpus = Annotated[
    list[str] | None, Option(help="Text, JSON Lines or a MediaWiki dump: a file or a folder.")
]
Words = Annotated[list[str] | None, Option(help="A word list, with or without counts.")]
Encoding = Annotated[str, Option(help="The encoding of the input files.")]
Granularity = Annotated[float | None, Option(help="From 0, the fewest cuts, to 1, the most.")]
