"""A whole ``corrplot``, from the parts in `correlations`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.charts import correlations
from rformula.plots.charts.correlations import Grid, Method, Part
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.margins import title
from rformula.plots.primitives import points, rect, text
from rformula.plots.scales import Range, finite_range
from rformula.plots.style import Pars, is_given, numbers, recycled, with_defaults, without
from rformula.values import Array, Logical, RError, as_character, to_value


@dataclass(kw_only=True)
class Settings:
    """corrplot's arguments, with underscores for dots."""

    method: Method = "circle"
    type: Part = "full"
    col: Any = None
    col_lim: Any = None
    is_corr: bool = True
    bg: Any = "white"
    title: Any = None
    add: bool = False
    diag: bool = True
    outline: Any = None
    mar: Any = (0, 0, 0, 0)
    addgrid_col: Any = None
    addCoef_col: Any = None
    addCoefasPercent: bool = False
    rect_col: Any = "black"
    rect_lwd: float = 2
    tl_pos: Any = None
    tl_cex: float = 1
    tl_col: Any = "red"
    tl_offset: float = 0.4
    tl_srt: float = 90
    cl_pos: Any = None
    cl_length: int | None = None
    cl_cex: float = 0.8
    cl_ratio: float = 0.15
    number_cex: float = 1
    number_font: int = 2
    number_digits: int | None = None
    addshade: Literal["negative", "positive", "all"] = "negative"
    shade_lwd: float = 1
    shade_col: Any = "white"
    transKeepSign: bool = True
    sig_level: Any = 0.05
    insig: Literal["pch", "p-value", "blank", "n", "label_sig"] = "pch"
    pch: Any = None
    pch_col: Any = "black"
    pch_cex: float = 3
    na_label: str = "?"
    na_label_col: Any = "black"

    def __post_init__(self) -> None:
        sizes = (
            self.tl_cex,
            self.tl_offset,
            self.tl_srt,
            self.cl_cex,
            self.cl_ratio,
            self.number_cex,
        )
        if not 2 <= (self.cl_length or 2) <= 1000 or not 0 <= (self.number_digits or 0) <= 22:
            raise RError("'cl.length' must be at least 2, and 'number.digits' at least 0")
        if (
            not np.isfinite(sizes).all()
            or len(numbers(self.mar)) != 4
            or not len(numbers(self.sig_level))
        ):
            raise RError("invalid size, margin or significance level")


def correlation_plot(
    canvas: Canvas,
    values: Array,
    names: Sequence[Sequence[str]],
    chances: Array | None,
    clusters: Array | None,
    own: Settings,
    pars: Pars,
) -> Grid:
    """``chances`` are the cells' p-values, and ``clusters`` the rows' groups, which are framed."""
    usual = {"full": "lt", "lower": "ld", "upper": "td"}[own.type]
    label_place = _place(own.tl_pos, usual, ("lt", "ld", "td", "d", "l"))
    key_place = _place(own.cl_pos, "b" if own.type == "lower" else "r", ("r", "b"))
    shown = finite_range(numbers(own.col_lim or ((-1, 1) if own.is_corr else values)))
    is_hidden = np.eye(len(values), values.shape[1]) * (label_place == "d") > 0
    if chances is not None and own.insig == "blank":
        is_hidden |= chances > numbers(own.sig_level).max()
    grid = Grid(
        canvas,
        np.where(is_hidden, np.nan, values),
        own.type,
        own.diag,
        *_colours(canvas, own, shown),
    )
    pars = with_defaults(pars, main=own.title)
    with canvas.restoring():
        canvas.set_margins(*np.fmax(numbers(own.mar), (0, 0, 2 * is_given(pars["main"]), 0)))
        if not own.add:
            size = own.tl_cex * canvas.par["ps"] * canvas.par["cex"]
            correlations.start_grid(
                grid, names, label_place, size, own.tl_srt, key_place, own.cl_ratio
            )
        _draw_cells(grid, np.isnan(values), own)
        if chances is not None:
            _mark_significance(grid, chances[grid.cells], own)
        correlations.draw_names(
            grid,
            names,
            label_place,
            own.tl_cex,
            own.tl_srt,
            own.tl_offset,
            **without(pars, "main", "sub", "xlab", "ylab") | {"col": own.tl_col},
        )
        if key_place != "n":
            steps = len(own.col) + 1 if own.col and len(own.col) <= 20 else 11
            correlations.draw_key(
                grid, key_place, shown, own.cl_length or steps, own.cl_cex, own.cl_ratio
            )
        if clusters is not None:
            x = np.flatnonzero(np.diff(clusters, prepend=0, append=0)) + 0.5
            y = len(values) + 1 - x
            rect(
                canvas,
                x[:-1],
                y[:-1],
                x[1:],
                y[1:],
                border=own.rect_col,
                lwd=own.rect_lwd,
                xpd=True,
            )
        title(canvas, **pars)
    return grid


def _place(given: Any, usual: str, choices: tuple[str, ...]) -> str:
    if isinstance(given := to_value(given), Logical) or not len(given):
        return usual if numbers(given).all() else "n"
    if (place := as_character(given).data[0]) not in (*choices, "n"):
        raise RError(f"the position should be one of {', '.join(choices)} and n")
    return str(place)


def _colours(canvas: Canvas, own: Settings, shown: Range) -> tuple[Array, Range]:
    """The colours, and the values that the first and last stand for."""
    is_signed = own.is_corr or (own.transKeepSign and shown[0] < 0 < shown[1])
    scale = own.col or (canvas.ctx.call("COL2") if is_signed else canvas.ctx.call("COL1", "YlOrBr"))
    colours = np.array(hex_codes(channels(colours_of(canvas.ctx, scale))), object)
    if not len(colours) or not shown[0] <= shown[1]:
        raise RError("there are no colours, or no values for them")
    reach = 1 if own.is_corr else max(map(abs, shown))
    return colours, (-reach, reach) if is_signed else shown


def _draw_cells(grid: Grid, is_missing: Array, own: Settings) -> None:
    edge, values, (x, y) = own.outline, grid.values[grid.cells], grid.places
    edge = ("black" if numbers(edge).any() else None) if isinstance(edge, Logical) else edge
    lines = own.addgrid_col or (None if own.method in ("color", "shade") else "grey")
    correlations.draw_glyphs(grid, own.method, own.bg, edge, lines)
    if own.method == "shade":
        look = {
            "density": 3 * grid.canvas.units_per_inch[0],
            "col": own.shade_col,
            "lwd": own.shade_lwd,
        }
        for sign, angle, other in ((-1, 135, "positive"), (1, 45, "negative")):
            if own.addshade != other and (kept := sign * values > 0).any():
                corners = (side[kept] + shift for shift in (-0.5, 0.5) for side in (x, y))
                rect(grid.canvas, *corners, angle=angle, border=np.nan, **look)
    if own.method == "number" or own.addCoef_col:
        digits = 2 * (not own.addCoefasPercent) if own.number_digits is None else own.number_digits
        look = {"col": own.addCoef_col or grid.colour_of(values), "font": own.number_font}
        correlations.draw_numbers(
            grid, values * 100**own.addCoefasPercent, digits, own.number_cex, **look
        )
    if (gaps := is_missing[grid.cells]).any():
        if own.na_label == "square":
            points(grid.canvas, x[gaps], y[gaps], pch=15, col=own.na_label_col)
        else:
            text(
                grid.canvas,
                x[gaps],
                y[gaps],
                own.na_label,
                cex=own.number_cex,
                col=own.na_label_col,
            )


def _mark_significance(grid: Grid, chances: Array, own: Settings) -> None:
    (x, y), levels = grid.places, numbers(own.sig_level)
    is_doubtful = chances > levels.max()
    if own.insig == "pch":
        scale = grid.fitted_scale(["*"], own.pch_cex)
        points(
            grid.canvas,
            x[is_doubtful],
            y[is_doubtful],
            pch=own.pch or 4,
            col=own.pch_col,
            cex=scale,
        )
    elif own.insig == "label_sig" and len(x):
        mark = str(recycled(as_character(to_value(own.pch or "*")).data, 1)[0])
        stars = [mark * count for count in (chances[:, None] < levels).sum(axis=1)]
        text(grid.canvas, x, y, stars, col=own.pch_col, cex=grid.fitted_scale(stars, own.pch_cex))
    elif own.insig == "p-value":
        correlations.draw_numbers(
            grid, np.where(is_doubtful, chances, np.nan), 2, 1, col=own.pch_col
        )
