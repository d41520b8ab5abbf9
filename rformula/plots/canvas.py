"""Base graphics' state on one device: its parameters, regions and coordinates."""

import contextlib
import copy
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rformula.plots.colours import colour_texts, one_colour
from rformula.plots.devices import Device, current_device
from rformula.plots.fonts import CAPITAL_HEIGHT, label_width, line_count, whole_points
from rformula.plots.page import BLACK, POINTS_PER_INCH, Box, Label, Panel, Shape, Text
from rformula.plots.regions import Margins, Regions, grid_scale
from rformula.plots.scales import Range, Ticks, choose_ticks, tick_positions, user_limits
from rformula.plots.style import Style, is_given, numbers
from rformula.values import NA_REAL, Array, Context, RError

DEFAULTS: dict[str, Any] = {
    "xlog": False, "ylog": False, "adj": 0.5, "ann": True, "ask": False, "bg": "transparent",
    "bty": "o", "cex": 1.0, "cex_axis": 1.0, "cex_lab": 1.0, "cex_main": 1.2, "cex_sub": 1.0,
    "col": "black", "col_axis": "black", "col_lab": "black", "col_main": "black",
    "col_sub": "black", "crt": 0.0, "err": 0, "family": "", "fg": "black", "font": 1,
    "font_axis": 1, "font_lab": 1, "font_main": 2, "font_sub": 1, "lab": (5, 5, 7), "las": 0,
    "lend": "round", "lheight": 1.0, "ljoin": "round", "lmitre": 10.0, "lty": "solid", "lwd": 1.0,
    "mex": 1.0, "mgp": (3.0, 1.0, 0.0), "mkh": 0.001, "new": False, "pch": 1, "ps": 12, "smo": 1.0,
    "srt": 0.0, "tck": NA_REAL, "tcl": -0.5, "usr": (0.0, 1.0, 0.0, 1.0), "xaxp": (0.0, 1.0, 5.0),
    "xaxs": "r", "xaxt": "s", "xpd": False, "yaxp": (0.0, 1.0, 5.0), "yaxs": "r", "yaxt": "s",
    "ylbias": 0.2,
}  # fmt: skip
"""The parameters that are simply stored. `parameters` derives the rest from the regions."""
_LINE_SPACING, _CHARACTER_WIDTH = 1.2, 0.9


def current_canvas(ctx: Context) -> "Canvas":
    device = current_device(ctx)
    device.canvas = canvas = device.canvas or Canvas(ctx, device)
    return canvas


class Canvas:
    def __init__(self, ctx: Context, device: Device) -> None:
        self.ctx, self.device = ctx, device
        background = colour_texts([device.background])[0]
        self.par: dict[str, Any] = DEFAULTS | {"ps": int(device.point_size), "bg": background}
        inches = device.point_size / POINTS_PER_INCH
        self.character = _CHARACTER_WIDTH * inches, _LINE_SPACING * inches
        """``par("cin")``."""
        self.regions = Regions(device.width, device.height, self.character[1])
        self.last_tree: Any = None
        """Where ``plot`` put the nodes of a tree, for ``text``."""

    # Figures

    @property
    def next_line(self) -> float:
        """Margins follow ``cex`` only from the next plot or change of the regions."""
        return float(self.character[1] * self.par["cex"] * self.par["mex"])

    @property
    def margin_lines(self) -> Array:
        return np.divide(self.regions.margins.inches(self.next_line), self.next_line)

    def rescale(self) -> None:
        self.regions.line = self.next_line

    def divide(self, rows: int, columns: int, *, by_row: bool = True) -> None:
        """``par(mfrow)``."""
        self.regions.fill(rows, columns, by_row=by_row)
        self.par |= {"cex": grid_scale(rows, columns), "mex": 1.0}
        self.rescale()

    def set_margins(self, *lines: float) -> None:
        self.regions.margins, self.regions.plot_fractions = Margins(lines), None

    @contextlib.contextmanager
    def restoring(self, *, whole_page: bool = False) -> Iterator[None]:
        """Margins set inside do not last; with ``whole_page``, nor does the grid of figures."""
        regions, par = copy.copy(self.regions), dict(self.par)
        try:
            yield
        finally:
            if whole_page:
                self.regions, self.par = regions, par | {"new": False}
                regions.current = len(regions.cells) - 1
            else:
                self.regions.margins = regions.margins
                self.regions.plot_fractions = regions.plot_fractions

    def new_plot(self) -> None:
        """``plot.new``: on to the next figure, unless ``par(new = TRUE)``."""
        regions, stays = self.regions, self.par["new"]
        if not stays:
            regions.current = (regions.current + 1) % len(regions.cells)
        self.rescale()
        if min(regions.inner.width, regions.inner.height) <= 0:
            raise RError("outer margins too large (figure region too small)")
        if min(regions.plot.width, regions.plot.height) <= 0:
            raise RError("figure margins too large")
        if self.device.page is None or not (stays or regions.current):
            self.device.new_page(one_colour(self.ctx, self.par["bg"]))
        self.par["new"] = False
        self.window((0, 1), (0, 1))

    def window(self, xlim: Any, ylim: Any, log: str = "", asp: Any = None, **pars: Any) -> None:
        """``plot.window``."""
        if set(log) - set("xy"):
            raise RError(f'invalid "log={log}" specification')
        style, ranges = Style(self, pars), [_checked(xlim, "xlim"), _checked(ylim, "ylim")]
        if 0 < (ratio := next(iter(numbers(asp)), 0)) < math.inf and not log:
            ranges = self._in_proportion(ranges, ratio)
        usr: list[float] = []
        for name, limits, count in zip("xy", ranges, style.numbers("lab"), strict=False):
            usr += (ends := user_limits(limits, style.word(f"{name}axs"), name in log))
            self.par[f"{name}log"] = name in log
            self.par[f"{name}axp"] = tuple(map(float, choose_ticks(ends, int(count), name in log)))
        self.par["usr"] = tuple(map(float, usr))

    def _in_proportion(self, ranges: list[Range], ratio: float) -> list[Range]:
        region = self.regions.plot
        sides = region.width * ratio, region.height
        scale = max(abs(high - low) / side for (low, high), side in zip(ranges, sides, strict=True))
        halves = [
            math.copysign(side * scale / 2, high - low)
            for (low, high), side in zip(ranges, sides, strict=True)
        ]
        return [(sum(r) / 2 - h, sum(r) / 2 + h) for r, h in zip(ranges, halves, strict=True)]

    # Coordinates

    @property
    def limits(self) -> Box:
        return Box(*self.par["usr"])

    def is_log(self, axis: int) -> bool:
        """Axis 0 is x and 1 is y."""
        return bool(self.par["ylog" if axis else "xlog"])

    def ends(self, axis: int) -> Range:
        return self.limits[2:] if axis else self.limits[:2]

    def ticks(self, axis: int, chosen: Any = None) -> Array:
        first, last, count = numbers(chosen or self.par["yaxp" if axis else "xaxp"])
        ticks = Ticks(first, last, int(count))
        return tick_positions(ticks, self.ends(axis), self.is_log(axis), self.par["lab"][axis])

    def scaled(self, values: Any, axis: int) -> Array:
        """Data as user coordinates; what cannot be drawn is NaN."""
        data = numbers(values)
        data = np.log10(np.where(data > 0, data, np.nan)) if self.is_log(axis) else data
        return np.where(np.isinf(data), np.nan, data)

    def unscaled(self, values: Any, axis: int) -> Any:
        return 10.0**values if self.is_log(axis) else values

    @property
    def units_per_inch(self) -> tuple[float, float]:
        region, limits = self.regions.plot, self.limits
        return limits.width / region.width, limits.height / region.height

    def to_inches(self, x: Any, y: Any) -> tuple[Any, Any]:
        region, limits, (across, up) = self.regions.plot, self.limits, self.units_per_inch
        return region.left + (x - limits.left) / across, region.bottom + (y - limits.bottom) / up

    def to_user(self, x: Any, y: Any) -> tuple[Any, Any]:
        region, limits, (across, up) = self.regions.plot, self.limits, self.units_per_inch
        return limits.left + (x - region.left) * across, limits.bottom + (y - region.bottom) * up

    # Text

    def text_width(self, label: Label | None, size: float, font: int = 1) -> float:
        """In inches, for a size in points."""
        width = label_width(label or "", font, self.par["family"] or self.device.family)
        return width * whole_points(size) / POINTS_PER_INCH

    def text_height(self, label: Label | None, size: float) -> float:
        leading = (line_count(label or "") - 1) * _LINE_SPACING * self.par["lheight"] * size
        return float(leading + CAPITAL_HEIGHT * whole_points(size)) / POINTS_PER_INCH

    def write(
        self,
        inches: tuple[float, float],
        label: Label,
        size: float,
        adjust: tuple[float, float] = (0.5, 0.5),
        colour: int = BLACK,
        xpd: Any = NA_REAL,
        **look: Any,
    ) -> None:
        """A label at a place on the page. ``look`` has further fields of `Text`."""
        drop = adjust[1] * self.text_height(label, size) * POINTS_PER_INCH
        look = {"family": self.par["family"], "leading": _LINE_SPACING * self.par["lheight"]} | look
        look["family"] = look["family"] or self.device.family
        x, y = map(float, self.to_user(*inches))
        if label and size > 0 and math.isfinite(x + y):
            self.add(Text(x, y, label, size, int(colour), across=adjust[0], drop=drop, **look), xpd)

    # Shapes

    def require_plot(self) -> None:
        if self.device.page is None:
            raise RError("plot.new has not been called yet")
        if min(self.regions.plot.width, self.regions.plot.height) <= 0:
            raise RError("invalid graphics state")

    def add(self, shape: Shape, xpd: Any = None) -> None:
        """Clipped to the plot region, with ``xpd = TRUE`` to the figure, and with NA not at all."""
        self.require_plot()
        page, region = self.device.page, self.regions.plot
        assert page
        place = region, self.limits, (self.is_log(0), self.is_log(1))
        last = page.panels[-1] if page.panels else None
        if last is None or (last.region, last.limits, last.logarithmic) != place:
            page.panels.append(last := Panel(*place))
        spill = numbers(xpd if is_given(xpd) else self.par["xpd"])[0]
        last.shapes.append((shape, {0: region, 1: self.regions.figure}.get(spill)))
        page.revision += 1


def _checked(limits: Any, name: str) -> Range:
    ends = numbers(limits)
    if len(ends) != 2:
        raise RError(f"invalid '{name}' value")
    if not np.isfinite(ends).all():
        raise RError(f"need finite '{name}' values")
    return float(ends[0]), float(ends[1])
