"""CoNLL-U treebanks as Docs, for downstream models."""

from collections.abc import Iterator

from spacy.tokens import Doc
from spacy.training.converters import conllu_to_docs

from ..errors import MorphsegError
from ..readers.conllu import read_sentences
from ..readers.text import PathLike, list_files


def read_treebank(path: PathLike, encoding: str = "utf-8") -> Iterator[Doc]:
    """Docs of ten sentences. A word that the treebank splits, such as `evdeki`, is one token."""
    if not (files := list_files(path)):
        raise MorphsegError("Name a CoNLL-U file (the treebank_train and treebank_dev vars).")
    for file in files:
        text = "".join(sentence.serialize() for sentence in read_sentences(file, encoding))
        try:
            yield from conllu_to_docs(text, n_sents=10, merge_subtokens=True, no_print=True)
        except (ValueError, IndexError) as error:
            raise MorphsegError(f"{file} is not in the CoNLL-U format: {error}") from None
