"""The forest's networks, which all languages share."""

from dataclasses import dataclass
from pathlib import Path

from ...numeric.network import Network
from ..shared_weights import read_weights

WEIGHTS_PATH = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class ForestWeights:
    linker: Network
    bases: Network
    # The log-odds that a morph is such an affix and not a stem.
    prefix: Network
    suffix: Network

    @classmethod
    def load(cls) -> ForestWeights:
        return cls(**read_weights(WEIGHTS_PATH))
