from dataclasses import dataclass

import catalogue
import numpy as np
import pytest
import spacy

from spacy_morphseg import MorphsegError
from spacy_morphseg.methods import Method, methods
from tests import toy


@dataclass
class FixedLength:
    length: int

    def probabilities(self, letters):
        cuts = np.zeros(len(letters), np.float32)
        cuts[(letters.starts + self.length)[letters.lengths > self.length]] = 1
        return cuts

    def evidence(self, left, right, is_cut):
        return [f"a stem has {self.length} letters"]

    def to_dict(self):
        return vars(self)


@dataclass(frozen=True)
class Truncation(Method):
    needs_vectors = False

    stem_length: int = 4

    def learn(self, data, vectors, graph):
        return FixedLength(self.stem_length)

    @staticmethod
    def load(stored, graph, lang):
        return FixedLength(**stored)


def test_a_users_method_owns_its_settings_stored_form_and_explanation(tmp_path):
    methods.register("truncation", func=Truncation)
    try:
        nlp = spacy.blank("xx")
        segmenter = nlp.add_pipe("morph_segmenter")
        segmenter.initialize(words=toy.COUNTS, method="truncation", options={"stem_length": 5})
        nlp.to_disk(tmp_path)
        loaded = spacy.load(tmp_path)
    finally:
        del catalogue.REGISTRY[(*methods.namespace, "truncation")]
    (token,) = loaded(toy.UNSEEN[0])
    assert (token._.morphs, token._.lemma) == ((token.text[:5], "miz"), token.text[:5])
    assert "a stem has 5 letters" in str(loaded.get_pipe("morph_segmenter").explain(token.text))
    with pytest.raises(MorphsegError, match=r"Unknown method 'truncation'.*install the package"):
        spacy.load(tmp_path)
