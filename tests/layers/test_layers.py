import pickle
from array import array

import numpy as np
import pytest
import spacy
import srsly
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_morphseg import MorphsegError
from spacy_morphseg.layers.embed_v2 import build_morph_embed
from spacy_morphseg.layers.features import bag_features, slot_features, word_features
from spacy_morphseg.pipeline.dependence import TRAINED_ON
from tests import toy

TOK2VEC = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {
        "@architectures": "spacy_morphseg.MorphEmbed.v1",
        "width": 32,
        # The shape alone cannot tell the suffixes apart, so only the morphs can.
        "attrs": ["SHAPE"],
        "rows": [50],
        "include_static_vectors": False,
    },
    "encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": 32,
        "depth": 1,
        "window_size": 1,
        "maxout_pieces": 2,
    },
}
TOK2VEC_2 = TOK2VEC | {
    "embed": TOK2VEC["embed"] | {"@architectures": "spacy_morphseg.MorphEmbed.v2"}
}
BAG = {"@architectures": "spacy_morphseg.TextCatBagOfMorphs.v1", "exclusive_classes": True}


def annotations(word):
    plural = word.endswith("lar")
    return {
        "tags": ["PL" if plural else "SG"],
        "entities": ["U-PL" if plural else "O"],
        "cats": {"PL": plural, "SG": not plural},
    }


def train(nlp, name, model, steps=40):
    fix_random_seed(0)
    pipe = nlp.add_pipe(name, config={"model": model})
    words = [stem + suffix for stem in toy.STEMS[:60] for suffix in ("lar", "nun")]
    examples = [Example.from_dict(nlp.make_doc(word), annotations(word)) for word in words]
    pipe.initialize(lambda: examples, nlp=nlp)
    optimizer = nlp.create_optimizer()
    for _ in range(steps):
        pipe.update(examples, sgd=optimizer)


def says_plural(doc):
    return doc[0].tag_ == "PL" or bool(doc.ents) or doc.cats.get("PL", 0) > 0.5


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("tagger", {"@architectures": "spacy.Tagger.v2", "tok2vec": TOK2VEC}),
        ("tagger", {"@architectures": "spacy.Tagger.v2", "tok2vec": TOK2VEC_2}),
        ("ner", {"tok2vec": TOK2VEC_2}),
        ("textcat", {"linear_model": BAG, "tok2vec": TOK2VEC}),
        ("textcat", BAG),
    ],
)
def test_models_generalise_through_morphs_and_reload(nlp, name, model, tmp_path):
    train(nlp, name, model)
    nlp.to_disk(tmp_path)
    words = [stem + suffix for stem in toy.STEMS[300:310] for suffix in ("lar", "nun")]
    docs = list(spacy.load(tmp_path).pipe([*words, ""]))
    assert [says_plural(doc) for doc in docs[:-1]] == [True, False] * 10


def embedding(nlp, word, version=2):
    build = spacy.registry.architectures.get(f"spacy_morphseg.MorphEmbed.v{version}")
    fix_random_seed(0)
    docs = [Doc(nlp.vocab, [word])]
    return build(8, ["NORM"], [50], True).initialize(X=docs).predict(docs)[0].tolist()


@pytest.mark.parametrize("version", [1, 2])
def test_the_layer_sees_composed_vectors(nlp, segmenter, version):
    new, known = embedding(nlp, toy.UNSEEN[0], version), embedding(nlp, toy.STEMS[0], version)
    segmenter.compose_vectors = False
    assert embedding(nlp, toy.UNSEEN[0], version) != new
    assert embedding(nlp, toy.STEMS[0], version) == known


def keys(*features):
    return array("Q", map(get_string_id, features)).tobytes()


def test_the_features_that_saved_models_depend_on(english):
    state = english.get_pipe("morph_segmenter").state
    assert slot_features(state, ["Walked"]) == [
        keys("0 walk", "1 walk", "2 ", "3 ed", "4 ", "5 ", "6 ed", "7 ed")
    ]
    assert bag_features(state, ["Walked"]) == [keys("word walked", "stem walk", "suffix ed")]
    ed = english("walked")[0]._.analysis[1].canonical
    lexical, inflection = ("0 walk", "1 walk", "2 walk"), ("3 lk", "4  ed")
    affixes = "5 ", f"6 {ed}", "7 ", "8 ", f"9 {ed}", f"10  {ed}", "11 ed"
    assert word_features(state, ["Walked"]) == [keys(*lexical, *inflection, *affixes)]


def test_a_batch_is_embedded_as_its_tokens_are_alone(nlp):
    docs = [Doc(nlp.vocab, words) for words in (["a", "b", "a"], [], ["b"])]
    docs[0][2].norm_ = "other"
    model = build_morph_embed(8, ["NORM"], [50], True).initialize(X=docs)
    first, empty, last = model.predict(docs)
    assert (first.shape, empty.shape) == ((3, 8), (0, 8))
    assert first[1] == pytest.approx(last[0]) == model.predict(docs[2:])[0][0]
    assert first[0] != pytest.approx(first[2])


def test_in_training_rare_words_pose_as_unseen(nlp):
    fix_random_seed(0)
    docs = [Doc(nlp.vocab, ["common"] * 1000 + toy.STEMS[:300])]
    model = build_morph_embed(8, ["NORM"], [50], False).initialize(X=docs)
    changed = ~np.isclose(model(docs, is_train=True)[0][0], model.predict(docs)[0]).all(axis=1)
    assert not changed[:1000].any()
    assert 0.25 < changed[1000:].mean() < 0.42


def test_a_new_word_is_analysed_once(nlp, segmenter, monkeypatch):
    nlp.add_pipe("tok2vec", config={"model": TOK2VEC_2}).initialize(
        lambda: [Example.from_dict(nlp.make_doc("a"), {})]
    )
    cutter, cut = segmenter.learnt.cutter, []
    decide = cutter.decide
    monkeypatch.setattr(cutter, "decide", lambda words, *a: cut.extend(words) or decide(words, *a))
    token = nlp(toy.UNSEEN[0])[0]
    assert token._.morphs and token._.lemma
    assert cut.count(token.text) == 1


def test_the_layer_needs_a_trained_segmenter(toy_path):
    nlp = spacy.load(toy_path, exclude=["morph_segmenter"])
    nlp.add_pipe("morph_segmenter", name="untrained")
    with pytest.raises(MorphsegError, match="source it from a trained pipeline"):
        embedding(nlp, "word")


def save_as_format_1(nlp, path):
    """Its layers remembered nothing, and its segmenter had no identity."""
    for node in nlp.get_pipe("textcat").model.walk():
        node.attrs.pop(TRAINED_ON, None)
    nlp.to_disk(path)
    srsly.write_json(path / "morph_segmenter/settings.json", {"trained": True, "changed": {}})


@pytest.mark.parametrize("save", [None, spacy.Language.to_disk, save_as_format_1])
def test_the_segmenter_cannot_change_under_a_trained_model(nlp, save, tmp_path):
    train(nlp, "textcat", BAG, steps=2)
    text = toy.UNSEEN[0]
    before = nlp(text).cats
    if save:
        save(nlp, tmp_path)
        finer = spacy.load(tmp_path, config={"components.morph_segmenter.granularity": 0.9})
        with pytest.raises(MorphsegError, match=r"trained with granularity = 0\.5"):
            finer(text)
        spacy.load(tmp_path).to_disk(tmp_path / "again")
        nlp = spacy.load(tmp_path / "again")
    segmenter = nlp.get_pipe("morph_segmenter")
    for change in (
        segmenter.initialize,
        nlp.initialize,
        lambda: segmenter.initialize(fresh=True),
        lambda: setattr(segmenter, "granularity", 0.9),
    ):
        with pytest.raises(MorphsegError, match="textcat was trained with"):
            change()
    segmenter.granularity, segmenter.compose_vectors = 0.5, False  # It reads no vectors.
    assert nlp(text).cats == before
    nlp.remove_pipe("textcat")
    segmenter.granularity = 0.9


def test_a_trained_model_is_never_shown_another_segmenter(nlp, english):
    train(nlp, "textcat", BAG, steps=1)
    other = pickle.loads(pickle.dumps(english))
    other.add_pipe("textcat", source=nlp)
    with pytest.raises(MorphsegError, match="trained with one training of the segmenter"):
        other("walked")
