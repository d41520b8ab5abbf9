"""The loops over time that NumPy cannot express."""

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array


@kernel
def feed_back(values: Array, weights: Array) -> None:
    """Add to each value the weighted ones before it, the first weight on the latest."""
    for time in range(len(weights), len(values)):
        total = values[time]
        for lag in range(len(weights)):
            total += values[time - 1 - lag] * weights[lag]
        values[time] = total


@warm_up
def _example() -> None:
    feed_back(np.zeros(2), np.zeros(1))
