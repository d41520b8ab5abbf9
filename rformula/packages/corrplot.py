"""``corrplot`` and its companions."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import call_with, dimension_names, options
from rformula.plots.canvas import current_canvas
from rformula.plots.charts import correlations
from rformula.plots.charts.correlations import Grid, Method, Part
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.margins import title as add_title
from rformula.plots.primitives import points, rect, text
from rformula.plots.scales import finite_range
from rformula.plots.style import is_given, numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Logical,
    Number,
    RError,
    RValue,
    as_character,
    from_array,
    to_value,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

Value = RValue | None
Order = Literal["original", "AOE", "FPC", "hclust", "alphabet"]
_COLOUR_STEPS = 200
_RED_TO_BLUE = (
    "#67001F", "#B2182B", "#D6604D", "#F4A582", "#FDDBC7", "#FFFFFF", "#D1E5F0", "#92C5DE",
    "#4393C3", "#2166AC", "#053061",
)  # fmt: skip


def _clustering(ctx: Context, corr: RValue, method: str) -> RValue:
    distances = ctx.call("as.dist", ctx.call("-", 1.0, corr))
    return ctx.call("hclust", distances, "ward.D" if method == "ward" else method)


@r_function("corrMatOrder")
def matrix_order(
    ctx: Context,
    corr: RValue,
    order: Literal["AOE", "FPC", "hclust", "alphabet"] = "AOE",
    hclust_method: str = "complete",
) -> RValue:
    """An order of the variables: by eigenvectors, by clustering or by name."""
    if order == "alphabet":
        return ctx.call("sort", dimension_names(corr, 0))
    if order == "hclust":
        return field(_clustering(ctx, corr, hclust_method), "order")
    vectors: Any = field(ctx.call("eigen", corr), "vectors")
    if len(vectors) < 4:
        raise RError("the matrix must have at least two variables")
    first, second = vectors.shaped()[:, :2].T
    return ctx.call(
        "order", first if order == "FPC" else np.arctan(second / first) + np.pi * (first <= 0)
    )


@r_function("COL1", "COL2")
def colour_scale(
    ctx: Context,
    site: CallSite,
    sequential: str | None = None,
    n: int = _COLOUR_STEPS,
    *,
    diverging: str | None = None,
) -> RValue:
    """Colours along one of Brewer's sequential (COL1) or diverging (COL2) palettes."""
    is_diverging = site.name == "COL2"
    name = diverging or sequential or ("RdBu" if is_diverging else "Oranges")
    stops = list(_RED_TO_BLUE)
    if name != "RdBu":
        stops = as_character(ctx.call("brewer.pal", 11 if is_diverging else 9, name)).to_list()
        stops[5] = "#FFFFFF" if is_diverging and name != "RdYlBu" else stops[5]
    return ctx.call(ctx.call("colorRampPalette", stops), n)


@r_function("corrplot", visibility="invisible", rename={
    "add_coef_col": "addCoef.col", "as_percent": "addCoefasPercent",
})  # fmt: skip
def corrplot(
    ctx: Interpreter,
    corr: RValue,
    method: Method = "circle",
    type: Part = "full",
    col: Value = None,
    col_lim: Value = None,
    is_corr: bool = True,
    bg: Value = None,
    title: Value = None,
    add: bool = False,
    diag: bool = True,
    outline: Value = None,
    mar: Value = None,
    addgrid_col: Value = None,
    add_coef_col: Value = None,
    as_percent: bool = False,
    order: Order = "original",
    hclust_method: str = "complete",
    addrect: int | None = None,
    rect_col: Value = None,
    rect_lwd: float = 2,
    tl_pos: Value = None,
    tl_cex: float = 1,
    tl_col: Value = None,
    tl_offset: float = 0.4,
    tl_srt: float = 90,
    cl_pos: Value = None,
    cl_length: int = 11,
    cl_cex: float = 0.8,
    cl_ratio: float = 0.15,
    number_cex: float = 1,
    number_font: int = 2,
    number_digits: int | None = None,
    p_mat: Value = None,
    sig_level: float = 0.05,
    insig: Literal["pch", "p-value", "blank", "n", "label_sig"] = "pch",
    pch: Value = None,
    pch_col: Value = None,
    pch_cex: float = 3,
    na_label: str = "?",
    *,
    dots: Dots,
) -> Any:
    """Draw a correlation matrix, and give it in the order that it was drawn."""
    if cl_length < 2:
        raise RError("'cl.length' must be at least 2")
    heading = options(ctx, dots, also=["main"], strict=True)
    table: Any = ctx.call("as.matrix", corr) if corr.inherits("data.frame") else corr
    if not isinstance(table, Number) or len(table.dim or ()) != 2 or not len(table):
        raise RError("Need a matrix or data frame!")
    low, high = finite_range(numbers(table))
    if is_corr and max(-low, high) > 1 + 1e-8:
        raise RError("The matrix is not in [-1, 1]!")
    clusters = (
        addrect
        and order == "hclust"
        and ctx.call("cutree", _clustering(ctx, table, hclust_method), addrect)
    )
    if order != "original":
        places = matrix_order(ctx, table, order, hclust_method)
        table, p_mat = (x and ctx.call("[", x, places, places, drop=False) for x in (table, p_mat))
    values = numbers(table).reshape(table.dim, order="F")
    names = [
        [str(x) for x in as_character(dimension_names(table, k)).to_list() or range(1, size + 1)]
        for k, size in enumerate(values.shape)
    ]
    shown = finite_range(numbers(col_lim)) if col_lim else (-1, 1) if is_corr else (low, high)
    is_signed = is_corr or shown[0] < 0 < shown[1]
    reach = 1 if is_corr else max(map(abs, shown))
    scale = col or ctx.call("COL2" if is_signed else "COL1", "RdBu" if is_signed else "YlOrBr")
    colours = np.array(hex_codes(channels(colours_of(ctx, scale))), object)
    canvas = current_canvas(ctx)
    grid = Grid(canvas, values, type, diag, colours, (-reach, reach) if is_signed else shown)
    label_place = _place(
        tl_pos, {"full": "lt", "lower": "ld", "upper": "td"}[type], ("lt", "ld", "td", "d", "l")
    )
    key_place = _place(cl_pos, "b" if type == "lower" else "r", ("r", "b"))
    (x, y), cells = grid.places, values[grid.cells]
    chances = numbers(p_mat).reshape(values.shape, order="F")[grid.cells] if p_mat else None
    if chances is not None and insig == "blank":
        grid.values = np.where(
            numbers(p_mat).reshape(values.shape, order="F") > sig_level, np.nan, values
        )
    if label_place == "d":
        grid.values = np.where(np.eye(len(values), values.shape[1]) > 0, np.nan, grid.values)
    with canvas.restoring():
        has_title = is_given(title) or "main" in heading
        canvas.set_margins(*np.maximum(numbers(mar or (0, 0, 0, 0)), (0, 0, 2 * has_title, 0)))
        if not add:
            size = tl_cex * canvas.par["ps"] * canvas.par["cex"]
            correlations.start_grid(grid, names, label_place, size, tl_srt, key_place, cl_ratio)
        edge = ("black" if outline.data[0] else None) if isinstance(outline, Logical) else outline
        lines = addgrid_col or (None if method in ("color", "shade") else "grey")
        correlations.draw_glyphs(grid, method, bg or "white", edge, lines)
        drawn = grid.values[grid.cells]
        if method == "number" or add_coef_col:
            digits = 2 * (not as_percent) if number_digits is None else number_digits
            look = {"col": add_coef_col or grid.colour_of(drawn), "font": number_font}
            correlations.draw_numbers(
                grid, drawn * (100 if as_percent else 1), digits, number_cex, **look
            )
        if np.isnan(cells).any():
            text(canvas, np.where(np.isnan(cells), x, np.nan), y, na_label, cex=number_cex)
        if chances is not None:
            _mark_significance(
                grid, chances, sig_level, insig, pch, col=pch_col or "black", cex=pch_cex
            )
        correlations.draw_names(
            grid, names, label_place, tl_cex, tl_srt, tl_offset, tl_col or "red"
        )
        if key_place != "n":
            correlations.draw_key(grid, key_place, shown, cl_length, cl_cex, cl_ratio)
        if isinstance(clusters, RValue):
            edges = (
                np.flatnonzero(
                    np.diff(numbers(ctx.call("[", clusters, places)), prepend=0, append=0)
                )
                + 0.5
            )
            corners = (
                edges[:-1],
                len(values) + 1 - edges[:-1],
                edges[1:],
                len(values) + 1 - edges[1:],
            )
            rect(canvas, *corners, border=rect_col or "black", lwd=rect_lwd, xpd=True)
        add_title(canvas, **with_defaults(heading, main=title))
    rows, columns = grid.cells
    positions = {
        "xName": np.take(names[1], columns),
        "yName": np.take(names[0], rows),
        "x": x,
        "y": y,
        "corr": cells,
    }
    positions |= {} if chances is None else {"p.value": chances}
    frame = make_frame({name: to_value(column) for name, column in positions.items()})
    return {"corr": table, "corrPos": frame, "arg": {"type": type}}


def _place(given: Value, usual: str, choices: tuple[str, ...]) -> str:
    if isinstance(given, Logical):
        return usual if given.data[0] else "n"
    place = usual if given is None else as_character(given).data[0]
    if place not in (*choices, "n"):
        raise RError(f"the position should be one of {', '.join(choices)} and n")
    return str(place)


def _mark_significance(
    grid: Grid, chances: Array, level: float, how: str, symbol: Value, **look: Any
) -> None:
    (x, y), is_doubtful = grid.places, chances > level
    look["cex"] = grid.fitted_scale(["*"], look["cex"])
    if how == "pch":
        points(grid.canvas, x[is_doubtful], y[is_doubtful], pch=symbol or 4, **look)
    elif how == "label_sig":
        text(grid.canvas, x[~is_doubtful], y[~is_doubtful], symbol or "*", **look)
    elif how == "p-value":
        correlations.draw_numbers(
            grid, np.where(is_doubtful, chances, np.nan), 2, 1, col=look["col"]
        )


@r_function("corrplot.mixed", visibility="invisible")
def mixed(
    ctx: Interpreter,
    corr: RValue,
    lower: Method = "number",
    upper: Method = "circle",
    tl_pos: Literal["d", "lt", "n"] = "d",
    diag: Literal["n", "l", "u"] = "n",
    *,
    lower_col: Value = None,
    upper_col: Value = None,
    dots: Dots,
) -> RValue:
    """One kind of glyph above the diagonal, and another below."""
    usual = {"tl.pos": tl_pos, "addgrid.col": "grey"}
    first = call_with(
        ctx, "corrplot", corr, upper, "upper", dots=dots, col=upper_col, diag=diag == "u", **usual
    )
    again = dots.named | {"add": True, "diag": diag == "l", "tl.pos": "n", "cl.pos": "n"}
    second = ctx.call("corrplot", corr, lower, "lower", **{"col": lower_col} | usual | again)
    positions = ctx.call("rbind", field(first, "corrPos"), field(second, "corrPos"))
    return to_value({"corr": field(first, "corr"), "corrPos": positions})


@r_function("cor.mtest")
def test_all_pairs(ctx: Context, mat: RValue, dots: Dots) -> Any:
    """The p-value and the confidence limits of each correlation."""
    table: Any = ctx.call("as.matrix", mat)
    columns = table.shaped().T
    results = np.stack([np.zeros((len(columns),) * 2), *[np.eye(len(columns))] * 2])
    for i, j in zip(*np.triu_indices(len(columns), 1), strict=True):
        test = ctx.call("cor.test", columns[i], columns[j], **dots.named)
        found = np.r_[
            numbers(field(test, "p.value")), numbers(field(test, "conf.int")), NA_REAL, NA_REAL
        ]
        results[:, i, j] = results[:, j, i] = found[:3]
    names = as_character(dimension_names(table, 1)).to_list() or None
    return {"p": from_array(results[0], names, names), "lowCI": results[1], "uppCI": results[2]}
