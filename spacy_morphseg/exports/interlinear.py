"""Text with our morphemes and glosses filled in, as Toolbox and FLEx read it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..analysis.analyser import Analyser
from ..analysis.context import Tokens
from ..data.labels import UNKNOWN, Kind, Morpheme
from ..data.morphemes import form_line, gloss_line
from ..readers.interlinear.flextext import MARKERS, phrases_of
from ..readers.interlinear.records import Record, Word
from ..readers.interlinear.toolbox import GLOSSES, GUESS, MORPHEMES, TEXT
from ..text.runs import trim

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def filled(
    records: Iterable[Record], model: Analyser, granularity: float
) -> Iterator[tuple[Record, list[Word]]]:
    """Each record, and its words with a guess for each that has no morphemes."""
    for some in batched(records, 500, strict=False):
        split = [[_pieces(w.text, model.cutter.lang) for w in record.words] for record in some]
        sentences = [[text for pieces in own for text in filter(None, pieces)] for own in split]
        found = iter(model.analyse(Tokens.of_sentences(sentences), granularity))
        for record, own in zip(some, split, strict=True):
            words = []
            for word, (before, text, after) in zip(record.words, own, strict=True):
                _, analysis, _ = (next(found) if piece else None for piece in (before, text, after))
                if analysis and not word.morphemes and any(map(str.isalpha, text)):
                    word = Word(word.text, analysis.morphemes, analysis.morpheme_kinds, True)
                words.append(word)
            yield record, words


def _pieces(chunk: str, lang: str) -> tuple[str, str, str]:
    text, start = trim(chunk, lang)
    return chunk[:start][-1:], text, chunk[start + len(text) :][:1]


def toolbox_record(record: Record, words: Sequence[Word], keeps_lines: bool) -> str:
    """With `keeps_lines`, the record came from Toolbox, and only gains the tiers that it lacks."""
    names = [marker.lower() for marker, _ in record.fields]
    if not keeps_lines:
        fields = sorted(
            [*record.fields, ("tx", record.text)], key=lambda f: (f[0] != "ref", f[0] != "tx")
        )
    elif set(MORPHEMES).isdisjoint(names):
        fields = record.fields
    else:
        fields, words = record.fields, ()
    lines, rest = [], list(words)
    for marker, text in fields:
        if marker.lower() in TEXT and rest:
            bundle, rest = rest[: len(text.split())], rest[len(text.split()) :]
            lines += _bundle(marker, bundle, with_glosses=set(GLOSSES).isdisjoint(names))
        else:
            lines.append(f"\\{marker} {text}".rstrip())
    lines += ["\\" + " ".join(GUESS)] * any(word.is_guess for word in words)
    return "".join(f"{line}\n" for line in lines) + "\n" * bool(lines)


def _bundle(marker: str, words: Sequence[Word], with_glosses: bool) -> list[str]:
    """In columns, which are counted in characters."""
    tiers = [[word.text for word in words]]
    for write in (form_line, gloss_line)[: 1 + with_glosses]:
        tiers.append([write(word.morphemes) or _unanalysed(word) for word in words])
    widths = [max(map(len, column)) for column in zip(*tiers, strict=True)]
    markers = (marker, "m", "g") if len(marker) == 1 else (marker, "mb", "ge")
    return [
        f"\\{name} {' '.join(map(str.ljust, cells, widths))}".rstrip()
        for name, cells in zip(markers, tiers, strict=False)
    ]


def _unanalysed(word: Word) -> str:
    # A dash would be read back as a bound morph's.
    return word.text if word.text.strip("-=~") == word.text else UNKNOWN


def new_flextext(records: Iterable[Record], lang: str) -> Element:
    root = Element("document", version="2")
    text = SubElement(root, "interlinear-text")
    paragraphs = SubElement(text, "paragraphs")
    kinds = {marker: kind for kind, marker in MARKERS.items()} | {"l": "gls", "f": "gls"}
    for record in (record for record in records if record.words):
        phrase = SubElement(SubElement(SubElement(paragraphs, "paragraph"), "phrases"), "phrase")
        _add_item(phrase, "txt", lang, record.text)
        _add_words(phrase, record.words, lang)
        for marker, value in record.fields:
            if marker in kinds:
                _add_item(phrase, kinds[marker], "en", value)
            elif marker.lower() not in (*TEXT, *MORPHEMES, *GLOSSES, GUESS[0]):
                _add_item(phrase, "note", "en", f"{marker}: {value}")
    languages = SubElement(text, "languages")
    SubElement(languages, "language", lang=lang, vernacular="true")
    SubElement(languages, "language", lang="en")
    return root


def filled_flextext(root: Element, model: Analyser, granularity: float) -> str:
    """Only a word with no morphemes gains any."""
    lang = next((i.get("lang", "") for i in root.iter("item") if i.get("type") == "txt"), "")
    for phrase, (record, elements) in zip(
        root.findall(".//phrases/*"), list(phrases_of(root)), strict=True
    ):
        if not elements:
            _add_words(phrase, record.words, lang)
    phrases = list(phrases_of(root))
    records = filled([record for record, _ in phrases], model, granularity)
    for (_, words), (_, own) in zip(records, phrases, strict=True):
        for word, element in zip(words, own, strict=False):
            if element.find("morphemes/morph") is None:
                _add_morphemes(element, word, lang)
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _add_item(parent: Element, kind: str, lang: str, text: str) -> None:
    SubElement(parent, "item", type=kind, lang=lang).text = text


def _add_words(phrase: Element, words: Sequence[Word], lang: str) -> None:
    parent = found if (found := phrase.find("words")) is not None else SubElement(phrase, "words")
    for word in words:
        text, start = trim(word.text, lang)
        pieces = word.text[:start], text, word.text[start + len(text) :]
        for piece, kind in zip(pieces, ("punct", "txt", "punct"), strict=True):
            if piece:
                _add_item(element := SubElement(parent, "word"), kind, lang, piece)
                if kind == "txt":
                    _add_morphemes(element, word, lang)


def _add_morphemes(element: Element, word: Word, lang: str) -> None:
    if not word.morphemes:
        return
    parent = SubElement(element, "morphemes", {"analysisStatus": "guess"} if word.is_guess else {})
    kinds: Sequence[Kind | None] = word.kinds or [None] * len(word.morphemes)
    marks = [morpheme.mark.strip("<>") or "-" for morpheme in [*word.morphemes, Morpheme("")]]
    for (form, gloss, _), kind, before, after in zip(
        word.morphemes, kinds, marks, marks[1:], strict=False
    ):
        morph = SubElement(parent, "morph", {"type": kind} if kind else {})
        is_marked = kind == "suffix" or (not kind and len(parent) > 1)
        _add_item(morph, "txt", lang, before * is_marked + form + after * (kind == "prefix"))
        _add_item(morph, "gls", "en", gloss or UNKNOWN)
