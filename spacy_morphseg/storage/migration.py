"""What earlier releases saved, brought to the present format."""

from typing import Any


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had a field for each composition, and one analysis for each labelled word."""
    family, rows = data["family"], data["sequences"]
    if family is not None:
        family |= {"attention": family["trust"], "quality": family["judge"]}
    return data | {
        "composition": "family" if rows is None else "sequences",
        "composer": family if rows is None else {"rows": rows},
        "gold": [[(morphs, ())] for _, morphs in data["labelled"]],
        "lemmas": [],
    }
