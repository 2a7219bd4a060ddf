"""Named signals for every gap, held compactly and fed to a network in blocks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...numeric.arrays import slices
from ...numeric.network import Network
from ...numeric.threads import spread

Columns = dict[str, np.ndarray]  # Named signals, with one value for each gap.
Named = Iterable[tuple[str, np.ndarray]]  # The same, one at a time, before they are compacted.
SCALE = np.float32(1024)


@dataclass
class Signals:
    """What is known of each gap: regardless of direction, and in each of its two readings."""

    shared: Columns
    forward: Columns
    backward: Columns
    mirror: np.ndarray

    def __or__(self, other: "Signals") -> "Signals":
        return Signals(
            self.shared | other.shared,
            self.forward | other.forward,
            self.backward | other.backward,
            self.mirror,
        )

    def names(self) -> list[str]:
        sides = [f"{side} {name}" for side in ("left", "right") for name in self.forward]
        return [*self.shared, *sides]

    def scores(self, network: Network) -> np.ndarray:
        """The network's score for every gap."""
        blocks = slices(len(self.mirror), 8192)
        return np.concatenate(list(spread(lambda block: network(self.matrix(block)), blocks)))

    def matrix(self, gaps: np.ndarray | slice, mirrored: bool = False) -> np.ndarray:
        """(gaps, signals). If `mirrored`, as they would be were the words spelt backwards."""
        mirror = self.mirror[gaps]
        shared = [values[gaps] for values in self.shared.values()]
        forward = [values[gaps] for values in self.forward.values()]
        backward = [values.take(mirror) for values in self.backward.values()]
        sides = backward + forward if mirrored else forward + backward
        matrix = np.array(shared + sides, np.float32)
        matrix *= 1 / SCALE
        return matrix.T


def compact(signals: Named) -> Columns:
    """Signals as `Signals` holds them: two-byte fixed point up to 32, to save memory."""
    return {
        name: np.multiply(values, SCALE, out=np.empty(len(values), np.int16), casting="unsafe")
        for name, values in signals
    }
