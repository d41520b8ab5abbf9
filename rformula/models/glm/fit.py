"""A fitted generalised linear model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from rformula.models.glm.family import Family
from rformula.models.glm.irls import Estimate, Problem
from rformula.models.glm.single_terms import score_candidates
from rformula.models.linear.fit import Candidates, LinearFit, Scoring
from rformula.values import Array, Context, RValue, Vector, from_array
from rformula.values.factors import is_factor, levels_of, make_factor

ResidualKind = Literal["deviance", "pearson", "working", "response"]


@dataclass(frozen=True, kw_only=True, eq=False)
class GlmFit(LinearFit):
    problem: Problem
    estimate: Estimate
    null_deviance: float
    data: RValue | None = None
    """As given, for ``fit$data``."""

    @property
    def family(self) -> Family:
        return self.problem.family

    @property
    def deviance(self) -> float:
        return self.estimate.deviance

    @cached_property
    def observations(self) -> int:
        return int(np.count_nonzero(self.problem.response.weights))

    @property
    def df_null(self) -> int:
        return self.observations - self.terms.intercept

    @property
    def solve_weights(self) -> Array:
        return self.estimate.working_weights

    @cached_property
    def dispersion(self) -> float:
        return 1.0 if self.family.has_fixed_dispersion else self.pearson_dispersion

    @property
    def pearson_dispersion(self) -> float:
        """From the weights of the last solve, not those at the estimate."""
        used = self.solve_weights > 0
        squares = self.solve_weights[used] * self.residuals_of("working")[used] ** 2
        return float(squares.sum() / self.df_residual) if self.df_residual else np.nan

    @cached_property
    def aic(self) -> float:
        return (
            self.family.misfit(self.problem.response, self.estimate.mean, self.deviance)
            + 2 * self.rank
        )

    @cached_property
    def deviance_residuals(self) -> Array:
        (y, weights, *_), mean = self.problem.response, self.estimate.mean
        if not self.df_residual:
            return np.zeros(len(y))
        sizes = np.sqrt(np.maximum(self.family.unit_deviances(y, mean) * weights, 0))
        return np.asarray(np.where(y > mean, sizes, -sizes))

    def residuals_of(self, kind: ResidualKind) -> Array:
        (y, weights, *_), mean = self.problem.response, self.estimate.mean
        if kind == "deviance":
            return self.deviance_residuals
        if kind == "working":
            return self.problem.working_residuals(self.estimate)
        scale = np.sqrt(weights) / np.sqrt(self.family.variance(mean)) if kind == "pearson" else 1
        return np.asarray((y - mean) * scale)

    def extract_aic(self, scale: float = 0, k: float = 2) -> float:
        return self.aic + (k - 2) * self.rank - 2 * self.family.shape_parameters

    def score_candidates(
        self, ctx: Context, candidates: Candidates, scoring: Scoring
    ) -> dict[str, Array]:
        return score_candidates(ctx, self, candidates, scoring)

    @property
    def class_levels(self) -> list[str] | None:
        """Of a factor response. All levels but the first count as success."""
        response = self.frame.response
        if response is None or not is_factor(response):
            return None
        levels: list[Any] = levels_of(response)
        return levels if len(levels) == 2 else [levels[0], f"not {levels[0]}"]

    def _means(self, ctx: Context, data: RValue) -> Array:
        frame = self.new_frame(ctx, data)
        return self.family.link.mean(self.linear_predictor(frame, self.coding.matrix(frame)))

    def predict(self, ctx: Context, data: RValue) -> Vector:
        means, levels = self._means(ctx, data), self.class_levels
        return (
            from_array(means)
            if levels is None
            else make_factor(np.where(np.isnan(means), -1, means > 0.5), levels)
        )

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        if self.class_levels is None:
            return super().probabilities(ctx, data)
        means = self._means(ctx, data)
        return np.column_stack([1 - means, means])
