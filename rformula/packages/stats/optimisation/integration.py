"""``integrate``."""

import math

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function
from rformula.printing.style import PrintStyle
from rformula.runtime.binding import CallSite, LazyDots, r_function, site_call
from rformula.statistics.optimisation.brent import DEFAULT_TOLERANCE
from rformula.values import (
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    UnsupportedError,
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

    if math.isinf(lower) or math.isinf(upper):  # R looks only at which of the limits is infinite
        lower, upper = (
            (-math.inf if math.isinf(lower) else lower),
            (math.inf if math.isinf(upper) else upper),
        )

    def values_at(points: list[float]) -> list[float]:
        value = function(Double.of(points))
        if len(value) != len(points):
            raise RError("evaluation of function gave a result of wrong length")
        if not isinstance(value, Double | Integer):
            raise RError("evaluation of function gave a result of wrong type")
        if not all(map(math.isfinite, found := as_double(value).to_list())):
            raise RError("non-finite function value")
        return found

    seen: dict[float, float] = {}

    def integrand(x: float) -> float:
        (seen[x],) = values_at([x])
        return seen[x]

    value, error, details, *trouble = quad(
        integrand,
        lower,
        upper,
        full_output=True,
        epsabs=abs_tol,
        epsrel=rel_tol,
        limit=subdivisions,
    )
    # QUADPACK asks for one point at a time, and R for many: the function must not mind which.
    first = list(seen)[:15]
    if first and not np.allclose(values_at(first), [seen[x] for x in first], 1e-6, 0):
        raise UnsupportedError(
            "rformula's integrate() needs each value of 'f' to depend on its own point alone"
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
