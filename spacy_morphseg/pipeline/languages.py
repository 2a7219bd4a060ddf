"""Language codes, and a blank pipeline for any of them."""

import re
from importlib.util import find_spec

import spacy
from spacy.language import Language

from ..errors import MorphsegError


def language_code(lang: str) -> str:
    """The code by which spaCy and wordfreq know a language: `pt` for `pt-BR` or `por`."""
    code = re.split("[-_]", lang.strip().lower())[0]
    is_short = re.fullmatch("[a-z]{2,3}", code)
    # langcodes would rename wordfreq's `sh` and spaCy's `tl`, and does not know `xx`.
    if code == "sh" or (is_short and find_spec(f"spacy.lang.{code}")):
        return code
    import langcodes

    if not (is_short and langcodes.tag_is_valid(code)):
        raise MorphsegError(
            f"{lang!r} is not a language code. Use one such as tr, fi or zu, or xx for a "
            "language that has none."
        )
    standard = langcodes.Language.get(code).prefer_macrolanguage().language
    return standard if standard and standard != "mul" else "xx"


def blank_pipeline(lang: str) -> Language:
    """spaCy's blank pipeline for `lang`, or its multi-language one if it cannot make that."""
    try:
        return spacy.blank(language_code(lang))
    except ImportError:
        return spacy.blank("xx")
