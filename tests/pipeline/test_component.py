import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution

import numpy as np
import pytest
import spacy
import srsly
from spacy.language import Language
from spacy.matcher import Matcher, PhraseMatcher
from spacy.tokens import Doc, Token
from spacy.tokens.underscore import Underscore
from spacy.training import Example

from spacy_morphseg import MorphsegError
from spacy_morphseg.pipeline.cache import Cache
from tests import toy

A, B = toy.STEMS[:2]
TEXT = f"{A.title()}lar  {toy.UNSEEN[0]}, {B}'dan 😀"


def answers(doc):
    canonical = [morph.canonical for token in doc for morph in token._.analysis]
    vectors = [token.vector.tolist() for token in doc]
    return doc._.morphs, doc._.analysis, doc._.lemma, canonical, doc._.has_composed_vector, vectors


@Language.component("record_vectors")
def record_vectors(doc):
    doc.user_data["composed"] = [token._.has_composed_vector for token in doc]
    return doc


def test_tokens_spans_and_docs_have_morphs(nlp):
    doc = nlp(TEXT)
    assert doc._.morphs == [token._.morphs for token in doc]
    assert ["".join(morphs) for morphs in doc._.morphs] == [token.text for token in doc]
    assert doc[:2]._.morphs == [(A.title(), "lar"), (" ",)]
    assert nlp("")._.morphs == []


def test_tokens_have_lemmas_parts_bases_and_stems(english):
    doc = english("Companies hated unhappiness")
    assert doc._.lemma == ["company", "hate", "unhappiness"]
    assert [token._.parts for token in doc] == [(lemma,) for lemma in doc._.lemma]
    assert (doc[1]._.stem, doc[1]._.analysis[0].canonical) == ("hate", "hate")
    assert (doc[2]._.bases[0], doc[2]._.bases[-1]) == ("unhappiness", "happy")
    assert not doc.has_annotation("LEMMA")


def test_paradigms_and_families_need_no_vectors(english):
    segmenter = english.get_pipe("morph_segmenter")
    assert {"walk", "walks", "walked", "walking"} >= set(segmenter.forms("Walked")[:3])
    assert "walked" in segmenter.family("walks")
    assert segmenter.base_form("walked") == "walk"


def test_set_lemmas_gives_a_blank_pipeline_a_lemmatizer(nlp, segmenter):
    segmenter.set_lemmas = True
    matcher = PhraseMatcher(nlp.vocab, attr="LEMMA")
    matcher.add("stem", [nlp(A + "nun")])
    assert [span.text for span in matcher(nlp(f"{B}nun {A}lar"), as_spans=True)] == [A + "lar"]
    doc = Doc(nlp.vocab, [A + "lar", B + "lar"], lemmas=["mine", ""])
    assert [token.lemma_ for token in nlp(doc)] == ["mine", B]
    segmenter.overwrite = True
    assert [token.lemma_ for token in nlp(doc)] == [A, B]


def test_a_sourced_segmenter_answers_alike_once_it_is_saved(nlp, tmp_path):
    other = spacy.blank("tr")
    other.vocab.set_vector(A, np.ones(3, "f"))
    before = other.add_pipe("morph_segmenter", source=nlp).family(A + "lar")
    other.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("morph_segmenter").family(A + "lar") == before != []


def test_use_before_initialize_shows_the_line_to_run():
    nlp = spacy.blank("en")
    segmenter = nlp.add_pipe("morph_segmenter")
    for use in (
        lambda: nlp("a"),
        lambda: segmenter.segment(["a"]),
        lambda: nlp.make_doc("a")._.morphs,
    ):
        with pytest.raises(MorphsegError, match=r'get_pipe\("morph_segmenter"\)\.initialize\(\)'):
            use()


def test_the_first_alternative_is_the_segmentation_at_the_granularity(segmenter):
    firsts = set()
    for segmenter.granularity in 0.5, 1:
        alternatives = segmenter.alternatives(A + "lar", 3)
        assert len(alternatives) == 3
        assert alternatives[0][0] == segmenter.segment([A + "lar"])[0]
        firsts.add(alternatives[0][0])
    assert len(firsts) == 2


def test_a_bare_string_is_not_a_list_of_words(segmenter):
    with pytest.raises(TypeError, match="list of words"):
        segmenter.segment("walked")


def test_the_same_answers_after_disk_bytes_and_pickle(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    copies = [spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))]
    for copy in copies:
        assert answers(copy(TEXT)) == answers(nlp(TEXT))


def test_morphs_follow_retokenising(nlp):
    doc = nlp(f"{A}lar {B}nun")
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], [A, "lar"], heads=[doc[1], doc[1]])
    assert doc[0]._.morphs == (A,)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert doc._.morphs == [(A, "lar"), (B, "nun")]


@pytest.mark.parametrize(
    "start", sorted({"fork", "forkserver", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_workers_give_the_same_answers(nlp, start, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(start))
    nlp.add_pipe("record_vectors")
    texts = [TEXT, toy.UNSEEN[1], toy.UNSEEN[2]]
    docs = list(nlp.pipe(texts, n_process=2, batch_size=1))
    assert [answers(doc) for doc in docs] == [answers(nlp(text)) for text in texts]
    assert list(docs[1].user_data["composed"]) == [True]


def test_two_languages_share_a_process(nlp, english):
    toy_doc, english_doc = nlp(f"{A}miz"), english(f"{A}miz walked")
    assert toy_doc._.morphs == [(A, "miz")]
    assert english_doc[1]._.morphs == ("walk", "ed")


def test_threads_share_a_pipeline_whose_cache_keeps_filling(nlp, segmenter):
    texts = [" ".join(list(toy.COUNTS)[start::40] + toy.UNSEEN[start:]) for start in range(40)]
    expected = [segmenter.segment(text.split()) for text in texts]
    segmenter.state.analyses = Cache(50, lambda _: 1)
    with ThreadPoolExecutor(4) as pool:
        docs = list(pool.map(nlp, texts))
        assert list(pool.map(lambda doc: doc._.morphs, docs)) == expected
        assert all(pool.map(lambda doc: all(token.has_vector for token in doc), docs))


def test_memory_zones_leave_nothing_to_grow(nlp, segmenter):
    cache = segmenter.state.analyses = Cache(80, lambda _: 1)
    n_strings = len(nlp.vocab.strings)
    for stem in toy.STEMS:
        with nlp.memory_zone():
            assert "".join(nlp(f"{stem}nunmiz")[0]._.morphs) == f"{stem}nunmiz"
    assert len(nlp.vocab.strings) == n_strings
    assert len(cache.entries) < 100


def test_settings_are_saved_and_can_be_overridden(nlp, segmenter, tmp_path):
    segmenter.granularity = 0.9
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("morph_segmenter").granularity == 0.9
    config = {"components": {"morph_segmenter": {"granularity": 0.1}}}
    assert spacy.load(tmp_path, config=config).get_pipe("morph_segmenter").granularity == 0.1
    with pytest.raises(MorphsegError, match="between 0 and 1"):
        segmenter.granularity = 2


def test_a_sourced_or_detached_segmenter_attaches_itself(nlp, english):
    other = spacy.blank("en")
    other.add_pipe("morph_segmenter", source=pickle.loads(pickle.dumps(english)))
    assert other("walked")._.morphs == [("walk", "ed")]
    nlp.vocab.lookups = spacy.lookups.Lookups()
    assert nlp(f"{A}lar")._.morphs == [(A, "lar")]


def test_another_segmenter_never_answers_silently(toy_path, toy_files, write):
    nlp = spacy.blank("tr")
    segmenter = nlp.add_pipe("morph_segmenter")
    segmenter.initialize(words=toy_files.words, gold=write("abc\ta b c"), starter=False)
    other = spacy.load(toy_path, vocab=nlp.vocab, exclude=["lookups"])
    assert nlp.make_doc("abc")._.morphs == [("a", "b", "c")]
    with pytest.warns(UserWarning, match="share one vocab"):
        other("abc")
    with pytest.raises(MorphsegError, match="one morph_segmenter"):
        nlp.add_pipe("morph_segmenter", name="second")


def test_the_users_own_extension_is_kept(monkeypatch):
    monkeypatch.setitem(
        spacy.tokens.underscore.Underscore.token_extensions, "stem", ("mine", None, None, None)
    )
    with pytest.warns(UserWarning, match="stem is already defined"):
        spacy.blank("en").add_pipe("morph_segmenter")
    assert Token.get_extension("stem")[0] == "mine"


def test_pipe_gives_a_failing_batch_to_the_error_handler():
    nlp, failures = spacy.blank("en"), []
    segmenter = nlp.add_pipe("morph_segmenter")
    with pytest.raises(MorphsegError, match="learnt nothing"):
        list(nlp.pipe(["a"]))
    nlp.set_error_handler(lambda name, pipe, docs, error: failures.append((pipe, len(docs))))
    assert list(nlp.pipe("abc", batch_size=2)) == []
    assert failures == [(segmenter, 2), (segmenter, 1)]


def test_assigns_names_every_attribute(nlp):
    owners = {"token": Underscore.token_extensions, "doc": Underscore.doc_extensions}
    registered = {
        f"{owner}._.{name}"
        for owner, extensions in (owners | {"span": Underscore.span_extensions}).items()
        for name, (_, _, getter, _) in extensions.items()
        if getter is not None
    }
    assert set(nlp.get_pipe_meta("morph_segmenter").assigns) == registered | {"token.lemma"}


def test_serialising_honours_exclude(segmenter, tmp_path):
    def blank():
        return spacy.blank("tr").add_pipe("morph_segmenter")

    segmenter.granularity = 0.9
    whole = segmenter.to_bytes()
    assert blank().from_bytes(bytes_data=whole).to_bytes() == whole
    assert len(segmenter.to_bytes(exclude=["model"])) < 200
    assert blank().from_bytes(whole, exclude=["settings"]).granularity == 0.5
    segmenter.to_disk(path=tmp_path, exclude=["model"])
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]
    assert blank().from_disk(path=tmp_path, exclude=["model"]).granularity == 0.9


def test_format_1_bytes_open_and_damaged_ones_do_not(segmenter):
    other = spacy.blank("tr").add_pipe("morph_segmenter")
    other.from_bytes(
        srsly.msgpack_dumps([{"granularity": [0.5, 0.6]}, segmenter.learnt.to_bytes()])
    )
    assert (other.granularity, other.segment([A + "lar"])) == (0.6, [(A, "lar")])
    with pytest.raises(MorphsegError, match="damaged"):
        other.from_bytes(segmenter.to_bytes()[:-9])


def test_the_scorer_keeps_gold_apart_from_predictions(nlp):
    reference = nlp.make_doc(f"{A}lar {B}nun {A}")
    example = Example(nlp.make_doc(reference.text), reference)
    assert nlp.evaluate([example])["morphs_f"] is None
    reference[0]._.gold_morphs = (A, "lar")
    reference[1]._.gold_morphs = [(B + "nun",), (B + "n", "un")]
    scores = nlp.evaluate([example])
    assert (scores["morphs_p"], scores["morphs_r"], scores["morphs_exact"]) == (0.5, 1, 0.5)


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ({"stem": {"IN": ["walk", "kind"]}}, ["Walked", "unkindness"]),
        ({"last_suffix": {"REGEX": "^(ed|ing)$"}}, ["Walked", "talking"]),
        ({"suffixes": {"INTERSECTS": ["ness"]}}, ["unkindness"]),
        ({"segmented": {"REGEX": "^un "}}, ["unkindness"]),
        ({"lemma": "talk"}, ["talking"]),
        ({"bases": {"INTERSECTS": ["kind"]}}, ["unkindness"]),
        ({"morphs": {"IS_SUPERSET": ["talk"]}}, ["talking"]),
    ],
)
def test_matcher_patterns(english, pattern, found):
    matcher = Matcher(english.vocab)
    matcher.add("morphs", [[{"_": pattern}]])
    doc = english("Walked the unkindness talking")
    assert [span.text for span in matcher(doc, as_spans=True)] == found


def test_every_registered_name_resolves():
    points = [p for p in distribution("spacy-morphseg").entry_points if p.group.startswith("spacy")]
    assert len(points) == 5
    assert all(callable(point.load()) for point in points)


def test_using_a_pipeline_imports_nothing_for_training(toy_path):
    code = f"""
import sys, spacy
spacy.blank("en")
assert "spacy_morphseg.storage.morphology" not in sys.modules
spacy.load({str(toy_path)!r})({toy.UNSEEN[0]!r}).vector
print(sys.modules.keys() & {{"gensim", "wordfreq", "scipy", "simplemma", "webencodings"}})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
