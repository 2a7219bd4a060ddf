"""What all languages share: four small networks, and a bias for each list."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...numeric.network import Network
from ..shared_weights import read_weights

WEIGHTS_PATH = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    draft: Network
    agreement: Network
    review: Network
    vectors: Network
    bias: Mapping[str, float]  # A weight for each of the list's traits.

    @classmethod
    def load(cls, path: Path = WEIGHTS_PATH) -> Weights:
        return cls(**read_weights(path))
