"""Gauss-Newton steps with the relative offset criterion of Bates and Watts (1988)."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.models.linear.least_squares import LeastSquares, least_squares
from rformula.values import Array, RError

Curve = Callable[[Array], tuple[Array, Array | None]]
"""From parameters to the model's values, and their derivatives if it knows them."""


@dataclass(frozen=True)
class NlsControl:
    maxiter: float = 50
    tol: float = 1e-5
    minFactor: float = 1 / 1024
    printEval: bool = False
    warnOnly: bool = False
    scaleOffset: float = 0
    nDcentral: bool = False


class State(NamedTuple):
    parameters: Array
    fitted: Array
    gradient: Array
    residuals: Array
    """These two are times the roots of the weights."""

    @property
    def deviance(self) -> float:
        return float(np.square(self.residuals).sum(dtype=np.longdouble))

    def linearised(self) -> LeastSquares:
        require_finite(self.gradient)
        return least_squares(self.gradient, self.residuals)


Trace = Callable[[State, float], None]
"""Receives each state with its relative offset."""


class Outcome(NamedTuple):
    state: State
    solution: LeastSquares
    iterations: int
    offset: float
    code: int = 0
    message: str = "converged"


@dataclass(frozen=True, eq=False)
class GaussNewton:
    curve: Curve
    y: Array
    root_weights: Array
    control: NlsControl

    def _values(self, parameters: Array) -> tuple[Array, Array | None]:
        values, gradient = self.curve(parameters)
        require_finite(values)
        if len(values) not in (1, len(self.y)):
            raise RError("'qr' and 'y' must have the same number of rows")
        return np.broadcast_to(values, self.y.shape), gradient

    def state_at(self, parameters: Array, free: Array | slice = slice(None)) -> State:
        fitted, gradient = self._values(parameters)
        if gradient is None:
            columns = slopes(lambda at: self._values(at)[0], parameters, fitted, self.control)
            gradient = np.reshape(columns, (-1, len(fitted))).T
        roots = self.root_weights
        return State(
            parameters, fitted, gradient[:, free] * roots[:, None], roots * (self.y - fitted)
        )

    def run(self, start: Array, held: int | None = None, trace: Trace | None = None) -> Outcome:
        """``held`` is a parameter that keeps its starting value."""
        control, free = self.control, np.arange(len(start)) != held
        state, factor, iteration, last_offset = self.state_at(start, free), 1.0, 0, np.nan
        solution = state.linearised()
        if solution.rank < solution.width:
            raise RError("singular gradient matrix at initial parameter estimates")
        while True:
            floor = (len(self.y) - solution.width) * control.scaleOffset**2
            offset = np.sqrt(
                np.square(solution.effects).sum() / (floor + solution.residual_squares)
            )
            outcome = Outcome(state, solution, iteration, offset)
            if trace:
                trace(state, offset)
            if iteration >= control.maxiter:
                message = f"number of iterations exceeded maximum of {control.maxiter:g}"
                return outcome._replace(offset=last_offset, code=3, message=message)
            if offset <= control.tol:
                return outcome
            step = np.zeros(len(start))
            step[free] = solution.coefficients
            while True:
                trial = self.state_at(state.parameters + factor * step, free)
                solution = trial.linearised()
                if solution.rank < solution.width:
                    return Outcome(trial, solution, iteration, offset, 1, "singular gradient")
                if trial.deviance <= state.deviance:
                    break
                factor /= 2
                if not factor >= max(control.minFactor, sys.float_info.min):
                    message = (
                        f"step factor {factor:g} reduced below 'minFactor' of {control.minFactor:g}"
                    )
                    return outcome._replace(state=trial, code=2, message=message)
            state, factor, last_offset = trial, min(2 * factor, 1), offset
            iteration += 1


def require_finite(values: Array) -> None:
    if not np.isfinite(values).all():
        raise RError("Missing value or an infinity produced when evaluating the model")


def slopes(
    function: Callable[[Array], Array], parameters: Array, values: Array, control: NlsControl
) -> list[Array]:
    """The derivative in each parameter, by differences. ``values`` are those at the parameters."""
    central = control.nDcentral
    sizes = np.where(parameters == 0, 1, np.abs(parameters))
    steps = sizes * sys.float_info.epsilon ** (1 / (2 + central))
    return [
        (function(parameters + shift) - (function(parameters - shift) if central else values))
        / (step * (1 + central))
        for shift, step in zip(np.diag(steps), steps, strict=True)
    ]
