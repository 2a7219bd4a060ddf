"""FLEx's interlinear XML, which ELAN also reads and writes."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstringlist

from ...data.labels import Kind, Morpheme
from ...errors import MorphsegError
from ..text import read_blocks
from .records import Record, Word

# The Toolbox markers that stand for a phrase's items.
MARKERS = {"segnum": "ref", "gls": "ft", "lit": "lt", "note": "nt"}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["prefix", "proclitic", "prefixing interfix"], "prefix"),
    **dict.fromkeys(["suffix", "enclitic", "suffixing interfix", "infix"], "suffix"),
    **dict.fromkeys(["stem", "root", "bound stem", "bound root"], "stem"),
}


def parse_flextext(path: Path, encoding: str) -> Element:
    try:
        return fromstringlist(list(read_blocks(path, encoding)))
    except ParseError as error:
        raise MorphsegError(f"{path} is not a whole .flextext file: {error}") from None


def phrases_of(root: Element) -> Iterator[tuple[Record, list[Element]]]:
    """Each phrase, with an element for each of its words if it has been split into them."""
    # Early releases of FLEx call a phrase `word` too.
    for number, phrase in enumerate(root.iterfind(".//phrases/*"), 1):
        elements = [word for word in phrase.iterfind("words/word") if _text(word, "txt", "punct")]
        words = list(map(_word, elements)) or list(map(Word, _text(phrase, "txt").split()))
        items = ((item.get("type", ""), item.text or "") for item in phrase.iterfind("item"))
        fields = [(MARKERS[kind], text) for kind, text in items if kind in MARKERS]
        yield Record(f"phrase {number}", words, fields), elements


def _text(element: Element, *kinds: str) -> str:
    """Of the first item of these kinds, whatever its writing system."""
    items = (item for item in element.iterfind("item") if item.get("type") in kinds)
    return next((item.text.strip() for item in items if item.text), "")


def _word(element: Element) -> Word:
    morphs, morphemes = element.findall("morphemes/morph"), list[Morpheme]()
    forms = [_text(morph, "txt") or _text(morph, "cf") for morph in morphs]
    for morph, form, before in zip(morphs, forms, ["", *forms], strict=False):
        marks = before[-1:] + form[:1]
        mark = next((mark for mark in "=~" if mark in marks), "-")
        gloss = ".".join(_text(morph, "gls").strip("-=").split())
        morphemes.append(Morpheme(form.strip("-=~*"), gloss * bool(gloss.strip("*?")), mark))
    kinds = [_KINDS.get(morph.get("type", "")) for morph in morphs]
    # A guess at the word's own gloss or category says nothing of its morphemes.
    judged = (*element.iterfind("morphemes"), *element.iterfind("morphemes/morph/item"))
    return Word(
        _text(element, "txt", "punct"),
        morphemes if all(morpheme.form for morpheme in morphemes) else (),
        [kind for kind in kinds if kind] if all(kinds) and "stem" in kinds else (),
        any(each.get("analysisStatus", "").startswith("guess") for each in judged),
    )
