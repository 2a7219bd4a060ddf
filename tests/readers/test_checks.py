import gzip
import io
import tarfile
import zipfile
from collections import Counter

import pytest
import wordfreq

from spacy_morphseg import MorphsegError
from spacy_morphseg.readers.checks import check_language
from spacy_morphseg.readers.corpus import sample_words
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.readers.wordlists import read_word_list
from tests import toy

TURKISH = """Dün akşam arkadaşlarımla birlikte yeni açılan küçük bir lokantaya gittik. Yemekler
gerçekten güzeldi, ancak hesap beklediğimizden biraz daha yüksek geldi."""


def common(lang, n=2000):
    return {word: 1 / rank for rank, word in enumerate(wordfreq.top_n_list(lang, n, "small"), 1)}


def tar_of(content):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        (member := tarfile.TarInfo("a.txt")).size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zip_of(content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (zip_of(b"cats"), "a.zip", "a zip archive"),
        (gzip.compress(tar_of(b"cats " * 100_000)), "a.tar.gz", "a tar archive"),
        (gzip.compress(b"cats"), "a.txt", "compressed"),
        ("<!DOCTYPE html><p>Cats</p>", "a.txt", "is HTML"),
        ("Cats <b>purr</b>", "a.html", "is HTML"),
        ("id,text\n1,Cats purr\n", "a.csv", "a CSV table"),
    ],
    ids=["zip", "tar", "gzip", "doctype", "html", "csv"],
)
def test_a_corpus_that_is_not_prose_is_refused_by_name(content, name, message, write):
    with pytest.raises(MorphsegError, match=message):
        sample_words([write(content, name)])


def test_sentences_are_no_word_list(write):
    text = "".join(f"{n}\tThe cats sat on the mat again.\n" for n in range(1, 9))
    with pytest.raises(MorphsegError, match=r"holds sentences.*--corpus"):
        read_word_list(write(text))


def test_utf8_is_not_misread_in_a_legacy_encoding(write):
    text = "çaylar\tçay lar\n"
    with pytest.raises(MorphsegError, match=r"is UTF-8, but --encoding says cp1254.*BOM"):
        read_gold(write(text), "tr", "cp1254")
    for saved in "cp1254", "utf-8-sig":
        assert read_gold(write(text.encode(saved)), "tr", "cp1254") == {"çaylar": [("çay", "lar")]}


def test_two_sentences_in_another_language_are_refused(write):
    words = sample_words([write(TURKISH)])
    with pytest.raises(MorphsegError, match=r"looks like the language 'tr'.*--lang tr"):
        check_language(words, "en", "The corpus")
    for lang in "tr", "xx", "zu":
        check_language(words, lang, "The corpus", with_wordfreq=True)


def test_a_list_in_a_related_language_is_refused_but_a_mixed_one_is_not():
    with pytest.raises(MorphsegError, match="'pt', not 'es'"):
        check_language(common("pt"), "es", "The word list")
    check_language(common("tr") | common("en"), "tr", "The word list")


def test_an_unknown_language_is_only_kept_from_mixing_with_wordfreq():
    check_language(toy.COUNTS, "tr", "The word list")
    with pytest.raises(MorphsegError, match="hardly any common word of the language 'en'"):
        check_language(toy.COUNTS, "en", "The corpus", with_wordfreq=True)


def test_text_without_spaces_is_refused():
    with pytest.raises(MorphsegError, match="no spaces between its words"):
        check_language(Counter(["私は昨日友達と一緒に新しい店に行きました"]), "ja", "The corpus")
    check_language(Counter(["行きました", "友達"]), "ja", "The word list")
