"""Refusals of input that could be read, but would give a wrong result."""

import codecs
import re
from collections.abc import Mapping
from heapq import nlargest
from itertools import chain

from ..errors import MorphsegError
from .wordfreq_lists import count_common, lacks_spaces, wordfreq_languages

MAX_WORD_TYPES = 20_000_000
SAMPLED_WORDS = 1000
_NOT_TEXT = {
    "a zip archive or an Office file": re.compile(rb"PK\x03\x04"),
    "a tar archive": re.compile(rb".{257}ustar[\0 ]", re.DOTALL),
    "compressed, though its name does not say so": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ"),
    "a PDF or RTF document": re.compile(rb"%PDF-|\{\\rtf"),
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|(html|head|body|div|p|h1)[\s>])", re.IGNORECASE)


def check_text(start: bytes, codec: str, name: object) -> None:
    """Refuse a file whose first bytes are not text in this codec."""
    for kind, pattern in _NOT_TEXT.items():
        if pattern.match(start):
            raise MorphsegError(f"{name} is {kind}. Unpack it, or save it as plain text.")
    text = codecs.getincrementaldecoder(codec)("replace").decode(start)
    # A stray NUL is dirt. Many mean UTF-16 with no byte-order mark, or no text at all.
    if 100 * text.count("\0") > len(text):
        raise MorphsegError(
            f"{name} holds NUL characters. If it is UTF-16 text, pass --encoding utf-16-le."
        )
    if not codec.startswith("utf"):
        as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(start)
        if not as_utf8.isascii() and "\ufffd" not in as_utf8:
            raise MorphsegError(
                f"{name} is UTF-8, but --encoding says {codec}. Leave that out, or if other "
                'inputs need it, save this file in the same encoding or as "UTF-8 with BOM".'
            )


def check_prose(start: str, suffix: str, name: object) -> None:
    """Refuse a corpus whose tags or other columns would be counted as words."""
    advice = 'Save its text alone, as plain text or as JSON Lines with a "text" field.'
    if suffix in (".html", ".htm", ".xhtml", ".xml") or _MARKUP.match(start):
        raise MorphsegError(f"{name} is HTML, or XML that is no MediaWiki dump. {advice}")
    if suffix in (".csv", ".tsv"):
        raise MorphsegError(
            f"{name} is a {suffix[1:].upper()} table. {advice} A word list goes to --words."
        )


def check_entries(entries: list[str], name: object) -> None:
    if 2 * sum(len(entry.split()) > 4 for entry in entries) > len(entries):
        raise MorphsegError(f"{name} holds sentences, and is no word list. Pass it as --corpus.")


def check_size(n_types: int, name: object) -> None:
    if n_types > MAX_WORD_TYPES:
        raise MorphsegError(
            f"{name} takes the input past {MAX_WORD_TYPES:,} distinct strings. Count it in "
            "shards with the `count` command and --min-count."
        )


def check_language(
    counts: Mapping[str, float], lang: str, name: str, *, with_wordfreq: bool = False
) -> None:
    """Refuse words that are plainly not in `lang`.

    Words of no known language pass, unless they are to be mixed `with_wordfreq`'s list.
    """
    words = _commonest(counts)
    if words and lacks_spaces(lang) and sum(map(len, words)) > 12 * len(words):
        raise MorphsegError(
            f"{name} has no spaces between its words. Put them in with a word segmenter for "
            f"{lang!r}, or pass a list of words (--words)."
        )
    own = count_common(words, lang)
    if own is None or 1.5 * own >= len(words):
        return
    others = {other: count_common(words, other) or 0 for other in wordfreq_languages()}
    likely = max(others, key=others.__getitem__)
    setting = "(the pipeline's language, or the `lang` setting of initialize)"
    if others[likely] - 1.5 * own >= max(8, len(words) / 12):
        raise MorphsegError(
            f"{name} looks like the language {likely!r}, not {lang!r}. Pass --lang {likely} "
            f"{setting}, or the code of the language that it is in, or xx if that has none."
        )
    if with_wordfreq and len(words) >= 200 and own < len(words) / 10:
        raise MorphsegError(
            f"{name} has hardly any common word of the language {lang!r}. Pass --lang {setting} "
            "with the code of the language that it is in, or xx if that has none."
        )


def _commonest(counts: Mapping[str, float]) -> list[str]:
    """Of words with equal counts, an even sample. Short ones belong to too many languages."""
    words = [word for word in counts if len(word) > 3 and word[0].isalpha()]
    stride = len(words) // SAMPLED_WORDS + 1
    spread = chain.from_iterable(words[start::stride] for start in range(stride))
    return nlargest(SAMPLED_WORDS, spread, key=counts.__getitem__)
