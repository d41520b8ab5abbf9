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
        if not np.isfinite(values).all():
            raise RError("Missing value or an infinity produced when evaluating the model")
        if len(values) not in (1, len(self.y)):
            raise RError("'qr' and 'y' must have the same number of rows")
        return np.broadcast_to(values, self.y.shape), gradient

    def _state(self, parameters: Array, free: Array) -> State:
        fitted, known = self._values(parameters)
        central = self.control.nDcentral
        steps = np.where(parameters == 0, 1, np.abs(parameters)) * sys.float_info.epsilon ** (
            1 / (2 + central)
        )

        def slope(shift: Array, step: float) -> Array:
            below = self._values(parameters - shift)[0] if central else fitted
            return np.asarray(
                (self._values(parameters + shift)[0] - below) / (step * (1 + central))
            )

        if not len(fitted):
            raise RError("the model gives no values: check the formula and the data")
        if known is None:
            gradient = np.reshape(
                list(map(slope, np.diag(steps)[free], steps[free])), (-1, len(fitted))
            ).T
        else:
            gradient = known[:, free]
        return State(
            parameters,
            fitted,
            gradient * self.root_weights[:, None],
            self.root_weights * (self.y - fitted),
        )

    def run(
        self,
        start: Array,
        held: int | None = None,
        trace: Callable[[State, float], None] | None = None,
    ) -> Outcome:
        """``held`` is a parameter that keeps its starting value."""
        control, free = self.control, np.arange(len(start)) != held
        state, factor, iteration, offset = self._state(start, free), 1.0, 0, np.nan
        while True:
            solution = least_squares(state.gradient, state.residuals)
            if solution.rank < solution.width and not iteration:
                raise RError("singular gradient matrix at initial parameter estimates")
            noise = (
                len(self.y) - solution.width
            ) * control.scaleOffset**2 + solution.residual_squares
            outcome = Outcome(
                state, solution, iteration, np.sqrt(np.square(solution.effects).sum() / noise)
            )
            if trace:
                trace(state, outcome.offset)
            if solution.rank < solution.width:
                return outcome._replace(code=1, message="singular gradient")
            if iteration >= control.maxiter:
                return outcome._replace(
                    offset=offset,
                    code=3,
                    message=f"number of iterations exceeded maximum of {control.maxiter:g}",
                )
            if outcome.offset <= control.tol:
                return outcome
            step = np.zeros(len(start))
            step[free] = solution.coefficients
            while (
                trial := self._state(state.parameters + factor * step, free)
            ).deviance > state.deviance:
                if (factor := factor / 2) < control.minFactor:
                    message = (
                        f"step factor {factor:g} reduced below 'minFactor' of {control.minFactor:g}"
                    )
                    return outcome._replace(state=trial, code=2, message=message)
            state, factor, offset = trial, min(2 * factor, 1), outcome.offset
            iteration += 1
