"""Curves that find their own starting values (Pinheiro and Bates 2000, appendix C).

Each takes a rough guess from a straight line on transformed data, and improves it by a partly
linear fit to the mean response at each distinct x.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.models.nls.gauss_newton import NlsControl, require_finite
from rformula.models.nls.partly_linear import fit_partly_linear
from rformula.values import Array, RError

_COMPLEX_STEP = 1e-30


def _line(x: Array, y: Array) -> Array:
    """The intercept and the slope."""
    return least_squares(np.column_stack([np.ones(len(x)), x]), y).coefficients


def _improved(columns: Callable[..., list[Array]], y: Array, *guess: float) -> Array:
    """The nonlinear parameters, and then a multiplier for each column."""
    require_finite(start := np.array(guess))
    outcome = fit_partly_linear(
        lambda theta: np.column_stack(columns(*theta)), y, np.ones(len(y)), start, NlsControl()
    )
    if outcome.code:
        raise RError(outcome.message)
    return outcome.state.parameters


def _midpoint_and_scale(x: Array, y: Array) -> Array:
    share = (y - y.min() + 0.05 * np.ptp(y)) / (1.1 * np.ptp(y))
    return _line(np.log(share / (1 - share)), x)


def _rising(x: Any, middle: Any, scale: Any) -> Any:
    return 1 / (1 + np.exp((middle - x) / scale))


def _start_logistic(x: Array, y: Array) -> Sequence[float]:
    middle, scale, top = _improved(lambda m, s: [_rising(x, m, s)], y, *_midpoint_and_scale(x, y))
    return top, middle, scale


def _start_four_parameters(x: Array, y: Array) -> Sequence[float]:
    middle, scale = _midpoint_and_scale(x, y)
    middle, log_scale, left, rise = _improved(
        lambda m, s: [np.ones(len(x)), _rising(x, m, np.exp(s))], y, middle, np.log(abs(scale))
    )
    return left, left + rise, middle, np.exp(log_scale)


def _start_michaelis_menten(x: Array, y: Array) -> Sequence[float]:
    intercept, slope = _line(1 / x[y != 0], 1 / y[y != 0])
    half, top = _improved(lambda k: [x / (k + x)], y, abs(slope / intercept))
    return top, half


def _start_asymptotic(x: Array, y: Array) -> Sequence[float]:
    def columns(log_rate: float) -> list[Array]:
        left = np.exp(-np.exp(log_rate) * x)
        return [1 - left, left]

    rises = y.max() - y[-1] < y[-1] - y.min()
    limit = y.max() + np.ptp(y) / 8 if rises else y.min() - np.ptp(y) / 8
    log_rate, limit, first = _improved(columns, y, np.log(-_line(x, np.log(np.abs(y - limit)))[1]))
    return limit, first, log_rate


def _start_gompertz(x: Array, y: Array) -> Sequence[float]:
    limit, first, log_rate = _start_asymptotic(x[y > 0], np.log(y[y > 0]))
    guess = limit - first, np.exp(-np.exp(log_rate))
    b2, b3, top = _improved(lambda b2, b3: [np.exp(-b2 * b3**x)], y, *guess)
    return top, b2, b3


class SelfStarting(NamedTuple):
    values: Callable[..., Array]
    """Of x and the parameters."""
    start: Callable[[Array, Array], Sequence[float]]

    def gradient(self, x: Array, parameters: Sequence[Array]) -> Array:
        """Exact to rounding: an imaginary step needs no subtraction (Squire and Trapp 1998)."""
        steps = 1j * _COMPLEX_STEP * np.eye(len(parameters))
        moved = [self.values(x, *map(np.add, parameters, step)) for step in steps]
        return np.asarray(np.column_stack(moved).imag / _COMPLEX_STEP)

    def starting_values(self, x: Array, y: Array, count: int) -> Sequence[float]:
        """``count`` is the number of parameters."""
        if len(x) != len(y):
            raise RError("the input and the response differ in length")
        known = np.isfinite(x) & np.isfinite(y)
        distinct, codes = np.unique(x[known], return_inverse=True)
        if len(distinct) <= count:
            raise RError("too few distinct input values to fit the model")
        return self.start(distinct, np.bincount(codes, y[known]) / np.bincount(codes))


CURVES = {
    "SSlogis": SelfStarting(lambda x, top, m, s: top * _rising(x, m, s), _start_logistic),
    "SSfpl": SelfStarting(
        lambda x, a, b, m, s: a + (b - a) * _rising(x, m, s), _start_four_parameters
    ),
    "SSmicmen": SelfStarting(lambda x, top, k: top * x / (k + x), _start_michaelis_menten),
    "SSasymp": SelfStarting(
        lambda x, limit, first, rate: limit + (first - limit) * np.exp(-np.exp(rate) * x),
        _start_asymptotic,
    ),
    "SSgompertz": SelfStarting(lambda x, top, b2, b3: top * np.exp(-b2 * b3**x), _start_gompertz),
}
