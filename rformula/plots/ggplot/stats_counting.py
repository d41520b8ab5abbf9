"""Statistics that describe a distribution. Each takes one group's rows, with x as the main axis."""

import math
from typing import Any, Literal

import numpy as np

from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.table import Table, make_table, r_column, rows_by, take, weights_of
from rformula.statistics.density import BANDWIDTH_RULES, KERNELS, kernel_density
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)
from rformula.values.groups.grouping import group_rows
from rformula.values.numerics.summation import quantiles

_DEFAULT_BANDWIDTH = Character.of(["nrd0"])


def count(table: Table, setting: Setting, *, width: float | None = None) -> Table:
    x, places = np.unique(table["x"], return_inverse=True)
    counts = np.bincount(places, weights_of(table))
    width = 0.9 * setting.x_resolution if width is None else width
    return make_table(count=counts, prop=counts / np.abs(counts).sum(), x=x, width=width)


def coincidences(table: Table, setting: Setting) -> Table:
    groups, weights = rows_by(table["x"], table["y"]), weights_of(table)
    counts = np.array([weights[rows].sum() for rows in groups])
    return take(table, [rows[0] for rows in groups]) | {"n": counts, "prop": counts / counts.sum()}


def distinct(table: Table, setting: Setting) -> Table:
    return take(table, group_rows(list(map(r_column, table.values()))).first)


def _bandwidth(x: Array, bw: RValue, adjust: float) -> float:
    if len(bw) != 1:
        raise RError("`bw` must be a finite, positive number.")
    if not isinstance(bw, Character):
        found = float(as_double(bw).data[0])
    elif (name := str(bw.data[0]).lower()) in BANDWIDTH_RULES:
        found = BANDWIDTH_RULES[name](x)
    else:
        raise RError(f"{name} is not a valid bandwidth rule")
    if not 0 < found * adjust < math.inf:
        raise RError("`bw` must be a finite, positive number.")
    return found * adjust


def _estimate(
    ctx: Context, table: Table, axis: str, at: Array, bandwidth: float, kernel: str
) -> Table:
    if len(named := [x for name, x in KERNELS.items() if name.startswith(kernel)]) != 1:
        raise RError(f"unknown kernel '{kernel}'")
    x, weights = table[axis], weights_of(table)
    heights = kernel_density(x, weights / weights.sum(), at, named[0], bandwidth)
    return {axis: at} | make_table(
        density=heights, scaled=heights / heights.max(), ndensity=heights / heights.max(),
        count=heights * len(x), wdensity=heights * weights.sum(), n=len(x),
    )  # fmt: skip


def density(
    table: Table,
    setting: Setting,
    *,
    bw: RValue = _DEFAULT_BANDWIDTH,
    adjust: float = 1,
    kernel: str = "gaussian",
    n: int = 512,
    trim: bool = False,
) -> Table:
    x = table["x"]
    if len(x) < 2:
        setting.ctx.warn("Groups with fewer than two data points have been dropped.", NULL)
        return {}
    low, high = (x.min(), x.max()) if trim else setting.x.limits()
    at = np.linspace(low, high, n)
    return _estimate(setting.ctx, table, "x", at, _bandwidth(x, bw, adjust), kernel)


def _slot(table: Table, setting: Setting, fraction: float, width: float | None) -> Table:
    """The middle and width of a group on the x axis."""
    low, high = table["x"].min(), table["x"].max()
    width = 0.9 * (high - low) if high > low else width or fraction * setting.x_resolution
    return {"x": (low + high) / 2, "width": width}


def violin(
    table: Table,
    setting: Setting,
    *,
    bw: RValue = _DEFAULT_BANDWIDTH,
    adjust: float = 1,
    kernel: str = "gaussian",
    trim: bool = True,
    width: float | None = None,
    scale: Literal["area", "count", "width"] = "area",
    draw_quantiles: list[float] | None = None,
) -> Table:
    """``scale`` is for `violin_widths`, once the whole panel is known."""
    y = table["y"]
    if len(y) < 2:
        setting.ctx.warn("Groups with fewer than two datapoints have been dropped.", NULL)
        return {}
    bandwidth = _bandwidth(y, bw, adjust)
    tail = 0 if trim else 3 * bandwidth / adjust
    at = np.linspace(y.min() - tail, y.max() + tail, 512)
    curve = _estimate(setting.ctx, table, "y", at, bandwidth, kernel)
    shares = np.array(draw_quantiles or [0.25, 0.5, 0.75])
    marks = quantiles(y, shares)
    rows = {name: np.r_[values, np.interp(marks, at, values)] for name, values in curve.items()}
    is_marked = np.r_[at * 0, shares * 0 + bool(draw_quantiles)]
    extra = {"quantile": np.r_[at * np.nan, shares], ".marked": is_marked}
    return make_table(**_slot(table, setting, 0.9, width), **rows, **extra)


def violin_widths(table: Table, scale: str = "area", **_: Any) -> Table:
    widths = table["scaled"] if scale == "width" else table["density"] / table["density"].max()
    return table | {
        "violinwidth": widths * table["n"] / table["n"].max() if scale == "count" else widths
    }


def boxplot(
    table: Table, setting: Setting, *, coef: float = 1.5, width: float | None = None
) -> Table:
    if "weight" in table:
        raise UnsupportedError("rformula's box plots do not support the aesthetic 'weight'")
    y = table["y"]
    lower, middle, upper = quantiles(y, [0.25, 0.5, 0.75])
    is_outlier = (y < lower - coef * (upper - lower)) | (y > upper + coef * (upper - lower))
    inner, notch = np.r_[y[~is_outlier], lower, upper], 1.58 * (upper - lower) / math.sqrt(len(y))
    outliers = np.empty(1, object)
    outliers[0] = y[is_outlier]
    return make_table(
        ymin=inner.min(), lower=lower, middle=middle, upper=upper, ymax=inner.max(),
        outliers=outliers, notchupper=middle + notch, notchlower=middle - notch,
        **_slot(table, setting, 0.75, width), relvarwidth=math.sqrt(len(y)),
    )  # fmt: skip


def ecdf(table: Table, setting: Setting, *, n: int | None = None, pad: bool = True) -> Table:
    order = np.argsort(table["x"])
    x, totals = table["x"][order], np.r_[0, np.cumsum(weights_of(table)[order])]
    firsts = np.sort(np.unique(table["x"], return_index=True)[1])
    at = table["x"][firsts] if n is None else np.linspace(x[0], x[-1], n)
    at = np.r_[-np.inf, at, np.inf] if pad else at
    shares = totals[np.searchsorted(x, at, "right")] / totals[-1]
    return make_table(x=at, y=shares, ecdf=shares)
