"""``nlm`` and ``nlminb``."""

import math
import sys
from typing import Any

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, finite_number, limits
from rformula.runtime.binding import Interpreter, LazyDots, r_function, unsupported_argument
from rformula.statistics.optimisation.bounded import bounded_bfgs
from rformula.statistics.optimisation.quasi_newton import central_differences
from rformula.statistics.optimisation.secant import SecantSearch
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)


def _slopes(value: RValue, size: int) -> Array:
    if len(value) != size or not np.isfinite(slopes := as_double(value).data).all():
        raise RError(f"the gradient must be {size} finite numbers")
    return slopes


@r_function("nlm")
def nlm(
    ctx: Context,
    f: Function,
    p: Double,
    *,
    dots: LazyDots,
    hessian: bool = False,
    typsize: Double | None = None,
    fscale: float = 1,
    print_level: int = 0,
    ndigit: int = 12,
    gradtol: float = 1e-6,
    stepmax: float | None = None,
    steptol: float = 1e-6,
    iterlim: int = 100,
    check_analyticals: bool = True,
) -> dict[str, Any]:
    """Minimise a function of a vector. Its value may carry the attribute "gradient"."""
    if print_level:
        raise unsupported_argument("nlm", "print.level", print_level)
    start, call = p.data, bound_function(ctx, f, "f", dots)
    sizes = np.ones(len(p)) if typsize is None else np.abs(typsize.data)
    if not len(p) or not np.isfinite(start).all():
        raise RError("missing value in parameter" if len(p) else "invalid parameter length")
    if len(sizes) != len(p) or not np.isfinite(sizes).all():
        raise RError("conflicting parameter lengths in 'nlm' optimizer")
    sizes = np.where(sizes == 0, 1, sizes)
    longest = max(1000 * float(np.linalg.norm(start / sizes)), 1000) if stepmax is None else stepmax
    if not (ndigit > 0 and iterlim > 0 and gradtol >= 0 and steptol >= 0 and longest > 0):
        raise RError("'ndigit', 'iterlim', 'stepmax' and the tolerances must be positive")

    def value_at(point: Array) -> float:
        if not np.isfinite(point).all():
            raise RError("non-finite value supplied by 'nlm'")
        return finite_number(ctx, call(Double(point)), "'nlm' optimizer")

    def given_slopes(point: Array) -> Array:
        return _slopes(call(Double(point)).attr("gradient") or NULL, len(point))

    first = call(Double(start))
    if first.attr("hessian") is not None:
        raise UnsupportedError('rformula\'s nlm() cannot use the attribute "hessian"')
    gradient = None if first.attr("gradient") is None else given_slopes
    search = SecantSearch(
        value_at, gradient, sizes, abs(fscale) or 1, ndigit, gradtol, longest, steptol, iterlim
    )
    if gradient and check_analyticals:
        stated, value = gradient(start), value_at(start)
        usual = max(abs(value), search.typical_value) / np.maximum(np.abs(start), sizes)
        gaps = np.abs(stated - search.differences(start, value))
        if (gaps > 0.1 * np.maximum(np.abs(stated), usual)).any():
            raise RError("probable coding error in analytic gradient")
    found = search.run(start)
    fields = {"minimum": found.value, "estimate": found.point, "gradient": found.slopes}
    if hessian:
        fields["hessian"] = search.hessian(found.point, found.value)
    return fields | {"code": found.code, "iterations": found.iterations}


@r_function("nlminb", lacks=["scale"])
def nlminb(
    ctx: Interpreter,
    start: Double,
    objective: Function,
    gradient: Function | None = None,
    hessian: Function | None = None,
    *,
    dots: LazyDots,
    control: List | None = None,
    lower: Double | None = None,
    upper: Double | None = None,
) -> dict[str, Any]:
    """Minimise within bounds. The search is not R's, so it goes on until no step helps."""
    del hessian  # it could only shorten the way to the minimum
    settings = {name: as_double(value).data for name, value in (control.items() if control else ())}
    for name, value in settings.items():
        if len(value) != 1 or not 0 <= value[0] < math.inf:
            raise RError(f"invalid 'control${name}'")
        if name not in ("iter.max", "eval.max") and (name != "trace" or value[0]):
            raise unsupported_argument("nlminb", f"control${name}")
    ctx.note("nlminb() does not search as R's does: the last digits, counts and message can differ")
    bounds, call = (
        limits(lower, upper, len(start)),
        bound_function(ctx, objective, "objective", dots),
    )
    slopes = gradient and bound_function(ctx, gradient, "gradient", dots)
    highest: list[float] = []

    def named(point: Array) -> Double:
        return Double(point).with_attr("names", start.attr("names"))

    def value_at(point: Array) -> float:
        """Where the function is not defined, it counts as a plateau above the start."""
        if len(found := as_double(call(named(point))).data) != 1:
            raise RError("the objective must give one number")
        if not highest:
            highest.append(found[0] + abs(found[0]) + 1)
        return float(found[0] if math.isfinite(found[0]) else highest[0])

    def slopes_at(point: Array) -> Array:
        if slopes:
            return _slopes(slopes(named(point)), len(point))
        steps = sys.float_info.epsilon ** (1 / 3) * np.maximum(np.abs(point), 0.01)
        return central_differences(value_at, steps, bounds)(point)

    most = int(min(settings.get(name, [1000])[0] for name in ("iter.max", "eval.max")))
    found = bounded_bfgs(
        value_at, slopes_at, start.data, bounds, max_iterations=most, memory=20, factor=0
    )
    if not found.evaluations:
        raise RError("'lower' must not exceed 'upper'")
    is_cut_short = found.convergence == 1
    return {
        "par": named(found.point),
        "objective": found.value,
        "convergence": int(is_cut_short),
        "iterations": Integer.missing(),
        "evaluations": Integer.of([found.evaluations] * 2, ["function", "gradient"]),
        "message": "iteration limit reached" if is_cut_short else "no step lowers the objective",
    }
