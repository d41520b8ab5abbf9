"""``par``: reading and setting a device's graphical parameters by name."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.plots.canvas import DEFAULTS, Canvas
from rformula.plots.colours import colour_texts, one_colour
from rformula.plots.page import Box
from rformula.plots.regions import Margins
from rformula.plots.scales import choose_ticks
from rformula.plots.style import LINE_ENDS, LINE_JOINS, choice_of, line_type_names, numbers
from rformula.values import Array, Character, Logical, Number, RError, RValue, to_value


def _in_lines(margins: Margins, line: float) -> list[float]:
    return [float(size if margins.in_lines else size / line) for size in margins.sizes]


def _size(box: Box) -> list[float]:
    return [float(box.width), float(box.height)]


def _place_in_grid(canvas: Canvas) -> list[int]:
    grid = canvas.regions.grid
    return [*(np.argwhere(grid == canvas.regions.current + 1)[0] + 1).tolist(), *grid.shape]


_DERIVED: dict[str, Callable[[Canvas], Any]] = {
    "cin": lambda c: c.character,
    "cra": lambda c: np.multiply(c.character, c.device.dpi),
    "csi": lambda c: c.regions.line / c.par["mex"],
    "cxy": lambda c: np.abs(np.multiply(c.character, c.units_per_inch)),
    "din": lambda c: _size(c.regions.page),
    "fig": lambda c: c.regions.figure.fractions_of(c.regions.inner),
    "fin": lambda c: _size(c.regions.figure),
    "mai": lambda c: numbers(c.regions.margins.inches(c.regions.line)),
    "mar": lambda c: _in_lines(c.regions.margins, c.regions.line),
    "mfcol": lambda c: c.regions.grid.shape,
    "mfg": _place_in_grid,
    "mfrow": lambda c: c.regions.grid.shape,
    "oma": lambda c: _in_lines(c.regions.outer_margins, c.regions.line),
    "omd": lambda c: c.regions.inner.fractions_of(c.regions.page),
    "omi": lambda c: numbers(c.regions.outer_margins.inches(c.regions.line)),
    "page": lambda c: c.regions.current == len(c.regions.cells) - 1 and not c.par["new"],
    "pin": lambda c: _size(c.regions.plot),
    "plt": lambda c: c.regions.plot.fractions_of(c.regions.figure),
    "pty": lambda c: "s" if c.regions.is_square else "m",
}
NAMES = ("xlog", "ylog", *sorted({*DEFAULTS, *_DERIVED} - {"xlog", "ylog"}))
READ_ONLY = ("cin", "cra", "csi", "cxy", "din", "page")
DEVICE_ONLY = (
    "ask", "fig", "fin", "lheight", "mai", "mar", "mex", "mfcol", "mfrow", "mfg", "new", "oma",
    "omd", "omi", "pin", "plt", "ps", "pty", "usr", "xlog", "ylog", "ylbias", *READ_ONLY,
)  # fmt: skip
"""R's drawing functions accept these and make nothing of them."""
_LETTERS = {
    "bty": "oOlL7cC[]uUn", "xaxs": "riesd", "yaxs": "riesd", "xaxt": "sltn", "yaxt": "sltn",
    "pty": "sm",
}  # fmt: skip
_LIMITS = {
    "las": (0, 3),
    "lab": (0, 1000),
    "adj": (0, 1),
    "lwd": (0, np.inf),
    "mar": (0, np.inf),
    "mai": (0, np.inf),
}
_POSITIVE = ("cex", "font", "mex", "mfrow", "mfcol", "mfg", "ps", "lheight", "pin", "fin")


def get_parameter(canvas: Canvas, name: str) -> RValue:
    return to_value(_DERIVED[name](canvas) if name in _DERIVED else canvas.par[name])


def _invalid(name: str) -> RError:
    return RError(f'invalid value specified for graphical parameter "{name.replace("_", ".")}"')


def set_parameter(canvas: Canvas, name: str, value: RValue) -> None:
    checked = checked_parameter(canvas, name, value)
    if name in _DERIVED:
        _set_region(canvas, name, checked)
    elif name == "new" and checked and canvas.device.page is None:
        canvas.ctx.warn("calling par(new=TRUE) with no plot")
    else:
        canvas.par[name] = checked
    if name == "fg":
        canvas.par["col"] = checked
    elif name == "tcl" and not np.isnan(checked):
        canvas.par["tck"] = DEFAULTS["tck"]
    elif name == "usr":
        for axis, letter in enumerate("xy"):
            ticks = choose_ticks(canvas.ends(axis), canvas.par["lab"][axis], canvas.is_log(axis))
            canvas.par[f"{letter}axp"] = tuple(map(float, ticks))
    if name in _DERIVED or name == "mex":
        canvas.rescale()


def checked_parameter(canvas: Canvas, name: str, value: RValue) -> Any:
    """As it is stored."""
    lengths = (2, 4) if name == "mfg" else (len(get_parameter(canvas, name)),)
    if len(value) not in lengths:
        raise RError(f'graphical parameter "{name.replace("_", ".")}" has the wrong length')
    if name in ("bg", "fg") or name.startswith("col"):
        return colour_texts([one_colour(canvas.ctx, value)])[0]
    if name == "lty":
        return line_type_names(value)[0]
    if name in ("lend", "ljoin"):
        return choice_of(value, LINE_ENDS if name == "lend" else LINE_JOINS, name[1:])
    if isinstance(value, Character):
        text = value.data[0] or ""
        if name in ("family", "pch") or (text and text[0] in _LETTERS.get(name, "")):
            return text if name == "family" else text[:1]
    if not isinstance(value, Number) or name in (*_LETTERS, "family"):
        raise _invalid(name)
    data = numbers(value)
    if name == "xpd":
        return Logical.missing() if np.isnan(data[0]) else bool(data[0])
    low, high = _LIMITS.get(name, (-np.inf, np.inf))
    is_valid = (np.isfinite(data) & (low <= data) & (data <= high)).all() or name in ("tck", "tcl")
    if not is_valid or (name.startswith(_POSITIVE) and (data <= 0).any()):
        raise _invalid(name)
    if name == "lab" and data[:2].min() < 1:
        raise _invalid(name)
    if name in ("usr", "fig", "plt") and (data[0] == data[1] or data[2] == data[3]):
        raise _invalid(name)
    if name in _DERIVED:
        return data
    default = DEFAULTS[name]
    if isinstance(default, tuple):
        return tuple(map(type(default[0]), data))
    return type(default)(data[0])


def _centred(size: Array, whole: Box) -> Box:
    across, up = size / _size(whole) / 2
    return Box(0.5 - across, 0.5 + across, 0.5 - up, 0.5 + up)


def _set_region(canvas: Canvas, name: str, value: Any) -> None:
    regions = canvas.regions
    if name in ("mfrow", "mfcol"):
        if value.min() < 1:
            raise _invalid(name)
        canvas.divide(int(value[0]), int(value[1]), by_row=name == "mfrow")
    elif name == "mfg":
        for place, count, letter in zip(value, regions.grid.shape, "ij", strict=False):
            if not 1 <= place <= count:
                raise RError(f'parameter "{letter}" in "mfg" is out of range')
        regions.current = max(int(regions.grid[int(value[0]) - 1, int(value[1]) - 1]) - 1, 0)
        canvas.par["new"] = True
    elif name in ("fig", "fin"):
        regions.fill(1, 1)
        regions.cells = [Box(*value) if name == "fig" else _centred(value, regions.inner)]
    elif name in ("plt", "pin"):
        regions.plot_fractions = Box(*value) if name == "plt" else _centred(value, regions.figure)
    elif name in ("mar", "mai"):
        regions.margins, regions.plot_fractions = Margins(value.tolist(), name == "mar"), None
    elif name == "pty":
        regions.is_square, regions.plot_fractions = value == "s", None
    else:
        if name == "omd":
            inner, page = regions.page.part(value), regions.page
            value = numbers([inner[2], inner[0], page.top - inner.top, page.right - inner.right])
        regions.outer_margins = Margins(value.tolist(), name == "oma")
        regions.current = len(regions.cells) - 1
