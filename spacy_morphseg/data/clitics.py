"""Pronouns that are written onto a verb, as in Spanish `decírselo`, which dictionaries lack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..numeric.multimap import Multimap
from ..text.letters import hash_words
from ..text.words import unaccented
from .dictionary import Dictionary

N_COMMON = 200  # The words that may be clitics.
MIN_FORMS = 12  # In a host's paradigm.
MIN_HOST = 5  # The letters of one that is evidence. Shorter ones are words by accident.
# A clitic's share of all words, and the share of its words that the dictionary lacks.
MIN_USES, MIN_UNLISTED = 0.0008, 0.3
MIN_PAIRS = 20


def with_clitics(dictionary: Dictionary, words: Sequence[str]) -> Dictionary:
    """They are common words that follow the dictionary's forms in many words that it lacks."""
    common = {word: 0.0 for word in words[:N_COMMON] if 1 < len(word) <= 4}
    found = [
        (words[at], n) for at, n, host in hosts(dictionary, words, common) if len(host) >= MIN_HOST
    ]
    tails = [word[-n:] for word, n in found]
    is_listed = dictionary.holds(hash_words([word for word, _ in found])).tolist()
    uses, unlisted = (
        Counter(tails),
        Counter(t for t, own in zip(tails, is_listed, strict=True) if not own),
    )
    single = {
        tail: round(n / uses[tail], 2)
        for tail, n in sorted(unlisted.items())
        if n >= max(MIN_USES * len(words), MIN_UNLISTED * uses[tail], MIN_PAIRS)
    }
    if not single:
        return dictionary
    # The first of two may have another form than it has alone: dirti, dirtelo.
    others = {a + b: single[b] / 2 for a in common if len(a) == 2 for b in single}
    pairs = Counter(words[at][-n:] for at, n, _ in hosts(dictionary, words, others))
    clitics = {tail: others[tail] for tail, n in pairs.items() if n >= MIN_PAIRS}
    clitics |= {a + b: min(single[a], single[b]) for a in single for b in single} | single
    return replace(_without_reflexives(dictionary, single), clitics=clitics)


def hosts(
    dictionary: Dictionary, words: Sequence[str], tails: Mapping[str, float]
) -> list[tuple[int, int, str]]:
    """Each word's index, the length of its clitics, and their host, perhaps less an accent."""
    sizes = sorted(set(map(len, tails)))
    found = [
        (at, n, host)
        for n in sizes
        for at, word in enumerate(words)
        if word[-n:] in tails and len(word) > n + 1
        for host in {word[:-n], unaccented(word[:-n])}
    ]
    entries = dictionary.find(hash_words([host for _, _, host in found]))
    inflects = np.unique(entries.word[dictionary.sizes[entries.lemma] >= MIN_FORMS])
    return sorted(found[at] for at in inflects.tolist())


def clitic_joints(dictionary: Dictionary, words: Sequence[str]) -> dict[int, list[int]]:
    """For each word that has clitics, by its index, the offsets at which they start."""
    unlisted = np.flatnonzero(~dictionary.holds(hash_words(words))).tolist()
    joints = {}
    for at, n, _ in hosts(dictionary, [words[at] for at in unlisted], dictionary.clitics):
        word = words[unlisted[at]]
        last = next((k for k in range(n - 2, 1, -1) if word[-k:] in dictionary.clitics), n)
        joints[unlisted[at]] = [len(word) - n, len(word) - last]
    return joints


def _without_reflexives(dictionary: Dictionary, clitics: Mapping[str, float]) -> Dictionary:
    """It lists some verbs twice, and `quedarse` is no other lemma than `quedar`."""
    lemmas = dictionary.lemmas.all()
    plain = set(np.array(lemmas, object)[dictionary.sizes >= MIN_FORMS])
    found = [
        (at, lemmas[at][-n:]) for at, n, host in hosts(dictionary, lemmas, clitics) if host in plain
    ]
    uses, is_reflexive = Counter(tail for _, tail in found), np.zeros(len(lemmas), bool)
    is_reflexive[[at for at, tail in found if uses[tail] >= MIN_PAIRS]] = True
    entries, bits = dictionary.forms.entries, dictionary.forms.bits
    kept = ~is_reflexive[entries % np.uint64(2**bits) >> np.uint64(3)]
    return replace(dictionary, forms=Multimap(entries[kept], bits))
