"""A word's morphemes and glosses as the Leipzig rules write them: `r-pi=kz`, `b<um>ili`."""

import re
from collections.abc import Sequence

from .labels import UNKNOWN, Morpheme

ZEROS = frozenset({"Ø", "∅", "0", "~"})
_MARKS = re.compile(r"([-=~<>]+)")


def split_morphemes(forms: str, glosses: str = "") -> list[Morpheme]:
    """Glosses that do not match the morphemes in number are left out."""
    pieces = _MARKS.split(forms)
    # `ku--ya` comes of Toolbox's `ku- -ya`.
    marks = [next((mark for mark in "<>=~" if mark in run), "-") for run in ["-", *pieces[1::2]]]
    morphemes = [Morpheme(f, "", mark) for f, mark in zip(pieces[::2], marks, strict=True) if f]
    infixes = re.findall("<(.*?)>", glosses)
    others = list(filter(None, re.split("[-=~]", re.sub("<.*?>", "", glosses))))
    own = [morpheme.mark for morpheme in morphemes]
    # What follows an infix is the rest of the morpheme before it.
    n_continued = own[2:].count(">")
    if (own.count("<"), len(own) - own.count("<") - n_continued) != (len(infixes), len(others)):
        return morphemes
    for at, morpheme in enumerate(morphemes):
        is_rest = morpheme.mark == ">" and at > 1
        source = infixes if morpheme.mark == "<" else others
        gloss = morphemes[at - 2].gloss if is_rest else source.pop(0)
        morphemes[at] = morpheme._replace(gloss=gloss * bool(gloss.strip("*?")))
    return morphemes


def form_line(morphemes: Sequence[Morpheme]) -> str:
    line = "".join([mark + form for form, _, mark in morphemes]).lstrip("-=~")
    return line + ">" * (line.count("<") > line.count(">"))


def gloss_line(morphemes: Sequence[Morpheme]) -> str:
    """An infix's gloss stands before its host's."""
    parts: list[list[str]] = []
    for at, (_, gloss, mark) in enumerate(morphemes):
        gloss = gloss or UNKNOWN
        if mark == "<" and parts:
            parts[-1].insert(1, f"<{gloss}>")
        elif mark == "<":
            parts.append(["", f"<{gloss}>"])
        elif mark != ">" or at < 2:
            parts.append([mark.strip(">") * bool(parts), gloss])
    return "".join(map("".join, parts))


def overt(morphemes: Sequence[Morpheme]) -> Morpheme:
    """Of one morph's morphemes, the one that it spells."""
    return next((each for each in morphemes if each.form not in ZEROS), morphemes[0])
