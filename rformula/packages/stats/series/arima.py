"""arima and its methods."""

import math
from typing import Any, NamedTuple

import numpy as np

from rformula.models.arima.fitting import (
    MAX_STATE,
    Arima,
    Method,
    Orders,
    extrapolate,
    fit_arima,
)
from rformula.packages.stats.series.times import series_behind, shown_as
from rformula.printing.reports.arima import print_arima
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.runtime.conversion import converter
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    as_integer,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.series import Clock, refuse_factor, single_series


class Regressors(NamedTuple):
    columns: Array
    names: list[str]

    @classmethod
    def of(cls, ctx: Context, given: RValue | None, label: str, rows: int) -> "Regressors":
        if given is None or given is NULL:
            return cls(np.empty((rows, 0)), [])
        refuse_factor(given)
        matrix = as_double(ctx.call("as.matrix", given))
        columns, names = matrix.shaped(), dimnames_of(matrix)[1]
        if len(columns) != rows:
            raise RError("lengths of 'x' and 'xreg' do not match")
        width = columns.shape[1]
        numbered = [label] if width == 1 else [f"{label}{k + 1}" for k in range(width)]
        return cls(columns, names.to_list() if names else numbered)

    def after(self, name: str, column: Array) -> "Regressors":
        return Regressors(np.column_stack([column, self.columns]), [name, *self.names])


def _three_orders(given: RValue | None, name: str) -> list[int]:
    refuse_factor(given)
    orders = [0.0] * 3 if given is None else as_double(given).to_list()
    if len(orders) != 3 or not all(0 <= order < math.inf for order in orders):
        raise RError(f"'{name}' must be a non-negative numeric vector of length 3")
    return [int(order) for order in orders]


def orders_from(order: RValue | None, seasonal: RValue | None, clock: Clock) -> Orders:
    """``seasonal`` is three orders, or a list of ``order`` and ``period``."""
    period = max(int(clock.frequency), 1)
    if isinstance(seasonal, List):
        stated = as_double(field(seasonal, "period")).to_list()
        period, seasonal = (
            int(stated[0]) if stated and stated[0] >= 1 else period,
            field(seasonal, "order"),
        )
    (p, d, q), (ar, seasonal_d, ma) = (
        _three_orders(order, "order"),
        _three_orders(seasonal, "seasonal$order"),
    )
    if max(p + ar * period, q + ma * period, d + seasonal_d * period) > MAX_STATE:
        raise UnsupportedError(
            f"rformula's ARIMA models reach back at most {MAX_STATE} observations"
        )
    return Orders(p, q, ar, ma, period, d, seasonal_d)


def fixed_values(fixed: Double | None, count: int) -> Array:
    if fixed is not None and len(fixed) != count:
        raise RError("wrong length for 'fixed'")
    return np.full(count, np.nan) if fixed is None else fixed.data


def arima_fields(
    fit: Arima, values: Array, regressors: Regressors, clock: Clock, fixed: Array, method: Method
) -> dict[str, Any]:
    orders, free = fit.orders, np.isnan(fixed)
    names = np.array([*orders.names, *regressors.names], object)
    ar, ma = orders.polynomials(fit.coefficients)
    noise = values - regressors.columns @ fit.coefficients[orders.size :]
    return {
        "coef": Double.of(fit.coefficients, names if len(names) else None),
        "sigma2": fit.variance,
        "var.coef": from_array(fit.covariance, names[free], names[free])
        if free.any()
        else Double.of([]),
        "mask": free,
        "loglik": fit.log_likelihood,
        "aic": NA_REAL if method == "CSS" else 2 * (free.sum() + 1 - fit.log_likelihood),
        "arma": Integer.of(orders),
        "residuals": clock.series(fit.residuals),
        "call": None,
        "series": None,
        "code": fit.convergence,
        "n.cond": orders.lost + len(ar) if method == "CSS" else 0,
        "nobs": fit.used,
        "model": {"phi": ar, "theta": ma, "Delta": orders.differencing(), "noise": noise},
    }


def iteration_limit(ctx: Interpreter, control: List | None) -> int:
    settings = dict(control.items() if control else ())
    if set(settings) - {"maxit"}:
        raise UnsupportedError("rformula's arima() takes only 'maxit' in 'optim.control'")
    return converter(int, "maxit")(settings["maxit"], ctx) if settings else 100


def warn_if_unconverged(ctx: Context, fit: Arima) -> None:
    if fit.convergence:
        ctx.warn(f"possible convergence problem: optim gave code = {fit.convergence}")


@r_function("arima")
def arima(
    ctx: Interpreter,
    site: CallSite,
    x: Promise,
    order: RValue | None = None,
    seasonal: RValue | None = None,
    xreg: Promise | None = None,
    include_mean: bool = True,
    transform_pars: bool = True,
    fixed: Double | None = None,
    init: Unsupported = None,
    method: Method = "CSS-ML",
    n_cond: Unsupported = None,
    SSinit: Unsupported = None,
    optim_method: str = "BFGS",
    optim_control: List | None = None,
) -> List:
    """Fit an ARIMA model of ``order`` (p, d, q) by maximum likelihood."""
    if optim_method != "BFGS":
        raise unsupported_argument("arima", "optim.method", optim_method)
    series = ctx.call("as.ts", x.force())
    values = single_series(series, "only implemented for univariate time series")
    clock = Clock.of(series)
    orders = orders_from(order, seasonal, clock)
    label = deparse_line(xreg.expr) if xreg else ""
    regressors = Regressors.of(ctx, xreg.force() if xreg else None, label, len(values))
    if include_mean and not orders.lost:
        regressors = regressors.after("intercept", np.ones(len(values)))
    known = fixed_values(fixed, orders.size + len(regressors.names))
    steps = iteration_limit(ctx, optim_control)
    fit = fit_arima(values, regressors.columns, orders, method, known, transform_pars, steps)
    warn_if_unconverged(ctx, fit)
    fields = arima_fields(fit, values, regressors, clock, known, method)
    fields |= {"call": site_call(site), "series": deparse_line(x.expr)}
    return classed(fields, ["Arima"])


def orders_of(fit: List) -> Orders:
    orders = as_integer(field(fit, "arma")).data
    if (
        len(orders) != len(Orders._fields)
        or orders.min() < 0
        or orders[:4].sum() > len(field(fit, "coef"))
    ):
        raise RError("this is not a fitted ARIMA model")
    return Orders(*orders.tolist())


def future_moments(
    ctx: Context, fit: List, horizon: int, given: RValue | None
) -> tuple[Array, Array]:
    """The means and variances of the forecasts. An intercept and a drift supply themselves.

    As in R, regressors for more or fewer steps than ``horizon`` are recycled against its forecasts.
    """
    orders = orders_of(fit)
    values, noise = as_double(field(fit, "coef")), field(field(fit, "model"), "noise")
    if noise is NULL:
        raise UnsupportedError("rformula cannot forecast from an ARIMA model that R fitted")
    names, rows = (values.names or [])[orders.size :], row_count(given) if given else horizon
    if not rows:
        raise UnsupportedError("rformula cannot forecast from regressors without rows")
    future = Regressors.of(ctx, given, "", rows)
    if "drift" in names and len(future.names) < len(set(names) - {"intercept"}):
        future = future.after("drift", len(noise) + np.arange(1.0, rows + 1))
    if "intercept" in names:
        future = future.after("intercept", np.ones(rows))
    if len(future.names) != len(names):
        raise RError("'xreg' and 'newxreg' have different numbers of columns")
    means, spreads = extrapolate(as_double(noise).data, orders, values.data, horizon)
    variance = as_double(field(fit, "sigma2")).data[0]
    fitted = Double(future.columns @ values.data[orders.size :])
    return as_double(arithmetic("+", Double(means), fitted)).data, spreads * variance


@r_function("predict.Arima")
def predict_arima(
    ctx: Context,
    object: List,
    n_ahead: int = 1,
    newxreg: RValue | None = None,
    se_fit: bool = True,
    *,
    _: Unread,
) -> RValue:
    if n_ahead < 1:
        raise RError("'n.ahead' must be at least 1")
    means, variances = future_moments(ctx, object, n_ahead, newxreg)
    past = Clock.of(field(object, "residuals"))
    moments = {"pred": means, "se": np.sqrt(variances)}
    parts = {name: past.following(len(x)).series(x) for name, x in moments.items()}
    return List.named(parts) if se_fit else parts["pred"]


@r_function("print.Arima", visibility="invisible")
def print_arima_fit(ctx: Context, x: List, digits: int | None = None, se: bool = True) -> List:
    print_arima(ctx, x, digits or max(3, ctx.option("digits") - 3), se)
    return x


@r_function("coef.Arima", "vcov.Arima", "nobs.Arima")
def part_of_arima(site: CallSite, object: List) -> RValue:
    generic = site.name.removesuffix(".Arima")
    return field(object, "var.coef" if generic == "vcov" else generic)


@r_function("fitted.Arima")
def fitted_arima(ctx: Context, site: CallSite, object: List) -> RValue:
    return object.get("fitted") or ctx.call(
        "-", shown_as("x", series_behind(ctx, site, object)), field(object, "residuals")
    )


@r_function("logLik.Arima")
def arima_likelihood(object: List) -> RValue:
    free = as_double(field(object, "mask")).data.sum()
    attributes = {
        "df": to_value(free + 1),
        "nobs": field(object, "nobs"),
        "class": to_value("logLik"),
    }
    is_conditional = as_double(field(object, "aic")).is_na()[0]
    return (Double.missing() if is_conditional else field(object, "loglik")).with_attributes(
        attributes
    )
