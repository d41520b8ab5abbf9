"""Statistics that describe a distribution. Each takes one group's rows, with x as the main axis."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.ggplot.scales import Range, Trained
from rformula.plots.ggplot.table import Table, make_table, resolution, rows_by, size, take
from rformula.statistics.density import BANDWIDTH_RULES, KERNELS, kernel_density
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Function,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)
from rformula.values.numerics.summation import quantiles

_MOST_BINS = 1_000_000
_FUZZ = 1e-8
_DEFAULT_BANDWIDTH = Character.of(["nrd0"])


class Setting(NamedTuple):
    """What a statistic or position may know beyond its own rows."""

    ctx: Context
    x: Trained
    y: Trained
    layer: Table
    cache: dict[str, Any]

    @property
    def x_resolution(self) -> float:
        if "resolution" not in self.cache:
            self.cache["resolution"] = resolution(self.layer["x"], self.x.is_discrete)
        return float(self.cache["resolution"])


def weights_of(table: Table) -> Array:
    return np.nan_to_num(table["weight"]) if "weight" in table else np.ones(size(table))


def bin_edges(
    within: Range,
    bins: int,
    width: float | None,
    center: float | None = None,
    boundary: float | None = None,
) -> Array:
    low, high = within
    if center is not None and boundary is not None:
        raise RError("Only one of `boundary` and `center` may be specified.")
    if width is None:
        if bins < 1:
            raise RError("`bins` must be a whole number larger than or equal to 1.")
        if low == high:
            width = 0.1
        elif bins == 1:
            width, boundary, center = high - low, low, None
        else:
            width = (high - low) / (bins - 1)
            if center is None and boundary is None:
                boundary = low - width / 2
            if boundary is not None and boundary % width in (low % width, high % width):
                width = (high - low) / bins
    if not width > 0:
        raise RError("`binwidth` must be a positive number.")
    if boundary is None:
        boundary = width / 2 if center is None else center - width / 2
    if not math.isfinite(boundary + width):
        raise RError("`binwidth`, `center` and `boundary` must be finite numbers.")
    origin = boundary + math.floor((low - boundary) / width) * width
    if (count := (high + (1 - _FUZZ) * width - origin) / width) > _MOST_BINS:
        raise RError("The number of histogram bins must be less than 1,000,000.")
    return origin + width * np.arange(max(int(count + 1e-10), 1) + 1)


def bin_numbers(x: Array, edges: Array, closed: str) -> Array:
    """From 0; -1 or the number of bins for a value outside them all."""
    fuzz = _FUZZ * np.median(np.diff(edges))
    loose = edges + (fuzz if closed == "right" else -fuzz)
    loose[[0, -1]] = edges[0] - fuzz, edges[-1] + fuzz
    return np.searchsorted(loose, x) - 1


def histogram(
    table: Table,
    setting: Setting,
    *,
    bins: int = 30,
    binwidth: RValue = NULL,
    center: float | None = None,
    boundary: float | None = None,
    breaks: RValue = NULL,
    closed: Literal["right", "left"] = "right",
    pad: bool = False,
) -> Table:
    if breaks is not NULL:
        edges = np.sort(setting.x.transformed(_for_values(setting.ctx, breaks, table["x"])))
        if len(edges) < 2:
            raise RError("`breaks` must have at least two values.")
    else:
        width = next(iter(_for_values(setting.ctx, binwidth, table["x"])), None)
        edges = bin_edges(setting.x.limits(), bins, width, center, boundary)
    numbers = bin_numbers(table["x"], edges, closed) + 1
    counts = np.bincount(numbers, weights_of(table), len(edges) + 1)[1:-1]
    if pad:
        counts, edges = np.pad(counts, 1), np.pad(edges, 1, "reflect", reflect_type="odd")
    widths = np.diff(edges)
    density = counts / widths / np.abs(counts).sum()
    return make_table(
        count=counts, x=(edges[1:] + edges[:-1]) / 2, xmin=edges[:-1], xmax=edges[1:],
        width=widths, density=density, ncount=counts / np.abs(counts).max(),
        ndensity=density / np.abs(density).max(),
    )  # fmt: skip


def _for_values(ctx: Context, given: RValue, x: Array) -> Array:
    return as_double(ctx.call(given, x) if isinstance(given, Function) else given).data


def count(table: Table, setting: Setting, *, width: float | None = None) -> Table:
    x, places = np.unique(table["x"], return_inverse=True)
    counts = np.bincount(places, weights_of(table))
    width = 0.9 * setting.x_resolution if width is None else width
    return make_table(count=counts, prop=counts / np.abs(counts).sum(), x=x, width=width)


def coincidences(table: Table, setting: Setting) -> Table:
    groups, weights = rows_by(table["x"], table["y"]), weights_of(table)
    counts = np.array([weights[rows].sum() for rows in groups])
    return take(table, [rows[0] for rows in groups]) | {"n": counts, "prop": counts / counts.sum()}


def rectangular_bins(
    table: Table,
    setting: Setting,
    *,
    bins: list[int] | None = None,
    binwidth: list[float] | None = None,
    drop: bool = True,
) -> Table:
    edges, numbers = [], []
    for axis, end, scale in (("x", 0, setting.x), ("y", -1, setting.y)):
        width = 1 if scale.is_discrete else binwidth[end] if binwidth else None
        low, high = scale.limits()
        wanted = (bins or [30])[end]
        width = width or (high - low) / max(wanted - (low != 0 and high != 0), 1) or None
        edges.append(bin_edges((low, high), wanted, width, None, 0.5 * scale.is_discrete))
        numbers.append(bin_numbers(table[axis], edges[-1], "right"))
    across, up = len(edges[0]) - 1, len(edges[1]) - 1
    if across * up > 16 * _MOST_BINS:
        raise RError("There are too many bins.")
    counts = np.bincount(numbers[1] * across + numbers[0], weights_of(table), across * up)
    cells = np.flatnonzero(counts) if drop else np.arange(len(counts))
    (y, x), counts = np.divmod(cells, across), counts[cells]
    width, height = (edge[1] - edge[0] for edge in edges)
    return make_table(
        xbin=x + 1, ybin=y + 1, value=counts, x=edges[0][x] + width / 2,
        y=edges[1][y] + height / 2, width=width, height=height, count=counts,
        ncount=counts / counts.max(), density=counts / counts.sum(), ndensity=counts / counts.max(),
    )  # fmt: skip


def _bandwidth(x: Array, bw: RValue, adjust: float) -> float:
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
    if kernel not in KERNELS:
        raise RError(f"unknown kernel '{kernel}'")
    x, weights = table[axis], weights_of(table)
    heights = kernel_density(x, weights / weights.sum(), at, KERNELS[kernel], bandwidth)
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
    tail = 0 if trim else 3 * bandwidth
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
