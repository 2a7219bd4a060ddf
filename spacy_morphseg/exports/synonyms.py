"""The commonest words' search terms, in Solr's synonym format."""

from collections.abc import Iterable, Iterator

import regex

from ..analysis.terms import terms
from ..numeric.arrays import slices
from ..storage.morphology import Morphology
from ..text.runs import runs_of
from .known_words import written_words

HEADER = "# Search terms from spacy-morphseg. Fold the case of the text before this filter."
_IS_ONE_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}]+").fullmatch  # In the documented chain.


def synonym_lines(
    model: Morphology, granularity: float, size: int, wanted: Iterable[str] = ()
) -> Iterator[str]:
    """Rules for the `size` commonest words and the `wanted`, unless a word is its only term."""
    lang = model.cutter.lang
    # The server's tokenizer splits a word at a hyphen.
    runs = (word[start:end] for word in wanted for start, end, _ in runs_of(word, lang))
    words = [*written_words(model)[0][:size], *sorted(runs)]
    yield HEADER
    parts = (words[part] for part in slices(len(words), 20_000))
    for found in dict.fromkeys(own for part in parts for own in terms(model, part, granularity)):
        # A term that the server's tokenizer drops would fail the whole file.
        kept = list(filter(_IS_ONE_TOKEN, found))
        if len(kept) > 1 and kept[0] == found[0]:
            yield f"{kept[0]} => {', '.join(kept)}"
