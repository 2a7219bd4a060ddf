"""Learn what a mean of relatives lacks: the affixes' directions, and a real row's detail."""

import numpy as np

from ...composition.directions import Directions

MIN_USES = 15
SHRINKAGE = 30
SHARPENING = 0.75


def fit_directions(keys: np.ndarray, averages: np.ndarray, targets: np.ndarray) -> Directions:
    """Each key in turn takes the shrunken mean of what the keys before it left unexplained."""
    # Where the relatives disagree, their mean is short, and so says little of the target's length.
    residuals = targets - np.vdot(targets, averages) / np.vdot(averages, averages) * averages
    hashes, offsets = [], [np.zeros((0, residuals.shape[1]), np.float32)]
    for level in keys:
        order = np.argsort(level, kind="stable")
        unique, starts, uses = np.unique(level[order], return_index=True, return_counts=True)
        for group in np.flatnonzero(uses >= MIN_USES).tolist():
            members = order[starts[group] : starts[group] + uses[group]]
            offset = residuals[members].sum(0) / np.float32(len(members) + SHRINKAGE)
            residuals[members] -= offset
            hashes.append(unique[group])
            offsets.append(offset[None])
    return Directions(np.array(hashes, np.uint64), np.concatenate(offsets).astype(np.float16))


def fit_sharpening(composed: np.ndarray, true: np.ndarray) -> np.ndarray:
    """Averages crowd into the space's broad directions. Spread them as real rows are spread."""
    variances, axes = np.linalg.eigh(composed.T @ composed / len(composed))
    wanted = ((true @ axes) ** 2).mean(0)
    floor = 0.01 * variances.mean() + 1e-9
    gains = ((wanted + floor) / (variances + floor)) ** SHARPENING
    return (axes * gains @ axes.T).astype(np.float32)
