import sys
from types import SimpleNamespace
from xml.etree import ElementTree

from spacy.tokens import Doc

from spacy_morphseg import render, render_family
from spacy_morphseg.display.report import render_report
from tests import toy

A = toy.STEMS[1]
HOSTILE = '<script>alert("&")</script>'


def texts(svg):
    nodes = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return {node.text: (float(node.get("x")), float(node.get("y"))) for node in nodes}


def test_morphs_are_drawn_in_reading_order(nlp):
    drawn = texts(render(nlp(f"{A}lar")))
    assert drawn[A] < drawn["lar"]
    drawn = texts(render(Doc(nlp.vocab, ["בית-ספר", "גדול"])))
    assert drawn["בית"] > drawn["ספר"] > drawn["גדול"]


def test_long_text_wraps(nlp):
    svg = render(nlp(" ".join(toy.STEMS[:40]) + " " + "x" * 500), width=600)
    assert max(x for x, _ in texts(svg).values()) < 600


def test_markup_and_control_characters_stay_text(nlp, segmenter):
    doc = Doc(nlp.vocab, [HOSTILE, "a\x01b"])
    doc[0]._.morphs = (HOSTILE,)
    assert HOSTILE in texts(render(doc))
    segmenter.learnt.summary["sources"] = [{"name": HOSTILE}]
    pages = render(doc, page=True), render_family(nlp, HOSTILE, page=True)
    for page in *pages, render_report(segmenter.learnt, 0.5, None):
        assert page.startswith("<!DOCTYPE html>") and "<script" not in page


def test_a_family_is_drawn_with_its_members(nlp, segmenter):
    assert set(segmenter.family(A)) | {A} <= set(texts(render_family(nlp, A)))


def test_the_command_writes_a_file(cli, toy_path, tmp_path):
    cli("render", toy_path, f"{A}lar", "--output", tmp_path / "morphs.svg")
    assert "lar" in texts((tmp_path / "morphs.svg").read_text("utf-8"))


def test_in_jupyter_the_picture_is_shown_and_not_returned(nlp, monkeypatch):
    shown = []
    monkeypatch.setitem(
        sys.modules, "IPython.display", SimpleNamespace(HTML=str, display=shown.append)
    )
    assert render(nlp(A), jupyter=True) is None
    assert A in texts(shown[0])
