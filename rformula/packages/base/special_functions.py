"""The gamma function, factorials and binomial coefficients."""

import numpy as np

from rformula.packages.base.maths import elementwise
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Array, Context, Double, RValue, warn
from rformula.values.numerics import gamma


@r_function("gamma", "lgamma", group="Math")
def gamma_function(site: CallSite, x: RValue) -> Double:
    return elementwise(gamma.log_gamma if site.name == "lgamma" else gamma.gamma, x)


@r_function("factorial", "lfactorial")
def factorial(ctx: Context, site: CallSite, x: RValue) -> RValue:
    return ctx.call(site.name.replace("factorial", "gamma"), ctx.call("+", x, 1.0))


@r_function("digamma", "trigamma", group="Math")
def gamma_derivative(site: CallSite, x: RValue) -> Double:
    return elementwise(gamma.polygamma, x, Double.of([site.name == "trigamma"]))


@r_function("psigamma")
def psigamma(x: RValue, deriv: RValue | None = None) -> Double:
    """A derivative of digamma."""
    return elementwise(gamma.polygamma, x, deriv or Double.of([0]))


@r_function("beta", "lbeta")
def beta(site: CallSite, a: RValue, b: RValue) -> Double:
    return elementwise(gamma.beta if site.name == "beta" else gamma.log_beta, a, b)


@r_function("choose", "lchoose")
def choose(site: CallSite, n: RValue, k: RValue) -> Double:
    """The number of ways to pick k things from n, or its logarithm."""

    def compute(n: Array, k: Array) -> Array:
        for number in k[np.abs(k - np.rint(k)) > 1e-7][:1]:
            warn(f"'k' ({number:.2f}) must be integer, rounded to {number:.0f}")
        result = (gamma.choose if site.name == "choose" else gamma.log_choose)(n, np.rint(k))
        return np.where(np.isnan(n) | np.isnan(k), np.nan, result)

    return elementwise(compute, n, k)
