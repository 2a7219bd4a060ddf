"""The Morpho Challenge score: words that share a morph should share a gold morpheme."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from .boundaries import f_measure

Analyses = Mapping[str, Sequence[Sequence[str]]]


def score_word_pairs(predicted: Analyses, gold: Analyses) -> tuple[float, float, float]:
    """Precision, recall and F-measure.

    The challenge samples one partner for each morpheme of each word. This averages over all
    partners, which gives the expected value of that score and needs no seed.
    """
    precision, recall = _agreement(predicted, gold), _agreement(gold, predicted)
    return precision, recall, f_measure(precision, recall)


def _agreement(source: Analyses, reference: Analyses) -> float:
    sources = {word: [set(morphs) for morphs in source[word]] for word in source}
    references = {word: [set(morphs) for morphs in reference[word]] for word in source}
    words_with = defaultdict(list)
    for word, analyses in sources.items():
        for morph in set().union(*analyses):
            words_with[morph].append(word)

    def credit(word: str, morphs: set[str], partner: str) -> float:
        claimed = max(len(morphs & other) for other in sources[partner])
        true = max(len(own & other) for own in references[word] for other in references[partner])
        return min(true / claimed, 1)

    def score(word: str, morphs: set[str]) -> list[float]:
        points = [
            fmean(credit(word, morphs, partner) for partner in words_with[morph] if partner != word)
            for morph in sorted(morphs)
            if len(words_with[morph]) > 1
        ]
        return [fmean(points)] if points else []

    by_word = [
        [value for morphs in analyses for value in score(word, morphs)]
        for word, analyses in sources.items()
    ]
    return fmean([fmean(values) for values in by_word if values] or [0])
