"""The numbers of ``summary.lm``."""

from dataclasses import dataclass, replace

import numpy as np

from rformula.formula.terms import variable_label
from rformula.models.linear.anova_table import f_p_values, t_p_values
from rformula.models.linear.fit import offset_like
from rformula.models.linear.least_squares import LeastSquares
from rformula.models.lm.fit import LmFit
from rformula.values import Array, Call, Context, RValue, Symbol, Vector
from rformula.values.attributes import dimnames_of

COEFFICIENT_COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")


@dataclass(frozen=True, eq=False)
class LmSummary:
    fit: LmFit
    call: RValue
    coefficients: Array
    """A row for each coefficient that is not aliased, in `COEFFICIENT_COLUMNS`."""
    row_names: list[str]
    column_names: tuple[str, ...]
    sigma: float
    r_squared: float
    adjusted_r_squared: float
    f_statistic: tuple[float, float, float] | None
    """With its two degrees of freedom. None if there is nothing but an intercept."""
    correlation: Array | None = None
    symbolic_correlation: bool = False

    @property
    def f_p_value(self) -> float | None:
        return None if self.f_statistic is None else float(f_p_values(*self.f_statistic))


def summarise(ctx: Context, fit: LmFit) -> LmSummary:
    variance, solution = np.float64(fit.dispersion), fit.solution
    explained, fitted = _explained_squares(fit)
    if fit.rank and variance < (fitted.mean() ** 2 + fitted.var()) * 1e-30:
        ctx.warn("essentially perfect fit: summary may be unreliable")
    estimates = fit.coefficients[solution.kept]
    errors = np.sqrt(solution.unscaled_covariance.diagonal() * variance)
    ratios = estimates / errors
    table = np.column_stack([estimates, errors, ratios, t_p_values(ratios, fit.df_residual)])
    r_squared, adjusted, f_statistic = 0.0, 0.0, None
    if fit.rank and (model_df := fit.rank - fit.terms.intercept):
        r_squared = explained / (explained + fit.deviance)
        total_df = np.float64(fit.observations - fit.terms.intercept)
        adjusted = 1 - (1 - r_squared) * (total_df / fit.df_residual)
        f_statistic = (explained / model_df / variance, float(model_df), float(fit.df_residual))
    return LmSummary(
        fit,
        fit.call,
        table,
        fit.kept_names,
        COEFFICIENT_COLUMNS,
        np.sqrt(variance),
        r_squared,
        adjusted,
        f_statistic,
    )


def _explained_squares(fit: LmFit) -> tuple[np.float64, Array]:
    fitted, weights = fit.fitted, fit.frame.weights
    offset = offset_like(fit.frame, fitted)
    if offset is not None:
        fitted = fitted - offset
    centred = fitted - np.average(fitted, weights=weights) if fit.terms.intercept else fitted
    squares = np.square(centred)
    return np.float64((squares if weights is None else squares * weights).sum()), fitted


def response_names(fit: LmFit) -> list[str] | None:
    """The column names of a matrix response."""
    labels = dimnames_of(fit.frame.table.data[0])[1]
    return None if labels is None else labels.to_list()


def by_response(fit: LmFit) -> dict[str, LmFit]:
    """A fit with several responses as one fit for each, by name."""
    count, width = fit.residuals.shape[1], fit.solution.width
    names, written = response_names(fit) or [""] * count, fit.terms.variables[0]
    is_bound = isinstance(written, Call) and written.name == "cbind" and len(written.args) == count
    if isinstance(written, Call) and is_bound and not any(names):
        names = list(map(variable_label, written.args))
    fits = {}
    for place, name in enumerate(name or f"Y{n}" for n, name in enumerate(names, 1)):
        whole, columns = fit.solution, [*range(width), width + place]
        solution = LeastSquares(whole.pivot, whole.rank, whole.triangle[:, columns])
        table = fit.frame.table
        response: Vector = table.data[0].like(table.data[0].shaped()[:, place])
        table = type(table).of([response, *table.data[1:]]).with_attributes(table.attributes)
        formula = Call.to("~", Symbol(name), _written_right_side(fit))
        fits[name] = replace(
            fit,
            call=fit.call.with_argument("formula", formula),
            frame=replace(fit.frame, table=table),
            solution=solution,
            coefficients=fit.coefficients[:, place],
            residuals=fit.residuals[:, place],
        )
    return fits


def _written_right_side(fit: LmFit) -> RValue:
    written = fit.call.argument("formula")
    is_literal = isinstance(written, Call) and written.name == "~"
    return (written if isinstance(written, Call) and is_literal else fit.terms.formula).args[-1]
