"""A table of stems against the affixes that they take."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ..analysis.analyser import Analyser
from ..numeric.arrays import slices
from .inventory import spelt_counts

N_COLUMNS = 40  # The rarer sequences of affixes share one more.
STEM = "STEM"  # A spreadsheet would need a header that starts with a mark to be escaped.


def paradigm_table(
    model: Analyser, granularity: float, tokens: Mapping[str, int]
) -> list[list[str]]:
    """The header, and a row for each stem that has two forms or more, the fullest first."""
    counts = spelt_counts(tokens, model.cutter.lang)
    words = [word for word, _ in counts.most_common()]
    cells: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for part in slices(len(words), 20_000):
        for word, found in zip(words[part], model.describe(words[part], granularity), strict=True):
            morphs = [morph for morph in found.analysis if morph.kind != "joiner"]
            gloss = "+".join(
                morph.gloss for morph in morphs if morph.kind == "stem" and morph.gloss
            )
            affixes = "-".join(STEM if m.kind == "stem" else m.canonical for m in morphs)
            cells[found.stem, gloss][affixes].append(f"{word} ({counts[word]})")
    rows = sorted((row for row in cells.items() if len(row[1]) > 1), key=lambda row: -len(row[1]))
    uses = Counter(affixes for _, forms in rows for affixes in forms)
    columns = [affixes for affixes, _ in uses.most_common(N_COLUMNS)]
    table = [["stem", "gloss", *columns, "other forms"]]
    for names, forms in rows:
        own = [", ".join(forms.pop(affixes, ())) for affixes in columns]
        table.append([*names, *own, ", ".join(form for rest in forms.values() for form in rest)])
    # A pipeline with no glosses needs no column for them.
    return table if any(gloss for _, gloss in cells) else [[row[0], *row[2:]] for row in table]
