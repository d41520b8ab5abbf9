"""Minima and roots of a function of one variable."""

import math
from typing import Any, Literal

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, one_number
from rformula.runtime.binding import LazyDots, Unsupported, r_function
from rformula.statistics.optimisation.brent import DEFAULT_TOLERANCE, find_minimum, find_root, widen
from rformula.values import Context, Double, Function, Integer, RError, as_double, to_value


def _ends(interval: Double | None, lower: float | None, upper: float | None) -> tuple[float, float]:
    if lower is not None and upper is not None:
        return lower, upper
    if interval is None or not len(interval):
        raise RError('argument "interval" is missing, with no default')
    return float(interval.data.min() if lower is None else lower), float(
        interval.data.max() if upper is None else upper
    )


def _check_search(low: float, high: float, tol: float) -> None:
    for name, value in (("xmin", low), ("xmax", high), ("tol", tol if tol > 0 else math.nan)):
        if not math.isfinite(value):
            raise RError(f"invalid '{name}' value")


@r_function("optimize", "optimise")
def optimize(
    ctx: Context,
    f: Function,
    interval: Double | None = None,
    *,
    dots: LazyDots,
    lower: float | None = None,
    upper: float | None = None,
    maximum: bool = False,
    tol: float = DEFAULT_TOLERANCE,
) -> dict[str, Any]:
    """A local minimum or maximum within an interval."""
    low, high = _ends(interval, lower, upper)
    _check_search(low, high, tol)
    if low >= high:
        raise RError("'xmin' not less than 'xmax'")
    function = bound_function(ctx, f, "f", dots)
    signed = (lambda x: ctx.call("-", function(x))) if maximum else function
    best = find_minimum(one_number(ctx, signed, "optimize"), low, high, tol)
    return {"maximum" if maximum else "minimum": best, "objective": function(to_value(best))}


@r_function("uniroot")
def uniroot(
    ctx: Context,
    f: Function,
    interval: Double | None = None,
    *,
    dots: LazyDots,
    lower: float | None = None,
    upper: float | None = None,
    f_lower: float | None = None,
    f_upper: float | None = None,
    extendInt: Literal["no", "yes", "downX", "upX"] = "no",
    check_conv: bool = False,
    tol: float = DEFAULT_TOLERANCE,
    maxiter: int = 1000,
    trace: Unsupported = None,
) -> dict[str, Any]:
    """A root between two points at which the function has opposite signs."""
    if interval is not None and len(interval) != 2:
        raise RError("'interval' must be a vector of length 2")
    ends = list(_ends(interval, lower, upper))
    if not ends[0] < ends[1]:
        raise RError("lower < upper  is not fulfilled")
    function = bound_function(ctx, f, "f", dots)

    def plain(x: float) -> float:
        if len(value := as_double(function(to_value(x)))) != 1:
            raise RError("invalid function value in 'zeroin'")
        return float(value.data[0])

    values = [
        plain(end) if known is None else known
        for end, known in zip(ends, (f_lower, f_upper), strict=True)
    ]
    for name, value in zip(("lower", "upper"), values, strict=True):
        if math.isnan(value):
            raise RError(f"f.{name} = f({name}) is NA")
    widenings = None if extendInt == "no" else widen(plain, ends, values, extendInt, maxiter)
    if not np.sign(values).prod() <= 0:
        raise RError(
            "did not succeed extending the interval endpoints for f(lower) * f(upper) <= 0"
            if widenings
            else "f() values at end points not of opposite sign"
        )
    _check_search(ends[0], ends[1], tol)
    found = find_root(
        one_number(ctx, function, "zeroin"), ends[0], ends[1], tol, maxiter, (values[0], values[1])
    )
    if not found.converged:
        if check_conv:
            raise RError(f"_NOT_ converged in {maxiter} iterations")
        ctx.warn(f"_NOT_ converged in {maxiter} iterations")
    return {
        "root": found.root,
        "f.root": function(to_value(found.root)),
        "iter": found.steps + (widenings or 0),
        "init.it": Integer.of([widenings or None]),
        "estim.prec": found.precision,
    }
