from concurrent.futures import ThreadPoolExecutor

import numpy as np

from spacy_morphseg.numeric.network import fit_network, minibatches, sigmoid

# Far from standard, and no line separates the two classes.
SIGNALS = np.random.default_rng(0).normal(500, 40, (2000, 2)).astype(np.float32)
TARGETS = (SIGNALS[:, 0] > 500) ^ (SIGNALS[:, 1] > 500)


def fit(seed):
    rng = np.random.default_rng(seed)
    batches = (
        (SIGNALS[batch], lambda scores, batch=batch: (sigmoid(scores) - TARGETS[batch]) / 64)
        for batch in minibatches(len(SIGNALS), 64, 300, rng)
    )
    return fit_network(SIGNALS, batches, steps=300, units=16, decay=0.02, rng=rng, rate=0.03)


def test_a_network_learns_exclusive_or_from_signals_of_any_scale():
    assert ((fit(0)(SIGNALS) > 0) == TARGETS).mean() > 0.95


def test_the_seed_alone_decides_the_weights_even_on_threads():
    with ThreadPoolExecutor(3) as pool:
        first, second, other = (network.weights for network in pool.map(fit, [0, 0, 1]))
    assert (first == second).all()
    assert (first != other).any()
