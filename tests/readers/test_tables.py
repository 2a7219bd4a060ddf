import bz2
import gzip
import lzma
import unicodedata
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_morphseg import MorphsegError
from spacy_morphseg.readers import checks
from spacy_morphseg.readers.gold import read_gold, read_labels, read_similarity
from spacy_morphseg.readers.vectors import read_vectors
from spacy_morphseg.readers.wordlists import read_word_list, wordfreq_counts


def gold_tr(path, encoding="utf-8"):
    return read_gold(path, "tr", encoding)


def vectors_as_dict(path, encoding="utf-8"):
    words, table = read_vectors(path, encoding)
    return dict(zip(words, table.tolist(), strict=True))


FORMATS = {
    "words": (read_word_list, "word\tcount", "çay\t12\nev\t3\n", {"çay": 12, "ev": 3}),
    "gold": (
        gold_tr,
        "word\tmorphs",
        "çaylar\tçay lar\nevde\tev de\n",
        {"çaylar": [("çay", "lar")], "evde": [("ev", "de")]},
    ),
    "similarity": (
        read_similarity,
        "first\tsecond\tscore",
        "çay\tev\t1.5\nev\toda\t7\n",
        [("çay", "ev", 1.5), ("ev", "oda", 7)],
    ),
    "vectors": (
        vectors_as_dict,
        "word\tx\ty",
        "çay\t0.5\t-1\nev\t2\t0.25\n",
        {"çay": [0.5, -1], "ev": [2, 0.25]},
    ),
}
UNTIDY = {
    "clean": lambda text, header: text,
    "bom": lambda text, header: text.encode("utf-8-sig"),
    "utf-16": lambda text, header: text.encode("utf-16"),
    "crlf": lambda text, header: text.replace("\n", "\r\n"),
    "cr": lambda text, header: text.replace("\n", "\r"),
    "no last line end": lambda text, header: text.rstrip(),
    "decomposed": lambda text, header: unicodedata.normalize("NFD", text),
    "commas": lambda text, header: text.replace("\t", ","),
    "semicolons": lambda text, header: text.replace("\t", ";").replace(".", ","),
    "spaces": lambda text, header: text.replace("\t", "  "),
    "quoted": lambda text, header: '"' + text.replace("\t", '","').replace("\n", '"\n"')[:-1],
    "header": lambda text, header: f"{header}\n{text}",
    "title": lambda text, header: f"My Turkish data\n\n{header}\n{text}",
    "empty rows": lambda text, header: text.replace("\n", "\n\n\t\t\n"),
}


@pytest.mark.parametrize("change", UNTIDY)
@pytest.mark.parametrize("name", FORMATS)
def test_an_untidy_file_reads_like_a_clean_one(name, change, write):
    read, header, text, expected = FORMATS[name]
    assert read(write(UNTIDY[change](text, header))) == expected


@pytest.mark.parametrize("name", ["words", "gold", "similarity"])
def test_columns_may_come_in_either_order(name, write):
    read, _, text, expected = FORMATS[name]
    rows = [line.split("\t") for line in text.splitlines()]
    assert read(write("".join("\t".join([row[-1], *row[:-1]]) + "\n" for row in rows))) == expected


@pytest.mark.parametrize("name", ["words", "similarity"])
def test_a_column_of_notes_is_passed_over_aloud(name, write, caplog):
    read, _, text, expected = FORMATS[name]
    assert read(write("Top 2 words here\n" + text.replace("\n", "\tchecked\n"))) == expected
    assert caplog.text.count("'checked' are not read") == 1


@pytest.mark.parametrize("name", FORMATS)
def test_a_legacy_encoding_needs_its_name(name, write):
    read, _, text, expected = FORMATS[name]
    path = write(text.encode("latin-1"))
    with pytest.raises(MorphsegError, match=r"file\.txt.*--encoding"):
        read(path)
    assert read(path, "latin-1") == expected


@pytest.mark.parametrize("name", FORMATS)
def test_an_empty_file_is_named(name, write):
    with pytest.raises(MorphsegError, match=r"file\.txt is empty"):
        FORMATS[name][0](write("\n\n"))


@pytest.mark.parametrize(("module", "suffix"), [(gzip, "gz"), (bz2, "BZ2"), (lzma, "xz")])
def test_archives_are_read_whole_or_refused(module, suffix, write):
    archive = module.compress(b"ev\t3\nel\t1\n")
    assert read_word_list(write(archive, f"words.{suffix}")) == {"ev": 3, "el": 1}
    with pytest.raises(MorphsegError, match="damaged"):
        read_word_list(write(archive[:-9], f"cut.{suffix}"))


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("ev\t2\nel\t1\nev\t5\n", {"ev": 7, "el": 1}),
        ("ev\nel\n", {"ev": 1, "el": 1}),
        ("  12 ev\n   3 1990\n   2 el\n", {"ev": 12, "1990": 3, "el": 2}),
        ("ev\t1,234,567\nel\t2.5e-1\n", {"ev": 1234567, "el": 0.25}),
        ('ev,2\n",",5\n', {"ev": 2, ",": 5}),
        ("rank;word;count\n1;ev;9\n2;el;4\n", {"ev": 9, "el": 4}),
        ("1 ev\n2 el\n", {"ev": 1, "el": 2}),
        ("1. ev\n2. el\n", {"ev": 1, "el": 1}),
        ("1\t!\t7\n101\tev\t9\n230\tel\t4\n", {"!": 7, "ev": 9, "el": 4}),
        ("ev\t2\nel\t1\nTotal\t3\n", {"ev": 2, "el": 1}),
        ("Toplam 15\na 5\nb 4\nc 3\nd 2\ne 1\n", {"a": 5, "b": 4, "c": 3, "d": 2, "e": 1}),
        ("total\t4\nev\t2\nel\t1\n", {"total": 4, "ev": 2, "el": 1}),
        ("3\nev/1,2\nel\nkol/SM po:noun\n", {"ev": 1, "el": 1, "kol": 1}),
    ],
)
def test_word_lists(text, counts, write):
    assert read_word_list(write(text)) == counts


@pytest.mark.parametrize("row", ["{rank}\t{word}\n", "{word},{rank}\n"])
def test_ranks_are_not_taken_for_counts(row, write, caplog):
    words = ["e" * n for n in range(1, 30) if n not in (7, 8, 20)]
    text = "".join(row.format(rank=len(word), word=word) for word in words)
    assert read_word_list(write(text)) == dict.fromkeys(words, 1)
    assert "only numbers the rows" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ev\t2\nel\t1,234\n", "line 2: '1,234' could be thousands or a decimal"),
        ("ev\t2\nel\t3\nkol\n", "line 3: expected a word and its count"),
        ("word\tcount\nev\t#DIV/0!\nel\t3\n", "line 2: expected a word and its count"),
        ("word\tcount\nev\t\nel\t3\nil\t2\n", "line 2: expected a word and its count"),
        ("ev,2\nel,1,234\n", "line 2: expected a word and its count and no more"),
        ("ev\t2\nel\t-3\n", "line 2: '-3' cannot be a count"),
    ],
)
def test_a_doubtful_count_is_reported_with_its_line(text, message, write):
    with pytest.raises(MorphsegError, match=message):
        read_word_list(write(text))


def test_a_heading_is_not_dropped_silently(write, caplog):
    read_word_list(write("word\tcount\nev\t2\n"))
    assert "line 1: read 'word count' as a heading" in caplog.text


def test_too_many_words_are_refused(write, monkeypatch):
    monkeypatch.setattr(checks, "MAX_WORD_TYPES", 2)
    with pytest.raises(MorphsegError, match="past 2 distinct strings"):
        read_word_list(write("a\nb\nc\n"))


@pytest.mark.parametrize(
    ("line", "analyses"),
    [
        ("evleri ev ler i, ev leri", [("ev", "ler", "i"), ("ev", "leri")]),
        ("evleri\tev:ev ler:+PL ~:+X i:+ACC", [("ev", "ler", "i")]),
        ("ab:n\tab\\::ab n:+GEN", [("ab:", "n")]),
        ("ab:n\tab: n", [("ab:", "n")]),
        ("IŞIKLI\tışık lı", [("IŞIK", "LI")]),
    ],
)
def test_gold_formats(line, analyses, write):
    assert list(gold_tr(write(line)).values()) == [analyses]


@pytest.mark.parametrize(
    ("text", "line"), [("evde\tev de\ngitti\tyol\n", 2), ("evde\tevd xyzw\n", 1)]
)
def test_gold_that_does_not_spell_its_word_is_reported(text, line, write):
    with pytest.raises(MorphsegError, match=f"line {line}: the morphs .* do not spell"):
        gold_tr(write(text))


def test_labels_have_alternatives(write):
    assert read_labels(write("cats\tcat_N +PL, cat_V +3SG\n")) == {
        "cats": [("cat_N", "+PL"), ("cat_V", "+3SG")]
    }


@pytest.mark.parametrize("lang", ["zu", "ka", "sw", "kk", "eu"])
def test_wordfreq_never_answers_with_another_language(lang):
    assert wordfreq_counts(lang) == {}


def test_wordfreq_aliases():
    assert "hrvatska" in wordfreq_counts("hr")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 2\na 1 3\nb 1 4\n", "cut short"),
        ("a 1 3\nb nan 1\n", "'b' holds NaN"),
        ("a 1 3 2\nb 1 4\n", "line 2"),
    ],
)
def test_broken_vector_files(text, message, write):
    with pytest.raises(MorphsegError, match=message):
        read_vectors(write(text))


def test_punctuation_is_a_word_in_a_vector_file(write):
    text = '4 2\n# -1 2 \n## 1 3\n, 2 1\n" 5 1\n'
    assert list(vectors_as_dict(write(text))) == ["#", "##", ",", '"']


def test_text_vectors_may_be_named_bin(write):
    assert vectors_as_dict(write("1 2\nev 0.25 -1.5\n", "vectors.bin")) == {"ev": [0.25, -1.5]}


@pytest.mark.gensim
def test_gensim_files_and_the_asking_for_pickles(tmp_path):
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(2)
    keyed.add_vectors(["ev", "el"], np.array([[1, 2], [3, 4]], np.float32))
    keyed.save_word2vec_format(tmp_path / "vectors.bin", binary=True)
    keyed.save(str(tmp_path / "vectors.kv"))
    assert vectors_as_dict(tmp_path / "vectors.bin") == {"ev": [1, 2], "el": [3, 4]}
    with pytest.raises(MorphsegError, match="--allow-pickle"):
        read_vectors(tmp_path / "vectors.kv")
    assert read_vectors(tmp_path / "vectors.kv", allow_pickle=True)[0] == ["ev", "el"]


PIECES = st.sampled_from([*'ab1ß0.-e:~"\\#,; \t\n\r|', "\u0301", "\ufeff", "nan", "1e999", "²"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.binary(max_size=40) | st.lists(PIECES, max_size=30).map("".join))
def test_any_bytes_give_data_or_a_message(write, content):
    path = write(content)
    for read in read_word_list, read_labels, read_similarity, vectors_as_dict:
        with suppress(MorphsegError):
            assert len(read(path)) > 0
    with suppress(MorphsegError):
        for word, analyses in gold_tr(path).items():
            assert {"".join(morphs) for morphs in analyses} == {word}
