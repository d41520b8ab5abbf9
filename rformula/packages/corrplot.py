"""``corrplot`` and its companions."""

import typing
from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import (
    Value,
    call_with,
    dimension_names,
    in_order,
    labels_along,
    matched,
    numeric_matrix,
    options,
    par_not_followed,
)
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.correlation_plot import Settings, correlation_plot
from rformula.plots.charts.correlations import Method
from rformula.plots.style import numbers
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import choose, first_of
from rformula.values import (
    NA_REAL,
    NULL,
    Character,
    Context,
    Number,
    RError,
    RValue,
    as_character,
    from_array,
    to_value,
)
from rformula.values.frames import is_frame, make_frame
from rformula.values.indexing.extraction import field

_ORDERING = ("order", "hclust_method", "addrect", "p_mat")
_NOT_FOLLOWED = ("cl.align.text", "cl.offset", "win.asp")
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


@r_function("COL1", rename={"name": "sequential"})
@r_function("COL2", rename={"name": "diverging"})
def colour_scale(
    ctx: Context, site: CallSite, name: str | None = None, n: int = _COLOUR_STEPS
) -> RValue:
    """Colours along one of Brewer's sequential (COL1) or diverging (COL2) palettes."""
    is_diverging = site.name == "COL2"
    name = name or ("RdBu" if is_diverging else "Oranges")
    stops = list(_RED_TO_BLUE)
    if name != "RdBu":
        stops = as_character(ctx.call("brewer.pal", 11 if is_diverging else 9, name)).to_list()
        stops[5] = "#FFFFFF" if is_diverging and name != "RdYlBu" else stops[5]
    return ctx.call(ctx.call("colorRampPalette", stops), n)


@r_function(
    "corrplot", visibility="invisible", lacks=["lowCI.mat", "uppCI.mat"],
    in_dots=in_order(
        "method type col col.lim is.corr bg title add diag outline mar addgrid.col addCoef.col "
        "addCoefasPercent order hclust.method addrect rect.col rect.lwd tl.pos tl.cex tl.col "
        "tl.offset tl.srt cl.pos cl.length cl.cex cl.ratio cl.align.text cl.offset number.cex "
        "number.font number.digits addshade shade.lwd shade.col transKeepSign p.mat sig.level "
        "insig pch pch.col pch.cex plotCI ... na.label na.label.col win.asp"
    ),
)  # fmt: skip
def corrplot(ctx: Interpreter, corr: RValue, dots: LazyDots) -> Any:
    """Draw a correlation matrix, and give it in the order that it was drawn."""
    also = [*_ORDERING, "plotCI", "main", "sub", "xlab", "ylab"]
    pars = options(ctx, dots, Settings.__init__, also, noted=_NOT_FOLLOWED)
    par_not_followed(ctx, "xaxs yaxs")
    if as_character(pars.pop("plotCI", NULL)).to_list() not in ([], ["n"]):
        raise unsupported_argument("corrplot", "plotCI")
    order, method, count, chances = (pars.pop(name, NULL) for name in _ORDERING)
    own = Settings(**{name: pars.pop(name) for name in Settings.__annotations__ if name in pars})
    table: Any = ctx.call("as.matrix", corr) if is_frame(corr) else corr
    if not isinstance(table, Number) or len(table.dim or ()) != 2 or not len(table):
        raise RError("Need a matrix or data frame!")
    if own.is_corr and np.abs(np.nan_to_num(numbers(table))).max() > 1 + 1e-8:
        raise RError("The matrix is not in [-1, 1]!")
    if chances is not NULL and numeric_matrix(ctx, chances).shape != table.dim:
        raise RError("p.mat and corr may be not paired, their dimensions are not the same")
    ordering: Any = choose(order, typing.get_args(Order), "order")
    method = "complete" if method is NULL else first_of(as_character(method), "hclust.method")
    clusters = None
    if ordering != "original":
        places = matrix_order(ctx, table, ordering, method)
        if ordering == "hclust" and count is not NULL:
            groups = ctx.call("cutree", _clustering(ctx, table, method), count)
            clusters = numbers(ctx.call("[", groups, places))
        table, chances = (ctx.call("[", x, places, places, drop=False) for x in (table, chances))
    values, names = numeric_matrix(ctx, table), [labels_along(table, k) for k in (0, 1)]
    chances = None if chances is NULL else numeric_matrix(ctx, chances)
    grid = correlation_plot(current_canvas(ctx), values, names, chances, clusters, own, pars)
    (rows, columns), (x, y) = grid.cells, grid.places
    positions = {
        "xName": np.take(names[1], columns),
        "yName": np.take(names[0], rows),
        "x": x,
        "y": y,
    }
    positions |= {"corr": values[grid.cells]} | (
        {} if chances is None else {"p.value": chances[grid.cells]}
    )
    frame = make_frame({name: to_value(column) for name, column in positions.items()})
    return {"corr": table, "corrPos": frame, "arg": {"type": own.type}}


@r_function(
    "corrplot.mixed",
    visibility="invisible",
    lacks=["plotCI"],
    in_dots=in_order("bg addgrid.col ... mar"),
)
def mixed(
    ctx: Interpreter,
    corr: RValue,
    lower: Method = "number",
    upper: Method = "circle",
    tl_pos: Literal["d", "lt", "n"] = "d",
    diag: Literal["n", "l", "u"] = "n",
    *,
    dots: Dots,
    lower_col: Value = None,
    upper_col: Value = None,
) -> RValue:
    """One kind of glyph above the diagonal, and another below."""
    usual = {"tl.pos": tl_pos, "addgrid.col": "grey"}
    first = call_with(
        ctx, "corrplot", corr, upper, "upper", dots=dots, col=upper_col, diag=diag == "u", **usual
    )
    again = matched(ctx, dots).named | {
        "add": True,
        "diag": diag == "l",
        "tl.pos": "n",
        "cl.pos": "n",
    }
    second = ctx.call("corrplot", corr, lower, "lower", **{"col": lower_col} | usual | again)
    positions = ctx.call("rbind", field(first, "corrPos"), field(second, "corrPos"))
    return to_value({"corr": field(first, "corr"), "corrPos": positions})


@r_function("cor.mtest")
def test_all_pairs(ctx: Context, mat: RValue, dots: Dots) -> Any:
    """The p-value and the confidence limits of each correlation."""
    known = ("alternative", "method", "exact", "conf.level", "continuity")
    dots.pass_over(ctx, [x for x in dots.names if any(name.startswith(x or "") for name in known)])
    table, columns = ctx.call("as.matrix", mat), numeric_matrix(ctx, mat).T
    if isinstance(table, Character):
        raise RError("'x' must be a numeric vector")
    results = np.stack([np.zeros((len(columns),) * 2), *[np.eye(len(columns))] * 2])
    for i, j in zip(*np.triu_indices(len(columns), 1), strict=True):
        test = ctx.call("cor.test", columns[i], columns[j], *dots.unnamed, **dots.named)
        found = np.r_[
            numbers(field(test, "p.value")), numbers(field(test, "conf.int")), NA_REAL, NA_REAL
        ]
        results[:, i, j] = results[:, j, i] = found[:3]
    names = as_character(dimension_names(table, 1)).to_list() or None
    tables = (from_array(result, names, names) for result in results)
    return dict(zip(("p", "lowCI", "uppCI"), tables, strict=True))
