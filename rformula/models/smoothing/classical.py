"""The Holt-Winters filter from a fixed first state, tuned by least squares."""

from collections.abc import Mapping, Sequence

import numpy as np

from rformula.models.smoothing import kernels
from rformula.models.smoothing.fitting import Smoothed
from rformula.models.smoothing.model import PARAMETERS, Form
from rformula.statistics.optimisation.bounded import bounded_bfgs
from rformula.statistics.optimisation.brent import find_minimum
from rformula.statistics.optimisation.quasi_newton import central_differences
from rformula.statistics.series.filters import classical_decomposition
from rformula.values import Array, RError, UnsupportedError

SEASON_FROM_FORECAST, SEASON_FROM_LEVEL = 1, 2
"""What the seasonal update compares an observation with: forecast's choice, and that of stats."""
FIRST_GUESS = {"alpha": 0.3, "beta": 0.1, "gamma": 0.1}


def simple_state(y: Array, period: int, form: Form) -> list[float]:
    """From the first observations, or the means of the first two cycles."""
    period = period if form.season != "N" else 1
    if len(y) < period * (1 + (form.trend != "N")):
        raise RError("Not enough data to estimate this model")
    level = float(y[:period].mean())
    slope = (y[period : 2 * period].mean() - level) / period if form.trend != "N" else 0.0
    seasons = y[:period] / level if form.season == "M" else y[:period] - level
    return [level, slope, *seasons[::-1]]


def decomposed_state(y: Array, period: int, form: Form) -> list[float]:
    """From a line through the moving average of the first cycles, which are all of ``y``."""
    parts = classical_decomposition(y, period, form.season == "M")
    trend = parts.trend[~np.isnan(parts.trend)]
    slope, level = np.polyfit(np.arange(1, len(trend) + 1), trend, 1)
    return [level, slope * (form.trend != "N"), *parts.seasonal[:period][::-1]]


def fit_filter(
    y: Array,
    form: Form,
    state: Sequence[float],
    fixed: Mapping[str, float],
    variant: int,
    guess: Mapping[str, float],
) -> Smoothed:
    y, flags = np.array(y, float), form.flags(classical=variant)
    free = [name for name in form.parameters if name not in fixed]
    values = np.array([*(fixed.get(name, 0.0) for name in PARAMETERS[:3]), 1.0, *state])
    places = np.array([PARAMETERS.index(name) for name in free], np.int64)
    problem = y, values, places, flags, np.empty(len(y))

    def squares(point: Array) -> float:
        return kernels.squared_error(point, problem)

    search = None
    if len(free) == 1 and variant == SEASON_FROM_LEVEL:
        values[places] = find_minimum(lambda value: squares(np.array([value])), 0, 1)
    elif free:
        bounds = (np.zeros(len(free)), np.ones(len(free)))
        gradient = central_differences(squares, np.full(len(free), 1e-3), bounds)
        search = bounded_bfgs(squares, gradient, np.array([guess[name] for name in free]), bounds)
        values[places] = search.point
    return Smoothed.of(form, y, values, flags, search)


def filter_variances(
    alpha: float, beta: float, gamma: float, seasons: Array | None, period: int, horizon: int
) -> Array:
    """Of the filter's forecasts, as multiples of the one-step variance (Yar and Chatfield).

    ``seasons`` holds multiplicative seasonal terms by step ahead, from 0.
    """
    steps = np.arange(horizon)
    carried = alpha * (1 + steps * beta) + (steps % period == 0) * gamma * (1 - alpha)
    if seasons is None:
        return np.cumsum(np.append(1, carried[1:] ** 2))
    found = np.empty(horizon)
    for step in range(1, horizon + 1):
        place = 1 + (step - 1) % period
        ratios = seasons[place] / seasons[(place - steps[:step]) % period]
        found[step - 1] = np.sum((carried[:step] * ratios) ** 2)
    return found


def simple_fit(values: Array, period: int, form: Form, fixed: Mapping[str, float]) -> Smoothed:
    if np.isnan(values).any():
        raise UnsupportedError("rformula cannot smooth a series with gaps from a simple start")
    state = simple_state(values, period, form)
    alpha = fixed.get("alpha", 0.2 / (period if form.season != "N" else 1))
    guess = {"alpha": alpha, "beta": 0.1 * alpha, "gamma": 0.05 * (1 - alpha)}
    return fit_filter(values, form, state, fixed, SEASON_FROM_FORECAST, guess)


def short_fit(values: Array, trend: str, fixed: Mapping[str, float]) -> Smoothed:
    """Too few values for the likelihood: the better of the simple fits without seasons."""
    trends = trend if trend != "Z" else "AN" if len(values) > 1 else "N"
    fits = (simple_fit(values, 1, Form("A", kind, "N"), fixed) for kind in trends)
    return min(fits, key=lambda fit: np.sum(fit.errors**2))


def is_too_short(values: Array, form: Form, period: int) -> bool:
    size = 2 + 2 * (form.trend != "N") + period * (form.season != "N") + form.damped
    return bool(np.isfinite(values).sum() <= size + 4)
