"""Covariances and confidence intervals of coefficients."""

from collections.abc import Callable, Sequence

import numpy as np

from rformula.models.linear.anova_table import t_quantile
from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.models.lm.summary import LmSummary, response_names
from rformula.packages.stats.linear.fields import labelled
from rformula.runtime.binding import Unread, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import subset, take_data
from rformula.values.indexing.subscripts import select_along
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


def covariance_matrix(fit: LinearFit, complete: bool, dispersion: float | None = None) -> Vector:
    """Without ``complete``, the aliased coefficients are left out."""
    covariance, names = fit.covariance(dispersion), list(fit.coefficient_names)
    if isinstance(fit, LmFit) and fit.has_several_responses:
        between = fit.deviance_residuals.T @ fit.deviance_residuals / fit.df_residual
        covariance = np.kron(between, fit.covariance(1))
        responses = response_names(fit) or [""] * len(between)
        names = [f"{response}:{name}" for response in responses for name in names]
    if not complete:
        kept = np.flatnonzero(np.resize(~fit.aliased, len(names)))
        covariance, names = covariance[np.ix_(kept, kept)], [names[place] for place in kept]
    return from_array(covariance, names, names)


@r_function("vcov.lm")
def vcov_lm(object: LmFit, complete: bool = True, *, _: Unread) -> Vector:
    return covariance_matrix(object, complete)


@r_function("vcov.aov")
def vcov_aov(object: LmFit, complete: bool = False, *, _: Unread) -> Vector:
    return covariance_matrix(object, complete)


@r_function("vcov.summary.lm")
def vcov_summary_lm(object: LmSummary, complete: bool = True, *, _: Unread) -> Vector:
    return covariance_matrix(object.fit, complete)


ALL = Logical.of([True])
"""The default of ``parm``, for which NULL chooses nothing."""


def _require_plain(parm: RValue) -> None:
    if is_factor(parm) or (isinstance(parm, Vector) and parm.is_na().any()):
        raise UnsupportedError("rformula's confint() takes no factor and no NA as 'parm'")


def profiled(
    ctx: Context,
    names: Sequence[str],
    parm: RValue,
    labels: list[str],
    limits: Callable[[list[int]], Array],
) -> Vector:
    """What ``confint`` gives from a profile. ``limits`` has a row for each chosen place."""
    _require_plain(parm)
    every = Character.of(names)
    places = np.arange(len(names)) if parm is ALL else select_along(parm, len(names), every)
    ctx.message("Waiting for profiling to be done...")
    bounds = limits(places.tolist()).reshape(-1, 2)
    if len(bounds) == 1:
        return from_array(bounds[0], labels)
    return from_array(bounds, every.data[places], labels)


def _wald(ctx: Context, model: RValue, parm: RValue, level: float, df: float) -> Vector:
    _require_plain(parm)
    require_level(level)
    estimates, covariance = as_double(ctx.call("coef", model)), as_double(ctx.call("vcov", model))
    if len(covariance.dim or ()) != 2:
        raise RError("the model's vcov() is not a matrix")
    names = estimates.names_vector or dimnames_of(covariance)[0] or Character.of([])
    chosen = (
        names if parm is ALL else parm if isinstance(parm, Character) else subset(names, [parm])
    )
    assert isinstance(chosen, Character)
    places = {name: place for place, name in reversed(list(enumerate(names.data)))}
    positions = np.array([places.get(name, -1) for name in chosen.data], np.intp)
    errors = take_data(Double(np.sqrt(covariance.shaped().diagonal())), positions)
    tail = (1 - level) / 2
    margins = np.outer(errors, t_quantile([tail, 1 - tail], df))
    bounds: Array = take_data(estimates, positions)[:, None] + margins
    return labelled(bounds, chosen, Character.of(percent_labels(level)))


@r_function("confint", generic=True)
def confint(
    ctx: Context, object: RValue, parm: RValue = ALL, level: float = 0.95, *, _: Unread
) -> Vector:
    """Confidence intervals for coefficients; by default from the normal distribution."""
    return _wald(ctx, object, parm, level, np.inf)


@r_function("confint.lm")
def confint_lm(
    ctx: Context, object: RValue, parm: RValue = ALL, level: float = 0.95, *, _: Unread
) -> Vector:
    df = first_of(as_double(ctx.call("df.residual", object)), "object")
    return _wald(ctx, object, parm, level, df)
