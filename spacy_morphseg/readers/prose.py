"""A corpus file's text, without the markup of its format."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

import srsly

from ..errors import MorphsegError
from .checks import check_prose
from .conllu import is_conllu, read_sentences, written_words
from .gensim_extra import require_gensim
from .interlinear import interlinear_format, read_records
from .text import read_blocks, read_bytes, read_lines, suffix_of

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
_DUMP_START = re.compile(r"\s*(<\?xml.*?>\s*)?<mediawiki")
_MARKUP = re.compile(r"'{2,}|={2,}|&\w+;")


def read_prose(path: Path, encoding: str) -> Iterator[str]:
    """Blocks of text. What a file starts with tells its format, whatever it is named."""
    suffix, start = suffix_of(path), next(read_blocks(path, encoding), "")[:4096]
    if suffix in (".jsonl", ".ndjson", ".json") or _JSON_START.match(start):
        return _read_json_lines(path, encoding)
    if _DUMP_START.match(start):
        return _read_wiki_dump(path)
    if interlinear_format(path, encoding):
        return (record.text + "\n" for record in read_records(path, encoding) if record.words)
    if is_conllu(path, encoding):
        sentences = read_sentences(path, encoding)
        return (
            " ".join(form for form, _ in written_words(sentence)) + "\n" for sentence in sentences
        )
    check_prose(start, suffix, path)
    return read_blocks(path, encoding)


def _read_json_lines(path: Path, encoding: str) -> Iterator[str]:
    for number, line in read_lines(path, encoding):
        try:
            record = {key.lower(): value for key, value in srsly.json_loads(line).items()}
            text = (record["text"] or "") + "\n"
            text.encode()  # JSON can escape half of a character.
        except ValueError, KeyError, TypeError, AttributeError:
            raise MorphsegError(
                f'{path}, line {number}: expected a JSON object with a "text" string.'
            ) from None
        yield text


class _ByteStream:
    def __init__(self, path: Path) -> None:
        self._blocks = read_bytes(path)

    def read(self, size: int) -> bytes:
        return next(self._blocks, b"")


def _read_wiki_dump(path: Path) -> Iterator[str]:
    require_gensim("Reading a MediaWiki dump")
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    try:
        for _, markup, _ in extract_pages(_ByteStream(path), filter_namespaces=("0",)):
            if markup and not markup.startswith("#"):  # Redirects start with a hash.
                yield _MARKUP.sub(" ", filter_wiki(markup)) + "\n"
    except (ParseError, ValueError, AttributeError) as error:
        raise MorphsegError(f"{path} is not a whole MediaWiki dump: {error}") from None
