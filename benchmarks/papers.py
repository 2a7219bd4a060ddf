"""Our implementations beside the figures that the two papers report."""

import numpy as np

from spacy_morphseg.pipeline.vector_table import vocab_vectors
from spacy_morphseg.rules.candidates import AffixSplits, Rule
from spacy_morphseg.rules.graph import RuleGraph
from spacy_morphseg.rules.transformations import RuleInducer, RuleSettings

from .page import percent, publish, run
from .segmentation import morfessor, papers_method, word_pairs
from .vectors import stock_graph
from .workspace import Workspace

# Üstün and Can (2016): Table 3, and Tables 4 and 5 as precision, recall and F.
TABLE_3 = {0.15: (40.51, 47.51), 0.25: (37.42, 47.82), 0.35: (30.16, 43.58), 0.45: (25.14, 39.95)}
TABLES_4_5 = {
    "Morfessor Baseline": ("87.35 / 18.03 / 29.89", "66.30 / 41.28 / 50.88"),
    "Semantic parsing": ("61.82 / 25.42 / 36.03", "64.85 / 37.75 / 47.72"),
    "Full model": ("50.70 / 40.07 / 44.76", "62.79 / 35.40 / 45.28"),
}
SLIDES_CORPUS = 1.1e9  # Words of English.
# Soricut and Och's slides: each rule's pairs and Acc10.
RULE_TABLE = {
    Rule("suffix", "h", "a"): (449, 0.4),
    Rule("suffix", "o", "es"): (688, 1.0),
    Rule("prefix", "D", "W"): (675, 1.3),
    Rule("prefix", "un", ""): (994, 23.3),
    Rule("suffix", "ed", "ing"): (4714, 56.2),
    Rule("suffix", "ating", "ate"): (395, 74.7),
    Rule("suffix", "sed", "zed"): (186, 90.9),
}


def thresholds(space: Workspace) -> None:
    rows = []
    for threshold in *TABLE_3, None:
        row = [threshold or "derived (default)"]
        for method, reported in zip(
            ("semantic", "bigram"), TABLE_3.get(threshold, ("", "")), strict=True
        ):
            segment = papers_method(
                space, "tr", method, threshold=threshold, conditional=not threshold
            )
            row += [reported, percent(word_pairs(space, segment, "tr", "develset")[2])]
        rows.append(row)
    publish(
        "thresholds", ["Threshold", "Semantic: paper", "ours", "Full model: paper", "ours"], rows
    )


def pairs(space: Workspace) -> None:
    rows = [[label] for label in TABLES_4_5]
    for column, lang in enumerate(("tr", "en")):
        systems = [
            morfessor(space, lang),
            papers_method(space, lang, "semantic", threshold=0.25),
            papers_method(space, lang, "bigram", threshold=0.25, conditional=False),
        ]
        for row, reported, segment in zip(rows, TABLES_4_5.values(), systems, strict=True):
            row += [reported[column], " / ".join(map(percent, word_pairs(space, segment, lang)))]
    publish("word_pairs", ["P / R / F", "Turkish: paper", "ours", "English: paper", "ours"], rows)


def rule_table(space: Workspace) -> None:
    vectors = vocab_vectors(space.pipeline("en_core_web_lg").vocab).commonest(100_000)
    scores, _ = RuleInducer(vectors, RuleSettings()).evaluate(list(RULE_TABLE))
    units, rows = vectors.units(), []
    for score in scores:
        rows.append(
            [
                f"`{score.rule}`",
                *RULE_TABLE[score.rule],
                score.n_pairs,
                percent(score.hit_rate_10),
                percent(exact_acc10(vectors, units, score)),
                percent(score.hit_rate),
            ]
        )
    header = [
        "Rule",
        "Slides: pairs",
        "Acc10",
        "Ours: pairs",
        "Acc10",
        "Acc10, exact ranks",
        "Within 100",
    ]
    publish("rule_table", header, rows)


def exact_acc10(vectors, units, score) -> float:
    """The same direction, with ranks taken over the whole table and not among neighbours."""
    found = AffixSplits(vectors.words, score.rule.kind).pairs(score.rule)
    source, target = found[(found != score.direction).any(1)].T
    cosines = (units[source] + units[score.direction[1]] - units[score.direction[0]]) @ units.T
    cosines[np.arange(len(source)), source] = -np.inf
    return ((cosines > cosines[np.arange(len(source)), target, None]).sum(1) < 10).mean()


def graphs(space: Workspace) -> None:
    ours = {f"`{name}`": stock_graph(space, name) for name in ["en_core_web_lg"]}
    ours |= {f"{lang} corpus": space.papers_graph(lang) for lang in ("tr", "en")}
    rows = [
        ["Slides: English Wikipedia", "1,200,000", "780,000", "75,823"],
        ["Slides: German WMT", "2,900,000", "3,700,000", "169,017"],
    ]
    for label, graph in ours.items():
        rows.append(
            [
                label,
                *(f"{n:,}" for n in (len(graph.words), graph.n_transformations, len(graph.edges))),
            ]
        )
    publish("graphs", ["", "Words", "Multigraph edges", "Acyclic graph edges"], rows)


def self_check(space: Workspace) -> None:
    rows = [["Slides: English", "1,000 to 1,999", "3,421", 89.7, "", "10,617", 89.6, ""]]
    for lang in "en", "tr":
        trained, graph = space.skipgram(lang), space.papers_graph(lang)
        counts = dict(zip(trained.words, trained.counts.tolist(), strict=True))
        # The slides' counts, and the counts that are as frequent in our smaller corpus.
        lows = 1000, round(1000 * trained.counts.sum() / SLIDES_CORPUS)
        bands = {low: [w for w in graph.words if low <= counts[w] < 2 * low] for low in lows}
        hidden = set().union(*bands.values())
        vectors = trained.word_vectors().commonest(len(graph.words))
        rest = vectors.select(np.flatnonzero([word not in hidden for word in vectors.words]))
        without = space.cached(f"{lang}.self_check_graph", lambda rest=rest: RuleGraph.induce(rest))
        for low, words in bands.items():
            label = f"{low:,} to {2 * low - 1:,}"
            rows.append([f"{lang} corpus", label, *_check_band(words, graph, without)])
    header = ["", "Counts", "Have an analysis", "% that get one", "% if an edge enters the base"]
    header += ["Have none", "% that get none", "% that get no commoner word"]
    publish("self_check", header, rows)


def _check_band(words: list[str], graph: RuleGraph, without: RuleGraph) -> list[str]:
    """`graph` holds the words, and `without` was induced after they were hidden."""
    results = {word: steps[-1].word for word in words if (steps := without.first_winner(word))}
    have = [word for word in words if word in graph.parents]
    lack = [word for word in words if word not in graph.parents]
    entered = {step.word for step in without.parents.values()}
    reachable = [word for word in have if graph.parents[word].word in entered]
    no_commoner = [graph.index[results.get(word, word)] >= graph.index[word] for word in lack]
    return [
        f"{len(have):,}",
        *(percent(np.mean([word in results for word in group])) for group in (have, reachable)),
        f"{len(lack):,}",
        percent(np.mean([word not in results for word in lack])),
        percent(np.mean(no_commoner)),
    ]


if __name__ == "__main__":
    run(__doc__, thresholds, pairs, rule_table, graphs, self_check)
