"""Curves that find their own starting values.

Each curve is linear in some of its parameters. The others are tried on a coarse grid that is
scaled to x, and the best point is improved by a partly linear fit.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.models.nls.gauss_newton import NlsControl
from rformula.models.nls.partly_linear import fit_partly_linear
from rformula.values import Array, RError

_COMPLEX_STEP = 1e-30
_CONTROL = NlsControl(tol=1e-6)  # inside that of nls, which then has little left to do
_WIDTHS = np.geomspace(0.02, 5, 8)  # over which a curve turns, as shares of the range of x


class SelfStarting(NamedTuple):
    columns: Callable[..., list[Any]]
    """Of x and the nonlinear parameters: what each linear one multiplies."""
    grid: Callable[[Array], Iterable[Sequence[float]]]
    linear_count: int = 1
    """The linear parameters come first."""

    def values(self, x: Array, *parameters: Array) -> Array:
        columns = self.columns(x, *parameters[self.linear_count :])
        return np.asarray(sum(map(np.multiply, parameters, columns)))

    def gradient(self, x: Array, parameters: Sequence[Array]) -> Array:
        """Exact to rounding: an imaginary step needs no subtraction (Squire and Trapp 1998)."""
        steps = 1j * _COMPLEX_STEP * np.eye(len(parameters))
        moved = [self.values(x, *map(np.add, parameters, step)) for step in steps]
        return np.asarray(np.column_stack(moved).imag / _COMPLEX_STEP)

    def starting_values(self, x: Array, y: Array, count: int) -> Array:
        """Of ``count`` parameters. As in R, they fit the mean response at each distinct x."""
        if len(x) != len(y):
            raise RError("the input and the response differ in length")
        known = np.isfinite(x) & np.isfinite(y)
        points, codes = np.unique(x[known], return_inverse=True)
        if len(points) <= count:
            raise RError("too few distinct input values to fit the model")
        means = np.bincount(codes, y[known]) / np.bincount(codes)

        def design(theta: Array) -> Array:
            return np.column_stack(self.columns(points, *theta))

        def squares(theta: Array) -> float:
            solution = least_squares(design(theta), means)
            is_usable = solution.is_finite and solution.rank == solution.width
            return float(solution.residual_squares) if is_usable else np.inf

        guess = min(np.array([*self.grid(points)]), key=squares)
        found = fit_partly_linear(design, means, np.ones(len(means)), guess, _CONTROL)
        return np.roll(found.state.parameters, self.linear_count)


def _rising(x: Any, middle: Any, scale: Any) -> Any:
    return 1 / (1 + np.exp((middle - x) / scale))


def _between(share: Any) -> list[Any]:
    return [1 - share, share]


def _middles_and_scales(x: Array, signs: Sequence[int] = (1, -1)) -> Iterable[Sequence[float]]:
    middles = x.min() + np.ptp(x) * np.linspace(-0.25, 1.25, 13)
    return itertools.product(middles, np.outer(signs, np.ptp(x) * _WIDTHS).ravel())


CURVES = {
    "SSlogis": SelfStarting(
        lambda x, middle, scale: [_rising(x, middle, scale)], _middles_and_scales
    ),
    "SSfpl": SelfStarting(
        lambda x, middle, scale: _between(_rising(x, middle, scale)),
        lambda x: _middles_and_scales(x, [1]),
        linear_count=2,
    ),
    "SSmicmen": SelfStarting(lambda x, k: [x / (k + x)], lambda x: np.ptp(x) * _WIDTHS[:, None]),
    "SSasymp": SelfStarting(
        lambda x, log_rate: _between(np.exp(-np.exp(log_rate) * x)),
        lambda x: -np.log(np.ptp(x) * _WIDTHS[:, None]),
        linear_count=2,
    ),
    "SSgompertz": SelfStarting(
        lambda x, b2, b3: [np.exp(-b2 * b3**x)],
        lambda x: [(np.exp(m / s), np.exp(-1 / s)) for m, s in _middles_and_scales(x)],
    ),
}
