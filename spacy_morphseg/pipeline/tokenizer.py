"""Make spaCy's tokenizer leave alone the marks that are letters."""

import re
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from ..storage.morphology import Morphology
from ..text.orthography import orthography_of

# A tokenizer is saved as patterns, so ours are put around its own, where they can be found again.
_OURS = re.compile(r"\(\?#morphseg\).*?\(\?#end\)")
N_TRIED = 2000


def bare_copy(tokenizer: Tokenizer) -> Tokenizer:
    """A bare vocab is faster, and keeps a corpus's strings out of the saved pipeline."""
    return Tokenizer(Vocab()).from_bytes(tokenizer.to_bytes(exclude=["vocab"]))


def keep_letters(tokenizer: Tokenizer, letters: str) -> None:
    """In place of any letters that it was given before."""
    marks = f"[{re.escape(letters)}]" if letters else ""
    # Nor may a suffix, such as a unit, start right after one.
    start = rf"(?!{marks}|(?<={marks})\w)(?:"
    guards = {
        "prefix_search": ("search", ")"),
        "suffix_search": ("search", rf"|(?<={marks})\.$)(?<!{marks})"),
        "infix_finditer": ("finditer", ")"),
    }
    for name, (method, end) in guards.items():
        own: Any = getattr(getattr(tokenizer, name), "__self__", None)
        if isinstance(own, re.Pattern) and (letters or _OURS.search(own.pattern)):
            before, after = (f"(?#morphseg){part}(?#end)" * bool(letters) for part in (start, end))
            pattern = before + _OURS.sub("", own.pattern) + after
            setattr(tokenizer, name, getattr(re.compile(pattern), method))


def fit_tokenizer(nlp: Language, model: Morphology) -> None:
    """Only where it would split known words, and never under a trained component."""
    is_stock = any(hasattr(pipe, "model") for _, pipe in nlp.components)
    if is_stock or type(nlp.tokenizer) is not Tokenizer:
        return
    keep_letters(nlp.tokenizer, "")
    if letters := orthography_of(model.cutter.lang).written_letters:
        marked = rf"^.*[{re.escape(letters)}].*"
        words = re.findall(marked, model.lexicon.words.lines.text, re.MULTILINE)[:N_TRIED]
        split = sum(len(doc) > 1 for doc in bare_copy(nlp.tokenizer).pipe(words))
        if model.summary["letters"] or 100 * split > len(words):
            keep_letters(nlp.tokenizer, letters)
