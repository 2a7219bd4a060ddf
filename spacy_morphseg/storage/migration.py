"""What earlier releases saved, brought to the present format. No other module knows of it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import srsly

from ..analysis.reader import Reader
from ..analysis.record import Analysis, Stored
from ..data.endings import Endings
from ..data.training_data import TrainingData
from ..data.vocabulary import Vocabulary
from ..lexicon.candidates import RuleTable
from ..lexicon.linker import Linker
from ..lexicon.table import Lexicon
from ..lexicon.walks import Walker
from ..lexicon.words import COUNT_STEP, KnownWords
from ..methods.forest.finishing import finished
from ..methods.forest.inflection import N_EXAMPLES
from ..methods.forest.learning import lexicon_from_cuts
from ..methods.forest.weights import ForestWeights
from ..methods.reading.learning import WEIGHTS_PATH
from ..numeric.network import Network
from ..readers.wordlists import wordfreq_counts
from ..rules.transformations import TRANSFORMATION
from ..segmentation.cutter import Cutter
from ..text.lines import Lines
from ..text.orthography import basic_replacements
from .morphology import load_cutter
from .privacy import MIN_COUNT

N_WORDS = 50_000  # For the lexicon that format 1 lacked.
MAX_LOST_WORDS = 0.01  # Releases of wordfreq, and of our own case folding, differ a little.


def migrate(version: int, data: dict[str, Any]) -> dict[str, Any]:
    """Its cut model, its composer and its known words' lemmas stay. It reads no context."""
    data = _from_format_1(data) if version == 1 else data
    data |= {"lang": [data["lang"], data["replacements"]], "special_cases": {}}
    if data["method"] == "evidence":
        data["cuts"]["finds_words"] = data["cuts"].pop("inherits")
    cutter, summary = load_cutter(data)[0], data["summary"]
    lexicon = _from_forest(data["forest"], cutter) if data["forest"] else _grown(data, cutter)
    files = summary.get("files") or _roles(summary, cutter.lang)
    made_table = bool(files["vectors"]) and set(files["vectors"]) <= set(files["corpus"])
    summary |= {"files": files, "made_table": made_table, "pairs": dict(data["lemmas"])}
    if packed := summary.get("vocabulary"):
        words, counts, capitalised = srsly.msgpack_loads(zlib.decompress(packed))
        summary["vocabulary"] = zlib.compress(
            srsly.msgpack_dumps([words, counts, capitalised, {}]), 1
        )
        given = ["".join(word[0][0]) for word in data["gold"]], *zip(*data["lemmas"], strict=True)
        public = wordfreq_counts(cutter.lang) | {word: 1 for words in given for word in words}
        if files["corpus"] or counts.max() > 1:
            rare = (
                Vocabulary(cutter.lang, words, counts).with_rare(MIN_COUNT).with_public(public).rare
            )
            summary["rare"] = "\n".join(sorted(rare))
            summary["sample"] = [word for word in summary["sample"] if word not in rare]
            summary.pop("changed", None)
    reader = Reader.of_table(list(srsly.read_json(WEIGHTS_PATH)["reader"]["signals"]))
    return data | {"lexicon": lexicon.to_dict(), "reader": reader.to_dict()}


def stored_analyses(packed: str, tokens: Sequence[Any]) -> list[Analysis | None]:
    """For spaCy's tokens, from a Doc that was stored by text. A text's usual one came first."""
    stored = Stored(list(map(json.dumps, json.loads(packed))))
    by_morphs = {morphs: Analysis(stored, row) for row, morphs in enumerate(stored.morphs)}
    by_text = {"".join(morphs): by_morphs[morphs] for morphs in reversed(stored.morphs)}
    keys = (("._.", "morph_segmenter_chosen", token.idx, None) for token in tokens)
    chosen = (tuple(t.doc.user_data.get(key, ())) for t, key in zip(tokens, keys, strict=True))
    return [by_morphs.get(m) or by_text.get(t.text) for t, m in zip(tokens, chosen, strict=True)]


def _from_forest(packed: bytes, cutter: Cutter) -> Lexicon:
    old = srsly.msgpack_loads(zlib.decompress(packed))
    words = KnownWords(Lines(old["words"]), old["counts"] * np.float32(COUNT_STEP))
    paired, lemma_of = old["paired"], old["lemmas"]
    linker = Linker(words, paired, RuleTable(*old["rules"]), Network.from_dict(old["network"]))
    forms = np.flatnonzero(paired | (paired.mean() < 0.1))[:N_EXAMPLES]
    endings = Endings.learn(words.letters, forms, lemma_of[forms])
    columns = old["exact_counts"], lemma_of, old["stem_lengths"], old["spellings"]
    lexicon = Lexicon(linker, endings, ForestWeights.load().bases, *columns)
    return replace(Walker(lexicon, cutter).with_stored_edges(), variants=old["variants"])


def _grown(data: dict[str, Any], cutter: Cutter) -> Lexicon:
    """Format 1 kept no list, but its vectors' words, a sample, and the name of wordfreq."""
    summary, composer = data["summary"], data["composer"] or {}
    lines = composer["lexicon"][0] if "lexicon" in composer else (data["graph"] or {}).get("words")
    words = lines.split("\n") if lines else summary["sample"]
    counts = {word: len(words) / rank for rank, word in enumerate(words, 1)}
    if any(source["name"] == "wordfreq" for source in summary.get("sources", [])):
        counts |= wordfreq_counts(cutter.lang)
    training = TrainingData(Vocabulary.from_counts(cutter.lang, counts))
    return finished(lexicon_from_cuts(training, cutter.model, N_WORDS), cutter, training)


def _roles(summary: dict[str, Any], lang: str) -> dict[str, list[str]]:
    """Format 1 did not say what each source gave, but a corpus added to wordfreq's words."""
    names = [source["name"] for source in summary.get("sources", [])]
    own = [name for name in names if name != "wordfreq"]
    if own and own != names:
        n_common = len(Vocabulary.from_counts(lang, wordfreq_counts(lang)).words)
        own *= n_common < (1 - MAX_LOST_WORDS) * summary["words"]
    # As labels, all of them stay credited.
    return {"gold": names, "corpus": own, "words": ["wordfreq"] * (not own), "vectors": []}


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    family, rows = data["family"], data["sequences"]
    if family is not None:
        family |= {"attention": family["trust"], "quality": family["judge"]}
    if data["method"] == "evidence":
        data["cuts"] |= {"sizes": [1, 2, 3, 4, 5, 6], "inherits": False}
    if rows is not None:
        _direct_edges_by_rule(data["graph"])
    return data | {
        "replacements": basic_replacements(data["lang"]),
        "affixes": {"odds": data["affixes"]},
        "forest": None,
        "composition": "family" if rows is None else "sequences",
        "composer": family if rows is None else {"rows": rows},
        "gold": [[(morphs, ())] for _, morphs in data["labelled"]],
        "lemmas": [],
    }


def _direct_edges_by_rule(graph: dict[str, Any]) -> None:
    """Format 1 composed with each rule's best direction, and not with each edge's own."""
    edges = np.frombuffer(graph["edges"], TRANSFORMATION).copy()
    directions = np.array([score[1] for score in graph["scores"]]).reshape(-1, 2)
    edges["direction"] = directions[edges["rule"]]
    graph["edges"] = edges.tobytes()
