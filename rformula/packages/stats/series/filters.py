"""filter, decompose and stl."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.series import filters
from rformula.syntax.deparser import deparse
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    Number,
    RError,
    RValue,
    as_double,
    from_array,
    to_value,
)
from rformula.values.frames import is_frame, row_count
from rformula.values.numerics.summation import mean
from rformula.values.series import Clock, single_series


@r_function("filter")
def linear_filter(
    ctx: Context,
    x: RValue,
    filter: Double,
    method: Literal["convolution", "recursive"] = "convolution",
    sides: int = 2,
    circular: bool = False,
    init: Double | None = None,
) -> RValue:
    """A moving average with these weights, or an autoregression with these coefficients."""
    series = ctx.call("as.ts", x)
    if not isinstance(series, Number):
        raise RError("'x' must be numeric")
    if not len(filter) or filter.is_na().any():
        hint = "For dplyr's filter(), call library(dplyr) first." if is_frame(x) else None
        raise RError("missing values in 'filter'", hint=hint)
    columns = as_double(series).data.reshape(-1, row_count(series))
    if method == "convolution":
        if sides not in (1, 2):
            raise RError("argument 'sides' must be 1 or 2")
        results = [filters.moving_sum(c, filter.data, sides == 2, circular) for c in columns]
    else:
        if init is not None and row_count(init) != len(filter):
            raise RError("length of 'init' must equal length of 'filter'")
        before = np.resize(0.0 if init is None else init.data, (len(columns), len(filter)))
        pairs = zip(columns, before, strict=True)
        results = [filters.recursive_sum(column, filter.data, start) for column, start in pairs]
    return Clock.of(series).series(np.column_stack(results) if series.dim else results[0])


@r_function("decompose")
def decompose(
    x: RValue,
    type: Literal["additive", "multiplicative"] = "additive",
    filter: Double | None = None,
) -> List:
    """Trend, seasons and remainder, by moving averages."""
    clock, values = Clock.of(x), single_series(x, "only univariate series are allowed")
    weights = None if filter is None else filter.data
    parts = filters.classical_decomposition(values, clock.period, type != "additive", weights)
    fields = {
        "x": x,
        "seasonal": clock.series(parts.seasonal),
        "trend": clock.series(parts.trend),
        "random": clock.series(parts.remainder),
        "figure": Double(parts.seasonal[: clock.period]),
        "type": to_value(type),
    }
    return List.named(fields, ["decomposed.ts"])


def _span(given: RValue) -> int:
    if len(given) != 1 or not 2 <= as_double(given).data[0] < 2**31:
        raise RError("'s.window' must be \"periodic\" or a number of at least 2")
    return int(as_double(given).data[0])


@r_function("stl")
def stl(
    site: CallSite,
    x: RValue,
    s_window: RValue,
    s_degree: int = 0,
    t_window: int | None = None,
    t_degree: int = 1,
    l_window: int | None = None,
    l_degree: int | None = None,
    *,
    robust: bool = False,
    inner: int | None = None,
    outer: int | None = None,
) -> List:
    """Trend, seasons and remainder, by local regressions. ``s.window`` may be "periodic"."""
    clock, values = Clock.of(x), single_series(x, "only univariate series are allowed")
    is_periodic = isinstance(s_window, Character)
    if is_periodic and not "periodic".startswith(s_window.to_list()[0] or "?"):  # type: ignore[attr-defined]
        raise RError("unknown string value for s.window")
    span = 10 * len(values) + 1 if is_periodic else _span(s_window)
    trend_span = t_window or filters.default_trend_span(clock.period, span)
    spans = (span, trend_span, l_window or filters.next_odd(clock.period))
    degrees = (0 if is_periodic else s_degree, t_degree, t_degree if l_degree is None else l_degree)
    if not set(degrees) <= {0, 1}:
        raise RError("the degrees must be 0 or 1")
    passes = (inner or (1 if robust else 2), (15 if robust else 0) if outer is None else outer)
    (seasonal, trend, _), weights = filters.loess_decomposition(
        values, clock.period, spans, degrees, *passes
    )
    if is_periodic:
        figure = [mean(seasonal[season :: clock.period]) for season in range(clock.period)]
        seasonal = np.resize(figure, len(values))
    parts = np.column_stack([seasonal, trend, values - seasonal - trend])
    fields = {
        "time.series": clock.series(parts, ["seasonal", "trend", "remainder"]),
        "weights": Double(weights),
        "call": site_call(site),
        "win": from_array(np.array(spans, float), "stl"),
        "deg": from_array(np.array(degrees), "stl"),
        "jump": from_array(np.ceil(np.array(spans) / 10), "stl"),
        "inner": to_value(passes[0]),
        "outer": to_value(passes[1]),
    }
    return List.named(fields, ["stl"])


@r_function("print.stl", visibility="invisible")
def print_stl(ctx: Context, x: List, digits: int | None = None) -> List:
    ctx.write(" Call:\n " + "\n".join(deparse(x.get("call") or NULL, 70)) + "\n\nComponents\n")
    ctx.call("print", x.get("time.series"), digits=digits)
    return x
