"""Minima, roots and integrals of a function of one variable."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, one_number
from rformula.printing.style import PrintStyle
from rformula.runtime.binding import (
    CallSite,
    LazyDots,
    Unsupported,
    r_function,
    site_call,
)
from rformula.statistics.optimisation.brent import DEFAULT_TOLERANCE, find_minimum, find_root
from rformula.values import (
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    as_character,
    as_double,
    to_value,
)
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text

_QUADPACK_FAILURES = {
    "maximum number": "maximum number of subdivisions reached",
    "occurrence of roundoff": "roundoff error was detected",
    "Extremely bad": "extremely bad integrand behaviour",
    "does not converge": "roundoff error is detected in the extrapolation table",
    "probably divergent": "the integral is probably divergent",
}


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
    widenings = None if extendInt == "no" else _widen(plain, ends, values, extendInt, maxiter)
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


def _widen(
    function: Callable[[float], float], ends: list[float], values: list[float], how: str, most: int
) -> int:
    """Move the ends outwards, in place and in doubling steps, until the sign changes."""
    count, rising = 0, 1 if how == "upX" else -1
    for sides in [(0, 1)] if how == "yes" else [(0,), (1,)]:
        steps = [
            outwards * 0.01 * max(1e-4, abs(end))
            for outwards, end in zip((-1, 1), ends, strict=True)
        ]
        while (
            (values[0] * values[1] > 0)
            if how == "yes"
            else (rising * values[sides[0]] * steps[sides[0]] < 0)
        ):
            if (count := count + 1) > most:
                raise RError(f"no sign change found in {most} iterations")
            for side in sides:
                if math.isnan(value := function(ends[side] + steps[side])):
                    steps[side] /= 4
                else:
                    ends[side], values[side] = ends[side] + steps[side], value
                steps[side] *= 2
    return count


@r_function("integrate", lacks=("keep.xy", "aux"))
def integrate(
    ctx: Context,
    site: CallSite,
    f: Function,
    lower: float,
    upper: float,
    dots: LazyDots,
    subdivisions: int = 100,
    rel_tol: float = DEFAULT_TOLERANCE,
    abs_tol: float | None = None,
    stop_on_error: bool = True,
) -> List:
    """Adaptive quadrature over a finite or infinite interval, by QUADPACK."""
    from scipy.integrate import quad

    abs_tol, function = rel_tol if abs_tol is None else abs_tol, bound_function(ctx, f, "f", dots)
    if math.isnan(lower) or math.isnan(upper):
        raise RError("a limit is NA or NaN")
    if subdivisions < 1 or (abs_tol <= 0 and rel_tol < 50 * 2.0**-52):
        raise RError("invalid parameter values")

    def integrand(x: float) -> float:
        value = function(to_value(x))
        if len(value) != 1:
            raise RError("evaluation of function gives a result of incorrect length")
        if not isinstance(value, Double | Integer):
            raise RError("evaluation of function gives a result of incorrect type")
        if not math.isfinite(number := float(as_double(value).data[0])):
            raise RError("non-finite function value")
        return number

    value, error, details, *trouble = quad(
        integrand,
        lower,
        upper,
        full_output=True,
        epsabs=abs_tol,
        epsrel=rel_tol,
        limit=subdivisions,
    )
    message = next(
        (text for key, text in _QUADPACK_FAILURES.items() if trouble and key in trouble[0]), "OK"
    )
    if trouble and stop_on_error:
        raise RError(message)
    parts = {
        "value": float(value),
        "abs.error": float(error),
        "subdivisions": max(int(details["last"]), 1),
        "message": message,
        "call": site_call(site),
    }
    return List.named({name: to_value(part) for name, part in parts.items()}, ["integrate"])


@r_function("print.integrate", visibility="invisible")
def print_integrate(ctx: Context, x: List, digits: int | None = None) -> List:
    style, message = PrintStyle.of(ctx, digits=digits), as_character(field(x, "message")).data[0]
    value, error = (
        number_text(as_double(field(x, name)).data[0], figures, style.scipen)
        for name, figures in (("value", style.digits), ("abs.error", 2))
    )
    ctx.write(
        f"{value} with absolute error < {error}\n"
        if message == "OK"
        else f"failed with message \u2018{message}\u2019\n"
    )
    return x
