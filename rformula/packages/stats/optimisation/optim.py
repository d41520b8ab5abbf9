"""``optim``: minimisation over several variables."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, one_number
from rformula.runtime.binding import (
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.statistics.optimisation import quasi_newton
from rformula.statistics.optimisation.brent import find_minimum
from rformula.statistics.optimisation.nelder_mead import nelder_mead
from rformula.statistics.optimisation.result import RELATIVE_TOLERANCE, Gradient, Minimum
from rformula.values import (
    Array,
    Context,
    Double,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
    to_value,
)

_OF_OTHER_METHODS = ("REPORT", "type", "tmax", "temp")


@dataclass(frozen=True)
class _Control:
    parscale: Array
    ndeps: Array
    maxit: float | None = None
    fnscale: float = 1
    abstol: float = -np.inf
    reltol: float = RELATIVE_TOLERANCE
    alpha: float = 1
    beta: float = 0.5
    gamma: float = 2
    lmm: float = 5
    factr: float = 1e7
    pgtol: float = 0
    trace: float = 0
    warn_1d_NelderMead: float = 1

    @classmethod
    def of(cls, ctx: Context, given: List | None, size: int) -> "_Control":
        known = {option.name.replace("_", "."): option.name for option in fields(cls)}
        chosen: dict[str, Any] = {"parscale": np.ones(size), "ndeps": np.full(size, 1e-3)}
        items = dict(given.items()) if given else {}
        if unknown := [name for name in items if name not in (*known, *_OF_OTHER_METHODS)]:
            ctx.warn(f"unknown names in control: {', '.join(unknown)}")
        for name in items.keys() & known:
            values, is_vector = as_double(items[name]).data, name in ("parscale", "ndeps")
            if len(values) != (size if is_vector else 1):
                raise RError(f"'{name}' is of the wrong length")
            chosen[known[name]] = values if is_vector else float(values[0])
        if chosen.get("trace"):
            raise unsupported_argument("optim", "control$trace")
        return cls(**chosen)

    def limit(self, default: int) -> int:
        return default if self.maxit is None else int(self.maxit)


@dataclass(frozen=True)
class _Objective:
    """The user's functions on the search's own scale."""

    function: Callable[[RValue], RValue]
    slopes: Callable[[RValue], RValue] | None
    start: Double
    control: _Control

    def _argument(self, point: Array) -> Double:
        return Double(point * self.control.parscale).with_attr("names", self.start.attr("names"))

    def __call__(self, point: Array) -> float:
        value = self.function(self._argument(point))
        if len(value) != 1:
            raise RError(f"objective function in optim evaluates to length {len(value)} not 1")
        return float(as_double(value).data[0] / self.control.fnscale)

    def gradient(self, bounds: tuple[Array, Array] | None = None) -> Gradient:
        if (slopes := self.slopes) is None:
            return quasi_newton.central_differences(self, self.control.ndeps, bounds)

        def given(point: Array) -> Array:
            if len(values := as_double(slopes(self._argument(point)))) != len(point):
                raise RError(
                    f"gradient in optim evaluated to length {len(values)} not {len(point)}"
                )
            return np.asarray(values.data * self.control.parscale / self.control.fnscale)

        return given

    def hessian(self, at: Array) -> Vector:
        scale, names = self.control.parscale, self.start.names
        matrix = quasi_newton.hessian(self.gradient(), at / scale, self.control.ndeps / scale)
        return from_array(matrix * self.control.fnscale / np.outer(scale, scale), names, names)


def _objective(
    ctx: Context,
    par: Double,
    fn: Function,
    gr: Function | None,
    dots: LazyDots,
    control: List | None,
) -> _Objective:
    slopes = None if gr is None else bound_function(ctx, gr, "gr", dots)
    return _Objective(
        bound_function(ctx, fn, "fn", dots), slopes, par, _Control.of(ctx, control, len(par))
    )


@r_function("optim")
def optim(
    ctx: Context,
    par: Double,
    fn: Function,
    gr: Function | None = None,
    *,
    dots: LazyDots,
    method: Literal["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"] = "Nelder-Mead",
    lower: Double | None = None,
    upper: Double | None = None,
    control: List | None = None,
    hessian: bool = False,
) -> dict[str, Any]:
    """Minimise a function of a vector; ``control = list(fnscale = -1)`` maximises it."""
    objective = _objective(ctx, par, fn, gr, dots, control)
    scale = objective.control.parscale
    low, high = (
        np.resize(end if bound is None else bound.data, len(par))
        for bound, end in ((lower, -np.inf), (upper, np.inf))
    )
    if method not in ("L-BFGS-B", "Brent") and np.isfinite([low, high]).any():
        ctx.warn("bounds can only be used with method L-BFGS-B (or Brent)")
        method = "L-BFGS-B"
    found = _search(ctx, objective, method, par.data / scale, (low / scale, high / scale))
    best = Double(found.point * scale, None if method == "Brent" else par.attributes)
    result = {
        "par": best,
        "value": found.value * objective.control.fnscale,
        "counts": (Logical if method == "Brent" else Integer).of(
            [found.evaluations, found.gradient_evaluations], ["function", "gradient"]
        ),
        "convergence": found.convergence,
        "message": found.message,
    }
    return result | ({"hessian": objective.hessian(best.data)} if hessian else {})


def _search(
    ctx: Context, objective: _Objective, method: str, start: Array, bounds: tuple[Array, Array]
) -> Minimum:
    control = objective.control
    if method == "Nelder-Mead":
        if len(start) == 1 and control.warn_1d_NelderMead:
            ctx.warn(
                "one-dimensional optimization by Nelder-Mead is unreliable:\n"
                'use "Brent" or optimize() directly'
            )
        return nelder_mead(
            objective,
            start,
            max_evaluations=control.limit(500),
            relative_tolerance=control.reltol,
            target=control.abstol,
            reflection=control.alpha,
            contraction=control.beta,
            expansion=control.gamma,
        )
    if method == "BFGS":
        return quasi_newton.bfgs(
            objective,
            objective.gradient(),
            start,
            max_iterations=control.limit(100),
            relative_tolerance=control.reltol,
            target=control.abstol,
        )
    if method == "L-BFGS-B":
        return quasi_newton.bounded_bfgs(
            objective,
            objective.gradient(bounds),
            start,
            bounds,
            max_iterations=control.limit(100),
            memory=int(control.lmm),
            factor=control.factr,
            gradient_tolerance=control.pgtol,
        )
    if method != "Brent":
        raise unsupported_argument("optim", "method", method)
    if len(start) != 1:
        raise RError('method = "Brent" is only available for one-dimensional optimization')
    if not np.isfinite(bounds).all():
        raise RError("'lower' and 'upper' must be finite values")
    function = one_number(
        ctx, lambda x: to_value(objective(as_double(x).data / control.parscale)), "optimize"
    )
    low, high = (float((end * control.parscale)[0]) for end in bounds)
    best = find_minimum(function, low, high, control.reltol)
    return Minimum(best / control.parscale, function(best), None)


@r_function("optimHess")
def optim_hess(
    ctx: Context,
    par: Double,
    fn: Function,
    gr: Function | None = None,
    *,
    dots: LazyDots,
    control: List | None = None,
) -> Vector:
    """The matrix of second derivatives, by differences of the gradient."""
    return _objective(ctx, par, fn, gr, dots, control).hessian(par.data)
