"""A network with one hidden layer, small enough to store as text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

# Given a batch's scores, the gradient of the loss with respect to them.
Gradient = Callable[[np.ndarray], np.ndarray]


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def minibatches(n: int, size: int, steps: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    return (rng.integers(n, size=size) for _ in range(steps))


@dataclass
class Network:
    weights: np.ndarray  # (signals, units)
    bias: np.ndarray  # (units,)
    output: np.ndarray  # (units,)

    def hidden(self, signals: np.ndarray) -> np.ndarray:
        units = signals @ self.weights
        units += self.bias
        return np.maximum(units, 0, out=units)

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """One score for each row of `signals`."""
        return self.hidden(signals) @ self.output

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Network":
        return cls(*(np.asarray(data[key], np.float32) for key in ("weights", "bias", "output")))


def fit_network(
    sample: np.ndarray,
    batches: Iterable[tuple[np.ndarray, Gradient]],
    *,
    steps: int,
    units: int,
    decay: float,
    rng: np.random.Generator,
    rate: float = 0.01,
) -> Network:
    """Train with AdamW. `sample` holds typical signals, by which the inputs are standardised."""
    mean, spread = sample.mean(0), sample.std(0) + np.float32(0.01)
    network = Network(
        rng.standard_normal((len(mean), units), np.float32) * (0.5 * len(mean) ** -0.5),
        np.zeros(units, np.float32),
        rng.standard_normal(units, np.float32) * (0.5 * units**-0.5),
    )
    parameters = [network.weights, network.bias, network.output]
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
    for step, (signals, gradient) in enumerate(batches, 1):
        inputs = (signals - mean) / spread
        hidden = network.hidden(inputs)
        d_scores = gradient(hidden @ network.output).astype(np.float32)
        d_hidden = np.outer(d_scores, network.output) * (hidden > 0)
        slopes = [inputs.T @ d_hidden, d_hidden.sum(0), d_scores @ hidden]
        size = rate * min(step / 30, 1 - step / (steps + 1))
        for values, slope, (first, second) in zip(parameters, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            # The last term keeps dead units out of the slow, subnormal range.
            values -= size * (first / (np.sqrt(second) + 1e-8) + decay * values - 1e-12)
    weights = network.weights / spread[:, None]
    return Network(weights, network.bias - mean @ weights, network.output)
