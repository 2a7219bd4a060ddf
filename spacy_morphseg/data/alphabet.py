"""Which marks and digits are letters in a language, by its labelled words or its word list."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from ..errors import MorphsegError
from ..text.orthography import Orthography, orthography_of
from ..text.runs import HYPHENS
from ..text.words import cuts_of, fold_all
from .labels import Gold

MIN_WORDS = 5
# Of all words, those that must have a mark inside. Lists hold more stray digits than apostrophes.
MIN_SHARE, MIN_APOSTROPHE_SHARE = 0.005, 0.002
_MARK = r"[0-9'@:?!$%&*+^~`#=°´]"
_INSIDE = re.compile(rf"(?<=[^\W\d_]){_MARK}(?=[^\W\d_])|^[0-9](?=[^\W\d_]{{3}})")
_ADDRESS = re.compile(r"[./_]|\d\d\d")


def with_letters(lang: str, letters: str) -> Orthography:
    """Letters that are so in any language, and spaces between the marks, are passed over."""
    orthography = orthography_of(lang)
    marks = {
        c for c in orthography.with_plain_apostrophes(letters) if not (c.isalpha() or c.isspace())
    }
    if marks & {*HYPHENS}:
        raise MorphsegError("A hyphen cannot be a letter, since labels mark cuts with it.")
    return Orthography(lang, orthography.replacements, "".join(sorted(marks)))


def find_letters(words: Iterable[str], gold: Gold, lang: str, min_labels: int) -> str:
    """The labels decide for a mark that stands in at least `min_labels` of them."""
    shares = _inside_morphs(gold, lang, min_labels)
    found = _inside_words([*words, *gold], lang).difference(shares)
    return "".join(sorted(found.union(mark for mark in shares if shares[mark] > 0.5)))


def _inside_morphs(gold: Gold, lang: str, min_labels: int) -> dict[str, float]:
    """How often each mark has a letter of its own morph before it, or stands first in a word."""
    uses, inside = Counter[str](), Counter[str]()
    for analyses in gold.values():
        morphs = fold_all(analyses[0], lang)
        word, cuts = "".join(morphs), cuts_of(morphs)
        if any(map(str.isalpha, word)) and not _ADDRESS.search(word):
            for found in re.finditer(_MARK, word):
                uses[found[0]] += 1
                inside[found[0]] += found.start() not in cuts
    return {mark: inside[mark] / n for mark, n in uses.items() if n >= min_labels}


def _inside_words(words: Collection[str], lang: str) -> set[str]:
    """A mark that divides has a word or a name on one side of it: Ankara'da, l'eau."""
    plain = orthography_of(lang).with_plain_apostrophes("\n".join(words)).split("\n")
    marked = [word for word in plain if not word.isalpha() and not _ADDRESS.search(word)]
    known = set("\n".join(plain).lower().split("\n")) if marked else set()
    uses, divides = Counter[str](), Counter[str]()
    for word in marked:
        for found in _INSIDE.finditer(word):
            left, right = word[: found.start()], word[found.end() :]
            is_word = [len(side) > 2 and side.lower() in known for side in (left, right)]
            uses[found[0]] += 1
            divides[found[0]] += any(is_word) or (len(left) > 1 and left != left.lower())
    # Keys and codes use all ten digits alike.
    by_chance = 5 * min(uses[digit] for digit in "0123456789")
    return {
        mark
        for mark, n in uses.items()
        if n >= max(MIN_WORDS, len(plain) * (MIN_APOSTROPHE_SHARE if mark == "'" else MIN_SHARE))
        and (n > by_chance if mark.isdigit() else 2 * divides[mark] < n)
    }
