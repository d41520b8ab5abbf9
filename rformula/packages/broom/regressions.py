"""Linear and generalised linear models."""

from typing import Any, Literal

import numpy as np

from rformula.models.linear.anova_table import t_quantile
from rformula.models.lm.fit import LmFit
from rformula.models.lm.summary import LmSummary, by_response
from rformula.models.nls.fit import NlsFit
from rformula.packages.broom.generics import stacked, tibble_from
from rformula.packages.stats.linear.summary import table_parts
from rformula.runtime.binding import Unread, r_function
from rformula.runtime.model_calls import as_record
from rformula.statistics.distributions.continuous import F_RATIO
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Context,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_integer,
    as_list,
    unwrap,
)
from rformula.values.frames import make_frame, row_count, row_labels
from rformula.values.indexing.extraction import field

_COEFFICIENT_COLUMNS = ("estimate", "std.error", "statistic", "p.value")


def coefficient_columns(table: RValue, terms: list[str] | None = None) -> dict[str, Any]:
    """From the matrix that a summary holds. Terms that it lacks are aliased, and get NA."""
    values, listed, _ = table_parts(table)
    cells = np.vstack([values, np.full(values.shape[1], NA_REAL)])
    rows = [listed.index(term) if term in listed else -1 for term in terms or listed]
    return {"term": terms or listed} | dict(zip(_COEFFICIENT_COLUMNS, cells[rows].T, strict=False))


def _interval_columns(ctx: Context, model: RValue, level: float) -> dict[str, Any]:
    # The call is a promise, so that the message of a profile can be silenced.
    later = Promise(NULL, ctx.global_env, lambda _: ctx.call("confint", model, level=level))
    low, high = as_double(ctx.call("suppressMessages", later)).data.reshape(2, -1)
    return {"conf.low": low, "conf.high": high}


@r_function("tidy.lm", "tidy.glm", "tidy.nls", "tidy.rlm", "tidy.coeftest")
def tidy_regression(
    ctx: Context,
    x: RValue,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
    *,
    _: Unread,
) -> List:
    table = (
        x
        if x.inherits("coeftest")
        else field(ctx.call("summary.lm" if x.inherits("aov") else "summary", x), "coefficients")
    )
    columns = coefficient_columns(table, as_double(ctx.call("coef", x)).names)
    if conf_int:
        columns |= _interval_columns(ctx, x, conf_level)
    if exponentiate and (x.inherits("rlm") or not x.inherits("lm")):
        ctx.pass_over(["exponentiate"])
    elif exponentiate:
        scaled = {"estimate", "conf.low", "conf.high"} & columns.keys()
        columns |= {name: np.exp(columns[name]) for name in scaled}
    return tibble_from(columns)


@r_function("tidy.mlm")
def tidy_responses(
    ctx: Context, x: LmFit, conf_int: bool = False, conf_level: float = 0.95, *, _: Unread
) -> RValue:
    if not x.has_several_responses:
        raise RError("'x' must be a fit with several responses")
    return stacked(
        ctx,
        "response",
        {
            name: ctx.call("tidy.lm", as_record(fit), conf_int, conf_level)
            for name, fit in by_response(x).items()
        },
    )


@r_function("tidy.summary.lm")
def tidy_summary(x: List, conf_int: bool = False, conf_level: float = 0.95, *, _: Unread) -> List:
    columns = coefficient_columns(field(x, "coefficients"))
    if conf_int:
        quantile = t_quantile((1 + conf_level) / 2, unwrap(x, LmSummary).fit.df_residual)
        margins = quantile * columns["std.error"]
        columns |= {
            "conf.low": columns["estimate"] - margins,
            "conf.high": columns["estimate"] + margins,
        }
    return tibble_from(columns)


@r_function("tidy.polr")
def tidy_polr(ctx: Context, x: List) -> List:
    columns = coefficient_columns(field(ctx.call("summary", x), "coefficients"))
    kinds = ["coefficient"] * len(field(x, "coefficients")) + ["scale"] * len(field(x, "zeta"))
    return tibble_from(columns | {"coef.type": kinds})


@r_function("tidy.Arima", "tidy.fitdistr")
def tidy_estimates(ctx: Context, x: List) -> List:
    estimates, covariance = (as_double(ctx.call(name, x)) for name in ("coef", "vcov"))
    if covariance.dim != (len(estimates),) * 2:
        raise UnsupportedError("rformula's tidy() needs a variance for every coefficient")
    errors = np.sqrt(covariance.shaped().diagonal())
    return tibble_from({"term": estimates.names, "estimate": estimates, "std.error": errors})


def _fit_columns(summary: RValue) -> dict[str, Any]:
    test = as_double(field(summary, "fstatistic")).to_list() or [NA_REAL] * 3
    columns = {name: field(summary, name) for name in ("r.squared", "adj.r.squared", "sigma")}
    chance = NA_REAL if np.isnan(test[0]) else F_RATIO.p(*test, lower=False)
    return columns | {"statistic": test[0], "p.value": chance, "df": test[1]}


def _likelihood_columns(ctx: Context, model: RValue) -> dict[str, Any]:
    names = ("logLik", "AIC", "BIC", "deviance", "df.residual", "nobs")
    kinds = (*[as_double] * 4, as_integer, as_integer)
    return {
        name: kind(ctx.call(name, model)).bare() for name, kind in zip(names, kinds, strict=True)
    }


@r_function("glance.lm")
def glance_lm(ctx: Context, x: List, _: Unread) -> List:
    return tibble_from(_fit_columns(ctx.call("summary", x)) | _likelihood_columns(ctx, x))


@r_function("glance.summary.lm")
def glance_summary(x: List, _: Unread) -> List:
    rank, freedom, _ = as_integer(field(x, "df")).to_list()
    return tibble_from(_fit_columns(x) | {"df.residual": freedom, "nobs": float(rank + freedom)})


@r_function("glance.aov")
def glance_aov(ctx: Context, x: List, _: Unread) -> List:
    columns = _likelihood_columns(ctx, x)
    del columns["df.residual"]
    return tibble_from(columns | {"r.squared": field(ctx.call("summary.lm", x), "r.squared")})


def _with_classed_likelihood(ctx: Context, model: RValue) -> dict[str, Any]:
    """broom leaves the class on this column for the models of MASS."""
    return _likelihood_columns(ctx, model) | {"logLik": ctx.call("logLik", model)}


@r_function("glance.rlm")
def glance_rlm(ctx: Context, x: List, _: Unread) -> List:
    columns = {"sigma": field(x, "s"), "converged": field(x, "converged")}
    return tibble_from(columns | _with_classed_likelihood(ctx, x) | {"df.residual": None})


@r_function("glance.nls")
def glance_nls(ctx: Context, x: List, _: Unread) -> List:
    outcome = {name: field(field(x, "convInfo"), name) for name in ("isConv", "finTol")}
    return tibble_from({"sigma": ctx.call("sigma", x)} | outcome | _likelihood_columns(ctx, x))


@r_function("glance.glm")
def glance_glm(ctx: Context, x: List, _: Unread) -> List:
    null = {"null.deviance": field(x, "null.deviance"), "df.null": as_integer(field(x, "df.null"))}
    likelihood = _with_classed_likelihood if x.inherits("negbin") else _likelihood_columns
    return tibble_from(null | likelihood(ctx, x))


def _data_columns(ctx: Context, data: RValue) -> dict[str, Any]:
    """A frame's columns, after its row names if they are more than 1 to n."""
    frame = data if data.inherits("data.frame") else ctx.call("as.data.frame", data)
    labels = row_labels(frame)
    is_numbered = labels.to_list() == [str(row + 1) for row in range(len(labels))]
    return ({} if is_numbered else {".rownames": labels}) | dict(as_list(frame).items())


def _diagnostics(ctx: Context, model: List, residual_type: dict[str, str]) -> dict[str, Any]:
    if (as_double(ctx.call("weights", model)).data == 0).any():
        raise UnsupportedError("rformula's augment() does not support weights of zero")
    return {
        ".hat": ctx.call("hatvalues", model),
        ".sigma": field(ctx.call("influence", model, **{"do.coef": False}), "sigma"),
        ".cooksd": ctx.call("cooks.distance", model),
        ".std.resid": ctx.call("rstandard", model, **residual_type),
    }


def joined(ctx: Context, data: RValue, added: dict[str, Any]) -> List:
    if row_count(data) != len(next(iter(added.values()))):
        raise RError("the data must have one row for each observation of the model")
    return tibble_from(_data_columns(ctx, data) | added)


def _response_in(ctx: Context, model: List, data: RValue) -> Array | None:
    formula: Any = ctx.call("formula", model)
    if not set(as_character(ctx.call("all.vars", formula.args[0])).data) <= set(
        as_list(data).names or ()
    ):
        return None
    return as_double(ctx.call("eval", formula.args[0], data, formula.attr(".Environment"))).data


@r_function("augment.lm", rename={"conf_level": "conf.level"}, snake_case=True)
def augment_lm(
    ctx: Context,
    x: List,
    data: List | None = None,
    newdata: List | None = None,
    se_fit: bool = False,
    interval: Literal["none", "confidence", "prediction"] = "none",
    conf_level: float = 0.95,
    *,
    _: Unread,
) -> List:
    options = {"interval": interval, "level": conf_level, "se.fit": True}
    predicted = ctx.call("predict", x, *[newdata] * (newdata is not None), **options)
    cells = as_double(field(predicted, "fit")).data.reshape(1 if interval == "none" else 3, -1)
    added: dict[str, Any] = dict(zip((".fitted", ".lower", ".upper"), cells, strict=False))
    added[".se.fit"] = field(predicted, "se.fit") if se_fit else None
    if newdata is not None:
        response = _response_in(ctx, x, newdata)
        return joined(
            ctx, newdata, added | {".resid": None if response is None else response - cells[0]}
        )
    added |= {".resid": ctx.call("residuals", x)} | _diagnostics(ctx, x, {})
    return joined(ctx, data or ctx.call("model.frame", x), added)


@r_function("augment.glm", rename={"se_fit": "se_fit"})
def augment_glm(
    ctx: Context,
    x: List,
    data: List | None = None,
    newdata: List | None = None,
    type_predict: Literal["link", "response"] = "link",
    type_residuals: Literal["deviance", "pearson"] = "deviance",
    se_fit: bool = False,
    *,
    _: Unread,
) -> List:
    options = {"type": type_predict, "se.fit": True}
    predicted = ctx.call("predict", x, *[newdata] * (newdata is not None), **options)
    added = {
        ".fitted": field(predicted, "fit"),
        ".se.fit": field(predicted, "se.fit") if se_fit else NULL,
    }
    if newdata is None:
        added[".resid"] = ctx.call("residuals", x, type=type_residuals)
        added |= _diagnostics(ctx, x, {"type": type_residuals})
    return joined(ctx, newdata or data or ctx.call("model.frame", x), added)


@r_function("augment.nls")
def augment_nls(
    ctx: Context, x: List, data: List | None = None, newdata: List | None = None, *, _: Unread
) -> List:
    if newdata is not None:
        return joined(ctx, newdata, {".fitted": as_double(ctx.call("predict", x, newdata)).bare()})
    fit = unwrap(x, NlsFit)
    variables = {name: v for name, v in fit.model.variables.items() if row_count(v) == len(fit.y)}
    fitted = np.array(fit.outcome.state.fitted)
    return joined(ctx, data or make_frame(variables), {".fitted": fitted, ".resid": fit.y - fitted})
