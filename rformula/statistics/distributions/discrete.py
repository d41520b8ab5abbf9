"""The distributions of counts."""

import functools

import numpy as np

from rformula.statistics.distributions import kernels
from rformula.statistics.distributions.distribution import Distribution, is_whole, log_complement
from rformula.values import Array, RError

_MOST_TERMS = 10**8

BINOMIAL = Distribution(
    valid=lambda size, p: (size >= 0) & is_whole(size) & (p >= 0) & (p <= 1),
    ends=lambda size, p: (0.0, np.rint(size)),
    support=lambda size, p: (
        np.where(p == 1, np.rint(size), 0.0),
        np.where(p == 0, 0.0, np.rint(size)),
    ),
    log_density=lambda x, size, p: kernels.log_binomial(x, np.rint(size), p, 1 - p),
    tail=lambda x, upper, size, p: kernels.beta_tail(p, 1 - p, not upper, x + 1, size - x),
    log_tail=lambda x, upper, size, p: kernels.far_beta_tail(p, 1 - p, not upper, x + 1, size - x),
    discrete=True,
)
POISSON = Distribution(
    valid=lambda mean: mean >= 0,
    support=lambda mean: (0.0, np.where(mean == 0, 0.0, np.inf)),
    log_density=kernels.log_poisson,
    tail=lambda x, upper, mean: kernels.gamma_tail(mean, not upper, x + 1),
    log_tail=lambda x, upper, mean: kernels.far_gamma_tail(mean, not upper, x + 1),
    discrete=True,
)
GEOMETRIC = Distribution(
    valid=lambda p: (p > 0) & (p <= 1),
    support=lambda p: (0.0, np.where(p == 1, 0.0, np.inf)),
    log_density=lambda x, p: np.log(p) + x * np.log1p(-p),
    plain_density=lambda x, p: p * np.exp(x * np.log1p(-p)),
    tail=lambda x, upper, p: (
        np.exp((x + 1) * np.log1p(-p)) if upper else -np.expm1((x + 1) * np.log1p(-p))
    ),
    log_tail=lambda x, upper, p: (
        (x + 1) * np.log1p(-p) if upper else log_complement((x + 1) * np.log1p(-p))
    ),
    discrete=True,
)
NEGATIVE_BINOMIAL = Distribution(
    valid=lambda size, p, q: (size >= 0) & (p > 0) & (q >= 0),
    support=lambda size, p, q: (0.0, np.where((q == 0) | (size == 0), 0.0, np.inf)),
    log_density=lambda x, size, p, q: (
        np.log(size / (size + x)) + kernels.log_binomial(size, x + size, p, q)
    ),
    tail=lambda x, upper, size, p, q: kernels.beta_tail(p, q, upper, size, x + 1),
    log_tail=lambda x, upper, size, p, q: kernels.far_beta_tail(p, q, upper, size, x + 1),
    discrete=True,
)
"""It takes 1 - p as a third parameter, which stays exact when the mean is given instead."""


def _hypergeometric_log_density(x: Array, white: Array, black: Array, drawn: Array) -> Array:
    p, q = drawn / (white + black), (white + black - drawn) / (white + black)
    parts = kernels.log_binomial(x, white, p, q) + kernels.log_binomial(drawn - x, black, p, q)
    return np.asarray(parts - kernels.log_binomial(drawn, white + black, p, q))


def _hypergeometric_tail(
    x: Array, upper: bool, white: Array, black: Array, drawn: Array, log: bool = False
) -> Array:
    """The masses are summed away from the mean, as multiples of the first, until they vanish."""
    is_above = x * (white + black) > drawn * white
    x = np.where(is_above, drawn - x - 1, x)
    white, black = np.where(is_above, black, white), np.where(is_above, white, black)
    x, white, black, drawn = np.broadcast_arrays(x, white, black, drawn)
    first = _hypergeometric_log_density(x, white, black, drawn)
    total, term = np.ones(len(x)), np.ones(len(x))
    rows, done, width = np.flatnonzero(np.isfinite(first) & (x > 0)), 0, 16
    while len(rows):
        if done > _MOST_TERMS:
            raise RError("the urn is too large for the hypergeometric distribution")
        at = x[rows, None] - done - np.arange(width)
        ratios = at * ((black - drawn)[rows, None] + at)
        ratios /= (drawn[rows, None] + 1 - at) * (white[rows, None] + 1 - at)
        terms = term[rows, None] * np.cumprod(ratios, axis=1)
        total[rows], term[rows] = total[rows] + terms.sum(axis=1), terms[:, -1]
        rows, done = rows[term[rows] > 1e-18], done + width
        width = max(min(2 * width, 2**18 // (len(rows) + 1)), 16)
    near = np.where(x < np.maximum(drawn - black, 0), -np.inf, first + np.log(total))
    if log:
        return np.where(is_above == upper, near, log_complement(near))
    return np.where(is_above == upper, np.exp(near), -np.expm1(near))


HYPERGEOMETRIC = Distribution(
    valid=lambda white, black, drawn: (
        (white >= 0) & (black >= 0) & (drawn >= 0) & (drawn <= white + black)
    ),
    support=lambda white, black, drawn: (np.maximum(0, drawn - black), np.minimum(drawn, white)),
    log_density=_hypergeometric_log_density,
    tail=_hypergeometric_tail,
    log_tail=functools.partial(_hypergeometric_tail, log=True),
    discrete=True,
)
