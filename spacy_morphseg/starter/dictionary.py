"""simplemma's pairs of a form and its lemma. Only training imports this."""

from itertools import compress

import langcodes
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ..data.vocabulary import Vocabulary
from ..text.words import fold_all

DICTIONARY = {
    "name": "simplemma's dictionary",
    "author": "Adrien Barbaresi",
    "url": "https://github.com/adbar/simplemma",
    "license": "ODbL, CC BY-SA, CC BY and FreeLing's terms, as listed in its repository",
}
# These draw on treebanks whose licences forbid commercial use.
NON_COMMERCIAL = frozenset({"la", "grc"})
MAX_ALIAS_DISTANCE = 9  # From 10 up, langcodes offers other languages.


def dictionary_code(lang: str) -> str | None:
    """simplemma's name for a language, or None if it lacks it."""
    codes = sorted(SUPPORTED_LANGUAGES - NON_COMMERCIAL)
    return langcodes.closest_supported_match(lang, codes, MAX_ALIAS_DISTANCE)


def dictionary_pairs(vocabulary: Vocabulary) -> dict[str, str]:
    """The lemmas of the vocabulary's words, both in the dictionary's spelling."""
    if (code := dictionary_code(vocabulary.lang)) is None:
        return {}
    # A factory of our own lets go of the dictionary afterwards.
    dictionary, known = DefaultDictionaryFactory().get_dictionary(code), set(vocabulary.words)
    # It cannot be asked about a folded word: it takes strasse for a form of Strass.
    forms = list(dictionary)
    are_known = map(known.__contains__, fold_all(forms, vocabulary.lang))
    return {form: dictionary[form] for form in compress(forms, are_known)}
