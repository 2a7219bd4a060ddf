"""A processed Doc owns its analysis."""

import gc
import pickle
import subprocess
import sys
import zlib
from pathlib import Path
from unittest.mock import Mock

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_morphseg import MorphsegError
from spacy_morphseg.pipeline import WORD_ATTRIBUTES
from tests import toy

A, B = toy.STEMS[:2]
TEXT = f"{A}lar {B}nun {A}lar"
MORPHS = [(A, "lar"), (B, "nun"), (A, "lar")]

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def attributes(doc):
    values = [[token._.get(name) for name in WORD_ATTRIBUTES] for token in doc]
    return doc._.morphs, values, [morph.canonical for token in doc for morph in token._.analysis]


def through_doc_bin(doc, vocab=None):
    content = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(content).get_docs(Vocab() if vocab is None else vocab))


COPIES = {
    "DocBin, blank vocab": through_doc_bin,
    "DocBin, own vocab": lambda doc: through_doc_bin(doc, doc.vocab),
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
    "from_docs": lambda doc: Doc.from_docs([doc]),
    "as_doc": lambda doc: doc[:].as_doc(copy_user_data=True),
}


@pytest.fixture(scope="module")
def uncut():
    """Gives a segmenter another training, in which TEXT's words stay whole."""
    other = spacy.blank("tr").add_pipe("morph_segmenter")
    other.initialize(words=toy.COUNTS, gold={word: (word,) for word in TEXT.split()}, starter=False)
    return lambda segmenter: segmenter.from_bytes(other.to_bytes())


def test_a_doc_keeps_its_analysis_when_the_segmenter_changes(nlp, segmenter, uncut):
    expected, unread = attributes(nlp(TEXT)), [copy(nlp(TEXT)) for copy in COPIES.values()]
    doc = nlp(TEXT)
    uncut(segmenter)
    assert nlp(TEXT)._.morphs == [(word,) for word in TEXT.split()]
    for kept in doc, *unread, *(copy(doc) for copy in COPIES.values()):
        assert attributes(kept) == expected


def test_a_doc_keeps_its_granularity(nlp, segmenter):
    doc = nlp(TEXT)
    segmenter.granularity = 1
    assert doc._.morphs == MORPHS != nlp(TEXT)._.morphs


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_copies_keep_chosen_and_merged_tokens_and_can_be_stored_again(nlp, copy):
    doc = nlp(f"{TEXT} {B} {A}")
    doc[2]._.morphs = (A, "l", "ar")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:])
    expected, unread, read = attributes(doc), copy(doc), copy(doc)
    del doc
    gc.collect(0)
    assert attributes(read) == expected
    assert attributes(through_doc_bin(read)) == attributes(through_doc_bin(unread)) == expected


@pytest.mark.parametrize("read", [lambda doc: doc._.lemma, lambda doc: doc._.parts, Doc.to_bytes])
def test_a_batchs_words_are_read_together_and_only_if_asked(nlp, segmenter, monkeypatch, read):
    reader = Mock(wraps=segmenter.learnt.reader.read)
    monkeypatch.setattr(segmenter.learnt.reader, "read", reader)
    docs = list(nlp.pipe(toy.STEMS[:20]))
    assert docs[0]._.morphs and not reader.called
    for doc in docs:
        read(doc)
    assert reader.call_count == 1


SERIALISERS = (
    Doc.to_bytes,
    lambda doc: zlib.decompress(DocBin(docs=[doc], store_user_data=True).to_bytes()),
)


@pytest.mark.parametrize("serialise", SERIALISERS)
@pytest.mark.parametrize("copy", [lambda doc: doc, through_doc_bin], ids=["processed", "loaded"])
@pytest.mark.parametrize("age", [0, 2])
def test_a_span_as_a_doc_holds_only_its_own_words(nlp, copy, serialise, age):
    words = toy.STEMS[:200]
    part = copy(nlp(" ".join(words)))[100:103].as_doc(copy_user_data=True)
    gc.collect(age)
    content = serialise(part)
    assert [word for word in words if word.encode() in content] == words[100:103]
    assert len(content) < 4000


def test_docs_that_format_2_stored_are_read():
    (doc,) = DocBin().from_disk(Path(__file__).with_name("format_2.spacy")).get_docs(Vocab())
    spacy.blank("tr").add_pipe("morph_segmenter")
    assert (doc._.morphs, doc[0]._.lemma) == ([(A, "lar"), ("a", "bc")], A)
    assert through_doc_bin(doc)._.morphs == doc._.morphs


def test_joined_docs_each_keep_their_own_analysis(nlp, segmenter, uncut):
    first = nlp(TEXT)
    uncut(segmenter)
    second = nlp(TEXT)
    expected = first._.morphs + second._.morphs
    joined = Doc.from_docs([first, second])
    assert through_doc_bin(joined)._.morphs == expected
    assert joined[4:].as_doc(copy_user_data=True)._.morphs == expected[4:]
    assert joined._.morphs == through_doc_bin(joined)._.morphs == expected


def test_another_process_reads_stored_docs_with_no_model(nlp, tmp_path):
    DocBin(docs=[nlp(TEXT)], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    code = """
import sys, spacy
nlp = spacy.blank("tr")
nlp.add_pipe("morph_segmenter")
doc = next(spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(nlp.vocab))
print(doc._.morphs, doc[0]._.suffixes)
"""
    out = subprocess.check_output([sys.executable, "-c", code, tmp_path / "docs.spacy"], text=True)
    assert out.strip() == f"{MORPHS} ('lar',)"


def test_a_doc_stored_without_user_data_needs_the_pipelines_vocab(nlp):
    stored = DocBin(docs=[nlp(TEXT)])
    assert next(stored.get_docs(nlp.vocab))._.morphs == MORPHS
    with pytest.raises(MorphsegError, match="store_user_data"):
        next(stored.get_docs(Vocab()))._.morphs  # noqa: B018


def test_docs_stored_in_a_memory_zone_outlast_it(nlp):
    with nlp.memory_zone():
        content = nlp(TEXT).to_bytes()
    assert Doc(Vocab()).from_bytes(content)._.morphs == MORPHS


def test_set_morphs_show_in_every_attribute_of_that_token_alone(nlp):
    doc = nlp(f"{A}lardan {A}lardan")
    other = attributes(doc[1:])
    doc[0]._.morphs = [A + "lar", "dan"]
    assert doc._.morphs[0] == doc[:1]._.morphs[0] == doc[0]._.morphs == (A + "lar", "dan")
    assert [morph[:4] for morph in doc[0]._.analysis][1] == ("dan", "suffix", 8, 11)
    assert (doc[0]._.suffixes, doc[0]._.segmented) == (("dan",), f"{A}lar dan")
    assert attributes(doc[1:]) == other
    doc[0]._.morphs = (A + "lardan",)
    assert doc[0]._.lemma == doc[0]._.stem == A + "lardan" != doc[1]._.lemma
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    assert "".join(doc[0]._.morphs) == doc.text


@pytest.mark.parametrize("morphs", [(A, "la"), (A, "", "lar"), A + "lar", (), None])
def test_morphs_must_spell_their_token(nlp, morphs):
    doc = nlp(TEXT)
    with pytest.raises(MorphsegError, match="morphs"):
        doc[0]._.morphs = morphs
    with pytest.raises(MorphsegError, match="morphs"):
        doc[1:]._.morphs = [(B + "nun",), morphs]
    assert doc._.morphs == MORPHS


@pytest.mark.parametrize("name", [*WORD_ATTRIBUTES, "has_composed_vector"])
def test_what_follows_from_the_morphs_cannot_be_set(nlp, name):
    doc = nlp(TEXT)
    for owner in doc, doc[0]:
        with pytest.raises(MorphsegError, match="cannot be set"):
            owner._.set(name, "x")


def test_only_overwrite_replaces_what_a_doc_has(nlp, segmenter, uncut):
    processed, labelled = nlp(TEXT), nlp.make_doc(TEXT)
    labelled[1]._.morphs = (B, "n", "un")
    uncut(segmenter)
    assert nlp(processed)._.morphs == MORPHS
    assert nlp(labelled)._.morphs[:2] == [(A + "lar",), (B, "n", "un")]
    segmenter.overwrite = True
    assert nlp(processed)._.morphs == nlp(labelled)._.morphs == nlp(TEXT)._.morphs


def test_attributes_go_to_json_and_back(nlp):
    doc = nlp(TEXT)
    doc[0]._.morphs = (A, "l", "ar")
    data = srsly.json_loads(srsly.json_dumps(doc.to_json(underscore=["morphs", *WORD_ATTRIBUTES])))
    assert data["_"]["morphs"][1] == [B, "nun"]
    assert data["_"]["last_suffix"][1:] == ["nun", "lar"]
    assert Doc(nlp.vocab).from_json(data)._.morphs == doc._.morphs
