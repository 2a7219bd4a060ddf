"""From a folded lemma to the way that a dictionary writes it."""

from collections.abc import Callable, Mapping

from ..text.orthography import in_script_of
from ..text.words import capitalised, fold, lower_case, shared_edges, unaccented, unfolded_offsets
from .reader import CAPITALISED, NAME


def spell(lemma: str, token: str, case: int, spellings: Mapping[str, str], lang: str) -> str:
    """Where folding lost a letter, the token's own holds: dass stays dass, and daß daß."""
    spelt = spellings.get(lemma, lemma)
    if case == NAME and unaccented(fold(token, lang)) == lemma != fold(token, lang):
        return token  # The dictionary lacks its diacritics.
    if case == NAME:
        spelt = _after(token, spelt, lang, str.upper if token.isupper() else str)
    elif (spelt != lemma or token.lower() != token.casefold()) and not token.isupper():
        spelt = _after(lower_case(token, lang), spelt, lang, str)
    if not spelt.isascii():
        spelt = spelt[:-1].replace("ς", "σ") + spelt[-1].replace("σ", "ς")
    spelt = in_script_of(spelt, token, lang)
    return spellings.get(spelt := capitalised(spelt, lang), spelt) if case == CAPITALISED else spelt


def _after(model: str, word: str, lang: str, change: Callable[[str], str]) -> str:
    """A word, with the letters of a model as far as the two fold alike."""
    first, second = fold(model, lang), fold(word, lang)
    if first == second:
        return model
    shared = shared_edges(first, second)[0]
    if model.isascii() and word.isascii():
        return model[:shared] + change(word[shared:])
    ours, theirs = unfolded_offsets(model, lang), unfolded_offsets(word, lang)
    shared = max(end for end in ours.keys() & theirs.keys() if end <= shared)
    return model[: ours[shared]] + change(word[theirs[shared] :])
