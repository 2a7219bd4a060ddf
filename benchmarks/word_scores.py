"""The scores of lemmas, inflections, compounds and kinds. docs/results.md defines each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from spacy_morphseg.analysis.record import Analysis
from spacy_morphseg.evaluation.boundaries import f_measure
from spacy_morphseg.text.words import cuts_of, shared_edges

Segment = Callable[[list[str]], Sequence[tuple[str, ...]]]
Describe = Callable[[list[str]], Sequence[Analysis]]
Rows = Sequence[Sequence[str]]
TURKISH_LETTERS = str.maketrans("CGIOSU", "çğıöşü")


def read_table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def conflation(key_of: Callable[[list[str]], Sequence[str]], rows: Rows, skip=frozenset()) -> float:
    """B-cubed F over all forms and lemmas. Items in `skip` are not averaged over."""
    truth = {lemma: lemma for _, lemma, _ in rows} | {form: lemma for form, lemma, _ in rows}
    return f_measure(*_b_cubed(truth, key_of(list(truth)), skip))


def family_scores(stem_of: Callable[[list[str]], Sequence[str]], rows: Rows) -> tuple[float, float]:
    """B-cubed precision and F of the stems, against the roots."""
    truth = dict(rows)
    precision, recall = _b_cubed(truth, stem_of(list(truth)))
    return precision, f_measure(precision, recall)


def _b_cubed(truth: Mapping[str, str], predicted: Sequence[str], skip=()) -> tuple[float, float]:
    items = list(zip(truth.values(), predicted, strict=True))
    both, classes, keys = Counter(items), Counter(truth.values()), Counter(predicted)
    scored = [item for word, item in zip(truth, items, strict=True) if word not in skip]
    return (
        fmean(both[item] / keys[item[1]] for item in scored),
        fmean(both[item] / classes[item[0]] for item in scored),
    )


def inflections_right(segment: Segment, rows: Rows, skip=frozenset()) -> float:
    forms, lemmas = (segment([row[column] for row in rows]) for column in (0, 1))
    totals: Counter[bool] = Counter()
    for (form, lemma, count), own, other in zip(rows, forms, lemmas, strict=True):
        k = shared_edges(form, lemma)[0]
        if form not in skip and len(form) > k and (k == len(lemma) or k >= max(3, len(lemma) - 2)):
            alike = all(cut >= k - 2 for cut in cuts_of(own) ^ cuts_of(other))
            totals[alike and any(k - 2 <= cut <= k + 1 for cut in cuts_of(own))] += int(count)
    return totals[True] / totals.total()


def _pooled_f1(triples: Iterable[tuple[Counter, Counter, int]]) -> float:
    right = total = 0
    for predicted, true, weight in triples:
        right += weight * (predicted & true).total()
        total += weight * (predicted.total() + true.total())
    return 2 * right / total


def running_f1(segment: Segment, rows: Rows, skip=frozenset()) -> float:
    rows = [row for row in rows if row[0] not in skip]
    return _pooled_f1(
        (Counter(cuts_of(morphs)), Counter(cuts_of(true.split())), int(count))
        for morphs, (_, true, count) in zip(segment([row[0] for row in rows]), rows, strict=True)
    )


def joint_f1(describe: Describe, rows: Rows, skip=frozenset()) -> float:
    def joints(parts: Sequence[str]) -> Counter[str]:
        bare = (unicodedata.normalize("NFD", part.casefold()) for part in parts[1:])
        return Counter(re.sub("[\u0300-\u036f]", "", part)[:3] for part in bare)

    rows = [row for row in rows if row[0] not in skip]
    return _pooled_f1(
        (joints(found.parts), joints(true.split()), 1)
        for found, (_, true) in zip(describe([row[0] for row in rows]), rows, strict=True)
    )


def gold_kinds(path: Path, lang: str) -> dict[str, dict[tuple[int, int], set[str]]]:
    """From Morpho Challenge's segmentations: the kinds that each span of a word may have."""
    words = {}
    for word, analyses in (line.split("\t") for line in path.read_text("latin-1").splitlines()):
        spans: dict[tuple[int, int], set[str]] = {}
        for analysis in analyses.split(", ") if word.isalpha() else ():
            start = 0
            for morph, label in (field.split(":", 1) for field in analysis.split()):
                if morph != "~":
                    kind = _kind(label) if lang != "tr" else "suffix" if start else "stem"
                    spans.setdefault((start, start := start + len(morph)), set()).add(kind)
        words[word.translate(TURKISH_LETTERS) if lang == "tr" else word] = spans
    return words


def _kind(label: str) -> str:
    if label.endswith(("_p", "_PFX")):
        return "prefix"
    return "suffix" if label.startswith("+") or label.endswith(("_s", "_CLI")) else "stem"


def kinds_right(describe: Describe, gold: Mapping[str, dict]) -> dict[str, float]:
    marks: dict[str, list[bool]] = {"prefix": [], "stem": [], "suffix": []}
    for found, spans in zip(describe(list(gold)), gold.values(), strict=True):
        for morph in found.analysis:
            if kinds := spans.get((morph.start, morph.end)):
                marks[morph.kind if morph.kind in kinds else min(kinds)].append(morph.kind in kinds)
    return {kind: fmean(values) for kind, values in marks.items() if values}


def passes(describe: Describe, kind: str, words: str, expected: str) -> bool:
    """One case of the hard words."""
    found = describe(words.split())
    if kind in ("same", "differ"):
        return len({each.lemma for each in found}) == (1 if kind == "same" else len(found))
    value = found[0].parts if kind == "parts" else [morph.text for morph in found[0].analysis]
    return " ".join(value).casefold() == expected.casefold()


def answer(nlp: Callable, sentence: str, word: str, attribute: str) -> str:
    """To one of the hard sentences."""
    start = re.search(rf"(?<!\w){re.escape(word)}|(?='){re.escape(word)}", sentence).start()
    token = next(t for t in nlp(sentence) if t.idx + len(t) > start)
    values = {"lemma": [token.lemma_], "whole": token._.morphs, "parts": token._.parts}
    return " ".join(values[attribute])
