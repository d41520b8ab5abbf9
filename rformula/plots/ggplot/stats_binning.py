"""Statistics that put rows in bins: of one axis, of both, and the stacks of a dot plot."""

import math
from typing import Literal

import numpy as np

from rformula.plots.ggplot.scales import Range
from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.table import Table, make_table, weights_of
from rformula.tidy.lambdas import as_function
from rformula.values import NULL, Array, Context, Function, RError, RValue, as_double

_MOST_BINS = 1_000_000
_FUZZ = 1e-8
_HEXAGON_ROW = math.sqrt(3) / 2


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
    fuzz = max(_FUZZ * np.median(np.diff(edges)), 4 * np.spacing(np.abs(edges).max()))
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
    if isinstance(given, Function) or given.inherits("formula"):
        given = ctx.call(as_function(ctx, given, ctx.global_env), x)
    return as_double(given).data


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
        width = binwidth[end] if binwidth else None
        low, high = scale.limits()
        wanted = (bins or [30])[end]
        width = width or (high - low) / max(wanted - (low != 0 and high != 0), 1) or None
        edges.append(bin_edges((low, high), wanted, width, None, 0))
        numbers.append(bin_numbers(table[axis], edges[-1], "right"))
    across, up = len(edges[0]) - 1, len(edges[1]) - 1
    if across * up > 16 * _MOST_BINS:
        raise RError("There are too many bins.")
    counts = np.bincount(numbers[1] * across + numbers[0], weights_of(table), across * up)
    cells = np.flatnonzero(counts) if drop else np.arange(len(counts))
    (y, x), counts = np.divmod(cells, across), counts[cells]
    shares = counts / counts.max(initial=0)
    width, height = (edge[1] - edge[0] for edge in edges)
    return make_table(
        xbin=x + 1, ybin=y + 1, value=counts, x=edges[0][x] + width / 2,
        y=edges[1][y] + height / 2, width=width, height=height, count=counts,
        ncount=shares, density=counts / counts.sum(), ndensity=shares,
    )  # fmt: skip


def hexagonal_bins(
    table: Table,
    setting: Setting,
    *,
    bins: list[int] | None = None,
    binwidth: list[float] | None = None,
) -> Table:
    """The centres form two rectangular lattices, and a point goes to the nearest of either."""
    widths, origins, scaled = [], [], []
    for axis, end, scale in (("x", 0, setting.x), ("y", -1, setting.y)):
        low, high = scale.limits()
        width = binwidth[end] if binwidth else (high - low) / max((bins or [30])[end], 1)
        if not 0 < width < math.inf:
            raise RError("`binwidth` must be a positive number.")
        widths.append(width)
        origins.append(math.floor(table[axis].min() / width) * width - 1e-6)
        scaled.append((table[axis] - origins[-1]) / width)
    points, cell = np.column_stack(scaled), np.array([1, 2 * _HEXAGON_ROW])
    even, odd = np.rint(points / cell), np.floor(points / cell) + 0.5
    is_even = np.hypot(*(points - even * cell).T) <= np.hypot(*(points - odd * cell).T)
    nearest = np.where(is_even[:, None], even, odd)
    centres, places = np.unique(nearest[:, ::-1], axis=0, return_inverse=True)
    x, y = (centres[:, ::-1] * cell * widths + origins).T
    counts = np.bincount(places.ravel(), weights_of(table))
    return make_table(
        x=x, y=y, width=widths[0], height=widths[1], density=counts / counts.sum(),
        ndensity=counts / counts.max(), count=counts, ncount=counts / counts.max(),
    )  # fmt: skip


def dot_stacks(
    table: Table,
    setting: Setting,
    *,
    binwidth: float | None = None,
    binaxis: Literal["x", "y"] = "x",
) -> Table:
    """Wilkinson's (1999) dot density: a bin starts at the first value that no earlier one holds."""
    if binaxis not in table:
        raise RError(f"`stat_bindot()` requires the following missing aesthetics: {binaxis}.")
    values = np.sort(table[binaxis][np.isfinite(table[binaxis])])
    width = binwidth or np.ptp(getattr(setting, binaxis).limits()) / 30 or 1
    if not 0 < width < math.inf:
        raise RError("`binwidth` must be a positive number.")
    starts = [0]
    while starts[-1] < len(values):
        starts.append(max(int(np.searchsorted(values, values[starts[-1]] + width)), starts[-1] + 1))
    firsts, counts = np.array(starts[:-1], int), np.diff(starts)
    stacks = np.repeat(np.arange(len(counts)), counts)
    centres = (values[firsts] + values[firsts + counts - 1]) / 2
    other = {"y": 0.0} if binaxis == "x" else {"x": (table["x"].min() + table["x"].max()) / 2}
    return make_table(
        **{binaxis: centres[stacks]}, binwidth=width, count=counts[stacks],
        ncount=counts[stacks] / counts.max(initial=1), **other,
        countidx=np.arange(len(values)) - firsts[stacks] + 1,
    )  # fmt: skip
