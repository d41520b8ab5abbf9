"""How a series moves with its own past."""

import math

import numpy as np

from rformula.values import NA_REAL, Array


def default_lags(count: int, series: int = 1) -> int:
    return math.floor(10 * (math.log10(count) - math.log10(series)))


def autocovariances(columns: Array, lags: int, demean: bool = True) -> Array:
    """At [k, u, v], the covariance of column u with column v as it was k rows earlier.

    Pairs with a missing value are left out, and the divisor shrinks by their number.
    """
    present = ~np.isnan(columns)
    if demean:
        columns = columns - np.nansum(columns, axis=0) / present.sum(axis=0)
    count, is_whole = len(columns), present.all()
    filled, flags = np.where(present, columns, 0), present.astype(float)
    found = np.empty((lags + 1, columns.shape[1], columns.shape[1]))
    for lag in range(lags + 1):
        pairs = count - lag if is_whole else flags[lag:].T @ flags[: count - lag]
        sums = filled[lag:].T @ filled[: count - lag]
        found[lag] = np.where(pairs > 0, sums / (pairs + lag), NA_REAL)
    return found


def autocorrelations(columns: Array, lags: int, demean: bool = True) -> Array:
    covariances = autocovariances(columns, lags, demean)
    scales = np.sqrt(np.diag(covariances[0]))
    return np.asarray(np.clip(covariances / np.outer(scales, scales), -1, 1))


def own_correlations(x: Array, lags: int) -> Array:
    """Those of one series, from lag 1."""
    return autocorrelations(x[:, None], min(lags, len(x) - 1))[1:, 0, 0]


def yule_walker(correlations: Array) -> list[Array]:
    """The autoregressions of order 0, 1, ... by Durbin and Levinson's recursion.

    The last coefficient of each is a partial autocorrelation.
    """
    fits = [np.empty(0)]
    for order, correlation in enumerate(correlations):
        last, known = fits[-1], correlations[:order]
        partial = (correlation - last @ known[::-1]) / (1 - last @ known)
        fits.append(np.append(last - partial * last[::-1], partial))
    return fits


def partial_correlations(x: Array, lags: int) -> Array:
    return np.array([fit[-1] for fit in yule_walker(own_correlations(x, lags))[1:]])


def portmanteau(x: Array, lags: int, ljung: bool) -> float:
    """The statistic of Box and Pierce, or of Ljung and Box."""
    if lags >= len(x):
        return NA_REAL
    squares, count = own_correlations(x, lags) ** 2, int((~np.isnan(x)).sum())
    if ljung:
        return float(count * (count + 2) * np.sum(squares / (count - np.arange(1, lags + 1))))
    return float(count * squares.sum())
