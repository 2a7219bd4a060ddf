import json
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spacy_morphseg.cli.export import export
from spacy_morphseg.exports.lattice import Lattice
from spacy_morphseg.text.letters import Letters
from tests import toy

SIZE = 1500
IS_1_0 = hasattr(Tokenizer, "compile")


@pytest.fixture(scope="module")
def folder(toy_path, tmp_path_factory):
    path = tmp_path_factory.mktemp("tokenizer")
    export(["tokenizer", str(toy_path), str(path), f"--size={SIZE}"], standalone_mode=False)
    return path


@pytest.fixture(scope="module")
def tokenizer(folder):
    loaded = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return loaded.compile() if IS_1_0 else loaded


def pieces(tokenizer, text):
    ids = tokenizer.encode(text, add_special_tokens=False).ids
    return [tokenizer.decode([piece]).strip() for piece in ids]


def test_the_effects_of_pieces_match_a_count_by_hand():
    # `ab` has two equally likely paths, of one piece and of two.
    letters = Letters.of(["ab"])
    lattice = Lattice.of(letters, Letters.of(["a", "b", "ab"]).word_hashes())
    slopes, rises = lattice.effects(letters, [0, 0, 0], lattice.piece * 0 + 1)
    assert slopes.tolist() == [0.25, 0.25, -0.25]
    assert rises.tolist() == [-0.5, -0.5, 0.5]


def test_it_fills_but_never_passes_its_size(tokenizer):
    assert 0.95 * SIZE < tokenizer.get_vocab_size() <= SIZE


def test_unseen_words_are_cut_at_their_morphs(tokenizer):
    assert [pieces(tokenizer, word) for word in toy.UNSEEN] == [
        [word.removesuffix("miz"), "miz"] for word in toy.UNSEEN
    ]


def test_a_common_word_keeps_its_cuts_under_a_capital_and_after_a_line_break(tokenizer):
    for word in list(toy.COUNTS)[:150]:
        own = pieces(tokenizer, word)
        assert [piece.lower() for piece in pieces(tokenizer, word.title())] == own
        assert pieces(tokenizer, f".\n{word}")[-len(own) :] == own


@given(st.text() | st.text(" \n\t\rabİ▁Ġ\u0301"))
@example("  Straße \n  <0x41> ▁ 👩‍👩‍👧 ქართული\x00\n")
def test_any_string_comes_back_and_nothing_is_unknown(tokenizer, text):
    ids = tokenizer.encode(text).ids
    assert tokenizer.decode(ids) == text
    assert tokenizer.token_to_id("<unk>") not in ids


@pytest.mark.skipif(IS_1_0, reason="tokenizers 1.0 gives no offsets.")
def test_offsets_point_at_the_pieces_without_their_spaces(tokenizer):
    stem = toy.UNSEEN[0].removesuffix("miz")
    text = f"{stem}miz, “{stem[0]}” 7"
    assert [text[a:b] for a, b in tokenizer.encode(text, add_special_tokens=False).offsets] == [
        *(stem, "miz", ",", "“", stem[0], "”", "7")
    ]


@pytest.mark.skipif(IS_1_0, reason="transformers cannot be installed beside tokenizers 1.0.")
def test_transformers_loads_it_without_this_package(folder, tokenizer):
    text = " Do n't  stop . "
    program = f"""import json, sys
sys.modules["spacy_morphseg"] = None
from transformers import AutoTokenizer
loaded = AutoTokenizer.from_pretrained({str(folder)!r})
ids = loaded([{text!r}, "a"], padding=True).input_ids
print(json.dumps([ids[0], ids[1][-1], loaded.decode(ids[0], skip_special_tokens=True)]))
"""
    printed = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert printed == [tokenizer.encode(text).ids, tokenizer.token_to_id("<pad>"), text]


def test_it_replaces_its_own_files_and_no_other_tokenizer(cli, toy_path, folder, write):
    before = (folder / "tokenizer.json").read_bytes()
    assert cli("export", "tokenizer", toy_path, folder, "--size", SIZE).error is None
    assert (folder / "tokenizer.json").read_bytes() == before
    other = write('{"version": "1.0"}', "tokenizer.json")
    assert "is not a tokenizer" in cli("export", "tokenizer", toy_path, other.parent).error
