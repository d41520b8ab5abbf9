"""The plain accessors of a nonlinear model, and its predictions."""

from typing import Literal

import numpy as np

from rformula.models.nls.fit import NlsFit
from rformula.packages.stats.linear.fields import padded
from rformula.packages.stats.linear.information import log_likelihood
from rformula.runtime.binding import (
    Unread,
    r_function,
)
from rformula.values import (
    Context,
    Double,
    Promise,
    RValue,
    Vector,
    as_list,
    from_array,
    to_value,
)


@r_function("coef.nls")
def coef_nls(object: NlsFit, _: Unread) -> Vector:
    return from_array(object.estimates, object.names)


@r_function("fitted.nls")
def fitted_nls(object: NlsFit, _: Unread) -> RValue:
    values = padded(object.omitted, Double(np.array(object.outcome.state.fitted)))
    return values.with_attr("label", to_value("Fitted values"))


@r_function("residuals.nls")
def residuals_nls(
    object: NlsFit, type: Literal["response", "pearson"] = "response", *, _: Unread
) -> RValue:
    state = object.outcome.state
    if type == "response":
        values, label = object.y - state.fitted, "Residuals"
    else:
        values, label = state.residuals / np.sqrt(object.variance), "Standardized residuals"
    return padded(object.omitted, Double(values)).with_attr("label", to_value(label))


@r_function("predict.nls")
def predict_nls(
    ctx: Context,
    object: NlsFit,
    newdata: RValue | None = None,
    se_fit: Promise | None = None,
    scale: Promise | None = None,
    df: Promise | None = None,
    interval: Promise | None = None,
    level: Promise | None = None,
    *,
    _: Unread,
) -> RValue:
    """R too takes the arguments for errors and intervals, and makes no use of them."""
    given = {"se.fit": se_fit, "scale": scale, "df": df, "interval": interval, "level": level}
    ctx.pass_over([name for name, value in given.items() if value])
    if newdata is None:
        return padded(object.omitted, Double(np.array(object.outcome.state.fitted)))
    listed = as_list(ctx.call("as.list", newdata))
    columns = {name: column for name, column in listed.items() if name not in object.model.start}
    return object.model.values(ctx, object.estimates, columns)


@r_function("formula.nls")
def formula_nls(x: NlsFit, _: Unread) -> RValue:
    return x.model.formula


@r_function("deviance.nls")
def deviance_nls(object: NlsFit, _: Unread) -> float:
    return object.deviance


@r_function("df.residual.nls")
def df_residual_nls(object: NlsFit, _: Unread) -> int:
    return object.df_residual


@r_function("nobs.nls")
def nobs_nls(object: NlsFit, _: Unread) -> int:
    return object.observations


@r_function("logLik.nls")
def log_lik_nls(object: NlsFit) -> Double:
    return log_likelihood(
        object.log_likelihood, len(object.names) + 1, object.observations, object.observations
    )
