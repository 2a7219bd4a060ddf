"""simplemma's pairs of a form and its lemma. Only training imports this."""

import re
from itertools import compress
from pathlib import Path

from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ..data.vocabulary import Vocabulary
from ..readers.tables import read_rows
from ..readers.wordfreq_lists import ALIASES
from ..text.words import fold_all

COMMON_TERMS = "ODbL, CC BY-SA and CC BY"
TERMS = dict(
    cells for _, cells in read_rows(Path(__file__).with_name("dictionary_terms.tsv"), "utf-8")
)
# A particle's joint, a homograph's number, or a second lemma: op_nemen, kartas2, adiar,adiado.
_MARKS = re.compile(r"_|(?<=[^\W\d])\d$|,.+")


def dictionary_code(lang: str) -> str | None:
    """simplemma's name for a language, or None if it has no dictionary that all may use."""
    codes = {ALIASES.get(code, code): code for code in SUPPORTED_LANGUAGES}
    code = codes.get(ALIASES.get(lang, lang))
    return None if code is None or "-NC" in TERMS.get(code, "") else code


def dictionary_source(lang: str) -> dict[str, str]:
    own = TERMS.get(dictionary_code(lang) or "")
    return {
        "name": "simplemma's dictionary",
        "author": "Adrien Barbaresi",
        "url": "https://github.com/adbar/simplemma",
        "license": f"{COMMON_TERMS}, and {own}" if own else COMMON_TERMS,
    }


def dictionary_pairs(vocabulary: Vocabulary) -> dict[str, str]:
    """The lemmas of the vocabulary's words, both in the dictionary's spelling."""
    if (code := dictionary_code(vocabulary.lang)) is None:
        return {}
    # A factory of our own lets go of the dictionary afterwards.
    dictionary, known = DefaultDictionaryFactory().get_dictionary(code), set(vocabulary.words)
    # It cannot be asked about a folded word: it takes strasse for a form of Strass.
    forms = list(dictionary)
    are_known = map(known.__contains__, fold_all(forms, vocabulary.lang))
    return {form: _MARKS.sub("", dictionary[form]) for form in compress(forms, are_known)}
