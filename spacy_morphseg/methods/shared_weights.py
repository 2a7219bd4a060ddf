"""The files of networks that all languages share: JSON, with a line for each signal."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from ..numeric.network import Network

Named = tuple[Network, Sequence[str]]  # A network, and the names of its signals.


def read_weights(path: Path) -> dict[str, Any]:
    """The networks, and whatever else was written but the credit."""
    parts = srsly.read_json(path)
    del parts["credit"]
    return {
        name: Network.from_dict(part | {"weights": list(part["signals"].values())})
        if "signals" in part
        else part
        for name, part in parts.items()
    }


def write_weights(path: Path, networks: Mapping[str, Named], credit: str, **others: Any) -> None:
    def line(name: str, values: np.ndarray) -> str:
        rounded = values.astype(float).round(3).tolist()
        return f'"{name}": {json.dumps(rounded, separators=(",", ":"))}'

    blocks = [
        f'"{key}": {json.dumps(value)}' for key, value in ({"credit": credit} | others).items()
    ]
    for key, (network, names) in networks.items():
        signals = ",\n".join(f"  {line(*row)}" for row in zip(names, network.weights, strict=True))
        ends = f" {line('bias', network.bias)},\n {line('output', network.output)}"
        blocks.append(f'"{key}": {{\n "signals": {{\n{signals}\n }},\n{ends}\n}}')
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
