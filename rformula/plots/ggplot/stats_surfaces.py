"""Statistics of two variables at once: ellipses and contour lines."""

import contextlib
from typing import Any, Literal

import numpy as np

from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.table import Table, make_table, size, split, stacked
from rformula.plots.style import numbers
from rformula.values import (
    Array,
    RError,
)
from rformula.values.numerics.intervals import pretty_breaks

_MOST_LEVELS, _MOST_GRID_LINES = 10_000, 3_000


def ellipse(
    table: Table,
    setting: Setting,
    *,
    type: Literal["t", "norm", "euclid"] = "t",
    level: float = 0.95,
    segments: int = 51,
) -> Table:
    points = np.column_stack([table["x"], table["y"]])
    if len(points) < 4:
        setting.ctx.message("Too few points to calculate an ellipse")
        return {}
    centre, spread = _t_moments(points) if type == "t" else (points.mean(0), np.cov(points.T))
    radius = np.sqrt(2 * numbers(setting.ctx.call("qf", level, 2, len(points) - 1)))
    angles, shape = np.linspace(0, 2 * np.pi, segments + 1), np.eye(2) * level
    if type != "euclid":
        try:
            shape = np.linalg.cholesky(spread) * radius
        except np.linalg.LinAlgError:
            raise RError("the leading minor of order 2 is not positive") from None
    x, y = centre[:, None] + shape @ [np.cos(angles), np.sin(angles)]
    return make_table(x=x, y=y)


def _t_moments(points: Array, freedom: int = 5) -> tuple[Array, Array]:
    """Location and scatter of a multivariate t distribution, by reweighting."""
    weights, centre = np.full(len(points), 1 + 2 / freedom), points.mean(0)
    with contextlib.suppress(np.linalg.LinAlgError):
        for _ in range(25):
            previous, gaps = weights, points - centre
            inverse = np.linalg.inv(gaps.T * weights @ gaps / weights.sum())
            weights = (freedom + 2) / (freedom + np.einsum("ij,jk,ik->i", gaps, inverse, gaps))
            centre = weights @ points / weights.sum()
            if np.abs(weights - previous).max() < 0.01:
                break
    return centre, gaps.T * weights @ gaps / len(points)


def _levels(low: float, high: float, bins: int | None, binwidth: float | None) -> Any:
    if low == high or (bins is None and binwidth is None):
        return pretty_breaks(low, high, 10)
    step = (high - low) / max(bins, 1) if bins is not None else binwidth or np.nan
    if not 0 < (high - low) / step < _MOST_LEVELS:
        raise RError(f"There must be from 1 to {_MOST_LEVELS} contour levels.")
    return step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)


def contour_lines(
    table: Table,
    setting: Setting,
    *,
    bins: int | None = None,
    binwidth: float | None = None,
    breaks: list[float] | None = None,
) -> Table:
    from contourpy import contour_generator

    (x, columns), (y, rows) = (np.unique(table[axis], return_inverse=True) for axis in "xy")
    if min(len(x), len(y)) < 2 or len(x) * len(y) > 100 * len(rows):
        raise RError("Contours need x and y on a grid.")
    z = np.full((len(y), len(x)), np.nan)
    z[rows, columns] = table["z"]
    heights = setting.layer.get("z", table["z"])
    low, high = float(heights.min()), float(heights.max())
    levels = breaks or _levels(low, high, bins, binwidth)
    tracer = contour_generator(x, y, z, line_type="Separate")
    lines: list[Any] = [(level, line) for level in levels for line in tracer.lines(level)]
    top = np.float64(max((level for level, _ in lines), default=1))
    return stacked(
        make_table(level=float(level), x=line[:, 0], y=line[:, 1], piece=piece, nlevel=level / top)
        for piece, (level, line) in enumerate(lines, 1)
    )


def _surface(
    table: Table, setting: Setting, n: int, h: list[float] | None, adjust: list[float]
) -> Table:
    grids, kernels = [], []
    for axis, end, scale in (("x", 0, setting.x), ("y", -1, setting.y)):
        rule = numbers(setting.ctx.call("bw.nrd", table[axis]))[0] * adjust[end]
        if not (width := h[end] / 4 if h else rule) > 0:
            raise RError("bandwidths must be strictly positive")
        grids.append(np.linspace(*scale.limits(), n))
        kernels.append(np.exp(-(((grids[-1][:, None] - table[axis]) / width) ** 2) / 2) / width)
    z = kernels[1] @ kernels[0].T / (2 * np.pi * len(table["x"]))
    x, y = np.meshgrid(*grids)
    return make_table(x=x.ravel(), y=y.ravel(), z=z.ravel())


def density_contour(
    table: Table,
    setting: Setting,
    *,
    n: int = 100,
    h: list[float] | None = None,
    adjust: list[float] | None = None,
    contour: bool = True,
    bins: int | None = None,
    binwidth: float | None = None,
    breaks: list[float] | None = None,
) -> Table:
    if n > _MOST_GRID_LINES:
        raise RError(f"`n` must be at most {_MOST_GRID_LINES}.")
    surface = _surface(table, setting, n, h, adjust or [1])
    if not contour:
        heights, count = surface.pop("z"), len(table["x"])
        return make_table(
            **surface, density=heights, ndensity=heights / heights.max(), count=heights * count,
            n=count,
        )  # fmt: skip
    if "z" not in setting.cache:  # all groups and panels share their levels
        groups = [x for x in split(setting.layer, "PANEL", "group") if size(x) > 1]
        others = groups if len(groups) > 1 else []
        peaks = [_surface(x, setting, n, h, adjust or [1])["z"].max() for x in others]
        setting.cache["z"] = np.array([surface["z"].min(), surface["z"].max(), *peaks])
    shared = setting._replace(layer={"z": setting.cache["z"]})
    return contour_lines(surface, shared, bins=bins, binwidth=binwidth, breaks=breaks)
