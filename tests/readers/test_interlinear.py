"""Toolbox and FLEx files, and the fitting of underlying forms to words."""

import pytest

from spacy_morphseg import MorphsegError
from spacy_morphseg.data.morphemes import form_line, gloss_line, split_morphemes
from spacy_morphseg.readers.alignment import align
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.readers.prose import read_prose

PLAIN = """\\t Kuyaa ñondo.
\\m ku-ya-a ñondo-Ø
\\g INF-go-FV star-SG
\\l To go to a star.
"""
COLUMNS = """\\_sh v3.0  400  Text
\\id story

\\ref story.001
\\tx Kuyaa
\\mb ku-  ya -a
\\ge INF- go -FV
\\ps v-   v  -v

\\tx ñondo.
\\mb ñondo -Ø
\\ge star  -SG

\\ft To go to
a star.
"""
FLEXTEXT = """<?xml version="1.0" encoding="utf-8"?>
<document version="2"><interlinear-text><paragraphs><paragraph><phrases><phrase><words>
<word><item type="txt" lang="xx">Kuyaa</item><morphemes>
<morph type="prefix">
<item type="txt" lang="xx">ku-</item><item type="gls" lang="en">INF</item></morph>
<morph type="stem">
<item type="txt" lang="xx">ya</item><item type="gls" lang="en">go</item></morph>
<morph type="suffix">
<item type="txt" lang="xx">-a</item><item type="gls" lang="en">FV</item></morph>
</morphemes><item type="pos" lang="en" analysisStatus="guess">v</item></word>
<word><item type="txt" lang="xx">ñondo</item><morphemes>
<morph type="stem">
<item type="txt" lang="xx">ñondo</item><item type="gls" lang="en">star</item></morph>
<morph type="suffix">
<item type="txt" lang="xx">-∅</item><item type="gls" lang="en">SG</item></morph>
</morphemes></word><word><item type="punct" lang="xx">.</item></word>
</words><item type="gls" lang="en">To go to a star.</item></phrase></phrases></paragraph>
</paragraphs></interlinear-text></document>
"""
FILES = {
    "plain": PLAIN,
    "columns": COLUMNS,
    "flextext": FLEXTEXT,
    "CRLF and BOM": "\ufeff" + COLUMNS.replace("\n", "\r\n"),
    "UTF-16": PLAIN.encode("utf-16"),
    "capital markers": PLAIN.replace("\\t", "\\TX").replace("\\m", "\\MB").replace("\\g", "\\GE"),
    "a title": "My texts\n\n" + PLAIN,
}


def glosses(gold):
    return {
        word: gloss_line([m for unit in own[0].units for m in unit]) for word, own in gold.items()
    }


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_each_layout_gives_the_same_labels_and_text(write, content):
    gold = read_gold(path := write(content), "xx")
    assert gold == {"Kuyaa": [("Ku", "ya", "a")], "ñondo": [("ñondo",)]}
    assert gold["Kuyaa"][0].kinds == ("prefix", "stem", "suffix")
    assert glosses(gold) == {"Kuyaa": "INF-go-FV", "ñondo": "star-SG"}
    assert "".join(read_prose(path, "utf-8")).replace(".", "").split() == ["Kuyaa", "ñondo"]


@pytest.mark.parametrize("pad", [len, lambda cell: len(cell.encode())], ids=["characters", "bytes"])
def test_columns_pair_a_compound_and_a_gloss_of_two_words(write, pad):
    rows = {"tx": ["ñññlu", "", "mo"], "mb": ["ñññ", "lu", "mo"], "ge": ["sea", "go out", "it"]}
    lines = (
        f"\\{name} " + "".join(c + " " * (12 - pad(c)) for c in row) for name, row in rows.items()
    )
    assert glosses(read_gold(write("\n".join(lines)), "xx")) == {"ñññlu": "sea-go.out", "mo": "it"}


@pytest.mark.parametrize(
    ("word", "forms", "morphs"),
    [
        ("nucos", "nuci-s", "nuco s"),
        ("hunaryos", "hunar-s", "hunar yos"),
        ("žeda", "žedu-a", "žed a"),
        ("namrlz", "na-mrlz-Ø", "na mrlz"),
        ("bumili", "b<um>ili", "b um ili"),
        ("lakadlakad", "lakad~lakad", "lakad lakad"),
        ("talo-kin", "talo=kin", "talo - kin"),
        ("Straßen", "strasse-n", "Straße n"),
    ],
)
def test_underlying_forms_are_fitted_to_the_word(word, forms, morphs):
    label = align(word, split_morphemes(forms), "xx", 0.5)
    assert " ".join(label) == morphs
    assert form_line([morpheme for unit in label.units for morpheme in unit]) == forms


@pytest.mark.parametrize(
    "lines", [("b<um>ili-n", "<AF>buy-LK"), ("<um>alis", "<AF>leave"), ("a=b~c-d", "A=b~PL-D")]
)
def test_the_leipzig_marks_are_written_as_they_were_read(lines):
    morphemes = split_morphemes(*lines)
    assert (form_line(morphemes), gloss_line(morphemes)) == lines


def test_what_cannot_be_aligned_is_skipped_and_named(write, caplog):
    text = (
        f"{PLAIN}\n\\t one two\n\\m on-e\n\n\\t xyz\n\\m abc-def\n\n\\t kuya\n\\m *kuya\n\\g ***\n"
    )
    gold = read_gold(write(text), "xx")
    assert (list(gold), gold.skipped) == (["Kuyaa", "ñondo"], 3)
    assert "2 word(s) in lines whose tiers do not match, first at line 6" in caplog.text
    assert "1 word(s) that its morphemes do not fit, first at line 9" in caplog.text


def test_plain_gold_takes_underlying_forms_and_skips_a_misfit(write, caplog):
    rows = (
        "cities\tcity-s\nsheep\tsheep Ø\nwalked\twalk ~ ed\ncats\tcat s\nwalking\twalk-abcdefgh\n"
    )
    gold = read_gold(write(rows), "en")
    assert [" ".join(own[0]) for own in gold.values()] == ["citi es", "sheep", "walk ed", "cat s"]
    assert gold.skipped == 1 and "line 5" in caplog.text


def test_a_broken_flextext_is_refused(write):
    with pytest.raises(MorphsegError, match=r"not a whole \.flextext"):
        read_gold(write(FLEXTEXT[:-30]), "xx")
