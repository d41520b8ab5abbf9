"""``nlm`` and ``nlminb``. The search is not R's, so it goes on until no step helps."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, limits
from rformula.runtime.binding import Interpreter, LazyDots, r_function, unsupported_argument
from rformula.statistics.optimisation import quasi_newton
from rformula.statistics.optimisation.bounded import bounded_bfgs
from rformula.statistics.optimisation.result import Gradient, Minimum
from rformula.values import (
    NA_INTEGER,
    Array,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_double,
)

_Call = Callable[[Array], RValue]
_OF_NLM_SEARCH = [
    "typsize",
    "fscale",
    "ndigit",
    "gradtol",
    "stepmax",
    "steptol",
    "check.analyticals",
]


def _steps(point: Array) -> Array:
    return np.asarray(sys.float_info.epsilon ** (1 / 3) * np.maximum(np.abs(point), 0.01))


def _minimise(
    ctx: Interpreter,
    function: _Call,
    slopes: _Call | None,
    start: Array,
    bounds: tuple[Array, Array],
    most: int,
) -> tuple[Minimum, Gradient]:
    """Where the function is not defined, it counts as a plateau above the start."""
    ctx.note(
        f"{ctx.site.name}() does not search as R's does: estimates can differ from the fifth digit"
    )

    def value_at(point: Array, undefined: float) -> float:
        if len(found := as_double(function(point)).data) != 1:
            raise RError("the function must give one number")
        return float(found[0]) if math.isfinite(found[0]) else undefined

    if not len(start) or not np.isfinite(start).all() or not (bounds[0] <= bounds[1]).all():
        raise RError("the start must be finite numbers, and 'lower' must not exceed 'upper'")
    if math.isnan(first := value_at(np.clip(start, *bounds), math.nan)):
        raise RError("function cannot be evaluated at initial parameters")

    def objective(point: Array) -> float:
        return value_at(point, first + abs(first) + 1)

    def gradient(point: Array) -> Array:
        if slopes is None:
            return quasi_newton.central_differences(objective, _steps(point), bounds)(point)
        if len(found := as_double(slopes(point)).data) != len(point):
            raise RError(f"the gradient must be {len(point)} numbers")
        return np.nan_to_num(found)

    return bounded_bfgs(
        objective, gradient, start, bounds, max_iterations=most, memory=20, factor=0
    ), gradient


@r_function("nlm", lacks=_OF_NLM_SEARCH)
def nlm(
    ctx: Interpreter,
    f: Function,
    p: Double,
    *,
    dots: LazyDots,
    hessian: bool = False,
    print_level: int = 0,
    iterlim: int = 100,
) -> dict[str, Any]:
    """Minimise a function of a vector. Its value may carry the attribute "gradient"."""
    if print_level:
        raise unsupported_argument("nlm", "print.level", print_level)
    call = bound_function(ctx, f, "f", dots)

    def function(point: Array) -> RValue:
        return call(Double(point.copy()))

    def slopes(point: Array) -> RValue:
        return function(point).attr("gradient") or Double.of([])

    given = slopes if len(slopes(p.data)) else None
    found, gradient = _minimise(ctx, function, given, p.data, limits(None, None, len(p)), iterlim)
    fields = {"minimum": found.value, "estimate": found.point, "gradient": gradient(found.point)}
    if hessian:
        fields["hessian"] = quasi_newton.forward_hessian(
            lambda point: as_double(function(point)).data[0], found.point
        )
    relative = fields["gradient"] * np.maximum(np.abs(found.point), 1) / max(abs(found.value), 1)
    code = 1 if np.abs(relative).max() <= 1e-6 else 4 if found.convergence == 1 else 3
    return fields | {"code": code, "iterations": Integer.missing()}


@r_function("nlminb", lacks=["scale"])
def nlminb(
    ctx: Interpreter,
    start: Vector,
    objective: Function,
    gradient: Function | None = None,
    hessian: Function | None = None,
    *,
    dots: LazyDots,
    control: List | None = None,
    lower: Double | None = None,
    upper: Double | None = None,
) -> dict[str, Any]:
    """Minimise a function of a vector within bounds."""
    del hessian  # it could only shorten the way to the minimum
    settings = {name: as_double(value).data for name, value in (control.items() if control else ())}
    for name, value in settings.items():
        if len(value) != 1 or not 0 <= value[0] < 2**31 - 1:
            raise RError(f"invalid 'control${name}'")
        if name not in ("iter.max", "eval.max") and (name != "trace" or value[0]):
            raise unsupported_argument("nlminb", f"control${name}")

    def named(point: Array) -> Double:
        return Double(point.copy()).with_attr("names", start.attr("names"))

    def on_points(function: Function, name: str) -> _Call:
        call = bound_function(ctx, function, name, dots)
        return lambda point: call(named(point))

    most = int(min(settings.get(name, [1000])[0] for name in ("iter.max", "eval.max")))
    slopes = None if gradient is None else on_points(gradient, "gradient")
    bounds = limits(lower, upper, len(start))
    found, _ = _minimise(
        ctx, on_points(objective, "objective"), slopes, as_double(start).data, bounds, most
    )
    is_cut_short = found.convergence == 1
    return {
        "par": named(found.point),
        "objective": found.value,
        "convergence": int(is_cut_short),
        "iterations": Integer.missing(),
        "evaluations": Integer.of([NA_INTEGER] * 2, ["function", "gradient"]),
        "message": "iteration limit reached" if is_cut_short else "no step lowers the objective",
    }
