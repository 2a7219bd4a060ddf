"""Writes tables into docs/results.md, between the comments that name them."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from .workspace import Workspace

PAGE = Path(__file__).parents[1] / "docs/results.md"


def percent(value: float) -> str:
    return f"{100 * value:.1f}"


def publish(name: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    table = "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
    print(f"{name}\n{table}\n", flush=True)
    # A trial run should leave the page alone.
    if folder := os.environ.get("MORPHSEG_TABLES"):
        Path(folder, f"{name}.md").write_text(table + "\n", "utf-8")
        return
    slot = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, n = slot.subn(lambda match: f"{match[1]}{table}\n{match[2]}", PAGE.read_text("utf-8"))
    if not n:
        print(f"{PAGE.name} has no place for {name}, so it was only printed.\n")
    PAGE.write_text(text, "utf-8")


def run(description: str | None, *parts: Callable[[Workspace], None]) -> None:
    """Run the parts that the command line names, or all of them."""
    space, wanted = Workspace.from_arguments(description)
    by_name = {part.__name__: part for part in parts}
    for name in wanted or by_name:
        by_name[name](space)
