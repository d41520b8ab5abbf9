"""A fitted support vector machine, with the scaling around it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rformula.models.features import Features, complete_rows
from rformula.models.fit import Fit
from rformula.models.predictors import Predictors, require_finite, spread
from rformula.models.svm.machine import Machine
from rformula.models.svm.probability import class_probabilities
from rformula.models.svm.validation import Calibration, CrossValidation
from rformula.values import NA_LOGICAL, Array, Context, Double, Logical, RError, RValue, Vector
from rformula.values.factors import make_factor
from rformula.values.numerics.summation import one_pass_mean, total


class Scaling(NamedTuple):
    """Of the chosen columns, to the last bit as ``scale`` does it: the solver is that touchy."""

    is_scaled: Array
    centres: Array
    spreads: Array

    @classmethod
    def learn(cls, x: Array, is_scaled: Array) -> "Scaling":
        centres = one_pass_mean(chosen := x[:, is_scaled])
        squares = total(np.square(chosen - centres))
        return cls(is_scaled, centres, np.sqrt(squares / max(len(x) - 1, 1)))

    def apply(self, x: Array) -> Array:
        scaled = np.array(x, order="C")
        with np.errstate(all="ignore"):
            scaled[:, self.is_scaled] = (x[:, self.is_scaled] - self.centres) / self.spreads
        return scaled


@dataclass(frozen=True, kw_only=True, eq=False)
class SvmFit(Fit):
    machine: Machine
    features: Features | None
    """None for a fit to ``x`` and ``y``."""
    names: list[str] | None
    rows: Predictors
    omitted: RValue | None
    levels: list[str] | None
    x_scaling: Scaling
    y_scaling: Scaling | None
    x: Array
    """The scaled training rows."""
    y: Array
    """Class codes, or the response as given."""
    calibration: Calibration | None
    validation: CrossValidation | None

    @property
    def class_levels(self) -> list[str] | None:
        return self.levels

    def as_given(self, name: str) -> Any:
        """An option as the user gave it, which may be a whole vector."""
        problem = self.machine.problem
        used = problem.gamma if name == "gamma" else getattr(problem.options, name)
        return self.spec.options.get(name, float(used) if isinstance(used, int) else used)

    @cached_property
    def training_values(self) -> Array:
        return self.machine.decision_values(self.x)

    def scaled_validation(self) -> CrossValidation:
        """With errors in the response's own units."""
        assert self.validation is not None
        by_fold, overall, correlation = self.validation
        factor = float(self.y_scaling.spreads[0]) ** 2 if self.y_scaling else 1.0
        return CrossValidation(by_fold * factor, overall * factor, correlation)

    def new_matrix(self, ctx: Context, data: RValue) -> Array:
        """Unscaled, with NaN where values are missing."""
        if self.features:
            return self.features.new_matrix(ctx, data)[0]
        x = Predictors.of(ctx, data).matrix()
        if x.shape[1] != self.x.shape[1]:
            raise RError("test data does not match model !")
        return x

    def decision_values(self, x: Array) -> Array:
        require_finite(x, 20)
        return self.machine.decision_values(self.x_scaling.apply(x))

    def decide(self, values: Array) -> Array:
        """Class codes, or predictions on the response's scale."""
        decided = self.machine.decide(values)
        if self.y_scaling:
            decided = decided * self.y_scaling.spreads + self.y_scaling.centres
        return decided

    def shares(self, values: Array) -> Array:
        """Probabilities, with the classes in the machine's order."""
        if self.calibration is None or not self.levels:
            raise RError(
                "this svm gives no class probabilities", hint="Fit with probability = TRUE."
            )
        slopes, intercepts, _ = self.calibration
        return class_probabilities(values, slopes, intercepts, len(self.machine.labels))

    def as_response(self, decided: Array) -> Vector:
        if self.machine.problem.is_regression:
            return Double(decided)
        if self.levels:
            return make_factor(decided, self.levels)
        return Logical.of(np.where(decided < 0, NA_LOGICAL, decided))

    def predict(self, ctx: Context, data: RValue) -> Vector:
        is_complete = complete_rows(x := self.new_matrix(ctx, data))
        return self.as_response(
            spread(self.decide(self.decision_values(x[is_complete])), is_complete)
        )

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        is_complete = complete_rows(x := self.new_matrix(ctx, data))
        shares = self.shares(self.decision_values(x[is_complete]))
        by_level = np.zeros((len(shares), len(self.levels or ())))
        by_level[:, self.machine.labels] = shares
        return spread(by_level, is_complete)
