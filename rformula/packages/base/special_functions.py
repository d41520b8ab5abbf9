"""The gamma function, factorials, binomial coefficients and Bessel functions."""

import math

import numpy as np

from rformula.packages.base.maths import elementwise
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Array, Context, Double, RValue, warn
from rformula.values.numerics import gamma

_FIRST = Double.of([0])


@r_function("gamma", "lgamma", group="Math")
def gamma_function(site: CallSite, x: RValue) -> Double:
    return elementwise(gamma.log_gamma if site.name == "lgamma" else gamma.gamma, x)


@r_function("factorial", "lfactorial")
def factorial(ctx: Context, site: CallSite, x: RValue) -> RValue:
    return ctx.call(site.name.replace("factorial", "gamma"), ctx.call("+", x, 1.0))


@r_function("digamma", "trigamma", group="Math")
def gamma_derivative(site: CallSite, x: RValue) -> Double:
    return psigamma(x, Double.of([site.name == "trigamma"]))


@r_function("psigamma")
def psigamma(x: RValue, deriv: RValue = _FIRST) -> Double:
    """A derivative of digamma."""

    def compute(x: Array, order: Array) -> Array:
        for number in np.broadcast_arrays(order, x)[0][(order > 100.5) & ~np.isnan(x)][:1]:
            warn(f"deriv = {number:.0f} > 100 (= n_max)")
        return gamma.polygamma(x, order)

    return elementwise(compute, x, deriv)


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


def _bessel(scipy_name: str, x: RValue, nu: RValue) -> Double:
    from scipy import special

    def compute(x: Array, nu: Array) -> Array:
        if (x < 0).any():
            warn(f"value out of range in '{scipy_name[0].upper()}'")
        values = np.where(x < 0, math.nan, getattr(special, scipy_name)(nu, x))
        return np.where(np.isposinf(x), math.inf if scipy_name == "iv" else 0, values)

    return elementwise(compute, x, nu)


@r_function("besselJ", "besselY")
def bessel(site: CallSite, x: RValue, nu: RValue) -> Double:
    """The Bessel function of the first or second kind, of order nu."""
    return _bessel(f"{site.name[-1].lower()}v", x, nu)


@r_function("besselI", "besselK")
def modified_bessel(site: CallSite, x: RValue, nu: RValue, expon_scaled: bool = False) -> Double:
    """The modified Bessel function of the first or third kind, of order nu."""
    return _bessel(f"{site.name[-1].lower()}v{'e' * expon_scaled}", x, nu)
