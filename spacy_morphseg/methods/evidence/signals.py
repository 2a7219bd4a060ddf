"""Named signals for every gap, held compactly and fed to a network in blocks."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

import numpy as np

from ...numeric.arrays import slices
from ...numeric.network import Network
from ...numeric.threads import spread

Columns = dict[str, np.ndarray]  # Named signals, with one value for each gap.
Named = Iterable[tuple[str, np.ndarray]]  # The same, one at a time, before they are compacted.
SCALE = np.float32(1024)


@dataclass
class Signals:
    """What is known of each gap: as such, as a suffix's start, and as a prefix's end."""

    shared: Columns = field(default_factory=dict)
    suffix: Columns = field(default_factory=dict)
    prefix: Columns = field(default_factory=dict)

    def __or__(self, other: Signals) -> Signals:
        return Signals(
            self.shared | other.shared, self.suffix | other.suffix, self.prefix | other.prefix
        )

    def names(self) -> list[str]:
        directed = [f"{kind}: {name}" for kind in ("suffix", "prefix") for name in self.suffix]
        return [*self.shared, *directed]

    def mirrored(self) -> Signals:
        """As they would be were the words spelt backwards."""
        return Signals(self.shared, self.prefix, self.suffix)

    def only(self, names: Container[str], gaps: np.ndarray | slice = slice(None)) -> Signals:
        parts = self.shared, self.suffix, self.prefix
        return Signals(*({n: part[n][gaps] for n in part if n in names} for part in parts))

    def _columns(self) -> list[np.ndarray]:
        return [*self.shared.values(), *self.suffix.values(), *self.prefix.values()]

    def matrix(self, gaps: np.ndarray | slice) -> np.ndarray:
        """(gaps, signals)"""
        matrix = np.array([values[gaps] for values in self._columns()], np.float32)
        matrix *= 1 / SCALE
        return matrix.T

    def scores(self, network: Network) -> np.ndarray:
        """The network's score for every gap."""
        blocks = slices(len(self._columns()[0]), 4096)
        return np.concatenate(list(spread(lambda block: network(self.matrix(block)), blocks)))


def compact(signals: Named) -> Columns:
    """Signals as `Signals` holds them: two-byte fixed point up to 32, to save memory."""
    return {
        name: np.multiply(values, SCALE, out=np.empty(len(values), np.int16), casting="unsafe")
        for name, values in signals
    }
