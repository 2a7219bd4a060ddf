import bz2
import io
import json
import unicodedata
from collections import Counter
from itertools import chain

import numpy as np
import pytest
import spacy

from spacy_morphseg import MorphsegError
from spacy_morphseg.embeddings.rare_rows import reembed_rare_words, without_frequency
from spacy_morphseg.embeddings.skipgram import SkipGramSettings, train_skipgram
from spacy_morphseg.numeric.arrays import unit_length
from spacy_morphseg.pipeline.corpus import count_corpus
from spacy_morphseg.readers import corpus as corpus_module
from spacy_morphseg.readers import text as text_module
from spacy_morphseg.readers.text import list_files, read_lines
from spacy_morphseg.text.private import is_private

TEXT = "The café's cats don't sleep.\nThe well-fed cats do.\n"
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<page><title>Cat</title><ns>0</ns><id>1</id><revision><text>'''Cats''' [[eat|purr]]</text>
</revision></page></mediawiki>"""


def read(path, nlp=None):
    folded = io.StringIO()
    counts = count_corpus(nlp or spacy.blank("en"), "en", list_files(path), folded=folded)
    return counts, folded.getvalue()


def test_a_corpus_is_tokenised_as_the_pipeline_tokenises(write):
    nlp = spacy.blank("en")
    counts, folded = read(write(TEXT), nlp)
    assert "café" not in nlp.vocab.strings
    assert (counts["The"], counts["n't"]) == (2, 1)
    assert folded.split() == [t.lower_ for t in nlp(TEXT) if not (t.is_punct or t.is_space)]


def test_plain_words_keep_the_tokenizers_special_cases_and_infixes(write):
    nlp, text = spacy.blank("en"), '("Dr. Who cannot," etc.) said B. to camelCase!'
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(["(?<=[a-z])(?=[A-Z])"]).finditer
    counts = read(write(text), nlp)[0]
    assert counts == Counter(token.text for token in nlp(text) if not token.is_punct)
    assert counts.keys() >= {"Dr.", "can", "B.", "camel", "said"}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (TEXT.encode("utf-8-sig"), "a.txt"),
        (TEXT.encode("utf-16"), "a.txt"),
        (TEXT.replace("\n", "\r"), "a.txt"),
        (TEXT.replace("\n", " "), "a.txt"),
        (unicodedata.normalize("NFD", TEXT), "a.txt"),
        (bz2.compress(TEXT.encode()), "a.txt.bz2"),
        ("\n\n".join(json.dumps({"text": line}) for line in TEXT.splitlines()), "a.jsonl"),
        ("\n".join(json.dumps({"id": 1, "text": line}) for line in TEXT.splitlines()), "a.txt"),
    ],
)
def test_other_forms_of_a_corpus_give_the_same_tokens(content, name, write):
    assert read(write(content, name)) == read(write(TEXT))


def test_the_ends_of_blocks_split_no_word_or_line(write, monkeypatch):
    path = write(TEXT.replace("\n", "\r\n"))
    whole = read(path)
    monkeypatch.setattr(text_module, "BLOCK_SIZE", 1)
    monkeypatch.setattr(corpus_module, "MAX_CACHED_CHUNKS", 2)
    assert read(path) == whole
    assert list(read_lines(path, "utf-8")) == list(enumerate(TEXT.splitlines(), 1))


def test_a_folder_is_read_without_its_hidden_files(write, tmp_path):
    write("cats", "a.txt"), write("cats", "b.txt"), write(b"\xff\0", ".DS_Store")
    assert read(tmp_path)[0] == {"cats": 2}


def test_a_treebank_gives_its_written_words(write):
    rows = ["1 Vengo", "2-3 del", "2 de", "3 el", "3.1 voy", "4 mar"]
    lines = ["# text = Vengo del mar", *("\t".join([*row.split(), *"X_______"]) for row in rows)]
    assert read(write("\n".join(lines)))[0] == {"Vengo": 1, "del": 1, "mar": 1}


def test_texts_in_memory_count_like_a_file(write):
    nlp, lines = spacy.blank("en"), TEXT.splitlines()
    assert count_corpus(nlp, "en", iter(lines)) == read(write(TEXT))[0]


@pytest.mark.gensim
def test_a_wiki_dump_loses_its_markup(write):
    assert read(write(DUMP, "wiki.xml"))[0] == {"Cats": 1, "purr": 1}


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.txt", "is empty"),
        ("... !", "a.txt", "holds no words"),
        ('{"text": "a"}\n{"body": "b"}', "a.jsonl", 'line 2: expected a JSON object with a "text"'),
        pytest.param(DUMP[:-30], "a.xml", "not a whole MediaWiki dump", marks=pytest.mark.gensim),
        (TEXT.encode("utf-16-le"), "a.txt", "--encoding"),
        pytest.param("a" * 3_000_000, "a.txt", "with no space", id="unbroken"),
    ],
)
def test_bad_corpora(content, name, message, write):
    with pytest.raises(MorphsegError, match=message):
        read(write(content, name))


def test_the_lean_of_rare_rows_is_removed():
    counts = np.repeat([1000, 3], 200)
    table = np.random.default_rng(0).standard_normal((400, 20), np.float32)
    table[200:] += 5
    rare = without_frequency(table, counts)[200:]
    assert abs((rare[:100] * rare[100:]).sum(1).mean()) < 0.1


def test_a_rare_word_moves_to_the_company_it_keeps(write):
    words = [f"w{index}" for index in range(120)] + ["rare"]
    topics = np.repeat(np.eye(4, dtype=np.float32), 30, axis=0)
    table = unit_length(np.vstack([topics, topics[-1]]) - 0.25)
    lines = [" ".join(words[at : at + 30] * 100) for at in range(0, 120, 30)]
    text = write("\n".join(lines).replace("w15 ", "w15 rare ", 3))
    mended = reembed_rare_words(text, words, np.array([100] * 120 + [3]), table)
    assert mended[-1] @ mended[0] > mended[-1] @ mended[119]


@pytest.mark.gensim
def test_words_too_rare_to_train_get_the_vectors_of_their_company(write):
    rng = np.random.default_rng(0)
    topics = [[f"{topic}{index}" for index in range(30)] for topic in "abcd"]
    lines = [rng.choice(topics[index % 4], 300).tolist() for index in range(120)]
    for line in lines[:12:4]:
        line[150] = "rare"
    counts, text = Counter(chain(*lines)), write("\n".join(map(" ".join, lines)))
    trained = train_skipgram(text, counts, "en", SkipGramSettings(width=10), refine=True)
    assert (trained.words[-1], len(trained.table)) == ("rare", 121)
    assert trained.words[(trained.table[:-1] @ trained.table[-1]).argmax()] in topics[0]


def test_a_stray_nul_does_not_stop_a_corpus(write):
    assert read(write("cats " * 100 + "\0"))[0] == {"cats": 100}


PRIVATE = [
    "jo.doe@example.org",
    "(@jodoe)",
    "https://example.org/reset?token=abcdef",
    "example.org/reset",
    "10.0.0.1",
    "sk-live-qzkvhwnrtplmxcbd",
    "key:9f8a7c6b5d4e3f2a",
    "xKqPzRtLmWvBnJhG",
    "password=sesame",
    "4111-1111-1111-1111",
    "+15550100",
]


@pytest.mark.parametrize("chunk", PRIVATE)
def test_no_piece_of_a_private_string_is_counted(chunk, write):
    assert read(write(f"In 1999 {chunk}, 42 cats"))[0] == {"In": 1, "1999": 1, "42": 1, "cats": 1}


@pytest.mark.parametrize(
    "chunk", ["McDonald's", "U.S.", "1990'larda", "mother-in-law", "B2B", "3.14"]
)
def test_ordinary_strings_are_not_private(chunk):
    assert not is_private(chunk)
