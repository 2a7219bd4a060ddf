import sys

import pytest

from spacy_morphseg import MorphsegError
from spacy_morphseg.readers.text import list_files, read_blocks, read_exactly


def test_linked_folders_are_followed_once_each(tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    (news := tmp_path / "news").mkdir()
    (news / "a.txt").touch()
    for name, target in ("first", news), ("second", news), ("loop", corpus):
        (corpus / name).symlink_to(target)
    assert list_files(corpus) == [corpus / "first" / "a.txt"]


def test_a_saved_pipeline_in_a_folder_is_not_input(write, tmp_path):
    (tmp_path / "model").mkdir()
    write("{}", "model/meta.json"), write("", "model/config.cfg")
    assert [write("cats")] == list_files(tmp_path)


@pytest.mark.parametrize("named", ["utf-8", "utf-16"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_that_is_read_exactly_gives_back_its_bytes(saved, named, write):
    content = (text := "\ufeffçay\r\nev").encode(saved)
    codec, blocks = read_exactly(write(content), named)
    assert ("".join(blocks), text.encode(codec)) == (text, content)


def test_a_bad_byte_is_given_its_line(write):
    with pytest.raises(MorphsegError, match=r"line 300001: .*--encoding"):
        list(read_blocks(write(b"cats\n" * 300_000 + b"caf\xe9s\n"), "utf-8"))


@pytest.mark.parametrize("suffix", ["zst", "lz4"])
def test_a_damaged_archive_gets_a_message(suffix, write):
    with pytest.raises(MorphsegError, match=rf"a\.{suffix} (is damaged|needs a library)"):
        list(read_blocks(write(b"not an archive", f"a.{suffix}"), "utf-8"))


def test_a_missing_decompressor_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "lz4.frame", None)
    with pytest.raises(MorphsegError, match=r"smart_open\[lz4\]"):
        list(read_blocks(write(b"", "a.lz4"), "utf-8"))
