"""acf, pacf, ccf and Box.test."""

import math
from typing import Literal

import numpy as np

from rformula.printing.reports.autocorrelation import print_autocorrelations
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.hypothesis.result import labelled
from rformula.statistics.series import autocorrelation
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Context,
    Double,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import row_count
from rformula.values.series import Clock, on_clock, shared_clock, side_by_side, single_series

Kind = Literal["correlation", "covariance", "partial"]
_EVERY_LAG = Double.of([])


def correlogram(
    series: RValue, name: str, lags: int | None, kind: str, demean: bool = True
) -> List:
    """The "acf" object of a series or a matrix of them."""
    if not isinstance(series, Integer | Double):
        raise RError("'x' must be numeric")
    count = row_count(series)
    columns = as_double(series).data.reshape((count, -1), order="F")
    width = columns.shape[1]
    lags = min(autocorrelation.default_lags(count, width) if lags is None else lags, count - 1)
    first = int(kind == "partial")
    if lags < first:
        raise RError(f"'lag.max' must be at least {first}")
    if count == 1 and kind == "correlation":
        raise UnsupportedError("rformula's correlations need a series of two values or more")
    if kind == "partial":
        if width > 1:
            raise UnsupportedError("rformula's pacf() takes one series at a time")
        values = autocorrelation.partial_correlations(columns[:, 0], lags)[:, None, None]
    elif kind == "covariance":
        values = autocorrelation.autocovariances(columns, lags, demean)
    else:
        values = autocorrelation.autocorrelations(columns, lags, demean)
    signs = np.where(np.tri(width, k=-1, dtype=bool), -1, 1) / Clock.of(series).frequency
    labels = dimnames_of(series)[1] if series.dim else None
    return _as_acf(
        values, kind, count, np.arange(first, lags + 1)[:, None, None] * signs, name, labels
    )


def _as_acf(
    values: Array, kind: str, count: int, lags: Array, name: str, labels: RValue | None
) -> List:
    fields = {"acf": values, "type": kind, "n.used": count, "lag": lags + 0.0, "series": name}
    converted = {key: to_value(value) for key, value in fields.items()}
    return List.named(converted | {"snames": labels or NULL}, ["acf"])


def _checked_series(ctx: Context, x: RValue, na_action: Function | None) -> RValue:
    return ctx.call(na_action or "na.fail", ctx.call("as.ts", x))


def shown(interpreter: Interpreter, result: List, plot: bool, dots: LazyDots) -> List:
    """A plotted result is not printed too."""
    if plot:
        interpreter.call("plot", result, *dots.unnamed, **dots.named)
    else:
        dots.pass_over(interpreter)
    interpreter.visible = not plot
    return result


@r_function("acf", visibility="keep")
def acf(
    interpreter: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    type: Kind = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    demean: bool = True,
    *,
    dots: LazyDots,
) -> List:
    """Correlations or covariances of series with their own past, and with each other's."""
    series = _checked_series(interpreter, x.force(), na_action)
    result = correlogram(series, deparse_line(x.expr), lag_max, type, demean)
    return shown(interpreter, result, plot, dots)


@r_function("pacf", visibility="keep")
def pacf(
    interpreter: Interpreter,
    x: Promise,
    lag_max: int | None = None,
    plot: bool = True,
    na_action: Function | None = None,
    *,
    dots: LazyDots,
) -> List:
    """The correlation at each lag, beyond what the shorter lags explain."""
    return acf(interpreter, x, lag_max, "partial", plot, na_action, dots=dots)


@r_function("ccf", visibility="keep")
def ccf(
    interpreter: Interpreter,
    x: Promise,
    y: Promise,
    lag_max: int | None = None,
    type: Literal["correlation", "covariance"] = "correlation",
    plot: bool = True,
    na_action: Function | None = None,
    *,
    dots: LazyDots,
) -> List:
    """The correlation of x at time t + k with y at time t, for k on both sides of 0."""
    pair = [interpreter.call("as.ts", series.force()) for series in (x, y)]
    for series in pair:
        single_series(series, "univariate time series only")
    if (clock := shared_clock(pair, union=False)) is None:
        raise RError("non-intersecting series")
    parts = [on_clock(series, clock) for series in pair if isinstance(series, Vector)]
    joined = _checked_series(interpreter, clock.dated(side_by_side(parts, "xy")), na_action)
    if len(joined) != 2 * row_count(joined):
        raise RError("'na.action' must return the series")
    both = correlogram(joined, "X", lag_max, type)
    values, lags = (as_double(both.get(name) or NULL).shaped() for name in ("acf", "lag"))
    values, lags = (np.append(a[::-1, 1, 0], a[1:, 0, 1])[:, None, None] for a in (values, lags))
    label = to_value(f"{deparse_line(x.expr)} & {deparse_line(y.expr)}")
    result = _as_acf(values, type, row_count(joined), lags, "X", label)
    return shown(interpreter, result, plot, dots)


@r_function("print.acf", visibility="invisible")
def print_acf(ctx: Context, x: List, digits: int = 3) -> List:
    print_autocorrelations(ctx, x, digits)
    return x


@r_function("[.acf")
def acf_at_lags(x: List, i: Double = _EVERY_LAG) -> List:
    """The entries at these lags, which are in units of time."""
    if i is _EVERY_LAG:
        return x
    values, lags = (as_double(x.get(name) or NULL).shaped() for name in ("acf", "lag"))
    rows = {lag: row for row, lag in enumerate(lags[:, 0, 0].tolist())}
    padding = np.full((1, *values.shape[1:]), NA_REAL)
    chosen = [rows.get(lag, -1) for lag in i.data.tolist()]
    changed = {"acf": values, "lag": lags}
    picked = {k: to_value(np.concatenate([a, padding])[chosen]) for k, a in changed.items()}
    return List.named(dict(x.items()) | picked, x.classes)


def portmanteau_test(
    x: RValue, name: str, lag: float, ljung: bool, fitdf: float
) -> dict[str, RValue]:
    values = single_series(x, "x is not a vector or univariate time series")
    if (lag := math.floor(lag)) < 1:
        raise RError("'lag' must be at least 1")
    statistic = autocorrelation.portmanteau(values, lag, ljung)
    return {
        "statistic": labelled("X-squared", statistic),
        "parameter": labelled("df", float(lag - fitdf)),
        "p.value": to_value(1 - CHI_SQUARED.p(statistic, lag - fitdf)),
        "method": to_value("Box-Ljung test" if ljung else "Box-Pierce test"),
        "data.name": to_value(name),
    }


@r_function("Box.test")
def box_test(
    x: Promise,
    lag: float = 1,
    type: Literal["Box-Pierce", "Ljung-Box"] = "Box-Pierce",
    fitdf: float = 0,
) -> List:
    """Test that the first ``lag`` autocorrelations are all zero."""
    fields = portmanteau_test(x.force(), deparse_line(x.expr), lag, type == "Ljung-Box", fitdf)
    return List.named(fields, ["htest"])
