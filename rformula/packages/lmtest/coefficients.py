"""Tests of coefficients and of nested models, with any covariance."""

from itertools import pairwise
from typing import Literal, cast

import numpy as np

from rformula.models.linear.anova_table import (
    AnovaTable,
    chi_squared_p_values,
    f_p_values,
    t_p_values,
    t_quantile,
    with_na_first,
)
from rformula.models.linear.term_tests import wald_statistic
from rformula.packages.stats.linear.intervals import percent_labels, require_level
from rformula.runtime.binding import CallSite, Dots, Unread, r_function
from rformula.syntax.deparser import deparse
from rformula.syntax.parser import parse_expression
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Function,
    List,
    Number,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of, keep_attributes
from rformula.values.frames import row_count


def _number(ctx: Context, function: str, model: RValue) -> float:
    values = as_double(ctx.call(function, model)).data
    return float(values[0]) if len(values) else np.nan


def _estimates(
    ctx: Context, model: RValue, covariance: RValue | None, dots: Dots
) -> tuple[list[str], Array, Array]:
    """The names, values and covariance of the coefficients that the covariance has."""
    if isinstance(covariance, Function):
        covariance = ctx.call(covariance, model, *dots.unnamed, **dots.named)
    else:
        dots.pass_over(ctx)
    matrix = covariance or ctx.call("vcov", model)
    estimates = as_double(ctx.call("coef", model))
    if not isinstance(matrix, Double) or matrix.dim != (row_count(matrix),) * 2:
        raise RError("the covariance must be a square matrix or a function")
    labels = dimnames_of(matrix)[1]
    names = labels.to_list() if estimates.dim and labels else estimates.names or []
    known = names[: row_count(matrix)] if labels is None else labels.to_list()
    shared = [name for name in names if name in known]
    if not shared:
        raise RError("the covariance matrix has none of the model's coefficients")
    places = [known.index(name) for name in shared]
    values = estimates.data[[names.index(name) for name in shared]]
    return shared, values, matrix.shaped()[np.ix_(places, places)]


def _reference_df(ctx: Context, model: RValue, df: float | None) -> float:
    """Infinite for the normal distribution."""
    if df is None:
        df = np.inf if model.inherits("glm") else _number(ctx, "df.residual", model)
    return df if df > 0 else np.inf


@r_function("coeftest", rename={"vcov_": "vcov."}, lacks=["save"])
def coeftest(
    ctx: Context, x: RValue, vcov_: RValue | None = None, df: float | None = None, *, dots: Dots
) -> RValue:
    """The table of coefficients, with standard errors from any covariance."""
    names, estimates, covariance = _estimates(ctx, x, vcov_, dots)
    errors, df = np.sqrt(np.diag(covariance)), _reference_df(ctx, x, df)
    letter = "t" if df < np.inf else "z"
    table = np.column_stack([estimates, errors, estimates / errors])
    table = np.column_stack([table, t_p_values(table[:, 2], df)])
    headings = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    extras = {
        "class": "coeftest",
        "method": f"{letter} test of coefficients",
        "df": int(df) if df % 1 == 0 else df,
    }
    attributes = {name: to_value(value) for name, value in extras.items()}
    kept = ["nobs"] if x.inherits("mlm") else ["nobs", "logLik"]
    attributes |= {name: ctx.call(name, x) for name in kept if ctx.find_method(name, x)}
    result = from_array(table, names, headings)
    return result.with_attributes((result.attributes or {}) | attributes)


@r_function("print.coeftest", visibility="invisible")
def print_coeftest(ctx: Context, x: Double, dots: Dots) -> RValue:
    ctx.write(f"\n{as_character(x.attr('method') or to_value('Test')).data[0]}:\n\n")
    ctx.call("printCoefmat", x.with_attributes(keep_attributes(x, "dim", "dimnames")), **dots.named)
    ctx.write("\n")
    return x


@r_function("coef.coeftest")
def coef_coeftest(ctx: Context, object: Double, _: Unread) -> RValue:
    return Double(object.data[: row_count(object)]).with_attr("names", ctx.call("rownames", object))


@r_function("df.residual.coeftest", "nobs.coeftest", "logLik.coeftest")
def kept_with_table(site: CallSite, object: Double, _: Unread) -> RValue:
    return object.attr(site.name.partition(".")[0]) or NULL


@r_function("coefci", rename={"vcov_": "vcov."})
def coefci(
    ctx: Context,
    x: RValue,
    parm: RValue | None = None,
    level: float = 0.95,
    vcov_: RValue | None = None,
    df: float | None = None,
    *,
    dots: Dots,
) -> RValue:
    """Wald's confidence intervals, with standard errors from any covariance."""
    names, estimates, covariance = _estimates(ctx, x, vcov_, dots)
    errors = np.sqrt(np.diag(covariance))
    return _intervals(ctx, names, estimates, errors, _reference_df(ctx, x, df), parm, level)


@r_function("confint.coeftest")
def confint_coeftest(
    ctx: Context, object: Double, parm: RValue | None = None, level: float = 0.95
) -> RValue:
    if not object.inherits("coeftest"):
        raise RError("'object' is not a result of coeftest()")
    names, df = as_character(ctx.call("rownames", object)).to_list(), object.attr("df")
    estimates, errors = object.shaped().T[:2]
    return _intervals(
        ctx, names, estimates, errors, as_double(df).data[0] if df else np.inf, parm, level
    )


def _intervals(
    ctx: Context,
    names: list[str],
    estimates: Array,
    errors: Array,
    df: float,
    parm: RValue | None,
    level: float,
) -> RValue:
    require_level(level)
    margins = np.outer(errors, t_quantile((1 + np.array([-level, level])) / 2, df))
    table = from_array(estimates[:, None] + margins, names, percent_labels(level))
    return table if parm is None else ctx.call("[", table, parm, True, drop=False)


def _has_intercept(ctx: Context, model: RValue) -> bool:
    return bool(as_double(ctx.call("terms", model).attr("intercept") or NULL).data.all())


def _refitted(ctx: Context, model: RValue, formula: RValue, env: Environment) -> RValue:
    """On no more rows than the model has, though it loses the variable that cost it some."""
    call = cast(Call, ctx.call("update", model, formula, evaluate=False))
    changed = ctx.evaluate(call, env)
    if _number(ctx, "nobs", changed) <= _number(ctx, "nobs", model):
        return changed
    rows = ctx.call("row.names", ctx.call("model.frame", model))
    return ctx.evaluate(call.with_argument("subset", rows), env)


def _models(ctx: Context, site: CallSite, first: RValue, dots: Dots) -> list[RValue]:
    """Each further one is a fit, or a change to the one before: a formula, or terms to drop."""
    dots.refuse(site.name, [None])  # type: ignore[list-item]
    models = [first]
    is_wald_through_origin = site.name == "waldtest" and not _has_intercept(ctx, first)
    null = Call.to("~", Symbol("."), Double.of([not is_wald_through_origin]))
    for change in dots.values or [null]:
        if isinstance(change, Number):
            labels = ctx.call("terms", models[-1]).attr("term.labels")
            change = ctx.call("[", labels, change)
        if isinstance(change, Character):
            text = " - ".join([". ~ .", *map(str, change.to_list())])
            change = parse_expression(text)
        if not isinstance(change, List):
            formula = ctx.call("as.formula", change)
            change = _refitted(ctx, models[-1], formula, site.env)
        models.append(change)
    if len({_number(ctx, "nobs", model) for model in models}) > 1:
        raise RError("models were not all fitted to the same size of dataset")
    return models


def _comparison(ctx: Context, title: str, models: list[RValue], columns: dict[str, Array]) -> List:
    formulas = ("\n".join(deparse(ctx.call("formula", m).with_attributes(None))) for m in models)
    listed = "\n".join(f"Model {number}: {text}" for number, text in enumerate(formulas, 1))
    return AnovaTable(None, columns, [f"{title}\n", listed]).as_r()


def _wald(ctx: Context, pair: tuple[RValue, RValue], covariance: RValue | None) -> float:
    small, large = sorted(pair, key=lambda model: len(ctx.call("coef", model)))
    kept = set(as_double(ctx.call("coef", small)).names or ())
    names, estimates, matrix = _estimates(ctx, large, covariance, Dots([], ()))
    if not kept <= set(as_double(ctx.call("coef", large)).names or ()):
        raise RError("nesting of models cannot be determined")
    known = ~np.isnan(estimates)
    rows = np.eye(len(names))[np.array([name not in kept for name in names]) & known][:, known]
    return wald_statistic(estimates[known], matrix[np.ix_(known, known)], rows, np.zeros(len(rows)))


@r_function("waldtest", lacks=["name"])
def waldtest(
    ctx: Context,
    site: CallSite,
    object: RValue,
    dots: Dots,
    vcov: RValue | None = None,
    test: Literal["F", "Chisq"] | None = None,
) -> List:
    """Wald's tests between successive nested models."""
    models = _models(ctx, site, object, dots)
    if len(models) > 2 and vcov is not None and not isinstance(vcov, Function):
        raise RError("to compare more than 2 models `vcov.' needs to be a function")
    residual_df = np.array([_number(ctx, "df.residual", model) for model in models])
    df = with_na_first(-np.diff(residual_df))
    statistics = with_na_first([_wald(ctx, pair, vcov) for pair in pairwise(models)])
    columns = {"Res.Df": residual_df, "Df": df}
    if test == "F" or (test is None and object.inherits("lm")):
        ratios, fewer = statistics / np.abs(df), np.minimum(residual_df, np.roll(residual_df, 1))
        columns |= {"F": ratios, "Pr(>F)": f_p_values(ratios, np.abs(df), fewer)}
    else:
        columns |= {"Chisq": statistics, "Pr(>Chisq)": chi_squared_p_values(statistics, np.abs(df))}
    return _comparison(ctx, "Wald test", models, columns)


@r_function("lrtest", lacks=["name"])
def lrtest(ctx: Context, site: CallSite, object: RValue, dots: Dots) -> List:
    """Likelihood ratio tests between successive nested models."""
    models = _models(ctx, site, object, dots)
    likelihoods = [as_double(ctx.call("logLik", model)) for model in models]
    values = np.array([likelihood.data[0] for likelihood in likelihoods])
    sizes = np.array([as_double(ctx.call("attr", each, "df")).data[0] for each in likelihoods])
    df, statistics = with_na_first(np.diff(sizes)), with_na_first(2 * np.abs(np.diff(values)))
    columns = {"#Df": sizes, "LogLik": values, "Df": df, "Chisq": statistics}
    columns["Pr(>Chisq)"] = np.where(
        df == 0, 1.0 * (statistics == 0), chi_squared_p_values(statistics, np.abs(df))
    )
    return _comparison(ctx, "Likelihood ratio test", models, columns)
