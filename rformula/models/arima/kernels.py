"""The likelihood of an ARIMA model, by the Kalman filter.

The state is that of the ARMA part (Harvey, 1993), followed by the past values that differencing
needs, which start with a large variance (Durbin and Koopman, 2001). ``orders`` holds p, q, the
seasonal P and Q, and the period; coefficients come in that order, then those of the regressors.
"""

import math

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array

DIFFUSE_VARIANCE = 1e6
_DIFFUSE_GAIN = 1e4  # observations still ruled by the diffuse start are left out
_SETTLED = 1e-13


@kernel
def constrain(coefficients: Array, first: int, count: int) -> None:
    """Read a stretch as partial autocorrelations on the tanh scale (Jones, 1980), in place."""
    for order in range(count):
        partial = coefficients[first + order] = math.tanh(coefficients[first + order])
        for low in range((order + 1) // 2):
            a, b = coefficients[first + low], coefficients[first + order - 1 - low]
            coefficients[first + low] = a - partial * b
            coefficients[first + order - 1 - low] = b - partial * a


@kernel
def multiplied(coefficients: Array, orders: Array, part: int) -> Array:
    """The weights by lag of the AR (part 0) or MA (part 1) polynomial, seasons multiplied in."""
    count, seasonal_count, period = orders[part], orders[2 + part], orders[4]
    first, seasonal_first = part * orders[0], orders[0] + orders[1] + part * orders[2]
    weights = np.zeros(count + period * seasonal_count)
    for lag in range(count):
        weights[lag] = coefficients[first + lag]
    for cycle in range(seasonal_count):
        weight, place = coefficients[seasonal_first + cycle], (cycle + 1) * period
        weights[place - 1] += weight
        for lag in range(count):
            weights[place + lag] += (2 * part - 1) * weight * coefficients[first + lag]
    return weights


@kernel(inner=True)
def _autoregressive_covariances(phi: Array, count: int) -> Array:
    """Of the AR process with unit innovations, by Levinson's recursion run backwards."""
    order, variance = len(phi), 1.0
    fits = np.zeros((order + 1, order))
    for lag in range(order):
        fits[order, lag] = phi[lag]
    for k in range(order, 0, -1):
        partial = fits[k, k - 1]
        variance /= 1 - partial * partial
        for lag in range(k - 1):
            fits[k - 1, lag] = (fits[k, lag] + partial * fits[k, k - 2 - lag]) / (1 - partial**2)
    found = np.zeros(count)
    found[0] = variance
    for k in range(1, count):
        for lag in range(min(k, order)):
            found[k] += fits[min(k, order), lag] * found[k - 1 - lag]
    return found


@kernel(inner=True)
def _fill_stationary_variance(phi: Array, shock: Array, order: int, variance: Array) -> None:
    """``phi`` and ``shock`` (1, then the MA weights) are padded to the size of the ARMA state."""
    size = len(phi)
    plain, covariances, psi = (
        _autoregressive_covariances(phi[:order], 2 * size + 1),
        np.zeros(size + 1),
        shock.copy(),
    )
    for gap in range(size):
        weight = 0.0
        for i in range(size - gap):
            weight += shock[i] * shock[i + gap]
        for k in range(order + 1):
            covariances[k] += weight * (plain[k + gap] + (gap > 0) * plain[abs(k - gap)])
        for lag in range(gap):
            psi[gap] += phi[lag] * psi[gap - 1 - lag]
    top = np.zeros(size + 1)
    for j in range(size):
        for k in range(j, size):
            top[j] += phi[k] * covariances[k - j + 1] + shock[k] * psi[k - j]
    for i in range(size - 1, -1, -1):
        for j in range(i, size):
            value = phi[i] * phi[j] * top[0] + phi[i] * top[j + 1] + phi[j] * top[i + 1]
            value += shock[i] * shock[j] + (variance[i + 1, j + 1] if j + 1 < size else 0.0)
            variance[i, j] = variance[j, i] = value


@kernel(inner=True, _nrt=False)
def _advance(rows: Array, phi: Array, delta: Array, width: int, moved: Array) -> None:
    """``moved`` becomes the transition matrix times the first ``width`` columns of ``rows``."""
    size = len(phi)
    for i in range(size - 1):
        for j in range(width):
            moved[i, j] = phi[i] * rows[0, j] + rows[i + 1, j]
    for j in range(width):
        moved[size - 1, j] = phi[size - 1] * rows[0, j]
    if len(delta):
        for j in range(width):
            moved[size, j] = rows[0, j]
    for k in range(len(delta)):
        if delta[k] != 0:
            for j in range(width):
                moved[size, j] += delta[k] * rows[size + k, j]
        if k:
            for j in range(width):
                moved[size + k, j] = rows[size + k - 1, j]


@kernel
def kalman(y: Array, ar: Array, ma: Array, delta: Array, found: Array) -> tuple[float, float, int]:
    """The sum of squared scaled innovations, that of their log variances, and their number.

    ``found`` takes each time's prediction and its variance; at a NaN, the filter only predicts.
    """
    size = max(len(ar), len(ma) + 1)
    whole, phi, shock = size + len(delta), np.zeros(size), np.zeros(size)
    for i in range(size):
        phi[i] = ar[i] if i < len(ar) else 0.0
        shock[i] = 1.0 if i == 0 else ma[i - 1] if i <= len(ma) else 0.0
    variance, work, turned = (
        np.zeros((whole, whole)),
        np.zeros((whole, whole)),
        np.zeros((whole, whole)),
    )
    _fill_stationary_variance(phi, shock, len(ar), variance)
    for i in range(size, whole):
        variance[i, i] = DIFFUSE_VARIANCE
    state, next_state, pull = np.zeros((whole, 1)), np.zeros((whole, 1)), np.zeros(whole)
    squares, logs, used, gain, log_gain = 0.0, 0.0, 0, 0.0, 0.0
    is_settled, run, calm, live = False, 0, 0, delta
    for time in range(len(y)):
        is_seen = not math.isnan(y[time])
        if not is_seen:
            is_settled, run, calm, live = False, 0, 0, delta
        active = size + len(live)
        if not is_settled:
            for j in range(whole):
                pull[j] = variance[0, j] if j < active else 0.0
            for k in range(len(live)):
                for j in range(whole):
                    pull[j] += delta[k] * variance[size + k, j]
            gain = pull[0]
            for k in range(len(live)):
                gain += delta[k] * pull[size + k]
            log_gain = math.log(gain)
        predicted = state[0, 0]
        for k in range(len(delta)):
            predicted += delta[k] * state[size + k, 0]
        found[0, time], found[1, time] = predicted, gain
        if is_seen:
            error, run = y[time] - predicted, run + 1
            if gain < _DIFFUSE_GAIN:
                squares, logs, used = squares + error * error / gain, logs + log_gain, used + 1
            for i in range(active):
                state[i, 0] += pull[i] * error / gain
        _advance(state, phi, delta, 1, next_state)
        state, next_state = next_state, state
        if is_settled:
            continue
        for i in range(active * is_seen):
            share = pull[i] / gain
            for j in range(active):
                variance[i, j] -= share * pull[j]
        if len(live) and run >= len(delta):  # the past values are now known exactly
            live, active = delta[:0], size
            for i in range(whole):
                for j in range(size if i < size else 0, whole):
                    variance[i, j] = 0.0
        _advance(variance, phi, live, active, work)
        for i in range(active):
            for j in range(active):
                turned[i, j] = work[j, i]
        _advance(turned, phi, live, active, variance)
        for i in range(size):
            for j in range(size):
                variance[i, j] += shock[i] * shock[j]
        calm = calm + 1 if is_seen and abs(gain - 1) < _SETTLED else 0
        is_settled = not len(live) and calm > size  # the variances no longer change
    return squares, logs, used


@kernel
def conditional_errors(y: Array, ar: Array, ma: Array, delta: Array, errors: Array) -> float:
    """The mean square of the errors, when those before the first computable one are 0."""
    first, changes, squares, used = len(delta) + len(ar), y.copy(), 0.0, 0
    for k in range(len(delta)):
        if delta[k] != 0:
            for time in range(len(delta), len(y)):
                changes[time] -= delta[k] * y[time - 1 - k]
    for time in range(len(y)):
        errors[time] = changes[time] if time >= first else 0.0
    for lag in range(len(ar)):
        for time in range(first, len(y)):
            errors[time] -= ar[lag] * changes[time - 1 - lag]
    for time in range(first, len(y)):
        error = errors[time]
        for lag in range(min(len(ma), time - first)):
            error -= ma[lag] * errors[time - 1 - lag]
        errors[time] = error
        if not math.isnan(error):
            squares, used = squares + error * error, used + 1
    return squares / used


Problem = tuple[Array, Array, Array, Array, Array, Array, Array]
"""The series, regressors, differencing, orders, all coefficients, the free ones' places, scales."""
CONDITIONAL, EXACT, EXACT_CONSTRAINED = range(3)


@kernel
def misfit(point: Array, problem: Problem, method: int) -> float:
    """Minus the log likelihood per observation, less a constant."""
    y, regressors, delta, orders, known, free, scales = problem
    coefficients, noise, found = known.copy(), y.copy(), np.empty((2, len(y)))
    for k in range(len(free)):
        coefficients[free[k]] = point[k] * scales[k]
    if method == EXACT_CONSTRAINED:
        constrain(coefficients, 0, orders[0])
        constrain(coefficients, orders[0] + orders[1], orders[2])
    for k in range(len(regressors)):
        for time in range(len(y)):
            noise[time] -= coefficients[len(known) - len(regressors) + k] * regressors[k, time]
    ar, ma = multiplied(coefficients, orders, 0), multiplied(coefficients, orders, 1)
    if method == CONDITIONAL:
        return 0.5 * math.log(conditional_errors(noise, ar, ma, delta, found[0]))
    squares, logs, used = kalman(noise, ar, ma, delta, found)
    return 0.5 * (math.log(squares / used) + logs / used)


@kernel
def slopes(point: Array, problem: Problem, method: int) -> Array:
    """By central differences, with the step of R's optim."""
    found, moved = np.empty(len(point)), point.copy()
    for k in range(len(point)):
        moved[k] = point[k] + 1e-3
        above = misfit(moved, problem, method)
        moved[k] = point[k] - 1e-3
        found[k], moved[k] = (above - misfit(moved, problem, method)) / 2e-3, point[k]
    return found


@warm_up
def _example() -> None:
    one, places = np.ones(1), np.zeros(1, np.int64)
    slopes(one, (np.ones(3), np.ones((0, 3)), one, np.array([1, 0, 0, 0, 1]), one, places, one), 1)
