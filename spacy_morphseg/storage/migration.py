"""What earlier releases saved, brought to the present format."""

from typing import Any


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had a field for each composition."""
    family, rows = data.pop("family"), data.pop("sequences")
    composer = family if rows is None else {"rows": rows}
    return data | {"composition": "family" if rows is None else "sequences", "composer": composer}
