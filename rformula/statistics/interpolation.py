"""Interpolation between points: straight lines, steps and cubic splines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rformula.values import NA_REAL, Array, RError, warn
from rformula.values.numerics.summation import grouped_means

SplineMethod = Literal["fmm", "periodic", "natural"]


def distinct_points(
    x: Array, y: Array, collapse: Callable[[Array], float] | None = None, *, quiet: bool = True
) -> tuple[Array, Array]:
    """The points in order of x. The y values at a repeated x become one, by default their mean."""
    distinct, codes = np.unique(x, return_inverse=True)
    order = np.argsort(codes, kind="stable")
    if len(distinct) == len(x):
        return distinct, y[order]
    if not quiet:
        warn("collapsing to unique 'x' values")
    if collapse is None:
        return distinct, grouped_means(y, codes, len(distinct))
    groups = np.split(y[order], np.cumsum(np.bincount(codes))[:-1])
    return distinct, np.array([collapse(group) for group in groups])


@dataclass(frozen=True, eq=False)
class Polyline:
    """Lines between sorted points, or steps that take a share of the next value."""

    x: Array
    y: Array
    left: float = NA_REAL
    right: float = NA_REAL
    step_share: float | None = None

    def __call__(self, at: Array) -> Array:
        x, y = self.x, self.y
        below = np.clip(np.searchsorted(x, at, "right") - 1, 0, len(x) - 1)
        above, share = np.minimum(below + 1, len(x) - 1), self.step_share
        if share is None:
            values = y[below] + (y[above] - y[below]) * ((at - x[below]) / (x[above] - x[below]))
        else:
            values = (
                y[above if share else below]
                if share in (0, 1)
                else y[below] * (1 - share) + y[above] * share
            )
        values = np.where(at == x[below], y[below], values)
        values = np.where(at < x[0], self.left, np.where(at > x[-1], self.right, values))
        return np.where(np.isnan(at), at, values)


def cubic_spline(x: Array, y: Array, method: SplineMethod = "fmm") -> Callable[..., Array]:
    """A function of positions, and of the order of a derivative, through sorted points.

    "fmm" (Forsythe, Malcolm and Moler 1977) gives each end the third derivative of the cubic
    through its four nearest points.
    """
    from scipy.interpolate import CubicSpline

    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise RError("a spline needs finite points")
    if len(x) == 1:
        return lambda at, order=0: np.where(np.isnan(at), at, 0.0 if order else y[0])
    if method == "periodic":
        if y[0] != y[-1]:
            warn("spline: first and last y values differ - using y[1] for both")
        return CubicSpline(x, np.append(y[:-1], y[0]), bc_type="periodic")  # type: ignore[no-any-return]
    if method == "fmm":
        ends = "not-a-knot" if len(x) < 4 else [(2, value) for value in _end_curvatures(x, y)]
        return CubicSpline(x, y, bc_type=ends)  # type: ignore[no-any-return]
    spline = CubicSpline(x, y, bc_type="natural")

    def straight_beyond(at: Array, order: int = 0) -> Array:
        inside = np.clip(at, x[0], x[-1])
        values = spline(inside, order)
        return np.asarray(
            values * ((order < 2) | (at == inside))
            + (order == 0) * spline(inside, 1) * (at - inside)
        )

    return straight_beyond


def _end_curvatures(x: Array, y: Array) -> Array:
    from scipy.linalg import solve_banded

    gaps = np.diff(x)
    slopes = np.diff(y) / gaps
    second = np.diff(slopes) / (x[2:] - x[:-2])
    third = np.diff(second) / (x[3:] - x[:-3])
    bands = [
        np.append(0, gaps),
        [-gaps[0], *(2 * (gaps[:-1] + gaps[1:])), -gaps[-1]],
        np.append(gaps, 0),
    ]
    target = [third[0] * gaps[0] ** 2, *np.diff(slopes), -third[-1] * gaps[-1] ** 2]
    return np.asarray(6 * solve_banded((1, 1), np.array(bands), target)[[0, -1]])


def invert_profile(values: Array, roots: Array, cutoffs: Array) -> Array:
    """Where a profile reaches the cutoffs: its spline on a fine grid, read backwards."""
    values, roots = distinct_points(values, roots)
    grid = np.linspace(values[0], values[-1], 3 * len(values))
    return Polyline(*distinct_points(cubic_spline(values, roots)(grid), grid, quiet=False))(cutoffs)
