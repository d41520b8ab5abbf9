"""A fitted linear model."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.models.linear.anova_table import chi_squared_p_values, f_p_values, with_na_first
from rformula.models.linear.fit import Candidates, LinearFit, Scoring, offset_like
from rformula.models.linear.least_squares import TOLERANCE, LeastSquares, least_squares
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
)
from rformula.values.numerics.summation import total

if TYPE_CHECKING:
    from rformula.models.glm.fit import GlmFit
from rformula.values import NULL
from rformula.values.factors import is_factor


def numeric_response(frame: ModelFrame) -> Array:
    """A vector, or a matrix with two or more columns."""
    response = frame.response
    if response is None:
        raise RError("incompatible dimensions", hint="The formula has no response before the '~'.")
    values = as_double(response).data
    return values if len(values) == frame.size else values.reshape((frame.size, -1), order="F")


@dataclass(frozen=True, kw_only=True, eq=False)
class LmFit(LinearFit):
    """With several responses, coefficients and residuals have a column for each."""

    residuals: Array

    @property
    def response(self) -> Array:
        return numeric_response(self.frame)

    @property
    def fitted(self) -> Array:
        offset = offset_like(self.frame, self.residuals)
        fitted: Array = response_less_offset(self.frame) - self.residuals
        return fitted if offset is None else fitted + offset

    @property
    def has_several_responses(self) -> bool:
        return self.residuals.ndim > 1

    def require_one_response(self, function: str) -> None:
        if self.has_several_responses:
            raise UnsupportedError(f"rformula's {function}() does not support several responses")

    def require_numbers(self, function: str) -> None:
        """R fits a factor's codes, but leaves the residuals NA and so tests nothing."""
        if is_factor(self.frame.response or NULL):
            raise UnsupportedError(f"rformula's {function}() takes no factor as the response")

    @property
    def solve_weights(self) -> Array | None:
        return self.frame.weights

    @cached_property
    def observations(self) -> int:
        weights = self.frame.weights
        return self.frame.size if weights is None else int(np.count_nonzero(weights))

    @cached_property
    def deviance_residuals(self) -> Array:
        weights = self.frame.weights
        return self.residuals if weights is None else (self.residuals.T * np.sqrt(weights)).T

    @cached_property
    def deviance(self) -> float:
        """The weighted residual sum of squares, over all responses."""
        return float(total(np.square(self.deviance_residuals).ravel()))

    @property
    def dispersion(self) -> float:
        return self.deviance / self.df_residual if self.df_residual else np.nan

    @property
    def is_essentially_perfect(self) -> bool:
        effects = self.solution.effects
        return bool(self.deviance < 1e-10 * np.vdot(effects, effects))

    def predict(self, ctx: Context, data: RValue) -> Vector:
        frame = self.new_frame(ctx, data)
        return from_array(self.linear_predictor(frame, self.coding.matrix(frame)))

    def log_likelihood(self, restricted: bool = False) -> float:
        """With the variance at its maximum-likelihood or restricted (REML) estimate."""
        count, weights = self.observations - restricted * self.rank, self.frame.weights
        log_weights = 0 if weights is None else np.log(weights[weights != 0]).sum()
        value = log_weights - count * (np.log(np.divide(2 * np.pi * self.deviance, count)) + 1)
        log_determinant = np.log(np.abs(self.solution.factor.diagonal())).sum()
        return float(value / 2 - restricted * log_determinant)

    def extract_aic(self, scale: float = 0, k: float = 2) -> float:
        self.require_one_response("extractAIC")
        return float(_misfit(self.deviance, self.frame.size, scale) + k * self.equivalent_df)

    def score_candidates(
        self, ctx: Context, candidates: Candidates, scoring: Scoring
    ) -> dict[str, Array]:
        if self.has_several_responses:
            verb = "add1" if candidates.adding else "drop1"
            raise RError(f"no '{verb}' method for \"mlm\" models")
        if scoring.test not in ("none", "Chisq", "F"):
            raise RError(
                "'arg' should be one of \u2018none\u2019, \u2018Chisq\u2019, \u2018F\u2019"
            )
        if self.is_essentially_perfect:
            ctx.warn("attempting model selection on an essentially perfect fit is nonsense")
        ranks, squares = _after_adding(candidates) if candidates.adding else self._after(candidates)
        if self.solution.reflections is not None and _hangs_on_last_bits(
            np.append(self.rank, ranks[1:]), np.append(self.deviance, squares[1:])
        ):
            squares = _squares_over_rows(candidates)
        count, scale, frame = candidates.frame.size, scoring.scale, candidates.frame
        if count == self.frame.size and ranks[0] == self.rank:
            # The sum over the rows, which is R's: a last bit decides how 12938.25 is rounded.
            squares = np.append(self.deviance, squares[1:])
        if frame.offset is not None and frame.weights is None:
            # R forgets the offset when it scores a model without columns.
            is_empty = ranks == 0
            is_empty[0] &= candidates.adding
            squares = np.where(is_empty, np.square(numeric_response(frame)).sum(), squares)
        gains = squares[0] - squares[1:] if candidates.adding else squares[1:] - squares[0]
        df = with_na_first(np.abs(ranks[1:] - ranks[0]))
        change = with_na_first(np.where(df[1:] == 0, 0, gains))
        misfit = _misfit(squares, self.frame.size if scoring.counts_own_rows else count, scale)
        columns = {"Df": df, "Sum of Sq": change, "RSS": squares}
        columns["Cp" if scale > 0 else "AIC"] = misfit + scoring.k * ranks
        if scoring.test == "Chisq":
            columns["Pr(>Chi)"] = chi_squared_p_values(np.abs(misfit - misfit[0]), df)
        elif scoring.test == "F":
            residual_df = self.df_residual - df * candidates.adding
            variance = (squares if candidates.adding else squares[0]) / residual_df
            ratio = np.where(df > 0, change / df / variance, NA_REAL)
            columns |= {"F value": ratio, "Pr(>F)": f_p_values(ratio, df, residual_df)}
        return columns

    def _after(self, dropping: Candidates) -> tuple[Array, Array]:
        """The rank and residual squares of the fit, and of it without each candidate."""
        solution = self.solution
        if solution.rank < solution.width:
            fits = [solution.on_columns(columns, TOLERANCE) for columns in dropping.column_sets()]
            ranks, squares = _ranks_and_squares([solution, *fits])
            return ranks, self.deviance + (squares - squares[0])
        widths = np.array([0, *map(len, dropping.changed)])
        return self.rank - widths, self.deviance + np.append(0, solution.gains(dropping.changed))


def as_least_squares(fit: LinearFit) -> LmFit:
    """An lm as it is, or the same model as a Gaussian glm with the identity link."""
    if isinstance(fit, LmFit):
        return fit
    family = cast("GlmFit", fit).family
    if (family.name, family.link.name) != ("gaussian", "identity"):
        raise UnsupportedError("rformula takes a glm for an lm only if it is Gaussian and linear")
    shared = {field.name: getattr(fit, field.name) for field in fields(LinearFit)}
    return LmFit(**shared, residuals=cast("GlmFit", fit).residuals_of("response"))


def response_less_offset(frame: ModelFrame) -> Array:
    response = numeric_response(frame)
    offset = offset_like(frame, response)
    return response if offset is None else response - offset


def _hangs_on_last_bits(ranks: Array, squares: Array) -> bool:
    """Whether two models tie, or a sum is a short decimal such as 343.295, to be rounded."""
    order = np.lexsort((squares, ranks))
    is_close = np.diff(squares[order]) <= 1e-10 * squares[order][1:]
    if (is_close & (np.diff(ranks[order]) == 0)).any():
        return True
    sums = np.append(squares[1:], np.abs(squares[1:] - squares[0])).tolist()
    return any(x and f"{x:.11e}"[8:13] == "00000" for x in sums)


def _squares_over_rows(candidates: Candidates) -> Array:
    """Fit each model afresh as R does, with the same rounding."""
    frame = candidates.frame
    design, target, weights = (
        candidates.coding.matrix(frame),
        response_less_offset(frame),
        frame.weights,
    )

    def squares(columns: Array) -> float:
        x = np.asfortranarray(design[:, columns])
        residuals = least_squares(x, target, weights).residuals(x, target, weights)
        return float(total(residuals**2 if weights is None else weights * residuals**2))

    return np.array([squares(columns) for columns in (candidates.base, *candidates.column_sets())])


def _after_adding(candidates: Candidates) -> tuple[Array, Array]:
    frame = candidates.frame
    widest = least_squares(
        candidates.coding.matrix(frame), response_less_offset(frame), frame.weights
    )
    if not widest.is_finite:
        raise RError("NA/NaN/Inf in 'x'")
    sets = [candidates.base, *candidates.column_sets()]
    return _ranks_and_squares([widest.on_columns(columns, TOLERANCE) for columns in sets])


def _ranks_and_squares(fits: list[LeastSquares]) -> tuple[Array, Array]:
    return np.array([fit.rank for fit in fits]), np.array([fit.residual_squares for fit in fits])


def _misfit(squares: Array | float, count: int, scale: float) -> Array:
    return np.asarray(squares / scale - count if scale > 0 else count * np.log(squares / count))
