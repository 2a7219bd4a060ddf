"""The commonest words' search terms, in Solr's synonym format."""

from collections.abc import Iterator

from ..derivation.lexicon import is_one_run
from ..derivation.terms import terms
from ..storage.morphology import Morphology
from .known_words import written_words

HEADER = "# Search terms from spacy-morphseg. Fold the case of the text before this filter."


def synonym_lines(model: Morphology, granularity: float, size: int) -> Iterator[str]:
    """A rule for each of the `size` commonest words, unless the word is its own only term."""
    words = written_words(model)[0][:size]
    yield HEADER
    for found in terms(model.describe(words, granularity), model.cutter.lang):
        # A term that the server's tokenizer drops would fail the whole file.
        if len(found) > 1 and all(map(is_one_run, found)):
            yield f"{found[0]} => {', '.join(found)}"
