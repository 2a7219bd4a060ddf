"""Choose the words whose labels would teach the segmenter most."""

import heapq
from collections import Counter
from collections.abc import Sequence

from .cutter import Cutter

BEFORE, AFTER = 1, 3  # The letters around a gap that make it the same case as another.
DISCOUNT = 0.5  # What a context is still worth once a chosen word has shown it.


def most_informative(segmenter: Cutter, words: Sequence[str], n: int) -> list[str]:
    """Greedily cover the contexts in which the segmenter most often hesitates."""
    doubt: Counter[str] = Counter()
    contexts, own_doubt = [], []
    for word, probabilities in zip(words, segmenter.probabilities(words), strict=True):
        own = {
            f"{word[max(gap - BEFORE, 0) : gap]}|{word[gap : gap + AFTER]}": p * (1 - p)
            for gap, p in enumerate(probabilities.tolist())
            if 0.02 < p < 0.98
        }
        doubt.update(own)  # type: ignore[arg-type]
        contexts.append(list(own))
        own_doubt.append(float(probabilities @ (1 - probabilities)))
    worth = {context: total**0.5 for context, total in doubt.items()}

    def entry(index: int) -> tuple[float, float, int]:
        return -sum(worth[context] for context in contexts[index]), -own_doubt[index], index

    queue = sorted(
        entry(i) for i, word in enumerate(words) if word not in segmenter.labelled.morphs
    )
    chosen: list[str] = []
    while queue and len(chosen) < n:
        # Worth only falls, so a word that still leads after a fresh look is the best.
        current = entry(heapq.heappop(queue)[-1])
        if queue and current > queue[0]:
            heapq.heappush(queue, current)
            continue
        chosen.append(words[current[-1]])
        for context in contexts[current[-1]]:
            worth[context] *= DISCOUNT
    return chosen
