"""Summaries for ``stat_summary``, and cutting a variable into groups for a plot."""

from typing import Any, Literal

import numpy as np

from rformula.plots.ggplot.stats_binning import bin_edges
from rformula.plots.ggplot.table import resolution
from rformula.runtime.binding import Dots, r_function
from rformula.values import Array, Context, Double, List, RError, RValue, as_double
from rformula.values.frames import make_frame

_MOST_GROUPS = 1_000_000


def _numbers(ctx: Context, function: str, *args: Any) -> Array:
    return as_double(ctx.call(function, *args)).data


def _known(x: Double) -> Array:
    return np.asarray(x.data[~x.is_na()])


def _interval(ends: Array) -> List:
    return make_frame(zip(("y", "ymin", "ymax"), map(Double.of, ends[:, None]), strict=True))


def _around_mean(ctx: Context, x: Double, deviations: float) -> List:
    mean, spread = (_numbers(ctx, name, _known(x)) for name in ("mean", "sd"))
    return _interval(np.r_[mean, mean - deviations * spread, mean + deviations * spread])


@r_function("mean_se")
def mean_se(ctx: Context, x: Double, mult: float = 1) -> List:
    """The mean, and `mult` standard errors on each side."""
    return _around_mean(ctx, x, mult / max(len(_known(x)), 1) ** 0.5)


@r_function("mean_sdl")
def mean_sdl(ctx: Context, x: Double, mult: float = 2) -> List:
    """The mean, and `mult` standard deviations on each side."""
    return _around_mean(ctx, x, mult)


@r_function("mean_cl_normal")
def mean_cl_normal(
    ctx: Context, x: Double, mult: float | None = None, conf_int: float = 0.95
) -> List:
    """The mean with its confidence interval."""
    if mult is None:
        mult = _numbers(ctx, "qt", (1 + conf_int) / 2, len(_known(x)) - 1)[0]
    return mean_se(ctx, x, mult)


@r_function("median_hilow")
def median_hilow(ctx: Context, x: Double, conf_int: float = 0.95) -> List:
    """The median, and the quantiles that hold a share of the values between them."""
    tail = (1 + conf_int) / 2
    return _interval(_numbers(ctx, "quantile", _known(x), [0.5, 1 - tail, tail]))


@r_function("resolution")
def smallest_gap(x: RValue, zero: bool = True, discrete: bool = False) -> float:
    """The smallest distance between distinct values."""
    del discrete  # concerns only the positions inside a built plot
    values = as_double(x).data
    is_flat = x.type_name == "integer" or len(np.unique(values[~np.isnan(values)])) < 2
    return resolution(np.r_[values, [0] * zero], is_flat)


def _range(x: Double) -> tuple[float, float]:
    finite = x.data[np.isfinite(x.data)]
    if not len(finite):
        raise RError("`x` must have a finite value.")
    return finite.min(), finite.max()


def _shares(n: int) -> Array:
    if not 1 <= n <= _MOST_GROUPS:
        raise RError(f"`n` must be a whole number from 1 to {_MOST_GROUPS}.")
    return np.linspace(0, 1, n + 1)


def _cut(ctx: Context, x: Double, breaks: Array, dots: Dots, **options: Any) -> RValue:
    dots.refuse("cut", ("labels", "right", "dig.lab", "ordered_result"))
    options |= {"include.lowest": True} | dots.named
    return ctx.call("cut", x, breaks, **options)


@r_function("cut_interval")
def cut_interval(
    ctx: Context, x: Double, n: int | None = None, length: float | None = None, *, dots: Dots
) -> RValue:
    """Groups of equal range."""
    low, high = _range(x)
    if (n is None) == (length is None):
        raise RError("Specify exactly one of `n` and `length`.")
    if n is None:
        return _cut(ctx, x, bin_edges((low, high), 0, length, boundary=0), dots)
    return _cut(ctx, x, np.linspace(low, high, len(_shares(n))), dots)


@r_function("cut_number")
def cut_number(ctx: Context, x: Double, n: int, dots: Dots) -> RValue:
    """Groups of about equal numbers of values."""
    breaks = _numbers(ctx, "quantile", _known(x), _shares(n))
    if len(np.unique(breaks)) <= n:
        raise RError(f"Insufficient data values to produce {n} bins.")
    return _cut(ctx, x, breaks, dots)


@r_function("cut_width")
def cut_width(
    ctx: Context,
    x: Double,
    width: float,
    center: float | None = None,
    boundary: float | None = None,
    closed: Literal["right", "left"] = "right",
    *,
    dots: Dots,
) -> RValue:
    """Groups of a given width."""
    breaks = bin_edges(_range(x), 0, width, center, boundary)
    return _cut(ctx, x, breaks, dots, right=closed == "right")
