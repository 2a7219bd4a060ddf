"""Language codes, and a blank pipeline for any of them."""

import re

import spacy
from spacy.language import Language

from ..errors import MorphsegError


def language_code(lang: str) -> str:
    """`pt` for `pt-BR`."""
    code = re.split("[-_]", lang.strip().lower())[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise MorphsegError(f"{lang!r} is not a language code. Use one such as tr, fi or zu.")
    return code


def blank_pipeline(lang: str) -> Language:
    """spaCy's blank pipeline for `lang`, or its multi-language one if it cannot make that."""
    try:
        return spacy.blank(language_code(lang))
    except ImportError:
        return spacy.blank("xx")
