"""What all languages share: four small networks, and a bias for each list."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly

from ...numeric.network import Network

WEIGHTS_PATH = Path(__file__).with_name("weights.json")
STAGES = ("draft", "agreement", "review", "vectors")


@dataclass(frozen=True)
class Weights:
    draft: Network
    agreement: Network
    review: Network
    vectors: Network
    bias: Mapping[str, float]  # A weight for each of the list's traits.

    @classmethod
    def load(cls, path: Path = WEIGHTS_PATH) -> "Weights":
        data = srsly.read_json(path)
        draft, agreement, review, vectors = (
            Network.from_dict(data[stage] | {"weights": list(data[stage]["signals"].values())})
            for stage in STAGES
        )
        return cls(draft, agreement, review, vectors, data["bias"])

    def save(self, path: Path, names: Mapping[str, Sequence[str]], credit: str) -> None:
        """JSON with one line for each of the signals, which `names` gives for each stage."""

        def line(name: str, values: np.ndarray) -> str:
            rounded = values.astype(float).round(3).tolist()
            return f'"{name}": {json.dumps(rounded, separators=(",", ":"))}'

        blocks = [f'"credit": {json.dumps(credit)}', f'"bias": {json.dumps(self.bias)}']
        for stage in STAGES:
            network = getattr(self, stage)
            rows = zip(names[stage], network.weights, strict=True)
            signals = ",\n".join(f"  {line(*row)}" for row in rows)
            ends = f" {line('bias', network.bias)},\n {line('output', network.output)}"
            blocks.append(f'"{stage}": {{\n "signals": {{\n{signals}\n }},\n{ends}\n}}')
        path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
