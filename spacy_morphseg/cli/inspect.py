"""The commands that look inside a pipeline: `explain`, `render` and `suggest`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .options import Corpus, Encoding, Pipeline, Words
from .outputs import FileKind, claim_output, files_to_read

N_CANDIDATES = 50_000
PICTURE = FileKind(
    "a picture of morphs", rb'.*<svg [^>]*aria-label="(Morphs|Word family)"', (".html", ".svg")
)


def explain(
    pipeline: Pipeline, words: Annotated[list[str], Argument(help="The words to explain.")]
) -> None:
    """Show a word's cuts with their evidence, its rule path, and its vector's source."""
    from ..pipeline.loading import load_segmenter

    segmenter = load_segmenter(pipeline)
    print("\n\n".join(str(segmenter.explain(word)) for word in words))


def render(
    pipeline: Pipeline,
    text: Annotated[str, Argument(help="The text, or with --family a word.")],
    output: Annotated[Path, Option(help="An .html or .svg file to write.")],
    family: Annotated[bool, Option("--family", help="Draw the word's family.")] = False,
) -> None:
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


def suggest(
    pipeline: Pipeline,
    n: Annotated[int, Option("--number", "-n", min=1, help="How many words.")] = 100,
    corpus: Corpus = None,
    words: Words = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Print the words most worth labelling, as gold rows that await review."""
    from ..data.vocabulary import Vocabulary
    from ..pipeline.corpus import count_words
    from ..pipeline.languages import blank_pipeline
    from ..pipeline.loading import load_segmenter
    from ..readers.gold import suggestion_line
    from ..readers.wordlists import merge_counts, read_word_lists, wordfreq_counts
    from ..segmentation.selection import most_informative

    component = load_segmenter(pipeline)
    model, lang = component.learnt, component.learnt.cutter.lang
    seen = count_words(blank_pipeline(lang), files_to_read(corpus), encoding) if corpus else {}
    counts = merge_counts(seen, read_word_lists(files_to_read(words), encoding))
    counts = counts or wordfreq_counts(lang) or dict.fromkeys(model.summary["sample"], 1)
    candidates = Vocabulary.from_counts(lang, counts).words[:N_CANDIDATES]
    chosen = component.segment(most_informative(model.cutter, candidates, n))
    sys.stdout.buffer.write("".join(map(suggestion_line, chosen)).encode())
