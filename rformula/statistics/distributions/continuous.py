"""The continuous distributions. SciPy's submodules load on first use, so ``dnorm`` needs none."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy

from rformula.statistics.distributions import kernels
from rformula.statistics.distributions.distribution import Distribution, Formula, log_complement
from rformula.statistics.distributions.kernels import LOG_TWO_PI
from rformula.values import Array, UnsupportedError

_NORMAL_PEAK = 0.3989422804014327


def _location_scale(
    log_density: Formula, density: Formula, cdf: Formula, log_cdf: Formula, inverse: Formula
) -> Distribution:
    """A symmetric family, from the formulas of its standard member."""
    return Distribution(
        valid=lambda centre, scale: scale >= 0,
        ends=lambda *_: (-np.inf, np.inf),
        support=lambda centre, scale: (
            (-np.inf, np.inf)
            if np.count_nonzero(scale) == len(scale)
            else (np.where(scale == 0, centre, -np.inf), np.where(scale == 0, centre, np.inf))
        ),
        log_density=lambda x, centre, scale: log_density((x - centre) / scale) - np.log(scale),
        plain_density=lambda x, centre, scale: density((x - centre) / scale) / scale,
        tail=lambda x, upper, centre, scale: cdf((centre - x if upper else x - centre) / scale),
        log_tail=lambda x, upper, centre, scale: log_cdf(
            (centre - x if upper else x - centre) / scale
        ),
        inverse=lambda p, upper, centre, scale: centre + (-scale if upper else scale) * inverse(p),
    )


def _cauchy_cdf(z: Array) -> Array:
    return np.asarray(np.arctan2(1, -z) / np.pi)


def _cauchy_inverse(p: Array) -> Array:
    tail = 1 / np.tan(np.pi * np.minimum(p, 1 - p))
    return np.where(p == 0.5, 0.0, np.copysign(tail, p - 0.5))


NORMAL = _location_scale(
    lambda z: -(LOG_TWO_PI / 2 + 0.5 * z * z),
    lambda z: _NORMAL_PEAK * np.exp(-0.5 * z * z),
    lambda z: scipy.special.ndtr(z),
    lambda z: scipy.special.log_ndtr(z),
    lambda p: scipy.special.ndtri(p),
)
LOGISTIC = _location_scale(
    lambda z: -np.abs(z) - 2 * np.log1p(np.exp(-np.abs(z))),
    lambda z: (tail := np.exp(-np.abs(z))) / (1 + tail) ** 2,
    lambda z: 1 / (1 + np.exp(-z)),
    lambda z: -np.logaddexp(0, -z),
    lambda p: np.log(p / (1 - p)),
)
CAUCHY = _location_scale(
    lambda z: -np.log(np.pi * (1 + z * z)),
    lambda z: 1 / (np.pi * (1 + z * z)),
    _cauchy_cdf,
    lambda z: np.log(_cauchy_cdf(z)),
    _cauchy_inverse,
)
CAUCHY = replace(CAUCHY, ends=None)
LOG_NORMAL = Distribution(
    valid=NORMAL.valid,
    ends=lambda *_: (0.0, np.inf),
    support=lambda mean, sd: tuple(np.exp(end) for end in NORMAL.support(mean, sd)),
    log_density=lambda x, mean, sd: np.where(
        x > 0, NORMAL.log_density(np.log(x), mean, sd) - np.log(x), -np.inf
    ),
    tail=lambda x, *rest: NORMAL.tail(np.log(x), *rest),
    log_tail=lambda x, upper, mean, sd: scipy.special.log_ndtr(
        (np.log(x) - mean) / (-sd if upper else sd)
    ),
    inverse=lambda p, upper, mean, sd: np.exp(
        mean + (-sd if upper else sd) * scipy.special.ndtri(p)
    ),
)
UNIFORM = Distribution(
    valid=lambda low, high: low <= high,
    support=lambda low, high: (low, high),
    log_density=lambda x, low, high: np.where(low < high, -np.log(high - low), np.nan),
    plain_density=lambda x, low, high: 1 / (high - low),
    tail=lambda x, upper, low, high: (high - x if upper else x - low) / (high - low),
    inverse=lambda p, upper, low, high: low + (1 - p if upper else p) * (high - low),
)
# R gives NaN where these shrink to a point, but for their quantiles and the uniform's tails.
SPREAD_LOGISTIC, SPREAD_CAUCHY = (
    replace(law, valid=lambda centre, scale: scale > 0) for law in (LOGISTIC, CAUCHY)
)
SPREAD_UNIFORM = replace(UNIFORM, valid=np.less)


def _positive(*_: Any) -> tuple[float, float]:
    return 0.0, np.inf


def _both_positive(first: Array, second: Array) -> Array:
    return (first > 0) & (second > 0)


def _hazard_tail(hazard: Array, upper: bool) -> Array:
    return np.asarray(np.exp(-hazard) if upper else -np.expm1(-hazard))


def _hazard_at(p: Array, upper: bool) -> Array:
    return np.asarray(-(np.log(p) if upper else np.log1p(-p)))


EXPONENTIAL = Distribution(
    valid=lambda rate: rate >= 0,
    support=_positive,
    log_density=lambda x, rate: np.log(rate) - x * rate,
    plain_density=lambda x, rate: rate * np.exp(-x * rate),
    tail=lambda x, upper, rate: _hazard_tail(x * rate, upper),
    log_tail=lambda x, upper, rate: -x * rate if upper else log_complement(-x * rate),
    inverse=lambda p, upper, rate: _hazard_at(p, upper) / rate,
)
WEIBULL = Distribution(
    valid=_both_positive,
    support=_positive,
    log_density=lambda x, shape, scale: (
        np.log(shape / scale) + scipy.special.xlogy(shape - 1, x / scale) - (x / scale) ** shape
    ),
    tail=lambda x, upper, shape, scale: _hazard_tail((x / scale) ** shape, upper),
    log_tail=lambda x, upper, shape, scale: (
        -((x / scale) ** shape) if upper else shape * np.log(x / scale)
    ),
    inverse=lambda p, upper, shape, scale: scale * _hazard_at(p, upper) ** (1 / shape),
)


def _gamma_inverse(p: Array, upper: bool, shape: Array) -> Array:
    return np.asarray(
        (scipy.special.gammainccinv if upper else scipy.special.gammaincinv)(shape, p)
    )


def _beta_inverse(p: Array, upper: bool, a: Array, b: Array) -> Array:
    return np.asarray((scipy.special.betainccinv if upper else scipy.special.betaincinv)(a, b, p))


GAMMA = Distribution(
    valid=lambda shape, scale: (shape >= 0) & (scale > 0),
    support=lambda shape, scale: (0.0, np.where(shape == 0, 0.0, np.inf)),
    ends=_positive,
    starts_empty=True,
    log_density=kernels.log_gamma_density,
    tail=lambda x, upper, shape, scale: kernels.gamma_tail(x / scale, upper, shape),
    log_tail=lambda x, upper, shape, scale: kernels.far_gamma_tail(x / scale, upper, shape),
    inverse=lambda p, upper, shape, scale: scale * _gamma_inverse(p, upper, shape),
)
CHI_SQUARED = Distribution(
    valid=lambda df: df >= 0,
    support=lambda df: GAMMA.support(df, 2),
    starts_empty=True,
    log_density=lambda x, df: kernels.log_gamma_density(x, df / 2, 2.0),
    tail=lambda x, upper, df: kernels.gamma_tail(x / 2, upper, df / 2),
    log_tail=lambda x, upper, df: kernels.far_gamma_tail(x / 2, upper, df / 2),
    inverse=lambda p, upper, df: 2 * _gamma_inverse(p, upper, df / 2),
)
BETA = Distribution(
    valid=lambda a, b: (a >= 0) & (b >= 0),
    support=lambda a, b: (1.0 * ((b == 0) & (a > 0)), 1.0 - ((a == 0) & (b > 0))),
    log_density=kernels.log_beta_density,
    tail=lambda x, upper, a, b: kernels.beta_tail(x, 1 - x, upper, a, b),
    log_tail=lambda x, upper, a, b: kernels.far_beta_tail(x, 1 - x, upper, a, b),
    inverse=_beta_inverse,
)


def _t_log_density(x: Array, df: Array) -> Array:
    peak = np.log(scipy.special.poch(df / 2, 0.5)) - np.log(df * np.pi) / 2
    finite = peak - (df + 1) / 2 * np.log1p(x * x / df)
    return np.asarray(np.where(np.isinf(df), -(LOG_TWO_PI + x * x) / 2, finite))


def _t_far_tail(x: Array, upper: bool, df: Array) -> Array:
    total = df + x * x
    finite = kernels.far_beta_tail(df / total, x * x / total, False, df / 2, 0.5) - np.log(2)
    return np.asarray(np.where(np.isinf(df), scipy.special.log_ndtr(-np.abs(x)), finite))


def _t_tail(x: Array, upper: bool, df: Array) -> Array:
    """With one degree of freedom, SciPy's is off by up to 2e-9 near 0."""
    x = -x if upper else x
    tail: Array = scipy.special.stdtr(df, x)
    return np.where(df == 1, _cauchy_cdf(x), tail) if np.count_nonzero(df == 1) else tail


STUDENT_T = Distribution(
    valid=lambda df: df > 0,
    support=lambda df: (-np.inf, np.inf),
    log_density=_t_log_density,
    tail=_t_tail,
    log_tail=_t_far_tail,
    inverse=lambda p, upper, df: np.where(
        p == 0.5, 0.0, (-1 if upper else 1) * scipy.special.stdtrit(df, p)
    ),
)


def _f_log_density(x: Array, df1: Array, df2: Array) -> Array:
    total = df2 + df1 * x
    finite = kernels.log_beta_density(df1 * x / total, df1 / 2, df2 / 2)
    finite += np.log(df1 * df2) - 2 * np.log(total)
    if np.isinf(df1 + df2).any():
        inverted = kernels.log_gamma_density(1 / x, df2 / 2, 2 / df2) - 2 * np.log(x)
        finite = np.where(np.isinf(df1), np.where(x > 0, inverted, -np.inf), finite)
        finite = np.where(np.isinf(df2), kernels.log_gamma_density(x, df1 / 2, 2 / df1), finite)
    return finite


def _f_tail(x: Array, upper: bool, df1: Array, df2: Array, far: bool = False) -> Array:
    beta, gamma = (
        (kernels.far_beta_tail, kernels.far_gamma_tail)
        if far
        else (kernels.beta_tail, kernels.gamma_tail)
    )
    total = df2 + df1 * x
    tail = beta(df1 * x / total, df2 / total, upper, df1 / 2, df2 / 2)
    if np.isinf(df1 + df2).any():
        tail = np.where(np.isinf(df1), gamma(df2 / x / 2, not upper, df2 / 2), tail)
        tail = np.where(np.isinf(df2), gamma(x * df1 / 2, upper, df1 / 2), tail)
    return tail


def _f_inverse(p: Array, upper: bool, df1: Array, df2: Array) -> Array:
    odds = _beta_inverse(p, upper, df1 / 2, df2 / 2) / _beta_inverse(p, not upper, df2 / 2, df1 / 2)
    result = odds * df2 / df1
    # Past 400,000 degrees of freedom R's quantiles are those of the chi-squared limit.
    if (np.maximum(df1, df2) > 4e5).any():
        result = np.where(df1 > 4e5, df2 / 2 / _gamma_inverse(p, not upper, df2 / 2), result)
        limit = 2 * _gamma_inverse(p, upper, df1 / 2) / df1
        result = np.where((df2 > 4e5) & (df1 <= df2), limit, result)
    return np.asarray(result)


F_RATIO = Distribution(
    valid=_both_positive,
    support=lambda df1, df2: (
        np.where(both := np.isinf(df1) & np.isinf(df2), 1.0, 0.0),
        np.where(both, 1.0, np.inf),
    ),
    log_density=_f_log_density,
    tail=_f_tail,
    log_tail=lambda x, upper, df1, df2: _f_tail(x, upper, df1, df2, far=True),
    inverse=_f_inverse,
)


def _noncentral(name: str, central: Distribution, least_ncp: float) -> Distribution:
    """One of `scipy.stats`, whose last parameter is the non-centrality."""

    def method(which: str) -> Any:
        return getattr(getattr(scipy.stats, name), which)

    def tail(x: Array, upper: bool, *given: Array) -> Array:
        """SciPy gives NaN for some tails that are too small to resolve."""
        values = method("sf" if upper else "cdf")(x, *given)
        if np.isnan(values).any():
            values = np.where(
                np.isnan(values), 1 - method("cdf" if upper else "sf")(x, *given), values
            )
        return np.asarray(values)

    def log_density(x: Array, *given: Array) -> Array:
        values = method("logpdf")(x, *given)
        if least_ncp == 0:  # at 0 only the first term of the Poisson mixture is left
            values = np.where(x == 0, central.log_density(x, *given[:-1]) - given[-1] / 2, values)
        return np.asarray(values)

    def valid(*given: Array) -> Array:
        if name == "ncx2" and np.any((given[0] == 0) & (given[1] > 0)):  # SciPy needs df > 0
            raise UnsupportedError("rformula has no non-central chi-squared with 'df' of 0")
        return np.asarray(central.valid(*given[:-1]) & (given[-1] >= least_ncp))

    return Distribution(
        valid=valid,
        support=lambda *given: central.support(*given[:-1]),
        log_density=log_density,
        tail=tail,
        inverse=lambda p, upper, *given: method("isf" if upper else "ppf")(p, *given),
    )


NONCENTRAL_T = _noncentral("nct", STUDENT_T, -np.inf)
NONCENTRAL_CHI_SQUARED = _noncentral("ncx2", CHI_SQUARED, 0)
NONCENTRAL_F = _noncentral("ncf", F_RATIO, 0)
