"""A table of morphs: their variants, how often they are used, and examples."""

import csv
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..numeric.arrays import slices
from ..readers.tables import as_text
from ..storage.morphology import Morphology
from ..text.words import fold_all

COLUMNS = "morph", "kind", "variants", "tokens", "types", "seen once", "examples"
N_EXAMPLES = 5


@dataclass
class _Entry:
    variants: Counter[str] = field(default_factory=Counter)
    tokens: int = 0
    words: list[str] = field(default_factory=list)


def morph_rows(model: Morphology, granularity: float, tokens: Mapping[str, int]) -> list[tuple]:
    """A row of `COLUMNS` for each canonical morph and kind, those in most words first."""
    counts: Counter[str] = Counter()
    for word, count in zip(fold_all(tokens, model.cutter.lang), tokens.values(), strict=True):
        counts[word] += count
    words = [word for word, _ in counts.most_common()]
    entries: dict[tuple[str, str], _Entry] = defaultdict(_Entry)
    for part in slices(len(words), 20_000):
        for word, found in zip(words[part], model.describe(words[part], granularity), strict=True):
            for morph in found.analysis:
                if any(map(str.isalpha, morph.text)):
                    entry = entries[morph.canonical, morph.kind]
                    entry.variants[morph.text.lstrip("':")] += 1
                    entry.tokens += counts[word]
                    if entry.words[-1:] != [word]:
                        entry.words.append(word)
    rows = []
    for key, entry in sorted(entries.items(), key=lambda item: -len(item[1].words)):
        variants = " ".join(variant for variant, _ in entry.variants.most_common())
        once = sum(counts[word] == 1 for word in entry.words)
        examples = " ".join(entry.words[:N_EXAMPLES])
        rows.append((*key, variants, entry.tokens, len(entry.words), once, examples))
    return rows


def write_table(path: Path, rows: list[tuple]) -> None:
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="," if path.suffix.lower() == ".csv" else "\t")
        writer.writerow(COLUMNS)
        writer.writerows(map(as_text, row) for row in rows)
