"""What earlier releases saved, brought to the present format."""

from typing import Any

import numpy as np

from ..rules.transformations import TRANSFORMATION
from ..text.orthography import basic_replacements


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """The model then gives the morphs and vectors that it gave. It has no forest."""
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
