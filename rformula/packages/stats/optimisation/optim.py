"""``optim``: minimisation over several variables."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np

from rformula.packages.stats.optimisation.objective import bound_function, limits, one_number
from rformula.runtime.binding import (
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.statistics.optimisation import quasi_newton
from rformula.statistics.optimisation.annealing import anneal
from rformula.statistics.optimisation.bounded import bounded_bfgs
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
    as_list,
    from_array,
    to_value,
)
from rformula.values.attributes import keep_attributes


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
    REPORT: float = 10
    type: float = 1
    temp: float = 10
    tmax: float = 10
    warn_1d_NelderMead: float = 1

    @classmethod
    def of(cls, ctx: Context, given: Vector | None, size: int) -> "_Control":
        known = {option.name.replace("_", "."): option.name for option in fields(cls)}
        chosen: dict[str, Any] = {"parscale": np.ones(size), "ndeps": np.full(size, 1e-3)}
        items = dict(as_list(given).items()) if given else {}
        if unknown := [name for name in items if name not in known]:
            ctx.warn(f"unknown names in control: {', '.join(unknown)}")
        for name in items.keys() & known:
            values, is_vector = as_double(items[name]).data, name in ("parscale", "ndeps")
            if len(values) != (size if is_vector else 1):
                raise RError(f"'{name}' is of the wrong length")
            chosen[known[name]] = values if is_vector else float(values[0])
            is_count = name in ("maxit", "lmm", "REPORT", "tmax")
            if np.isnan(values).any() or (is_count and not (name != "maxit") <= values[0] < 2**31):
                raise RError(f"invalid '{name}' in 'control'")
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

    def candidate(self, point: Array) -> Array:
        """For "SANN" the second function proposes the next point."""
        assert self.slopes is not None
        if len(found := as_double(self.slopes(self._argument(point)))) != len(point):
            raise RError(
                f"candidate point in 'optim' evaluated to length {len(found)} not {len(point)}"
            )
        return np.asarray(found.data / self.control.parscale)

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
    control: Vector | None,
) -> _Objective:
    slopes = None if gr is None else bound_function(ctx, gr, "gr", dots)
    return _Objective(
        bound_function(ctx, fn, "fn", dots), slopes, par, _Control.of(ctx, control, len(par))
    )


@r_function("optim")
def optim(
    ctx: Context,
    par: Vector,
    fn: Function,
    gr: Function | None = None,
    *,
    dots: LazyDots,
    method: Literal["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"] = "Nelder-Mead",
    lower: Double | None = None,
    upper: Double | None = None,
    control: Vector | None = None,
    hessian: bool = False,
) -> dict[str, Any]:
    """Minimise a function of a vector; ``control = list(fnscale = -1)`` maximises it."""
    kept = par.attributes if not isinstance(par, List) else keep_attributes(par, "names")
    par = Double(as_double(par).data, kept)
    objective = _objective(ctx, par, fn, gr, dots, control)
    scale, (low, high) = objective.control.parscale, limits(lower, upper, len(par))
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
    if control.trace and method not in ("BFGS", "Brent"):
        raise unsupported_argument("optim", f"control$trace with {method}")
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
        return _traced_bfgs(ctx, objective, start)
    if method == "CG":
        raise unsupported_argument("optim", "method", method)
    if method == "SANN":
        if not 0 < control.temp < np.inf:
            raise RError("invalid 'temp' in 'control'")
        return anneal(
            objective,
            objective.slopes and objective.candidate,
            start,
            ctx.random,
            evaluations=control.limit(10_000),
            first_temperature=control.temp,
            trials_each=int(control.tmax),
        )
    if method == "L-BFGS-B":
        return bounded_bfgs(
            objective,
            objective.gradient(bounds),
            start,
            bounds,
            max_iterations=control.limit(100),
            memory=int(control.lmm),
            factor=control.factr,
            gradient_tolerance=control.pgtol,
        )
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


def _traced_bfgs(ctx: Context, objective: _Objective, start: Array) -> Minimum:
    control = objective.control

    def report(iteration: int, value: float) -> None:
        if iteration == 1:
            ctx.write(f"initial  value {value:f} \n")
        if iteration > 1 and not iteration % int(control.REPORT):
            ctx.write(f"iter{iteration:4} value {value:f}\n")

    found = quasi_newton.bfgs(
        objective,
        objective.gradient(),
        start,
        max_iterations=control.limit(100),
        relative_tolerance=control.reltol,
        target=control.abstol,
        report=report if control.trace else None,
    )
    if control.trace and control.limit(100):
        stopped = f"stopped after {found.gradient_evaluations} iterations"
        ctx.write(
            f"final  value {found.value:f} \n{stopped if found.convergence else 'converged'}\n"
        )
    return found


@r_function("optimHess")
def optim_hess(
    ctx: Context,
    par: Double,
    fn: Function,
    gr: Function | None = None,
    *,
    dots: LazyDots,
    control: Vector | None = None,
) -> Vector:
    """The matrix of second derivatives, by differences of the gradient."""
    return _objective(ctx, par, fn, gr, dots, control).hessian(par.data)
