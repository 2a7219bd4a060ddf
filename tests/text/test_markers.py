from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg.analysis.filter import Marker
from spacy_morphseg.text.markers import join, whole_pieces

MARKERS = st.sampled_from(["@@ ", "@@", "-", " ", " + ", "aba", "##", "\t"])
TEXT = st.lists(st.sampled_from([*"ab@-+# \n\r\t", "@@ ", "aba"])).map("".join)


def cutting_everywhere(marker):
    def cuts(tokens, granularity):
        return np.array([offset > 0 for text in tokens.texts for offset in range(len(text))])

    return Marker(SimpleNamespace(cuts=cuts, cutter=SimpleNamespace(lang="xx")), 0.5, True, marker)


def in_blocks(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@given(TEXT, MARKERS, st.integers(1, 9))
def test_join_undoes_marking_however_the_stream_is_divided(text, marker, size):
    pieces = whole_pieces(in_blocks(text, size), marker)
    marked = "".join(map(cutting_everywhere(marker), pieces))
    pieces = whole_pieces(in_blocks(marked, size), marker)
    assert "".join(join(piece, marker) for piece in pieces) == text


@pytest.mark.parametrize(("text", "marked"), [("ab c\n", "a@@ b c\n"), ("a@@ b", "a@@ @@ b")])
def test_a_cut_is_one_marker_and_a_literal_marker_is_two(text, marked):
    assert cutting_everywhere("@@ ")(text) == marked


@given(st.lists(st.lists(st.text("abcdé😀", max_size=4)), max_size=6))
def test_a_crowded_cache_changes_no_cut(lines):
    with patch.multiple(Marker.__module__, SLOT_BITS=1, MAX_CACHED_CUTS=9):
        mark = cutting_everywhere("+")
        for words in 2 * lines:
            assert mark(" ".join(words)) == " ".join(map("+".join, words))


def test_one_long_line_is_still_streamed():
    assert max(map(len, whole_pieces(["some words "] * 1000, "@@ "))) < 30
