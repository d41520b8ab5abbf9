"""decompose and stl."""

from typing import Literal

import numpy as np

from rformula.printing.reports.decompositions import (
    print_decomposition,
    print_decomposition_summary,
)
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.series.filters import classical_decomposition, has_inner_gaps
from rformula.statistics.series.stl import (
    Smoother,
    default_trend_span,
    loess_decomposition,
)
from rformula.values import (
    Character,
    Context,
    Double,
    Function,
    List,
    RError,
    RValue,
    as_double,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.numerics.summation import grouped_means
from rformula.values.series import Clock, column_like, single_series, sole_series


@r_function("decompose")
def decompose(
    x: RValue,
    type: Literal["additive", "multiplicative"] = "additive",
    filter: Double | None = None,
) -> List:
    """Trend, seasons and remainder, by moving averages."""
    clock, values = Clock.of(x), sole_series(x, "decompose")
    if has_inner_gaps(values):
        raise RError("time series contains internal NAs")
    weights = None if filter is None else filter.data
    parts = classical_decomposition(values, clock.frequency, type != "additive", weights)
    label = "x - seasonal" if type == "additive" else "x/seasonal"
    fields = {
        "x": x,
        "seasonal": clock.series(parts.seasonal),
        "trend": column_like(x, clock.series(parts.trend)),
        "random": column_like(x, clock.series(parts.remainder), label),
        "figure": parts.seasonal[: int(clock.frequency)],
        "type": type,
    }
    return classed(fields, ["decomposed.ts"])


def _seasonal_span(given: RValue) -> int | None:
    """None for "periodic"."""
    if isinstance(given, Character):
        if len(given) != 1 or not "periodic".startswith(given.data[0] or "?"):
            raise RError("unknown string value for s.window")
        return None
    if len(given) != 1 or not 2 <= as_double(given).data[0] < 2**31:
        raise RError("'s.window' must be \"periodic\" or a number of at least 2")
    return int(as_double(given).data[0])


def note_robust_fit(ctx: Context, count: int) -> None:
    if not count % 2:  # R then scales by a value that is only near the median residual
        ctx.note("a robust STL of an even number of values can differ from R's by a percent or so")


@r_function("stl")
def stl(
    ctx: Context,
    site: CallSite,
    x: RValue,
    s_window: RValue,
    s_degree: int = 0,
    t_window: int | None = None,
    t_degree: int = 1,
    l_window: int | None = None,
    l_degree: int | None = None,
    s_jump: int | None = None,
    t_jump: int | None = None,
    l_jump: int | None = None,
    robust: bool = False,
    inner: int | None = None,
    outer: int | None = None,
    na_action: Function | None = None,
) -> List:
    """Trend, seasons and remainder, by local regressions. ``s.window`` may be "periodic"."""
    x = ctx.call(na_action, ctx.call("as.ts", x)) if na_action else x
    clock, values = Clock.of(x), single_series(x, "only univariate series are allowed")
    period, given = int(clock.frequency), _seasonal_span(s_window)
    span = given or 10 * len(values) + 1
    spans = span, t_window or default_trend_span(clock.frequency, span), l_window or period | 1
    degrees = s_degree if given else 0, t_degree, t_degree if l_degree is None else l_degree
    smoothers = list(map(Smoother.of, spans, degrees, (s_jump, t_jump, l_jump)))
    inner = (1 if robust else 2) if inner is None else inner
    outer = (15 if robust else 0) if outer is None else outer
    if not set(degrees) <= {0, 1}:
        raise RError("the degrees must be 0 or 1")
    if min(smoother.jump for smoother in smoothers) < 1 or inner < 1 or outer < 0:
        raise RError("the windows, the jumps and 'inner' must be positive")
    if outer:
        note_robust_fit(ctx, len(values))
    (seasonal, trend, _), weights = loess_decomposition(values, period, smoothers, inner, outer)
    if not given:
        # With a fractional frequency there are more places in the cycle than seasons.
        places = np.unique(np.round(clock.seasons(), 10), return_inverse=True)[1]
        seasonal = grouped_means(seasonal, places, places.max() + 1)[clock.seasons().astype(int)]
    parts = np.column_stack([seasonal, trend, values - seasonal - trend])
    fields = {
        "time.series": clock.series(parts, ["seasonal", "trend", "remainder"]),
        "weights": weights,
        "call": site_call(site),
        "win": Double.of(spans, "stl"),
        "deg": from_array(np.array(degrees), "stl"),
        "jump": Double.of((smoother.jump for smoother in smoothers), "stl"),
        "inner": inner,
        "outer": outer,
    }
    return classed(fields, ["stl"])


@r_function("print.stl", visibility="invisible")
def print_stl(ctx: Context, x: List, digits: int | None = None) -> List:
    print_decomposition(ctx, x, digits)
    return x


@r_function("summary.stl", visibility="invisible")
def summary_stl(ctx: Context, object: List, digits: int | None = None) -> List:
    print_decomposition_summary(ctx, object, digits or max(3, ctx.option("digits") - 3))
    return object
