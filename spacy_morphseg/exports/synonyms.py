"""The commonest words' search terms, in Solr's synonym format."""

from collections.abc import Iterator

import regex

from ..derivation.terms import terms
from ..storage.morphology import Morphology
from .known_words import written_words

HEADER = "# Search terms from spacy-morphseg. Fold the case of the text before this filter."
_IS_ONE_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+").fullmatch  # In the documented chain.


def synonym_lines(model: Morphology, granularity: float, size: int) -> Iterator[str]:
    """A rule for each of the `size` commonest words, unless the word is its own only term."""
    words = written_words(model)[0][:size]
    yield HEADER
    for found in terms(model.describe(words, granularity), model.cutter.lang):
        # A term that the server's tokenizer drops would fail the whole file.
        kept = list(filter(_IS_ONE_TOKEN, found))
        if len(kept) > 1 and kept[0] == found[0]:
            yield f"{kept[0]} => {', '.join(kept)}"
