"""The distributions of counts."""

import numpy as np
import scipy

from rformula.statistics.distributions import kernels
from rformula.statistics.distributions.distribution import Distribution, is_whole, log_complement
from rformula.values import Array

BINOMIAL = Distribution(
    valid=lambda size, p: (size >= 0) & is_whole(size) & (p >= 0) & (p <= 1),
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


def _hypergeometric_tail(x: Array, upper: bool, white: Array, black: Array, drawn: Array) -> Array:
    urn = scipy.stats.hypergeom
    return np.asarray((urn.sf if upper else urn.cdf)(x, white + black, white, drawn))


HYPERGEOMETRIC = Distribution(
    valid=lambda white, black, drawn: (
        (white >= 0) & (black >= 0) & (drawn >= 0) & (drawn <= white + black)
    ),
    support=lambda white, black, drawn: (np.maximum(0, drawn - black), np.minimum(drawn, white)),
    log_density=_hypergeometric_log_density,
    tail=_hypergeometric_tail,
    discrete=True,
)
