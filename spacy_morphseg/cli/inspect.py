"""The commands that look inside a pipeline: `explain`, `render` and `suggest`."""

import sys
from pathlib import Path

import click

from . import options
from .outputs import FileKind, claim_output, files_to_read

N_CANDIDATES = 50_000
PICTURE = FileKind(
    "a picture of morphs", rb'.*<svg [^>]*aria-label="(Morphs|Word family)"', (".html", ".svg")
)


@click.command()
@options.pipeline
@click.argument("words", nargs=-1, required=True)
def explain(pipeline: str, words: options.Names) -> None:
    """Show a word's cuts with their evidence, its rule path, and its vector's source."""
    from ..pipeline.loading import load_segmenter

    segmenter = load_segmenter(pipeline)
    print("\n\n".join(str(segmenter.explain(word)) for word in words))


@click.command()
@options.pipeline
@click.argument("text")
@click.option("--output", type=options.PATH, required=True, help="An .html or .svg file to write.")
@click.option("--family", is_flag=True, help="Draw the family of the word TEXT.")
def render(pipeline: str, text: str, output: Path, family: bool) -> None:
    """Draw a text's morphs, or a word's family."""
    from .. import display
    from ..pipeline.opening import load_pipeline

    output = claim_output(output, PICTURE)
    nlp, page = load_pipeline(pipeline), output.suffix.lower() == ".html"
    if family:
        markup = display.render_family(nlp, text, page=page, jupyter=False)
    else:
        markup = display.render(nlp(text), page=page, jupyter=False)
    output.write_text(markup or "", "utf-8")


@click.command()
@options.pipeline
@click.option("--number", "-n", "n", type=click.IntRange(1), default=100, help="How many words.")
@options.corpus
@options.words
@options.encoding
def suggest(
    pipeline: str, n: int, corpus: options.Names, words: options.Names, encoding: str
) -> None:
    """Print the words most worth labelling, as gold rows that await review."""
    from ..data.vocabulary import Vocabulary
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline
    from ..pipeline.loading import load_segmenter
    from ..readers.gold import suggestion_line
    from ..readers.wordlists import merge_counts, read_word_lists, wordfreq_counts
    from ..segmentation.selection import most_informative
    from ..text.orthography import orthography_of
    from ..training.retraining import Kept

    component = load_segmenter(pipeline)
    model, lang = component.learnt, component.learnt.cutter.lang
    files, letters = files_to_read(corpus), orthography_of(lang).letters
    seen = count_words(blank_pipeline(lang), files, encoding, letters) if corpus else {}
    counts = merge_counts(seen, read_word_lists(files_to_read(words), encoding))
    vocabulary = None if counts else Kept.of(model).vocabulary(lang)
    if vocabulary is None:
        counts = counts or wordfreq_counts(lang) or dict.fromkeys(model.summary["sample"], 1)
        vocabulary = Vocabulary.from_counts(lang, counts)
    candidates = vocabulary.words[:N_CANDIDATES]
    chosen = component.segment(most_informative(model.cutter, candidates, n))
    sys.stdout.buffer.write("".join(map(suggestion_line, chosen)).encode())
