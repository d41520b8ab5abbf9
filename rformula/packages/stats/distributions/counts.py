"""The distributions of counts."""

import numpy as np

from rformula.packages.stats.distributions.arguments import density, probability, quantile
from rformula.runtime.binding import r_function
from rformula.statistics.distributions import discrete
from rformula.values import Double, RError, UnsupportedError
from rformula.values.operators.recycling import aligned


def _chances(size: Double, prob: Double | None, mu: Double | None) -> tuple[Double, Double]:
    """The negative binomial's chances of success and of failure."""
    if mu is None:
        if prob is None:
            raise RError('argument "prob" is missing, with no default')
        return prob, Double(1 - prob.data)
    if prob is not None:
        raise RError("'prob' and 'mu' both specified")
    sizes, means = aligned(size.data, mu.data)
    if np.isinf(sizes).any():
        raise UnsupportedError("rformula's negative binomial needs a finite 'size'")
    successes = np.where(sizes == 0, 1, sizes / (sizes + means))
    return Double(successes), Double(
        np.where(sizes == 0, 0, means / (sizes + means)), mu.attributes
    )


@r_function("dbinom")
def dbinom(x: Double, size: Double, prob: Double, log: bool = False) -> Double:
    """Density of the binomial distribution."""
    return density(discrete.BINOMIAL, log, x, size, prob)


@r_function("pbinom")
def pbinom(
    q: Double, size: Double, prob: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the binomial distribution."""
    return probability(discrete.BINOMIAL, lower_tail, log_p, q, size, prob)


@r_function("qbinom")
def qbinom(
    p: Double, size: Double, prob: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the binomial distribution."""
    return quantile(discrete.BINOMIAL, lower_tail, log_p, p, size, prob)


@r_function("dpois")
def dpois(x: Double, lambda_: Double, log: bool = False) -> Double:
    """Density of the Poisson distribution."""
    return density(discrete.POISSON, log, x, lambda_)


@r_function("ppois")
def ppois(q: Double, lambda_: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Cumulative probability of the Poisson distribution."""
    return probability(discrete.POISSON, lower_tail, log_p, q, lambda_)


@r_function("qpois")
def qpois(p: Double, lambda_: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Quantile of the Poisson distribution."""
    return quantile(discrete.POISSON, lower_tail, log_p, p, lambda_)


@r_function("dgeom")
def dgeom(x: Double, prob: Double, log: bool = False) -> Double:
    """Density of the geometric distribution."""
    return density(discrete.GEOMETRIC, log, x, prob)


@r_function("pgeom")
def pgeom(q: Double, prob: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Cumulative probability of the geometric distribution."""
    return probability(discrete.GEOMETRIC, lower_tail, log_p, q, prob)


@r_function("qgeom")
def qgeom(p: Double, prob: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Quantile of the geometric distribution."""
    return quantile(discrete.GEOMETRIC, lower_tail, log_p, p, prob)


@r_function("dnbinom")
def dnbinom(
    x: Double, size: Double, prob: Double | None = None, mu: Double | None = None, log: bool = False
) -> Double:
    """Density of the negative binomial distribution."""
    return density(discrete.NEGATIVE_BINOMIAL, log, x, size, *_chances(size, prob, mu))


@r_function("pnbinom")
def pnbinom(
    q: Double,
    size: Double,
    prob: Double | None = None,
    mu: Double | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the negative binomial distribution."""
    return probability(
        discrete.NEGATIVE_BINOMIAL, lower_tail, log_p, q, size, *_chances(size, prob, mu)
    )


@r_function("qnbinom")
def qnbinom(
    p: Double,
    size: Double,
    prob: Double | None = None,
    mu: Double | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the negative binomial distribution."""
    return quantile(
        discrete.NEGATIVE_BINOMIAL, lower_tail, log_p, p, size, *_chances(size, prob, mu)
    )


@r_function("dhyper")
def dhyper(x: Double, m: Double, n: Double, k: Double, log: bool = False) -> Double:
    """Density of the hypergeometric distribution."""
    return density(discrete.HYPERGEOMETRIC, log, x, m, n, k)


@r_function("phyper")
def phyper(
    q: Double, m: Double, n: Double, k: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the hypergeometric distribution."""
    return probability(discrete.HYPERGEOMETRIC, lower_tail, log_p, q, m, n, k)


@r_function("qhyper")
def qhyper(
    p: Double, m: Double, n: Double, k: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the hypergeometric distribution."""
    return quantile(discrete.HYPERGEOMETRIC, lower_tail, log_p, p, m, n, k)


@r_function("dmultinom")
def dmultinom(
    x: Double, size: float | None = None, prob: Double | None = None, log: bool = False
) -> float:
    """The probability of these counts in the multinomial distribution."""
    if prob is None or len(prob) != len(x):
        raise RError("x[] and prob[] must be equal length vectors.")
    if not (np.isfinite(prob.data) & (prob.data >= 0)).all() or not prob.data.any():
        raise RError("probabilities must be finite, non-negative and not all 0")
    if not ((counts := np.floor(x.data + 0.5)) >= 0).all():
        raise RError("'x' must be non-negative")
    if size is not None and size != counts.sum():
        raise RError("size != sum(x), i.e. one is wrong")
    # Poisson counts, given their sum.
    total, means = counts.sum(), counts.sum() * prob.data / prob.data.sum()
    found = discrete.POISSON.density(counts, means, log=True).sum()
    found -= discrete.POISSON.density(total, total, log=True)[0]
    return float(found if log else np.exp(found))
