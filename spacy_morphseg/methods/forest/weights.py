"""The forest's networks, which all languages share."""

from dataclasses import dataclass, fields
from pathlib import Path

import srsly

from ...numeric.network import Network

WEIGHTS_PATH = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class ForestWeights:
    linker: Network
    # The log-odds that a morph is such an affix and not a stem.
    prefix: Network
    suffix: Network

    @classmethod
    def load(cls) -> "ForestWeights":
        data = srsly.read_json(WEIGHTS_PATH)
        parts = (data[field.name] for field in fields(cls))
        return cls(
            *(Network.from_dict(p | {"weights": list(p["signals"].values())}) for p in parts)
        )
