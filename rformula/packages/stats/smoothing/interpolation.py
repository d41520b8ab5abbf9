"""Linear and spline interpolation, and lowess."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from rformula.packages.stats.made_functions import made_function
from rformula.packages.stats.smoothing.points import coordinates
from rformula.runtime.binding import (
    r_function,
    unsupported_argument,
)
from rformula.statistics.interpolation import Polyline, SplineMethod, cubic_spline, distinct_points
from rformula.statistics.lowess import lowess as smooth_lines
from rformula.values import (
    NA_REAL,
    Array,
    Builtin,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_double,
    as_list,
)

_SplineChoice = Literal[SplineMethod, "hyman", "monoH.FC"]


def _knots(
    ctx: Context, x: RValue, y: RValue | None, ties: RValue | None, drop_missing: bool = True
) -> tuple[Array, Array]:
    xs, ys = coordinates(ctx, x, y)
    if not drop_missing and np.isnan(xs).any():
        raise RError("approx(x,y, .., na.rm=FALSE): NA values in x are not allowed")
    kept = ~(np.isnan(xs) | (np.isnan(ys) & drop_missing))
    if isinstance(ties, Character) and ties.to_list() == ["ordered"]:
        return xs[kept], ys[kept]
    if ties is None:
        return distinct_points(xs[kept], ys[kept], quiet=False)
    is_pair = isinstance(ties, List) and len(ties)
    function = as_list(ties).data[-1] if is_pair else ctx.call("match.fun", ties)
    return distinct_points(
        xs[kept], ys[kept], lambda values: as_double(ctx.call(function, values)).data[0]
    )


def _polyline(
    knots: tuple[Array, Array],
    method: str,
    left: float | None,
    right: float | None,
    rule: Double | None,
    f: float,
) -> Polyline:
    x, y = knots
    if len(x) < 2 and method == "linear":
        raise RError("need at least two non-NA values to interpolate")
    if not len(x):
        raise RError("zero non-NA points")
    if method == "constant" and not 0 <= f <= 1:
        raise RError("approx(): invalid f value")
    ends = np.where(np.resize(1 if rule is None else rule.data, 2) == 1, NA_REAL, y[[0, -1]])
    return Polyline(
        x,
        y,
        ends[0] if left is None else left,
        ends[1] if right is None else right,
        None if method == "linear" else f,
    )


@r_function("approx", forces=["y"])
def approx(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    xout: RValue | None = None,
    method: Literal["linear", "constant"] = "linear",
    n: float = 50,
    yleft: float | None = None,
    yright: float | None = None,
    rule: Double | None = None,
    f: float = 0.0,
    ties: RValue | None = None,
    na_rm: bool = True,
) -> dict[str, Any]:
    """Join points by lines or steps, and read off values."""
    line = _polyline(_knots(ctx, x, y, ties, na_rm), method, yleft, yright, rule, f)
    if xout is None and not 0 < n < 2**31:
        raise RError("'approx' requires n >= 1")
    at = xout or Double(np.linspace(line.x[0], line.x[-1], math.ceil(n)))
    return {"x": at, "y": line(as_double(at).data)}


@r_function("approxfun", forces=["y"])
def approxfun(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    method: Literal["linear", "constant"] = "linear",
    yleft: float | None = None,
    yright: float | None = None,
    rule: Double | None = None,
    f: float = 0.0,
    ties: RValue | None = None,
    na_rm: bool = True,
) -> Builtin:
    """The function that joins points by lines or steps."""
    return line_function(_polyline(_knots(ctx, x, y, ties, na_rm), method, yleft, yright, rule, f))


def line_function(line: Polyline) -> Builtin:
    def interpolate(v: RValue) -> Array:
        return line(as_double(v).data)

    interpolate.line = line  # type: ignore[attr-defined]
    return made_function("approxfun", interpolate)


def _spline(knots: tuple[Array, Array], method: _SplineChoice) -> Callable[..., Array]:
    if method == "hyman" or method == "monoH.FC":
        raise unsupported_argument("spline", "method", method)
    if not len(knots[0]):
        raise RError("zero non-NA points")
    if (np.diff(knots[0]) <= 0).any():
        raise RError("'x' must be strictly increasing")
    return cubic_spline(*knots, method)


@r_function("spline", forces=["y"])
def spline(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    n: int | None = None,
    method: _SplineChoice = "fmm",
    xmin: float | None = None,
    xmax: float | None = None,
    xout: RValue | None = None,
    ties: RValue | None = None,
) -> dict[str, Any]:
    """Values of the cubic spline through the points."""
    knots = _knots(ctx, x, y, ties)
    curve, xs = _spline(knots, method), knots[0]
    if n is not None and n < 1:
        raise RError("'spline' requires n >= 1")
    at = xout or Double(
        np.linspace(
            xs[0] if xmin is None else xmin, xs[-1] if xmax is None else xmax, n or 3 * len(xs)
        )
    )
    return {"x": as_double(at).bare(), "y": curve(as_double(at).data)}


@r_function("splinefun", forces=["y"])
def splinefun(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    method: _SplineChoice = "fmm",
    ties: RValue | None = None,
) -> Builtin:
    """The cubic spline through the points, as a function with a ``deriv`` argument."""
    curve = _spline(_knots(ctx, x, y, ties), method)

    def interpolate(x: Double, deriv: int = 0) -> Array:
        if not 0 <= deriv <= 3:
            raise RError("'deriv' must be between 0 and 3")
        return np.where(x.is_na(), x.data, curve(x.data, deriv))

    return made_function("splinefun", interpolate)


@r_function("lowess", forces=["y"])
def lowess(
    ctx: Context,
    x: RValue,
    y: RValue | None = None,
    f: float = 2 / 3,
    iter: int = 3,
    delta: float | None = None,
) -> dict[str, Array]:
    """A robust smooth curve from local lines, each through the share ``f`` of the points."""
    xs, ys = coordinates(ctx, x, y)
    if not len(xs):
        raise RError("invalid input")
    delta = 0.01 * np.ptp(xs) if delta is None else delta
    for name, is_fine, wanted in (
        ("f", 0 < f < np.inf, "> 0"),
        ("iter", iter >= 0, ">= 0"),
        ("delta", 0 <= delta < np.inf, "> 0"),
    ):
        if not is_fine:
            raise RError(f"'{name}' must be finite and {wanted}")
    order = np.argsort(xs, kind="stable")
    return {"x": xs[order], "y": smooth_lines(xs[order], ys[order], f, iter, delta)}
