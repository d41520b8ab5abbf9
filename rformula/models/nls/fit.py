"""A nonlinear model: its formula as a curve, its fit, and its profile intervals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rformula.models.nls.gauss_newton import GaussNewton, NlsControl, Outcome
from rformula.statistics.distributions.continuous import F_RATIO, STUDENT_T
from rformula.statistics.interpolation import invert_profile
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    Environment,
    RError,
    RValue,
    as_double,
)

_STEPS_TO_LIMIT = 5
LINEAR = ".lin"
"""The name of the parameters by which a partly linear model multiplies its columns."""


@dataclass(frozen=True, eq=False)
class NonlinearModel:
    formula: Call
    start: Mapping[str, Double]
    """A parameter may be a vector."""
    variables: Mapping[str, RValue]
    environment: Environment

    def scope(
        self, parameters: Array, variables: Mapping[str, RValue] | None = None
    ) -> Environment:
        scope, used = Environment(self.environment), 0
        scope.bindings.update({**self.variables, **(variables or {})})
        for name, value in self.start.items():
            scope.bindings[name] = Double(parameters[used : used + len(value)], value.attributes)
            used += len(value)
        return scope

    def values(
        self, ctx: Context, parameters: Array, variables: Mapping[str, RValue] | None = None
    ) -> Double:
        """The right-hand side, times the linear parameters if the model has them."""
        scope = self.scope(parameters, variables)
        values = as_double(ctx.evaluate(self.formula.args[-1], scope))
        if LINEAR not in self.start:
            return values
        multipliers = parameters[-len(self.start[LINEAR]) :]
        return Double(multipliers @ values.data.reshape(len(multipliers), -1))

    def solver(
        self, ctx: Context, y: Array, weights: Array | None, control: NlsControl
    ) -> GaussNewton:
        def curve(parameters: Array) -> tuple[Array, Array | None]:
            values = self.values(ctx, parameters)
            gradient = as_double(values.attr("gradient") or NULL)
            if len(gradient) != len(parameters) * len(y):
                return values.data, None
            return values.data, gradient.data.reshape(len(parameters), -1).T

        return GaussNewton(curve, y, root_weights(y, weights), control)


def root_weights(y: Array, weights: Array | None) -> Array:
    return np.ones(len(y)) if weights is None else np.sqrt(weights)


@dataclass(frozen=True, eq=False)
class NlsFit:
    model: NonlinearModel
    names: list[str]
    y: Array
    weights: Array | None
    control: NlsControl
    outcome: Outcome
    omitted: RValue | None

    @property
    def estimates(self) -> Array:
        return self.outcome.state.parameters

    @property
    def deviance(self) -> float:
        return self.outcome.state.deviance

    @property
    def observations(self) -> int:
        return len(self.y) if self.weights is None else int(np.count_nonzero(self.weights))

    @property
    def df_residual(self) -> int:
        return self.observations - len(self.names)

    @property
    def variance(self) -> float:
        return self.deviance / self.df_residual if self.df_residual > 0 else np.nan

    @property
    def unscaled_covariance(self) -> Array:
        if self.outcome.solution.rank < len(self.names):
            raise RError("singular gradient")
        return self.outcome.solution.unscaled_covariance

    @property
    def errors(self) -> Array:
        return np.asarray(np.sqrt(self.unscaled_covariance.diagonal() * self.variance))

    @property
    def log_likelihood(self) -> float:
        count = self.observations
        log_weights = 0 if self.weights is None else np.log(self.weights[self.weights != 0]).sum()
        return float(log_weights - count * (np.log(2 * np.pi * self.deviance / count) + 1)) / 2

    def profile_interval(self, ctx: Context, place: int, level: float) -> Array:
        """Each step is scaled from the last, to raise the root of F by about the same amount."""
        solver = self.model.solver(ctx, self.y, self.weights, self.control)
        limit = np.sqrt(F_RATIO.q(1 - (1 - level) / 4, 1, self.df_residual))
        values, roots, error = [self.estimates[place]], [0.0], self.errors[place]
        for sign in (-1, 1):
            last, last_root, guess = self.estimates, 0.0, self.estimates.copy()
            guess[place] += sign * limit / _STEPS_TO_LIMIT * error
            while abs(last_root) <= limit and abs(guess[place] - values[0]) <= 10 * limit * error:
                outcome = solver.run(guess, held=place)
                if outcome.code and not self.control.warnOnly:
                    raise RError(outcome.message)
                root = sign * np.sqrt((outcome.state.deviance - self.deviance) / self.variance)
                if not abs(root - last_root) >= 0.1 or len(values) > 200:
                    break
                found = outcome.state.parameters
                guess = found + (found - last) * limit / _STEPS_TO_LIMIT / abs(root - last_root)
                last, last_root = found, root
                values.append(found[place])
                roots.append(root)
        cutoffs = STUDENT_T.quantile([(1 - level) / 2, (1 + level) / 2], self.df_residual)
        return invert_profile(np.array(values), np.array(roots), cutoffs)
