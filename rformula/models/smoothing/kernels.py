"""The recursions of exponential smoothing (Hyndman, Koehler, Ord and Snyder, 2008).

A state is the level, the slope, then the seasonal terms, newest first. A model without a trend
has a slope of 0, and one without seasons has a single additive term of 0.
"""

import math

import numpy as np
from numba.extending import register_jitable

from rformula.kernels import kernel, warm_up
from rformula.statistics.optimisation.nelder_mead import Rules, simplex_search
from rformula.values import Array

ALPHA, BETA, GAMMA, PHI, LEVEL, SLOPE, SEASONS = range(7)
"""Places in a model's values: the smoothing parameters, then the first state."""
HAS_TREND, HAS_SEASONS, SCALED_SEASONS, SCALED_ERRORS, BY_LIKELIHOOD, CLASSICAL = range(6)
"""Places in a model's flags."""
Problem = tuple[Array, Array, Array, Array, Array]
"""The series, the values, the places of the free ones, the flags, and room for forecasts."""
LOWEST, HIGHEST = 1e-4, 0.9999
LOWEST_DAMPING, HIGHEST_DAMPING = 0.8, 0.98


@kernel
def smooth(y: Array, values: Array, flags: Array, forecasts: Array, states: Array) -> None:
    """Fill in the one-step forecasts, and if it has rows, the state after each observation.

    The classical filter's slope follows the change in level, and its season the new level.
    """
    alpha, beta, gamma, phi = values[ALPHA], values[BETA], values[GAMMA], values[PHI]
    level, slope, seasons = values[LEVEL], values[SLOPE], values[SEASONS:][::-1].copy()
    period, place = len(seasons), 0
    share = beta if flags[CLASSICAL] else beta / alpha
    for time in range(len(y)):
        base, season = level + phi * slope, seasons[place]
        forecasts[time] = base * season if flags[SCALED_SEASONS] else base + season
        seen = forecasts[time] if math.isnan(y[time]) else y[time]
        adjusted = seen / season if flags[SCALED_SEASONS] else seen - season
        new_level = base + alpha * (adjusted - base)
        if flags[HAS_TREND]:
            slope = phi * slope + share * (new_level - level - phi * slope)
        level = new_level
        if flags[HAS_SEASONS]:
            basis = level if flags[CLASSICAL] == 2 else base
            shown = seen / basis if flags[SCALED_SEASONS] else seen - basis
            seasons[place] = season + gamma * (shown - season)
        place = place + 1 if place + 1 < period else 0
        if len(states):
            states[time, 0], states[time, 1] = level, slope
            for age in range(period):
                states[time, 2 + age] = seasons[(place - 1 - age) % period]


@kernel(inner=True)
def _is_forecastable(alpha: float, beta: float, gamma: float, phi: float, period: int) -> bool:
    """Whether the roots of the seasonal trend model's polynomial are inside the unit circle.

    The polynomial is that of Hyndman, Akram and Archibald (2008); the test is Schur and Cohn's.
    """
    terms = np.full(period + 2, alpha + beta - alpha * phi)
    terms[0], terms[1] = phi * (1 - alpha - gamma), terms[1] + gamma - 1
    terms[period], terms[period + 1] = alpha + beta - phi, 1
    for power in range(period + 2):  # R allows a modulus of 1 + 1e-10
        terms[power] *= 1 + 1e-10 * power
    for degree in range(period + 1, 0, -1):
        low = period + 1 - degree
        ratio = terms[low] / terms[-1]
        if not abs(ratio) < 1:
            return False
        for offset in range(degree // 2 + 1):
            first, last = terms[low + offset], terms[period + 1 - offset]
            terms[low + offset] = first - ratio * last
            terms[period + 1 - offset] = last - ratio * first
    return True


@kernel(inner=True)
def _is_allowed(values: Array, free: Array, flags: Array) -> bool:
    alpha, beta, gamma, phi = values[ALPHA], values[BETA], values[GAMMA], values[PHI]
    for place in free:
        value = values[place]
        if place == PHI and not LOWEST_DAMPING <= value <= HIGHEST_DAMPING:
            return False
        if place < PHI and not LOWEST <= value <= HIGHEST:
            return False
    if beta > alpha or gamma > 1 - alpha:
        return False
    if flags[SCALED_SEASONS] and values[SEASONS:].min() < 0:
        return False
    if flags[HAS_SEASONS] and flags[HAS_TREND]:
        return _is_forecastable(alpha, beta, gamma, phi, len(values) - SEASONS)
    return True


@kernel
def complete(point: Array, values: Array, free: Array, flags: Array) -> None:
    """Put the free values in place. The oldest season makes the sum 0, or the mean 1."""
    for source in range(len(free)):
        values[free[source]] = point[source]
    if flags[HAS_SEASONS]:
        values[-1] = flags[SCALED_SEASONS] * (len(values) - SEASONS) - values[SEASONS:-1].sum()


@kernel
def misfit(point: Array, problem: Problem) -> float:
    """The mean squared error, or minus twice the log likelihood less a constant."""
    y, values, free, flags, forecasts = problem
    complete(point, values, free, flags)
    if not _is_allowed(values, free, flags):
        return math.inf
    smooth(y, values, flags, forecasts, np.empty((0, 0)))
    is_relative = flags[BY_LIKELIHOOD] and flags[SCALED_ERRORS]
    squares, logs, product, count = 0.0, 0.0, 1.0, len(y)
    for time in range(len(y)):
        error = 0.0 if math.isnan(y[time]) else y[time] - forecasts[time]
        if is_relative:
            error /= forecasts[time]
            product *= abs(forecasts[time])  # a logarithm for each would take most of the time
            if not 1e-150 < product < 1e150:
                logs, product = logs + math.log(product), 1.0
        squares += error * error
    if not flags[BY_LIKELIHOOD]:
        return squares / count
    return max(count * math.log(squares) + 2 * (logs + math.log(product)), -1e10)


@kernel
def squared_error(point: Array, problem: Problem) -> float:
    """The sum for the classical filter, whose first state is fixed."""
    y, values, free, flags, forecasts = problem
    for source in range(len(free)):
        values[free[source]] = point[source]
    smooth(y, values, flags, forecasts, np.empty((0, 0)))
    squares = 0.0
    for time in range(len(y)):
        squares += (y[time] - forecasts[time]) ** 2
    return squares


@register_jitable  # type: ignore[untyped-decorator]
def _misfit_by_name(point: Array, problem: Problem) -> float:
    """numba's cache knows a plain function again in the next run, but not a kernel."""
    return misfit(point, problem)


_search = simplex_search(_misfit_by_name)
_search.__module__ = __name__  # so that a change to this file renews the cache
search = kernel(_search)


@warm_up
def _example() -> None:
    values, flags = np.full(SEASONS + 1, 0.5), np.zeros(6, np.int64)
    problem = np.ones(2), values, np.zeros(1, np.int64), flags, np.empty(2)
    search(np.ones(1), squared_error(np.ones(1), problem), problem, Rules(1))
