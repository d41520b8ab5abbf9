"""Transformations of a series, and tests of what it needs."""

from typing import Literal

import numpy as np

from rformula.models.forecasting import box_cox, guerrero_power, inverse_box_cox
from rformula.packages.forecast.objects import chosen_power, series_of
from rformula.runtime.binding import CallSite, r_function
from rformula.statistics.series import filters, stationarity
from rformula.values import Context, Double, List, RError, RValue, as_character, as_double, to_value
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock


@r_function("BoxCox", "InvBoxCox")
def transformed(site: CallSite, x: Double, lambda_: RValue) -> RValue:
    """The Box-Cox transformation, or its inverse."""
    power = chosen_power(lambda_, x)
    if site.name == "InvBoxCox":
        return Double(inverse_box_cox(x.data, power), x.attributes).with_attr("lambda", None)
    return Double(box_cox(x.data, power), x.attributes).with_attr("lambda", to_value(power))


@r_function("BoxCox.lambda")
def best_power(
    x: Double, method: Literal["guerrero"] = "guerrero", lower: float = -1, upper: float = 2
) -> float:
    return guerrero_power(x.data, Clock.of(x).period, lower, upper)


@r_function("ma")
def moving_average(ctx: Context, x: RValue, order: float, centre: bool = True) -> RValue:
    if not order >= 1 or order % 1:
        raise RError("order must be an integer")
    return ctx.call("stats::filter", x, filters.average_weights(int(order), centre))


@r_function("ndiffs")
def ndiffs(
    x: Double,
    alpha: float = 0.05,
    test: Literal["kpss"] = "kpss",
    type: Literal["level", "trend"] = "level",
    max_d: int = 2,
) -> float:
    """How many differences make the series stationary."""
    least = np.nextafter(stationarity.KPSS_CHANCES[-1], 1)
    alpha = min(max(alpha, least), stationarity.KPSS_CHANCES[0])
    return float(stationarity.differences_needed(x.data, alpha, max_d, type == "trend"))


@r_function("nsdiffs")
def nsdiffs(ctx: Context, x: RValue, *, test: Literal["seas"] = "seas", max_D: int = 1) -> float:
    """How many seasonal differences the strength of the seasons calls for."""
    series, values = series_of(ctx, x)
    if Clock.of(series).period == 1:
        raise RError("Non seasonal data")
    return float(stationarity.seasonal_differences_needed(values, Clock.of(series).period, max_D))


@r_function("seasadj")
def seasonally_adjusted(ctx: Context, object: List) -> RValue:
    """A decomposed series without its seasons."""
    if object.inherits("stl"):
        parts = as_double(field(object, "time.series"))
        return Clock.of(parts).series(parts.shaped()[:, 1:].sum(axis=1))
    if not object.inherits("decomposed.ts"):
        raise RError("Object of unknown class")
    operator = "-" if as_character(field(object, "type")).data[0] == "additive" else "/"
    return ctx.call(operator, field(object, "x"), field(object, "seasonal"))
