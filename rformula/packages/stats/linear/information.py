"""The log-likelihood, and the criteria that penalise it."""

import math

from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import CallSite, Dots, LazyDots, Unread, no_method, r_function
from rformula.syntax.deparser import SIMPLE, deparse_line
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    as_character,
    as_double,
)
from rformula.values.environments import expression_of
from rformula.values.frames import make_frame, make_unique


def log_likelihood(value: float, df: float, count: int, every: int | None = None) -> Double:
    """R's "logLik" object. ``every`` counts the observations that REML sets aside too."""
    attributes: dict[str, RValue] = {} if every is None else {"nall": Integer.of([every])}
    attributes |= {"nobs": Integer.of([count]), "df": Double.of([df])}
    return Double.of([value]).with_attributes(attributes | {"class": Character.of(["logLik"])})


@r_function("logLik.lm")
def log_lik_lm(object: LmFit, REML: bool = False, *, _: Unread) -> Double:
    if object.has_several_responses:
        raise RError("'logLik.lm' does not support multiple responses")
    count = object.observations
    value = object.log_likelihood(REML)
    return log_likelihood(value, object.rank + 1, count - REML * object.rank, count)


@r_function("logLik.logLik")
def log_lik_itself(object: RValue, _: Unread) -> RValue:
    return object


@r_function("nobs.logLik")
def nobs_log_lik(object: RValue, _: Unread) -> RValue:
    count = object.attr("nobs")
    if count is None:
        raise RError('no "nobs" attribute is available')
    return count


@r_function("print.logLik", visibility="invisible")
def print_log_lik(ctx: Context, x: Double, digits: int | None = None, *, _: Unread) -> RValue:
    values = as_character(ctx.call("format", x.bare(), digits=digits)).to_list()
    df = as_character(ctx.call("format", x.attr("df"))).to_list()
    ctx.write(f"'log Lik.' {', '.join(values)} (df={''.join(df)})\n")
    return x


def _criterion(ctx: Context, model: RValue, k: float | None) -> tuple[float, float, float | None]:
    """The degrees of freedom, the criterion and the observations. BIC has no ``k``."""
    likelihood = ctx.call("logLik", model)
    if not len(likelihood):
        raise RError("the model has no log-likelihood")
    stated = likelihood.attr("nobs")
    if stated is None and k is None:
        stated = ctx.call("nobs", model)
    count = None if stated is None else float(as_double(stated).data[0])
    df = float(as_double(likelihood.attr("df") or Double.missing()).data[0])
    penalty = math.log(count or 1) if k is None else k
    return df, -2 * float(as_double(likelihood).data[0]) + penalty * df, count


def _criteria(ctx: Context, site: CallSite, models: list[RValue], k: float | None) -> RValue:
    dfs, values, counts = zip(*(_criterion(ctx, model, k) for model in models), strict=True)
    if len(models) == 1:
        return Double.of(values)
    if len(set(counts) - {None}) > 1:
        ctx.warn("models are not all fitted to the same number of observations")
    written = [arg for arg, name in zip(site.args, site.names, strict=True) if name != "k"]
    rows = make_unique(deparse_line(expression_of(arg), SIMPLE) for arg in written)
    columns = {"df": Double.of(dfs), "BIC" if k is None else "AIC": Double.of(values)}
    return make_frame(columns, Character.of(rows))


@r_function("AIC", generic=True)
def aic(ctx: Context, site: CallSite, object: RValue, dots: Dots, k: float = 2) -> RValue:
    """Minus twice the log-likelihood, plus k for each parameter; a table for several models."""
    return _criteria(ctx, site, [object, *dots], k)


@r_function("BIC", generic=True)
def bic(ctx: Context, site: CallSite, object: RValue, dots: Dots) -> RValue:
    """AIC with the log of the number of observations as the penalty."""
    return _criteria(ctx, site, [object, *dots], None)


@r_function("extractAIC", generic=True)
def extract_aic(fit: RValue, scale: float = 0, k: float = 2, *, dots: LazyDots) -> RValue:
    """The number of coefficients and the AIC that step compares, which leaves out constants."""
    raise no_method("extractAIC", fit)


@r_function("extractAIC.lm")
def extract_aic_lm(fit: LinearFit, scale: float = 0, k: float = 2, *, _: Unread) -> Double:
    return Double.of([fit.equivalent_df, fit.extract_aic(scale, k)])
