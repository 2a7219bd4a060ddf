"""Gold analyses as a target for each gap of the vocabulary's words."""

import numpy as np

from ...data.labels import Gold
from ...text.runs import runs_of
from ...text.words import cuts_of, fold


def gap_labels(gold: Gold, lang: str) -> dict[str, np.ndarray]:
    """For each folded run of letters, the share of its analyses that cut each gap."""
    labels: dict[str, np.ndarray] = {}
    # A word's own analysis overrules what longer words, such as its possessive, imply.
    for word in sorted(gold, key=lambda word: (-len(word), word)):
        folded = fold(word, lang)
        cuts = [cuts_of([fold(morph, lang) for morph in morphs]) for morphs in gold[word]]
        for start, end, host_length in runs_of(folded, lang):
            if end - start > 1 and not host_length:
                marks = [[gap in analysis for gap in range(start + 1, end)] for analysis in cuts]
                labels[folded[start:end]] = np.array(marks, np.float32).mean(0)
    return labels
