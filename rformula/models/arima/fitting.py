"""Estimation as R's help page for arima describes it.

The start values, the scaling and the search are R's too, since they decide the last printed digit.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rformula.models.arima import kernels
from rformula.statistics.optimisation.quasi_newton import bfgs, hessian
from rformula.statistics.optimisation.result import Minimum
from rformula.values import NA_REAL, Array, RError, warn

Method = Literal["CSS-ML", "ML", "CSS"]
_STEP = 1e-3
MAX_STATE = 400


class Orders(NamedTuple):
    """In the order of R's ``arma`` field."""

    p: int
    q: int
    P: int = 0
    Q: int = 0
    period: int = 1
    d: int = 0
    D: int = 0

    @property
    def size(self) -> int:
        return self.p + self.q + self.P + self.Q

    @property
    def names(self) -> list[str]:
        pairs = zip(("ar", "ma", "sar", "sma"), self, strict=False)
        return [f"{prefix}{lag + 1}" for prefix, count in pairs for lag in range(count)]

    @property
    def lost(self) -> int:
        """The observations that differencing uses up."""
        return self.d + self.D * self.period

    def stretch(self, part: int) -> slice:
        return slice(sum(self[:part]), sum(self[: part + 1]))

    def differencing(self) -> Array:
        """The weights of the past values in the undifferenced series."""
        terms = np.ones(1)
        for lag in [1] * self.d + [self.period] * self.D:
            terms = np.convolve(terms, [1, *[0] * (lag - 1), -1])
        return -terms[1:]

    def differenced(self, x: Array) -> Array:
        for lag in [1] * self.d + [self.period] * self.D:
            x = x[lag:] - x[:-lag]
        return x

    def polynomials(self, coefficients: Array) -> tuple[Array, Array]:
        arguments = np.array(coefficients, float), np.array(self[:5])
        return kernels.multiplied(*arguments, 0), kernels.multiplied(*arguments, 1)


@dataclass(frozen=True)
class Arima:
    orders: Orders
    coefficients: Array
    covariance: Array
    """Of the coefficients that were free."""
    variance: float
    log_likelihood: float
    residuals: Array
    used: int
    convergence: int


def smallest_root(weights: Array) -> float:
    """The least modulus of a root of 1 + w1 z + w2 z^2 + ..."""
    return float(1 / np.abs(np.roots([1, *weights])).max(initial=0)) if weights.any() else math.inf


def _invertible(weights: Array) -> Array:
    """MA weights with the same autocorrelations and no root inside the unit circle."""
    if smallest_root(weights) >= 1:
        return weights
    roots = np.roots([1, *weights])
    return np.poly(np.where(np.abs(roots) > 1, 1 / roots, roots))[1:].real


def _unconstrained(ar: Array) -> Array:
    partials = ar.copy()
    for order in range(len(ar) - 1, 0, -1):
        last = partials[order]
        partials[:order] = (partials[:order] + last * partials[:order][::-1]) / (1 - last**2)
    return np.asarray(np.arctanh(partials))


def _constrained(values: Array, orders: Orders) -> Array:
    values = values.copy()
    kernels.constrain(values, 0, orders.p)
    kernels.constrain(values, orders.p + orders.q, orders.P)
    return values


def _regression_start(y: Array, regressors: Array, orders: Orders) -> tuple[Array, Array]:
    """Least-squares coefficients, and ten standard errors as their scale."""
    table = orders.differenced(np.column_stack([y, regressors]))
    if not regressors.shape[1]:
        return np.zeros(0), np.zeros(0)
    if len(table) <= regressors.shape[1] or not np.nan_to_num(table[:, 1:]).any():
        table = np.column_stack([y, regressors])
    table = table[~np.isnan(table).any(axis=1)]
    sizes = np.linalg.norm(table[:, 1:], axis=0)
    if sizes.min() <= 1e-13 * sizes.max() or np.linalg.matrix_rank(
        table[:, 1:] / sizes, 1e-7
    ) < len(sizes):
        raise RError("non-finite value supplied by optim", hint="The regressors are collinear.")
    inverse = np.linalg.pinv(table[:, 1:] / sizes) / sizes[:, None]
    start = inverse @ table[:, 0]
    variance = np.sum((table[:, 0] - table[:, 1:] @ start) ** 2) / (len(table) - len(start))
    return start, 10 * np.sqrt(variance * (inverse**2).sum(axis=1))


class _Search:
    """The free coefficients, each divided by its scale, are the point."""

    def __init__(self, y: Array, regressors: Array, orders: Orders, fixed: Array) -> None:
        start, scales = _regression_start(y, regressors, orders)
        self.free = np.flatnonzero(np.isnan(fixed))
        self.values = np.where(np.isnan(fixed), np.append(np.zeros(orders.size), start), fixed)
        self.scales = np.append(np.ones(orders.size), scales)[self.free]
        rows, sizes = np.array(regressors.T, order="C"), np.array(orders[:5])
        self.problem = (y, rows, orders.differencing(), sizes, self.values, self.free, self.scales)

    @property
    def point(self) -> Array:
        return np.asarray(self.values[self.free] / self.scales)

    def slopes(self, point: Array, method: int) -> Array:
        found = kernels.slopes(point, self.problem, method)
        if not math.isfinite(found.sum()):
            raise RError(f"non-finite finite-difference value [{np.isfinite(found).argmin() + 1}]")
        return found

    def run(self, method: int, max_iterations: int) -> Minimum:
        return bfgs(
            lambda point: kernels.misfit(point, self.problem, method),
            lambda point: self.slopes(point, method),
            self.point,
            max_iterations=max_iterations * bool(len(self.free)),
        )

    def accept(self, found: Minimum) -> None:
        self.values[self.free] = found.point * self.scales

    def inverse_hessian(self, method: int) -> Array:
        curvature = hessian(lambda x: self.slopes(x, method), self.point, _STEP / self.scales)
        try:
            return np.asarray(np.linalg.inv(curvature) * np.outer(self.scales, self.scales))
        except np.linalg.LinAlgError:
            raise RError("Lapack routine dgesv: system is exactly singular") from None


def _start_from_least_squares(search: _Search, orders: Orders, max_iterations: int) -> None:
    found = search.run(kernels.CONDITIONAL, max_iterations)
    if not found.convergence:
        search.accept(found)
    for part, label in ((0, "AR"), (2, "seasonal AR")):
        if smallest_root(-search.values[orders.stretch(part)]) <= 1:
            raise RError(f"non-stationary {label} part from CSS")


def _make_invertible(search: _Search, orders: Orders) -> None:
    for stretch in map(orders.stretch, (1, 3)):
        if set(range(stretch.start, stretch.stop)) <= set(search.free.tolist()):
            search.values[stretch] = _invertible(search.values[stretch])


def fit_arima(
    y: Array,
    regressors: Array,
    orders: Orders,
    method: Method = "CSS-ML",
    fixed: Array | None = None,
    constrain: bool = True,
    max_iterations: int = 100,
) -> Arima:
    """``fixed`` is NaN where a coefficient is free. ``constrain`` keeps AR parts stationary."""
    y, count = np.array(y, float), orders.size
    fixed = np.full(count + regressors.shape[1], np.nan) if fixed is None else fixed
    used = int((~np.isnan(y + regressors.sum(axis=1))).sum()) - orders.lost
    if used <= 0:
        raise RError("too few non-missing observations")
    if (
        constrain
        and method != "CSS"
        and any(np.isfinite(fixed[orders.stretch(k)]).any() for k in (0, 2))
    ):
        if np.isnan(fixed).any():
            warn("some AR parameters were fixed: setting transform.pars = FALSE")
        constrain = False
    rotation = np.eye(len(fixed))
    if regressors.shape[1] > 1 and np.isnan(fixed[count:]).all():  # orthogonal ones converge better
        whole = regressors[np.isfinite(regressors).all(axis=1)]
        rotation[count:, count:] = np.linalg.svd(whole, full_matrices=False)[2].T
    search = _Search(y, regressors @ rotation[count:, count:], orders, fixed)
    if method == "CSS-ML" and not np.isnan(y).any():
        _start_from_least_squares(search, orders, max_iterations)
    kind = kernels.CONDITIONAL if method == "CSS" else kernels.EXACT + constrain
    if kind == kernels.EXACT_CONSTRAINED:
        for stretch in map(orders.stretch, (0, 2)):
            search.values[stretch] = _unconstrained(search.values[stretch])
        _make_invertible(search, orders)
    search.accept(found := search.run(kind, max_iterations))
    values, change = search.values, np.eye(len(fixed))
    if kind == kernels.EXACT_CONSTRAINED:
        _make_invertible(search, orders)
        values = _constrained(search.values, orders)
        moved = [_constrained(search.values + step, orders) for step in _STEP * change]
        change = (np.reshape(moved, change.shape) - values).T / _STEP
    change = (rotation @ change)[search.free][:, search.free]
    covariance = change @ search.inverse_hessian(kind) @ change.T / used
    value = kernels.misfit(search.point, search.problem, kind)
    values = rotation @ values
    residuals, variance = _residuals(y - regressors @ values[count:], orders, values, method, used)
    likelihood = -used * (value + 0.5 + 0.5 * math.log(2 * math.pi))
    return Arima(
        orders, values, covariance, variance, likelihood, residuals, used, found.convergence
    )


def _residuals(
    noise: Array, orders: Orders, values: Array, method: Method, used: int
) -> tuple[Array, float]:
    found, model = np.empty((2, len(noise))), (*orders.polynomials(values), orders.differencing())
    if method == "CSS":
        variance = kernels.conditional_errors(noise, *model, found[0])
        return found[0], variance
    variance = kernels.kalman(noise, *model, found)[0] / used
    return np.where(np.isnan(noise), NA_REAL, (noise - found[0]) / np.sqrt(found[1])), variance


def extrapolate(noise: Array, orders: Orders, values: Array, horizon: int) -> tuple[Array, Array]:
    """Forecasts of the series less its regression, and their variances over the innovations'."""
    padded = np.append(noise, np.full(horizon, np.nan))
    found = np.empty((2, len(padded)))
    kernels.kalman(padded, *orders.polynomials(values), orders.differencing(), found)
    return found[0, len(noise) :], found[1, len(noise) :]
