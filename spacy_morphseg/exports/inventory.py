"""A table of morphs: their variants, how often they are used, and examples."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..analysis.reader import PLAIN
from ..analysis.spelling import spell
from ..numeric.arrays import slices
from ..readers.tables import as_text
from ..storage.morphology import Morphology
from ..text.orthography import orthography_of
from ..text.words import fold_all, lower_case

COLUMNS = "morph", "kind", "variants", "tokens", "types", "seen once", "examples"
N_EXAMPLES = 5


@dataclass
class _Entry:
    variants: Counter[str] = field(default_factory=Counter)
    tokens: int = 0
    words: list[str] = field(default_factory=list)


def spelt_counts(tokens: Mapping[str, int], lang: str) -> Counter[str]:
    """Each word's count, under its commonest spelling in lower case."""
    counts, spelt = Counter[str](), dict[str, str]()
    order = sorted(tokens, key=tokens.__getitem__, reverse=True)
    for token, key in zip(order, fold_all(order, lang), strict=True):
        counts[spelt.setdefault(key, lower_case(token, lang))] += tokens[token]
    return counts


def morph_rows(model: Morphology, granularity: float, tokens: Mapping[str, int]) -> list[tuple]:
    """A row of `COLUMNS` for each canonical morph and kind, those in most words first."""
    lang, counts = orthography_of(model.cutter.lang), spelt_counts(tokens, model.cutter.lang)
    words = [word for word, _ in counts.most_common()]
    entries: dict[tuple[str, str], _Entry] = defaultdict(_Entry)
    for part in slices(len(words), 20_000):
        for word, found in zip(words[part], model.describe(words[part], granularity), strict=True):
            for morph in found.analysis:
                if any(map(str.isalpha, morph.text)):
                    entry = entries[morph.canonical, morph.kind]
                    entry.variants[lang.without_clitic_mark(morph.text)] += 1
                    entry.tokens += counts[word]
                    if entry.words[-1:] != [word]:
                        entry.words.append(word)
    rows = []
    for (key, kind), entry in sorted(entries.items(), key=lambda item: -len(item[1].words)):
        variants = " ".join(variant for variant, _ in entry.variants.most_common())
        once = sum(counts[word] == 1 for word in entry.words)
        examples = " ".join(entry.words[:N_EXAMPLES])
        name = spell(key, entry.variants.most_common(1)[0][0], PLAIN, model.lexicon.spellings, lang)
        rows.append((name, kind, variants, entry.tokens, len(entry.words), once, examples))
    return rows


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="," if path.suffix.lower() == ".csv" else "\t")
        writer.writerow(map(as_text, header))
        writer.writerows(map(as_text, row) for row in rows)
