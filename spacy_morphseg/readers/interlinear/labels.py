"""From interlinear text to sentences of tokens, each with its label if it has one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from pathlib import Path

from ...data.labels import Glossed, Kind, KindedMorphs, Morpheme, Unit
from ...data.morphemes import overt
from ...text.runs import OUTER_PUNCTUATION
from ..alignment import align
from ..tables import Tally, logger
from . import read_records
from .records import Word

MAX_EDITS = 0.85  # As a share of a word's letters. Past that, its tiers have slipped.
_MARKS = OUTER_PUNCTUATION.replace("‘", "")  # That one may be a letter.


def read_glossed(path: Path, lang: str, encoding: str) -> tuple[list[Glossed], int]:
    """The sentences, and how many words' morphemes were passed over."""
    sentences, aligned = list[Glossed](), cache(_aligned)
    skipped: dict[str, list[str]] = defaultdict(list)
    for record in read_records(path, encoding):
        sentences.append(tokens := [])
        for word in record.words:
            before, text, after = _split(word)
            is_labelled = any(map(str.isalpha, text)) and bool(word.morphemes)
            label = (
                aligned(text, tuple(word.morphemes), tuple(word.kinds), lang)
                if is_labelled
                else None
            )
            if is_labelled and (word.is_guess or not label):
                skipped["unreviewed" if word.is_guess else "that its morphemes do not fit"].append(
                    record.place
                )
            elif not (record.is_aligned or word.morphemes):
                skipped["in lines whose tiers do not match"].append(record.place)
            own = [(text, None if word.is_guess else label)] * bool(text)
            tokens += [*((mark, None) for mark in before), *own, *((mark, None) for mark in after)]
    for cause, places in skipped.items():
        shown = ", ".join(list(dict.fromkeys(places))[:3])
        logger.warning(
            "%s: passed over %d word(s) %s, first at %s.", path, len(places), cause, shown
        )
    return _with_kinds(list(filter(None, sentences))), sum(map(len, skipped.values()))


def _split(word: Word) -> tuple[str, str, str]:
    """The punctuation before, the word, and that after. A mark of its morphemes is its own."""
    forms = "".join(morpheme.form for morpheme in word.morphemes)
    marks = "".join(mark for mark in _MARKS if mark not in ":?!" or mark not in forms[1:])
    text = word.text.strip(marks)
    before, _, after = word.text.partition(text) if text else (word.text, "", "")
    return before, text, after


def _aligned(text: str, morphemes: Unit, kinds: Sequence[Kind], lang: str) -> KindedMorphs | None:
    bare = [m._replace(form=m.form.strip('.,;"“”()') or m.form) for m in morphemes]
    label = align(text, bare, lang, MAX_EDITS if bare[1:] else 2)
    if label and kinds:
        kind_of = dict(zip(bare, kinds, strict=True))
        own = [kind_of[overt(unit)] if unit else "joiner" for unit in label.units]
        label.kinds = tuple(own) * ("stem" in own)
    return label


def labels_of(sentences: Iterable[Glossed]) -> Tally[list[tuple[str, ...]]]:
    """Each word's analyses, commonest first."""
    uses = Counter((text, label, label.units) for own in sentences for text, label in own if label)
    gold = Tally[list[tuple[str, ...]]]()
    for (text, label, _), _ in uses.most_common():
        if label not in gold.setdefault(text, []):
            gold[text].append(label)
    return gold


def _with_kinds(sentences: list[Glossed]) -> list[Glossed]:
    """Where the file shows none: a stem is glossed as a word, stands alone, and is rare."""
    labels = {id(label): label for own in sentences for _, label in own if label}.values()
    words = {tuple(_key(unit) for unit in label.units if unit) for label in labels}
    uses, free = Counter(key for word in words for key in word), {w[0] for w in words if not w[1:]}

    def merit(key: tuple[str, str]) -> float:
        return 4 * _is_lexical(key[1]) + 2 * (key in free) + 0.3 * len(key[0][:5]) - log(uses[key])

    leads = Counter(max(word, key=merit) for word in words if word)
    for label in labels:
        keys = [_key(unit) if unit else None for unit in label.units]
        main = max(filter(None, keys), key=merit)
        # A compound's other members are the main stems of most of their words.
        stems = [
            k == main or bool(k and _is_lexical(k[1]) and 2 * leads[k] > uses[k]) for k in keys
        ]
        label.kinds = label.kinds or tuple(
            "stem" if is_stem else _affix_kind(label, at, stems) for at, is_stem in enumerate(stems)
        )
    return sentences


def _affix_kind(label: KindedMorphs, at: int, stems: list[bool]) -> Kind:
    if not label.units[at]:
        return "suffix" if label[at].isalpha() else "joiner"
    return "suffix" if any(stems[:at]) else "prefix"


def _key(unit: Sequence[Morpheme]) -> tuple[str, str]:
    return overt(unit).form.lower(), overt(unit).gloss


def _is_lexical(gloss: str) -> bool:
    """Grammar is glossed in capitals, or with a person's number: PST, 3sg."""
    return any(part[-1:].islower() and not part[0].isdigit() for part in re.split(r"[.:_;]", gloss))
