"""Small operations on a series, and tests of how often to difference it."""

import calendar
from typing import Literal

import numpy as np

from rformula.packages.forecast.objects import series_of
from rformula.packages.stats.series.correlation import ccf, shown
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.statistics.series import filters, stationarity
from rformula.statistics.series.autocorrelation import default_lags
from rformula.statistics.series.stationarity import UnitRootTest
from rformula.values import (
    Character,
    Context,
    Double,
    Function,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.frames import row_count
from rformula.values.series import Clock, named_rows, sole_series

SeasonalTest = Literal["seas", "ocsb", "hegy", "ch"]


@r_function("ma")
def moving_average(ctx: Context, x: RValue, order: float, centre: bool = True) -> RValue:
    if not order >= 1 or order % 1:
        raise RError("order must be an integer")
    if order > row_count(x):
        raise RError("'filter' is longer than time series")
    return ctx.call("stats::filter", x, filters.average_weights(int(order), centre))


@r_function("Ccf", visibility="keep")
def cross_correlations(
    ctx: Interpreter,
    x: Promise,
    y: Promise,
    lag_max: int | None = None,
    type: Literal["correlation", "covariance"] = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    *,
    dots: LazyDots,
) -> List:
    """ccf with lags in observations."""
    period = Clock.of(x.force()).period
    lags = max(default_lags(len(x.force()) or 1, 2), 2 * period) if lag_max is None else lag_max
    gaps = na_action or ctx.find_function("na.contiguous", ctx.global_env)
    found = dict(ccf(ctx, x, y, lags, type, False, gaps, dots=LazyDots([], ())).items())
    found["lag"] = ctx.call("round", ctx.call("*", found["lag"], Clock.of(x.force()).frequency))
    return shown(ctx, List.named(found, ["acf"]), plot, dots)


@r_function("ndiffs")
def ndiffs(
    x: Double,
    alpha: float = 0.05,
    test: UnitRootTest = "kpss",
    type: Literal["level", "trend"] = "level",
    max_d: int = 2,
) -> float:
    """How many differences make the series stationary."""
    least = np.nextafter(stationarity.KPSS_CHANCES[-1], 1)
    alpha = min(max(alpha, least), stationarity.KPSS_CHANCES[0])
    return float(stationarity.differences_needed(x.data, alpha, max_d, type == "trend", test))


@r_function("nsdiffs")
def nsdiffs(
    ctx: Context,
    x: RValue,
    alpha: float = 0.05,
    m: Unsupported = None,
    test: SeasonalTest = "seas",
    max_D: int = 1,
) -> float:
    """How many seasonal differences the strength of the seasons calls for."""
    del alpha  # the strength is held against a fixed limit
    if test != "seas":
        raise unsupported_argument("nsdiffs", "test", test)
    series, values = series_of(ctx, x)
    if Clock.of(series).period == 1:
        raise RError("Non seasonal data")
    return float(stationarity.seasonal_differences_needed(values, Clock.of(series).period, max_D))


@r_function("is.constant")
def is_constant(x: Double) -> bool:
    return filters.is_constant(x.data)


@r_function("is.forecast", "is.ets", "is.Arima", "is.acf")
def is_of_class(site: CallSite, x: RValue) -> bool:
    return x.inherits(site.name.removeprefix("is."))


@r_function("monthdays")
def month_days(x: RValue) -> Vector:
    """The number of days in each month or quarter of a series."""
    clock = Clock.of(x)
    if clock.frequency not in (4, 12) or not abs(clock.start) < 1e6:
        raise RError("Not monthly or quarterly data")
    sole_series(x, "monthdays")
    periods = round(clock.start * clock.period) + np.arange(clock.length + 1)
    months = (periods * (12 // clock.period) - 1970 * 12).astype("datetime64[M]")
    return clock.series(np.diff(months.astype("datetime64[D]")).astype(float))


def _season_numbers(given: RValue, period: int) -> list[float]:
    if not isinstance(given, Character):
        return as_double(given).to_list()
    names = calendar.month_name[1:] if period == 12 else [f"Q{k + 1}" for k in range(period)]
    matches = (
        [place for place, name in enumerate(names, 1) if name.lower().startswith(start.lower())]
        for start in filter(None, given.data)
    )
    return [places[0] for places in matches if len(places) == 1]


@r_function("subset.ts")
def part_of_series(
    ctx: Context,
    x: Vector,
    subset: RValue | None = None,
    month: RValue | None = None,
    quarter: RValue | None = None,
    season: RValue | None = None,
    start: int | None = None,
    end: int | None = None,
) -> RValue:
    """Some seasons of each cycle, or the rows from ``start`` to ``end``."""
    clock = Clock.of(x)
    if subset is not None:
        return ctx.call("subset.default" if x.dim is None else "subset.matrix", x, subset)
    if start is not None or end is not None:
        first, last = 1 if start is None else start, clock.length if end is None else end
        if not 1 <= first <= last <= clock.length:
            kind = UnsupportedError if first <= last else RError
            raise kind("'start' and 'end' must be rows of the series, in order")
        rows, rate = np.arange(first - 1, last), clock.frequency
    else:
        if clock.period == 1:
            raise RError("Data must be seasonal")
        if (month and clock.period != 12) or (quarter and clock.period != 4):
            raise RError(f"Data is not {'monthly' if month else 'quarterly'}")
        if (given := month or quarter or season) is None:
            raise RError("No subset specified")
        chosen = _season_numbers(given, clock.period)
        if not all(1 <= place <= clock.period for place in chosen):
            raise RError(f"Seasons must be between 1 and {clock.period}")
        rows, rate = np.flatnonzero(np.isin(clock.seasons() + 1, chosen)), len(chosen)
        if not len(rows):
            raise RError("No recognizable seasons")
    return Clock.starting(clock.times()[rows[0]], len(rows), rate).dated(named_rows(x, rows))
