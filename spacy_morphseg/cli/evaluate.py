"""The `evaluate` command."""

import json
import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import MorphsegError
from . import options
from .outputs import FileKind, claim_output

if TYPE_CHECKING:
    from ..pipeline.component import MorphSegmenter

logger = logging.getLogger("spacy_morphseg")
SCORES = FileKind(
    "a file of scores", rb'\{\s*(\}|"(precision|pair_precision|lemma_acc|[^"]* rho)":\s*\S+[,\n])'
)


@click.command()
@options.pipeline
@click.argument("gold", nargs=-1)
@click.option("--labels", type=options.PATH, help="Morpho Challenge labels, for word pairs.")
@options.repeated("--lemmas", "A CoNLL-U file, for the accuracy of lemmas in their sentences.")
@options.repeated("--similarity", "Word pairs with scores.")
@click.option("--errors", is_flag=True, help="List the wrongly cut words.")
@click.option("--output", type=options.PATH, help="Write the scores here, as JSON.")
@options.granularity
@options.encoding
def evaluate(
    pipeline: str,
    gold: options.Names,
    labels: Path | None,
    lemmas: options.Names,
    similarity: options.Names,
    errors: bool,
    output: Path | None,
    granularity: float | None,
    encoding: str,
) -> None:
    """Score a pipeline's cuts on the labelled words in GOLD, its lemmas and its vectors."""
    from ..evaluation import score_boundaries, score_similarity, score_word_pairs
    from ..evaluation.assessment import list_errors
    from ..pipeline.loading import load_segmenter
    from ..readers.gold import read_labels, read_similarity
    from ..readers.tables import as_text
    from ..readers.text import list_files

    if output:
        output = claim_output(output, SCORES, [*gold, *lemmas, *similarity, labels or ""])
    segmenter = load_segmenter(pipeline, granularity)
    scores: dict[str, float] = {}
    if words := read_scored_gold(gold, segmenter.learnt.cutter.lang, encoding):
        if note := note_on_overlap(segmenter, words):
            logger.warning(note)
        predictions, analyses = segmenter.segment(words), list(words.values())
        scores |= score_boundaries(predictions, analyses)._asdict()
        for predicted, true in list_errors(predictions, analyses) if errors else ():
            cells = "".join(true), " ".join(predicted), " ".join(true)
            print(*map(as_text, cells), sep="\t")
    if labels:
        labelled = read_labels(labels, encoding)
        predicted_morphs = {
            w: [m] for w, m in zip(labelled, segmenter.segment(labelled), strict=True)
        }
        names = "pair_precision", "pair_recall", "pair_f"
        scores |= zip(names, score_word_pairs(predicted_morphs, labelled), strict=True)
    if any(lemmas):
        scores["lemma_acc"] = _lemma_accuracy(segmenter, list_files(lemmas), encoding)
    for name, path in _by_name(list_files(similarity)).items():
        result = score_similarity(read_similarity(path, encoding), segmenter.embed)
        scores |= zip((f"{name} rho", f"{name} covered"), result, strict=True)
    for name, value in scores.items():
        print(f"{name:<24}{100 * value:6.1f}")
    if not scores:
        print("No gold was given, so there is nothing to score.")
    if output:
        output.write_text(json.dumps(scores, indent=2), "utf-8")


def _lemma_accuracy(segmenter: MorphSegmenter, paths: list[Path], encoding: str) -> float:
    """Over the written words that have a letter and a lemma. Capitals count."""
    from spacy.tokens import Doc

    from ..pipeline.extensions import of_doc
    from ..readers.conllu import is_conllu
    from ..readers.lemmas import read_treebank

    marks = []
    for path in paths:
        if not is_conllu(path, encoding):
            raise MorphsegError(f"{path} is not CoNLL-U. Lemmas are scored in their sentences.")
        sentences = read_treebank(path, encoding)
        docs = (Doc(segmenter.vocab, [form for form, *_ in words]) for words in sentences)
        for words, doc in zip(sentences, segmenter.pipe(docs), strict=True):
            for (form, true, _), lemma in zip(words, of_doc("spelling", doc), strict=True):
                if true and any(map(str.isalpha, form)):
                    marks.append(lemma == true)
    if not marks:
        raise MorphsegError(f"{paths[0]} has no lemmas to score on.")
    return sum(marks) / len(marks)


def read_scored_gold(paths: options.Names, lang: str, encoding: str) -> dict:
    from ..readers.gold import read_gold

    gold = read_gold(paths, lang, encoding)
    if any(paths) and not gold:
        raise MorphsegError(f"{paths[0]} has no reviewed row to score on. Review some first.")
    return gold


def read_scores(path: Path) -> dict[str, float]:
    try:
        return {name: float(value) for name, value in json.loads(path.read_bytes()).items()}
    except ValueError, TypeError, AttributeError:
        raise MorphsegError(f"{path} is not a file from `evaluate --output`.") from None


def _by_name(paths: list[Path]) -> dict[str, Path]:
    """Each file under its stem, or under its whole path where two share a stem."""
    stems = Counter(path.stem for path in set(paths))
    return {path.stem if stems[path.stem] == 1 else path.as_posix(): path for path in paths}


def note_on_overlap(segmenter: MorphSegmenter, words: Iterable[str]) -> str:
    seen = sum(segmenter.learnt.cutter.labelled_cuts(word) is not None for word in words)
    return f"{seen:,} of these words were labelled in training, so the scores flatter." * bool(seen)
