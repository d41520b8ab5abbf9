"""``scatterplot``, ``scatterplotMatrix`` and ``ellipse``."""

from typing import Any

import numpy as np

from rformula.formula.frame import model_frame
from rformula.formula.language import as_formula, make_formula, response_of
from rformula.formula.variables import framed
from rformula.packages.car.panels import (
    draw_grid,
    followed,
    settings,
    trend_lines,
)
from rformula.packages.graphics.notes import not_followed
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unsupported,
    r_function,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    Promise,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.indexing.extraction import field

_COLOURS = ("blue", "magenta", "cyan", "orange", "gray", "green3", "red")
_LOOKS = ("boxplots", "by.groups", "ellipse", "reset.par")
_MATRIX_LOOKS = ("by.groups", "ellipse", "groups", "id", "legend", "plot.points", "use")


@r_function(
    "scatterplot",
    visibility="keep",
    lacks=["id", "groups", "jitter", "subset", "log"],
    in_dots=_LOOKS,
)
def scatterplot(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    *,
    dots: Dots,
    data: RValue | None = None,
    regLine: RValue | None = None,
    smooth: RValue | None = None,
    grid: bool = True,
    legend: RValue | None = None,
    col: Vector | None = None,
) -> list[str] | None:
    """Points with a straight and a smooth line, for each group in ``y ~ x | group``."""
    if isinstance(x.force(), Call):
        formula = as_formula(x.force(), ctx.global_env)
        right = formula.args[-1]
        if isinstance(right, Call) and right.name == "|":
            right = Call.to("+", *right.args)
        formula = make_formula(response_of(formula), right, formula.attr(".Environment"))
        columns = model_frame(ctx, formula, y.force() if y else data).table.items()
    else:
        columns = [(deparse_line(each.expr), each.force()) for each in (y, x) if each]
    if len(columns) not in (2, 3) or len({len(values) for _, values in columns}) > 1:
        raise RError("scatterplot needs x and y of one length, or a formula y ~ x | group")
    (ylab, response), (xlab, term), *grouping = columns
    labels = {"xlab": xlab, "ylab": ylab, **followed(ctx, dots, _LOOKS)}
    if is_factor(term):
        boxes = ctx.call("boxplot", ctx.call("split", response, term), **labels)
        beyond = _beyond_whiskers(as_double(response).data, codes_of(term), boxes)
        ctx.visible = bool(beyond)
        return beyond or None
    across, up = as_double(term).data, as_double(response).data
    groups = as_factor(grouping[0][1] if grouping else Double(np.ones(len(up))))
    names = levels_of(groups)
    colours = np.resize(np.array(col.to_list() if col else _COLOURS, object), len(names)).tolist()
    shapes = np.resize(
        as_double(dots.named["pch"]).data if "pch" in labels else np.arange(1, 26), len(names)
    )
    ctx.call("plot", across, up, **{**labels, "type": "n"})
    draw_grid(ctx, grid)
    for code, (colour, shape) in enumerate(zip(colours, shapes, strict=True)):
        rows = (codes_of(groups) == code) & np.isfinite(across + up)
        ctx.call("points", across[rows], up[rows], col=colour, pch=shape, cex=labels.get("cex", 1))
        trend_lines(ctx, across[rows], up[rows], regLine, smooth, (colour, colour))
    if settings(ctx, legend, "legend") is not None and grouping:
        corner = ctx.call("grconvertX", 0, "npc"), ctx.call("grconvertY", 1.01, "npc")
        above = {"yjust": 0, "horiz": True, "xpd": True, "cex": 0.8, "title": grouping[0][0]}
        ctx.call("legend", *corner, names, col=colours, pch=shapes, **above)
    ctx.visible = False
    return None


def _beyond_whiskers(y: Array, codes: Array, boxes: RValue) -> list[str]:
    """The numbers of the rows that lie below and then above each box, ten at most on a side."""
    rows: list[int] = []
    for code, (low, *_, high) in enumerate(as_double(field(boxes, "stats")).shaped().T):
        for excess, step in ((low - y, 1), (y - high, -1)):
            side = np.flatnonzero((codes == code) & (excess > 0))
            rows += list(
                side if len(side) <= 10 else side[np.argsort(step * y[side], kind="stable")][:10]
            )
    return [str(row + 1) for row in rows]


@r_function(
    "scatterplotMatrix",
    "spm",
    visibility="invisible",
    lacks=["subset"],
    in_dots=_MATRIX_LOOKS,
)
def scatterplot_matrix(
    ctx: Interpreter,
    x: RValue,
    data: RValue | None = None,
    *,
    dots: Dots,
    smooth: RValue | None = None,
    regLine: RValue | None = None,
    diagonal: RValue | None = None,
    var_labels: RValue | None = None,
    col: RValue | None = None,
) -> None:
    """Each pair of columns with a straight and a smooth line, and densities on the diagonal."""
    x = as_formula(x, ctx.global_env) if isinstance(x, Call) else x
    if isinstance(x, Call) and isinstance(right := x.args[-1], Call) and right.name == "|":
        not_followed(ctx, "groups")
        x = make_formula(None, right.args[0], x.attr(".Environment"))
    data = framed(ctx, data)
    table = model_frame(ctx, x, data).table if isinstance(x, Call) else ctx.call("na.omit", x)

    def pair(ctx: Interpreter, x: Double, y: Double, dots: Dots) -> None:
        ctx.call("points", x, y, **({"col": col or "blue"} | dots.named))
        trend_lines(ctx, x.data, y.data, regLine, smooth)

    def density(ctx: Context, x: Double, dots: Dots) -> None:
        curve = ctx.call("density", x)
        across, up = (as_double(field(curve, name)).data for name in "xy")
        low, high = as_double(ctx.call("par", "usr")).data[2:]
        ctx.call("lines", across, low + 0.7 * (high - low) * up / up.max(), col="blue")

    drawers: dict[str, Any] = {"panel": made_function("panel", pair), "labels": var_labels}
    if settings(ctx, diagonal, "diagonal") is not None:
        drawers["diag.panel"] = made_function("panel", density)
    ctx.call("pairs", table, **drawers, **followed(ctx, dots, _MATRIX_LOOKS))


@r_function("ellipse", visibility="invisible")
def ellipse(
    ctx: Context,
    center: Double,
    shape: Double,
    radius: float,
    log: Unsupported = None,
    center_pch: RValue | None = None,
    center_cex: float = 1.5,
    segments: int = 51,
    draw: bool = True,
    add: bool = True,
    xlab: str = "",
    ylab: str = "",
    col: RValue | None = None,
    lwd: float = 2,
    fill: Unsupported = None,
    fill_alpha: Unsupported = None,
    grid: bool = True,
    *,
    dots: Dots,
) -> RValue:
    """The points at one Mahalanobis distance from a centre."""
    if len(center) != 2 or shape.dim != (2, 2):
        raise RError("center must be a vector of length 2, and shape a 2 by 2 matrix")
    if shape.is_na().any():
        raise RError("missing value where TRUE/FALSE needed", hint="'shape' holds NA.")
    order = np.argsort(-np.diag(shape.shaped()), kind="stable")
    root = as_double(ctx.call("chol", shape.shaped()[np.ix_(order, order)])).shaped()[:, order]
    angles = np.arange(segments + 1) * 2 * np.pi / segments
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = from_array(center.data + radius * circle @ root, None, ["x", "y"])
    if not draw:
        dots.pass_over(ctx)
    else:
        colour = col or "blue"
        if not add:
            ctx.call("plot", outline, type="n", xlab=xlab, ylab=ylab, **dots.named)
            draw_grid(ctx, grid)
        ctx.call("lines", outline, col=colour, lwd=lwd, **dots.named)
        if center_pch is None or as_double(center_pch).data.any():
            ctx.call("points", *center.data, pch=center_pch or 19, cex=center_cex, col=colour)
    return outline
