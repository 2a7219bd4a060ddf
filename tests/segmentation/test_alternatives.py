import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_morphseg.errors import MorphsegError
from spacy_morphseg.segmentation.alternatives import SHARPNESS, alternatives
from spacy_morphseg.segmentation.cutter import Cutter
from spacy_morphseg.segmentation.kinds import Affixes


class ByNextLetter:
    def probabilities(self, letters):
        # Sharpened, these are 0.2 and 0.6.
        odds = np.array([1 / 4, 3 / 2]) ** (1 / SHARPNESS)
        chances = dict(zip("bc", odds / (1 + odds), strict=True)) | {"d": 1.0}
        return np.array([chances.get(chr(code), 0.1) for code in letters.codes], np.float32)


CUTTER = Cutter.of("en", ByNextLetter(), Affixes({}), {"cab": [("c", "ab")]})


def ranked(word, n=100, granularity=0.5):
    return [(" ".join(m), round(p, 4)) for m, p in alternatives(CUTTER, word, n, granularity)]


def test_segmentations_come_by_falling_probability():
    assert ranked("abc") == [("ab c", 0.48), ("abc", 0.32), ("a b c", 0.12), ("a bc", 0.08)]
    assert ranked("abc", 2) == ranked("abc")[:2]


def test_the_first_follows_the_granularity_and_keeps_its_probability():
    assert ranked("abc", 3, granularity=0.9) == [("a b c", 0.12), ("ab c", 0.48), ("abc", 0.32)]


def test_only_a_label_or_punctuation_is_beyond_doubt():
    assert ranked("Cab") == [("C ab", 1)]
    assert ranked("a-d") == [("a - d", 1)]
    assert ranked("ad") == [("a d", 0.9875), ("ad", 0.0125)]


def test_no_alternative_splits_a_grapheme():
    assert [morphs for morphs, _ in ranked("q\u0301c")] == ["q\u0301 c", "q\u0301c"]


def test_a_long_word_is_not_searched_in_full():
    assert len(dict(ranked("abc" * 33, 2000))) == 2000


def test_no_alternatives_at_all_is_refused():
    with pytest.raises(MorphsegError, match="at least 1"):
        ranked("abc", 0)


@given(st.text("abcdßİ-' 1\u0301\n", max_size=7), st.floats(0, 1))
def test_any_string_shares_out_a_probability_of_one(word, granularity):
    found = alternatives(CUTTER, word, 100, granularity)
    assert found[0][0] == CUTTER.segment([word], granularity)[0]
    assert {"".join(morphs) for morphs, _ in found} == {word}
    assert sum(dict(found).values()) == pytest.approx(1)
