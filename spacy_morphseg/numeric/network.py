"""A network with one hidden layer, small enough to store as text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

# Given a batch's scores, the gradient of the loss with respect to them.
Gradient = Callable[[np.ndarray], np.ndarray]
WARMUP_STEPS = 30


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def minibatches(n: int, size: int, steps: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    return (rng.integers(n, size=size) for _ in range(steps))


@dataclass
class Network:
    weights: np.ndarray  # (signals, units)
    bias: np.ndarray  # (units,)
    output: np.ndarray  # (units,), or (units, scores)

    def __call__(self, signals: np.ndarray) -> np.ndarray:
        """A score, or a row of them, for each row of `signals`."""
        units = signals @ self.weights
        units += self.bias
        return np.maximum(units, 0, out=units) @ self.output

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Network:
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
    shape: tuple[int, ...] = (),
) -> Network:
    """Train with AdamW. `sample` holds typical signals, by which the inputs are standardised.

    `shape` is that of one row's scores.
    """
    # Loading a pipeline needs only `Network`.
    from thinc.api import Adam, Linear, NumpyOps, Relu, chain, warmup_linear

    def random_weights(ops: NumpyOps, shape: tuple[int, int]) -> np.ndarray:
        # Thinc's initialisers draw from the global generator, which other threads share.
        return rng.standard_normal(shape, np.float32) * (0.5 * shape[1] ** -0.5)

    mean, spread = sample.mean(0), sample.std(0) + np.float32(0.01)
    hidden = Relu(units, len(mean), init_W=random_weights)
    output = Linear(prod(shape), units, init_W=random_weights)
    model: Any = chain(hidden, output)
    for layer in model.walk():
        layer.ops = NumpyOps(use_blis=False)  # Even if the pipeline is on a GPU.
    model.initialize()
    schedule: Any = warmup_linear(rate, WARMUP_STEPS, steps + 1)
    optimizer = Adam(schedule, beta2=0.99, L2=decay, grad_clip=0.0, use_averages=False)
    for signals, gradient in batches:
        scores, backprop = model.begin_update(((signals - mean) / spread).astype("f", copy=False))
        slopes = gradient(scores.reshape(-1, *shape))
        backprop(slopes.astype(np.float32).reshape(scores.shape))
        # A `Network` has no output bias, so that one stays at 0.
        output.get_grad("b").fill(0)
        optimizer.step_schedules()
        model.finish_update(optimizer)
    weights = (hidden.get_param("W") / spread).T.copy()
    bias = hidden.get_param("b") - mean @ weights
    return Network(weights, bias, np.array(output.get_param("W")).T.reshape(-1, *shape))
