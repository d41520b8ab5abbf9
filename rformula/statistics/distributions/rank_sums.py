"""The exact null distributions of the Wilcoxon statistics, from their generating functions."""

import functools
import math
from collections.abc import Callable

import numpy as np

from rformula.statistics.distributions.distribution import Distribution
from rformula.values import Array, RError

_MAX_WORK = 2e7


@functools.lru_cache(maxsize=8)
def _signed_rank_masses(n: int) -> Array:
    _check_size(n**3 / 500)
    masses = np.zeros(n * (n + 1) // 2 + 1)
    masses[0] = 1
    for rank in range(1, n + 1):
        masses[rank:] += masses[:-rank].copy()
        masses /= 2
    # R's 2^-n is an exponential, whose last bit decides how a value such as 0.125 is rounded.
    return masses * (math.ldexp(math.exp(-n * math.log(2)), n) if n < 1000 else 1.0)


@functools.lru_cache(maxsize=8)
def _rank_sum_masses(m: int, n: int) -> Array:
    """The coefficients of a Gaussian binomial. They cancel heavily, so they are exact integers."""
    m, n = sorted((m, n))
    _check_size(m * m * n)
    counts = np.zeros(m * n + 1 + m, object)
    counts[0] = 1
    for k in range(1, m + 1):  # times (1 - q^(n + k)), divided by (1 - q^k)
        counts[n + k :] -= counts[: -(n + k)].copy()
        strands = counts[: len(counts) // k * k].reshape(-1, k)
        np.cumsum(strands, axis=0, out=strands)
    counts = counts[: m * n + 1]
    return np.array(counts / counts.sum(), float)


def _check_size(work: float) -> None:
    if work > _MAX_WORK:
        raise RError("the samples are too large for the exact distribution of the ranks")


def _tabulated(masses_of: Callable[..., Array], highest: Callable[..., Array]) -> Distribution:
    def look_up(x: Array, sizes: tuple[Array, ...], table: Callable[[Array], Array]) -> Array:
        rows = np.column_stack([np.broadcast_to(np.rint(size), x.shape) for size in sizes])
        result = np.empty(len(x))
        for row in np.unique(rows, axis=0):
            chosen = (rows == row).all(axis=1)
            values = table(masses_of(*map(int, row)))
            result[chosen] = values[np.clip(x[chosen], 0, len(values) - 1).astype(int)]
        return result

    def above(masses: Array) -> Array:
        return np.append(np.cumsum(masses[::-1])[-2::-1], 0)

    return Distribution(
        valid=lambda *sizes: functools.reduce(
            np.logical_and, [(s >= 1) & (s < np.inf) for s in sizes]
        ),
        support=lambda *sizes: (0.0, highest(*sizes)),
        log_density=lambda x, *sizes: look_up(x, sizes, np.log),
        plain_density=lambda x, *sizes: look_up(x, sizes, np.asarray),
        tail=lambda x, upper, *sizes: look_up(x, sizes, above if upper else np.cumsum),
        discrete=True,
    )


SIGNED_RANK = _tabulated(_signed_rank_masses, lambda n: n * (n + 1) / 2)
RANK_SUM = _tabulated(_rank_sum_masses, lambda m, n: m * n)
