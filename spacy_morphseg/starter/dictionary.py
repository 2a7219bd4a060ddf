"""simplemma's pairs of a form and its lemma. Only training imports this."""

import re
from pathlib import Path

import srsly
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ..cache import cached
from ..data.dictionary import Dictionary
from ..readers.tables import read_rows
from ..readers.wordfreq_lists import ALIASES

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


def load_dictionary(lang: str) -> Dictionary | None:
    if (code := dictionary_code(lang)) is None:
        return None
    content = cached(f"{lang}-dictionary", lambda: srsly.msgpack_dumps(_read(code, lang).to_dict()))
    return Dictionary.from_dict(srsly.msgpack_loads(content))


def _read(code: str, lang: str) -> Dictionary:
    # A factory of our own lets go of the dictionary afterwards.
    pairs = DefaultDictionaryFactory().get_dictionary(code)
    forms, marked = list(pairs), list(pairs.values())
    plain = {lemma: _MARKS.sub("", lemma) or lemma for lemma in set(marked)}
    return Dictionary.of(forms, list(map(plain.__getitem__, marked)), lang)
