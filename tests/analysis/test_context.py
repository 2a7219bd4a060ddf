"""A token's reading follows its sentence."""

import pickle

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_morphseg import MorphsegError
from spacy_morphseg.analysis.context import Flag, Tokens
from spacy_morphseg.analysis.running import Splitter
from spacy_morphseg.methods.reading.learning import WEIGHTS_PATH
from tests import toy

A, B = toy.STEMS[:2]
TEXT = "Manning the gate, Mr Manning swept leaves. Flowers bored NASA and Mrs Sanders."


@pytest.fixture(scope="module")
def shared(english):
    return pickle.loads(pickle.dumps(english))


@pytest.fixture
def lemmatizer(shared):
    segmenter = shared.get_pipe("morph_segmenter")
    segmenter.set_lemmas = segmenter.context = segmenter.overwrite = True
    return shared


def test_flags_of_a_sentence():
    tokens = Tokens.of_sentences([["Rain", "fell", "on", "New", "York", ".", "York", "SLEPT"]])
    assert [Flag(flags) & ~Flag.AMONG_CAPITALS for flags in tokens.flags.tolist()[:7]] == [
        Flag.CAPITAL | Flag.OPENS_SENTENCE,
        Flag.LACKS_CAPITAL,
        Flag.LACKS_CAPITAL,
        Flag.CAPITAL | Flag.BEFORE_CAPITAL,
        Flag.CAPITAL | Flag.AFTER_CAPITAL,
        Flag(0),
        Flag.CAPITAL | Flag.OPENS_SENTENCE | Flag.BEFORE_CAPITAL | Flag.IN_HEADLINE
        | Flag.IN_SHORT_SENTENCE | Flag.CAPITAL_ELSEWHERE,
    ]  # fmt: skip


def test_running_text_has_the_flags_of_its_tokens():
    lines = ["Mr. Hill said: “Rain fell” on New York, Ohio. It ran", "ALL IN CAPITALS", "", "none"]
    docs, splitter = list(spacy.blank("en").pipe(lines)), Splitter("en")
    tokens = Tokens.of_sentences([[token.text for token in doc] for doc in docs])
    words = splitter.words("\n".join(lines))
    expected = [
        flags for text, flags in zip(tokens.texts, tokens.flags, strict=True) if text[0].isalpha()
    ]
    assert splitter.flags(words)[words.lengths > 0].tolist() == expected


def test_a_name_stays_whole_and_a_capital_alone_makes_none(lemmatizer):
    doc = lemmatizer("Flowers need water, said Mr Manning of the DVDs.")
    found = {token.text: (token.lemma_, token._.morphs, token._.stem) for token in doc}
    assert found["Flowers"] == ("flower", ("Flower", "s"), "flower")
    assert found["Manning"] == ("Manning", ("Manning",), "manning")
    assert found["DVDs"] == ("DVD", ("DVD", "s"), "dvd")


def test_without_context_a_word_is_read_alike_everywhere(lemmatizer):
    segmenter = lemmatizer.get_pipe("morph_segmenter")
    segmenter.context = False
    doc = lemmatizer("We met Mr Jobs")
    assert (doc[3].lemma_, doc[3]._.morphs) == ("job", *segmenter.segment(["Jobs"]))


@pytest.mark.parametrize("change", [str.lower, str.upper])
def test_text_in_one_case_is_read_as_bare_words(lemmatizer, change):
    assert lemmatizer(change("The dogs chased cats"))._.lemma == ["the", "dog", "chase", "cat"]


@pytest.mark.parametrize(
    ("word", "tag", "features", "lemma"),
    [
        ("saw", "VERB", "Tense=Past|VerbForm=Fin", "see"),
        ("saw", "NOUN", "Number=Sing", "saw"),
        ("meeting", "NOUN", "Number=Sing", "meeting"),
        ("meeting", "VERB", "VerbForm=Part", "meet"),
    ],
)
def test_an_earlier_components_tags_choose(lemmatizer, word, tag, features, lemma):
    doc = Doc(lemmatizer.vocab, ["so", word], pos=["ADV", tag], morphs=["", features])
    assert lemmatizer(doc)[1].lemma_ == lemma


@pytest.mark.parametrize("apostrophe", "'’")
def test_a_contraction_has_its_full_words_lemma(lemmatizer, apostrophe):
    doc = lemmatizer("We're sure they can't".replace("'", apostrophe))
    assert [token.lemma_ for token in doc] == ["we", "be", "sure", "they", "can", "not"]


def test_a_doc_is_read_alike_alone_and_in_any_batch(lemmatizer, english):
    texts = [TEXT, "manning", "Sanders", "", "the Flowers"]
    together = [doc._.analysis for doc in lemmatizer.pipe(texts)]
    assert [english(text)._.analysis for text in reversed(texts)] == together[::-1]


def test_the_filter_reads_a_line_as_the_component_does(cli, lemmatizer, tmp_path):
    lemmatizer.to_disk(tmp_path)
    doc = lemmatizer(TEXT)
    expected = "".join("+".join(token._.morphs) + token.whitespace_ for token in doc)
    assert "Mr Manning" in expected and "Flower+s" in expected
    assert (
        cli("segment", tmp_path, "--marker", "+", stdin=f"{TEXT}\n".encode()).out == f"{expected}\n"
    )


def test_readings_and_explain_show_the_choices(lemmatizer):
    segmenter = lemmatizer.get_pipe("morph_segmenter")
    readings = segmenter.readings("Jobs")
    assert {reading[:2] for reading in readings} >= {("Jobs", ("Jobs",)), ("job", ("Job", "s"))}
    assert sum(reading.probability for reading in readings) == pytest.approx(1, abs=0.05)
    explanation = segmenter.explain(lemmatizer("I spoke to Mr Manning today.")[4])
    assert explanation.lemma == "manning" and explanation.readings[0].lemma == "Manning"


def test_the_shipped_weights_name_the_readers_signals(english):
    model = english.get_pipe("morph_segmenter").learnt
    names = model.reader.signals(
        model.reader.offers(model.lexicon, model.cutter, Tokens.bare(["a"]))
    )[0]
    assert names == list(spacy.util.srsly.read_json(WEIGHTS_PATH)["reader"]["signals"])


def test_a_special_case_holds_at_once_and_outlasts_saving_and_retraining(nlp, segmenter, tmp_path):
    word, identity = A + "lar", segmenter.state.identity
    assert nlp(word)._.morphs == [(A, "lar")]
    segmenter.add_special_case(word, morphs=[word[:2], word[2:]])
    segmenter.add_special_case(word, lemma="Other")
    segmenter.add_special_case(B.title() + "lar", morphs=[B.title() + "lar"])
    assert segmenter.state.identity == identity
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    loaded.get_pipe("morph_segmenter").initialize(gold={word: (word,)}, lemmas={word: B})
    for own in nlp, loaded:
        doc = own(f"{word.title()} {B}lar {B.title()}lar")
        assert doc._.morphs == [
            (word[:2].title(), word[2:]),
            (B, "lar"),
            (B.title() + "lar",),
        ]
        assert doc._.lemma == ["other", B, B + "lar"]


@pytest.mark.parametrize("case", [{}, {"morphs": ["x"]}, {"lemma": 3}])
def test_a_special_case_is_checked(segmenter, case):
    with pytest.raises(MorphsegError):
        segmenter.add_special_case("word", **case)


def treebank():
    """A form in -dan is its own lemma after `ve`, and its stem's elsewhere."""
    for a, b in zip(toy.STEMS[:170], toy.STEMS[170:340], strict=True):
        yield ["ve", a + "dan", a + "lar", a + "nun"], ["ve", a + "dan", a, a]
        yield ["bu", b + "dan", b + "lar", b + "nun"], ["bu", b, b, b]


@pytest.mark.parametrize("source", ["CoNLL-U", "examples"])
def test_a_treebank_fits_the_choice_and_the_scorer_reports_it(write, source):
    nlp = spacy.blank("xx")
    segmenter = nlp.add_pipe("morph_segmenter")
    examples = [
        Example.from_dict(Doc(nlp.vocab, words), {"lemmas": lemmas}) for words, lemmas in treebank()
    ]
    rows = (
        "".join(
            f"{n}\t{a}\t{b}" + "\t_" * 7 + "\n"
            for n, (a, b) in enumerate(zip(*pair, strict=True), 1)
        )
        for pair in treebank()
    )
    given = (
        {"lemmas": write("\n".join(rows))}
        if source == "CoNLL-U"
        else {"get_examples": lambda: examples}
    )
    segmenter.initialize(words=toy.COUNTS, **given)
    new = toy.STEMS[350]
    for _ in "first", "retrained":
        assert [nlp(f"{word} {new}dan {A}")[1]._.lemma for word in ("ve", "bu")] == [
            new + "dan",
            new,
        ]
        segmenter.initialize()
    assert nlp.evaluate(examples[:20])["morphs_lemma_acc"] == 1
