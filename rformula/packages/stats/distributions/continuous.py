"""The normal distribution and other models for measurements."""

from rformula.packages.stats.distributions.arguments import (
    ONE,
    ZERO,
    density,
    probability,
    quantile,
)
from rformula.runtime.binding import Unsupported, r_function
from rformula.statistics.distributions import continuous
from rformula.values import Double, RError, warn

_BOTH = "specify 'rate' or 'scale' but not both"


def _gamma_scale(rate: Double, scale: Double) -> Double:
    if rate is not ONE and scale is not ONE:
        if len(rate) != 1 or len(scale) != 1 or not abs(rate.data[0] * scale.data[0] - 1) < 1e-15:
            raise RError(_BOTH)
        warn(_BOTH)
    return scale if rate is ONE else Double(1 / rate.data, rate.attributes)


@r_function("dnorm")
def dnorm(x: Double, mean: Double = ZERO, sd: Double = ONE, log: bool = False) -> Double:
    """Density of the normal distribution."""
    return density(continuous.NORMAL, log, x, mean, sd)


@r_function("pnorm")
def pnorm(
    q: Double, mean: Double = ZERO, sd: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the normal distribution."""
    return probability(continuous.NORMAL, lower_tail, log_p, q, mean, sd)


@r_function("qnorm")
def qnorm(
    p: Double, mean: Double = ZERO, sd: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the normal distribution."""
    return quantile(continuous.NORMAL, lower_tail, log_p, p, mean, sd)


@r_function("dlnorm")
def dlnorm(x: Double, meanlog: Double = ZERO, sdlog: Double = ONE, log: bool = False) -> Double:
    """Density of the log-normal distribution."""
    return density(continuous.LOG_NORMAL, log, x, meanlog, sdlog)


@r_function("plnorm")
def plnorm(
    q: Double,
    meanlog: Double = ZERO,
    sdlog: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the log-normal distribution."""
    return probability(continuous.LOG_NORMAL, lower_tail, log_p, q, meanlog, sdlog)


@r_function("qlnorm")
def qlnorm(
    p: Double,
    meanlog: Double = ZERO,
    sdlog: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the log-normal distribution."""
    return quantile(continuous.LOG_NORMAL, lower_tail, log_p, p, meanlog, sdlog)


@r_function("dlogis")
def dlogis(x: Double, location: Double = ZERO, scale: Double = ONE, log: bool = False) -> Double:
    """Density of the logistic distribution."""
    return density(continuous.SPREAD_LOGISTIC, log, x, location, scale)


@r_function("plogis")
def plogis(
    q: Double,
    location: Double = ZERO,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the logistic distribution."""
    return probability(continuous.SPREAD_LOGISTIC, lower_tail, log_p, q, location, scale)


@r_function("qlogis")
def qlogis(
    p: Double,
    location: Double = ZERO,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the logistic distribution."""
    return quantile(continuous.LOGISTIC, lower_tail, log_p, p, location, scale)


@r_function("dcauchy")
def dcauchy(x: Double, location: Double = ZERO, scale: Double = ONE, log: bool = False) -> Double:
    """Density of the Cauchy distribution."""
    return density(continuous.SPREAD_CAUCHY, log, x, location, scale)


@r_function("pcauchy")
def pcauchy(
    q: Double,
    location: Double = ZERO,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the Cauchy distribution."""
    return probability(continuous.SPREAD_CAUCHY, lower_tail, log_p, q, location, scale)


@r_function("qcauchy")
def qcauchy(
    p: Double,
    location: Double = ZERO,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the Cauchy distribution."""
    return quantile(continuous.CAUCHY, lower_tail, log_p, p, location, scale)


@r_function("dunif")
def dunif(x: Double, min: Double = ZERO, max: Double = ONE, log: bool = False) -> Double:
    """Density of the uniform distribution."""
    return density(continuous.SPREAD_UNIFORM, log, x, min, max)


@r_function("punif")
def punif(
    q: Double, min: Double = ZERO, max: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the uniform distribution."""
    return probability(continuous.UNIFORM, lower_tail, log_p, q, min, max)


@r_function("qunif")
def qunif(
    p: Double, min: Double = ZERO, max: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the uniform distribution."""
    return quantile(continuous.UNIFORM, lower_tail, log_p, p, min, max)


@r_function("dexp")
def dexp(x: Double, rate: Double = ONE, log: bool = False) -> Double:
    """Density of the exponential distribution."""
    return density(continuous.EXPONENTIAL, log, x, rate)


@r_function("pexp")
def pexp(q: Double, rate: Double = ONE, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Cumulative probability of the exponential distribution."""
    return probability(continuous.EXPONENTIAL, lower_tail, log_p, q, rate)


@r_function("qexp")
def qexp(p: Double, rate: Double = ONE, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Quantile of the exponential distribution."""
    return quantile(continuous.EXPONENTIAL, lower_tail, log_p, p, rate)


@r_function("dweibull")
def dweibull(x: Double, shape: Double, scale: Double = ONE, log: bool = False) -> Double:
    """Density of the Weibull distribution."""
    return density(continuous.WEIBULL, log, x, shape, scale)


@r_function("pweibull")
def pweibull(
    q: Double, shape: Double, scale: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the Weibull distribution."""
    return probability(continuous.WEIBULL, lower_tail, log_p, q, shape, scale)


@r_function("qweibull")
def qweibull(
    p: Double, shape: Double, scale: Double = ONE, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the Weibull distribution."""
    return quantile(continuous.WEIBULL, lower_tail, log_p, p, shape, scale)


@r_function("dgamma")
def dgamma(
    x: Double,
    shape: Double,
    rate: Double = ONE,
    scale: Double = ONE,
    log: bool = False,
) -> Double:
    """Density of the gamma distribution."""
    return density(continuous.GAMMA, log, x, shape, _gamma_scale(rate, scale))


@r_function("pgamma")
def pgamma(
    q: Double,
    shape: Double,
    rate: Double = ONE,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the gamma distribution."""
    return probability(continuous.GAMMA, lower_tail, log_p, q, shape, _gamma_scale(rate, scale))


@r_function("qgamma")
def qgamma(
    p: Double,
    shape: Double,
    rate: Double = ONE,
    scale: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the gamma distribution."""
    return quantile(continuous.GAMMA, lower_tail, log_p, p, shape, _gamma_scale(rate, scale))


@r_function("dbeta")
def dbeta(
    x: Double, shape1: Double, shape2: Double, ncp: Unsupported = None, log: bool = False
) -> Double:
    """Density of the beta distribution."""
    return density(continuous.BETA, log, x, shape1, shape2)


@r_function("pbeta")
def pbeta(
    q: Double,
    shape1: Double,
    shape2: Double,
    ncp: Unsupported = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the beta distribution."""
    return probability(continuous.BETA, lower_tail, log_p, q, shape1, shape2)


@r_function("qbeta")
def qbeta(
    p: Double,
    shape1: Double,
    shape2: Double,
    ncp: Unsupported = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the beta distribution."""
    return quantile(continuous.BETA, lower_tail, log_p, p, shape1, shape2)
