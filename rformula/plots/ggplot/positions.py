"""Position adjustments. Each takes one panel's rows, with x as the main axis."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.spec import X_AESTHETICS, Y_AESTHETICS
from rformula.plots.ggplot.table import Table, resolution, rows_by, size, take, with_positions
from rformula.values import NULL, Array, Logical, RError, RValue, as_integer
from rformula.values.random.stream import RandomStream
from rformula.values.vectors import MAX_INTEGER

_DRAWN_SEED = Logical.missing()


def _slots(table: Table) -> Array:
    """Rows with the same number are at the same place on the x axis."""
    slots: Array = np.unique(table.get("xmin", table.get("x", 0)), return_inverse=True)[1]
    return slots


def _centred(table: Table) -> Table:
    return table if "x" in table else table | {"x": (table["xmin"] + table["xmax"]) / 2}


def stack(
    table: Table, setting: Setting, *, vjust: float = 1, reverse: bool = False, _fill: bool = False
) -> Table:
    if "y" not in table and "ymax" not in table:
        return table
    heights = table["y"] if "ymax" not in table else table["ymax"]
    heights = np.where(heights == 0, table.get("ymin", 0), heights)
    heights = np.where(np.isnan(table.get("xmin", table.get("x", 0))), 0, heights)
    piles = 2 * _slots(table) + (heights < 0)
    order = np.lexsort([table["group"] if reverse else -table["group"], piles])
    starts = np.flatnonzero(np.diff(piles[order], prepend=-1))
    if len(starts) == len(order) and vjust == 1 and not _fill:
        return table  # nothing rests on anything, so the axis need not reach zero
    known, tops = np.nan_to_num(heights), np.empty(len(order))
    tops[order] = known[order]
    for start, end in zip(starts, [*starts[1:], len(order)], strict=True):
        if end - start > 1:  # a running total for each pile, so that none inherits rounding errors
            tops[order[start:end]] = np.cumsum(known[order[start:end]])
    bases = tops - heights
    if _fill:
        totals = np.abs(np.bincount(piles, known))[piles]
        bases, tops = (ends / np.where(totals > 0, totals, 1) for ends in (bases, tops))
    low, high = np.minimum(bases, tops), np.maximum(bases, tops)
    return table | {"y": (1 - vjust) * low + vjust * high, "ymin": low, "ymax": high}


def fill(table: Table, setting: Setting, *, vjust: float = 1, reverse: bool = False) -> Table:
    return stack(table, setting, vjust=vjust, reverse=reverse, _fill=True)


def _side_by_side(table: Table, slots: Array, members: Array, width: Any, single: bool) -> Table:
    """Share each slot among its distinct members."""
    members = np.unique(members, return_inverse=True)[1]
    span = members.max() + 1
    pairs, places = np.unique(slots * span + members, return_inverse=True)
    counts = np.bincount(pairs // span)
    ranks = places - (np.cumsum(counts) - counts)[slots]
    shares = counts.max() if single else counts[slots]
    own = table["xmax"] - table["xmin"] if "xmin" in table else np.full(size(table), width or 0)
    x = _centred(table)["x"] + (own if width is None else width) * ((ranks + 0.5) / shares - 0.5)
    return table | {"x": x, "xmin": x - own / shares / 2, "xmax": x + own / shares / 2}


def dodge(
    table: Table,
    setting: Setting,
    *,
    width: float | None = None,
    preserve: Literal["total", "single"] = "total",
    reverse: bool = False,
) -> Table:
    if width is None and "xmin" not in table:
        setting.ctx.warn("Width not defined\nℹ Set with `position_dodge(width = ...)`", NULL)
    members = -table["group"] if reverse else table["group"]
    return _side_by_side(table, _slots(table), members, width, preserve == "single")


def dodge2(
    table: Table,
    setting: Setting,
    *,
    width: float | None = None,
    preserve: Literal["total", "single"] = "total",
    padding: float = 0.1,
    reverse: bool = False,
) -> Table:
    """Every row gets a place of its own, and the places are centred."""
    table = _centred(table)
    table = take(table, np.lexsort([-table["group"] if reverse else table["group"], table["x"]]))
    slots = np.unique(table["x"], return_inverse=True)[1]
    counts = np.bincount(slots)
    if counts.max() == 1:
        return table
    shares = counts.max() if preserve == "single" else counts[slots]
    own = table["xmax"] - table["xmin"] if "xmin" in table else np.full(len(slots), width or 0)
    own = own / shares
    totals = np.bincount(slots, own)
    x = table["x"] + np.cumsum(own) - (np.cumsum(totals) - totals / 2)[slots] - own / 2
    half = own * (1 - padding) / 2
    return table | {"x": x, "xmin": x - half, "xmax": x + half}


def nudge(
    table: Table, setting: Setting, *, x: list[float] | None = None, y: list[float] | None = None
) -> Table:
    return _moved(table, *(np.resize(shift or 0, size(table)) for shift in (x, y)))


def _moved(table: Table, right: Array | float, up: Array | float) -> Table:
    table = with_positions(table, X_AESTHETICS, lambda x: x + right)
    return with_positions(table, Y_AESTHETICS, lambda y: y + up)


def jitter(
    table: Table,
    setting: Setting,
    *,
    width: float | None = None,
    height: float | None = None,
    seed: RValue = _DRAWN_SEED,
) -> Table:
    """One number from the session's stream seeds a private one, afresh for each panel."""
    random = setting.ctx.random
    if seed is not NULL:
        if "seed" not in setting.cache:
            given = next(iter(as_integer(seed).to_list()), None)
            drawn = int(random.indices(MAX_INTEGER, 1)[0]) + 1 if given is None else given
            setting.cache["seed"] = drawn
        random = RandomStream(setting.cache["seed"], random.sample_kind)
    shifts: list[Any] = []
    for axis, amount, scale in (("x", width, setting.x), ("y", height, setting.y)):
        if axis not in table:
            raise RError(f"`position_jitter()` requires the following missing aesthetics: {axis}.")
        if amount is None:
            amount = 0.4 * resolution(table[axis], scale.is_discrete)
        shifts.append(amount * (2 * random.uniforms(size(table)) - 1) if amount > 0 else 0)
    return _moved(table, *shifts)


def jitter_dodge(
    table: Table,
    setting: Setting,
    *,
    jitter_width: float | None = None,
    jitter_height: float = 0,
    dodge_width: float = 0.75,
    reverse: bool = False,
    seed: RValue = _DRAWN_SEED,
) -> Table:
    layer = _centred(setting.layer)
    slots = rows_by(layer["PANEL"], layer["x"])
    most = max(len(np.unique(layer["group"][rows])) for rows in slots)
    width = (0.4 * setting.x_resolution if jitter_width is None else jitter_width) / (most + 2)
    dodged = dodge(table, setting, width=dodge_width, reverse=reverse)
    return jitter(dodged, setting, width=width, height=jitter_height, seed=seed)


class Adjustment(NamedTuple):
    apply: Callable[..., Table] | None
    """Its keyword parameters are the position's arguments, in R's order."""
    turns: bool = True
    """Whether it follows the layer's orientation."""


POSITIONS = {
    "identity": Adjustment(None),
    "stack": Adjustment(stack),
    "fill": Adjustment(fill),
    "dodge": Adjustment(dodge),
    "dodge2": Adjustment(dodge2),
    "jitterdodge": Adjustment(jitter_dodge),
    "jitter": Adjustment(jitter, turns=False),
    "nudge": Adjustment(nudge, turns=False),
}
