"""Covariances and confidence intervals of coefficients."""

import numpy as np

from rformula.models.linear.anova_table import t_quantile
from rformula.models.lm.fit import LmFit
from rformula.models.lm.summary import LmSummary, response_names
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.indexing.extraction import subset, take_data
from rformula.values.text.number_text import format_numbers


def require_level(level: float) -> None:
    if not 0 <= level <= 1:
        raise RError("'level' must be a number between 0 and 1", hint="For 95%, write 0.95.")


def percent_labels(level: float) -> list[str]:
    """``2.5 %`` and ``97.5 %``."""
    tail = (1 - level) / 2
    return [
        f"{text.strip()} %"
        for text in format_numbers([100 * tail, 100 * (1 - tail)], 3, scipen=100)
    ]


@r_function("vcov.lm")
def vcov_lm(object: LmFit, complete: bool = True, *, dots: Dots) -> Vector:
    names, kept = list(object.coefficient_names), object.solution.kept
    covariance = object.covariance() if object.coefficients.ndim == 1 else None
    if covariance is None:
        residuals = object.deviance_residuals
        between = residuals.T @ residuals / object.df_residual
        covariance = np.kron(between, object.covariance() / object.dispersion)
        responses = response_names(object) or [""] * len(between)
        kept = np.flatnonzero(np.tile(~object.aliased, len(between)))
        names = [f"{response}:{name}" for response in responses for name in names]
    if not complete:
        covariance, names = covariance[np.ix_(kept, kept)], [names[place] for place in kept]
    return from_array(covariance, names, names)


@r_function("vcov.summary.lm")
def vcov_summary_lm(object: LmSummary, complete: bool = True, *, dots: Dots) -> Vector:
    return vcov_lm(object.fit, complete, dots=dots)


def _wald(ctx: Context, model: RValue, parm: RValue | None, level: float, df: float) -> Vector:
    require_level(level)
    estimates, covariance = as_double(ctx.call("coef", model)), as_double(ctx.call("vcov", model))
    names = estimates.names_vector or dimnames_of(covariance)[0] or Character.of([])
    chosen = (
        names if parm is None else parm if isinstance(parm, Character) else subset(names, [parm])
    )
    assert isinstance(chosen, Character)
    places = {name: place for place, name in reversed(list(enumerate(names.data)))}
    positions = np.array([places.get(name, -1) for name in chosen.data], np.intp)
    errors = take_data(Double(np.sqrt(covariance.shaped().diagonal())), positions)
    tail = (1 - level) / 2
    margins = np.outer(errors, t_quantile([tail, 1 - tail], df))
    bounds: Array = take_data(estimates, positions)[:, None] + margins
    return from_array(bounds, chosen.data, percent_labels(level))


@r_function("confint", generic=True)
def confint(
    ctx: Context, object: RValue, parm: RValue | None = None, level: float = 0.95, *, dots: Dots
) -> Vector:
    """Confidence intervals for coefficients; by default from the normal distribution."""
    return _wald(ctx, object, parm, level, np.inf)


@r_function("confint.lm")
def confint_lm(
    ctx: Context, object: RValue, parm: RValue | None = None, level: float = 0.95, *, dots: Dots
) -> Vector:
    return _wald(ctx, object, parm, level, as_double(ctx.call("df.residual", object)).data[0])
