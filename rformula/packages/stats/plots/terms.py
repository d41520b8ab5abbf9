"""``termplot``."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    Value,
    in_order,
    is_true,
    labels_along,
    numeric_matrix,
    options,
)
from rformula.plots.canvas import Canvas, current_canvas
from rformula.plots.primitives import lines, points, segments
from rformula.plots.scales import finite_range
from rformula.plots.scatter import nth, plot_frame
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Function,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    to_value,
)
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.indexing.extraction import field


def _carrier(ctx: Interpreter, model: RValue, data: Value, term: str) -> tuple[str, RValue]:
    """The variable that a term is a function of, and its values in the rows that were fitted."""
    frame = ctx.call("model.frame", model)
    variables = ctx.call("all.vars", ctx.call("str2lang", term))
    column, (name, *others) = field(frame, term), as_character(variables).to_list()
    if others:
        raise UnsupportedError(
            f"rformula's termplot() cannot draw {term}, a term of several variables"
        )
    if is_factor(column) or isinstance(column, Character | Logical):
        return term, as_factor(column)
    if len(field(frame, name)):
        return name, field(frame, name)
    formula = ctx.call("formula", model)
    source = data or ctx.call(
        "eval", ctx.call("[[", field(model, "call"), "data"), ctx.call("environment", formula)
    )
    variables = ctx.call("get_all_vars", formula, source)
    return name, ctx.call("[", variables, ctx.call("rownames", frame), name)


def _draw_curves(
    canvas: Canvas, x: Array, curves: Array, is_level: bool, looks: list[dict[str, Any]]
) -> None:
    places, rows = np.unique(x, return_index=True)
    for curve, look in zip(curves[:, rows], looks, strict=False):
        if is_level:
            segments(canvas, places - 0.4, curve, places + 0.4, curve, **look)
        else:
            lines(canvas, places, curve, **look)


@r_function(
    "termplot", visibility="invisible", in_dots=in_order("... cex pch ask"),
    lacks=["use.factor.levels", "plot", "transform.x"],
)  # fmt: skip
def term_plot(
    ctx: Interpreter,
    model: RValue,
    data: Value = None,
    envir: Unsupported = None,
    partial_resid: bool = False,
    rug: bool = False,
    terms: Value = None,
    se: bool = False,
    xlabs: Value = None,
    ylabs: Value = None,
    main: Value = None,
    col_term: Value = None,
    lwd_term: float = 1.5,
    col_se: Value = None,
    lty_se: Value = None,
    lwd_se: float = 1,
    col_res: Value = None,
    *,
    dots: LazyDots,
    col_smth: Value = None,
    lty_smth: Value = None,
    span_smth: float = 2 / 3,
    smooth: Function | None = None,
    ylim: Value = None,
) -> int:
    """Each term's share of the fit, against its variable."""
    if not model.inherits("lm"):
        raise UnsupportedError("rformula's termplot() takes an lm or a glm")
    found = ctx.call("predict", model, type="terms", **{"se.fit": True})
    names = labels_along(field(found, "fit"), 1)
    picked = (
        names
        if terms is None
        else as_character(ctx.call("[", Character.of(names, names), terms)).to_list()
    )
    if None in picked:
        raise RError("subscript out of bounds")
    fits, errors = (numeric_matrix(ctx, field(found, part)) for part in ("fit", "se.fit"))
    known = ~np.isnan(fits).any(axis=1)
    curves = (fits + np.array([0, -2, 2][: 1 + 2 * se])[:, None, None] * errors)[:, known]
    partial = numeric_matrix(ctx, ctx.call("residuals", model, type="partial"))[known]
    columns, canvas = [names.index(term) for term in picked], current_canvas(ctx)
    is_free = isinstance(ylim, Character) and choose(ylim, ("common", "free"), "ylim") == "free"
    if isinstance(main, Logical):
        main = to_value(deparse_line(field(model, "call"))) if is_true(main) else None
    limit = {"col": col_se or "orange", "lty": lty_se or 2, "lwd": lwd_se}
    looks: list[Any] = [{"col": col_term or 2, "lwd": lwd_term}, limit, limit]
    pars = options(ctx, dots, framed=True)
    for place, (term, column) in enumerate(zip(picked, columns, strict=True)):
        name, carrier = _carrier(ctx, model, data, term)
        x, levels = numbers(carrier), levels_of(carrier) if is_factor(carrier) else []
        ticks = {"at": np.arange(len(levels)) + 1, "labels": levels} if levels else None
        titles = {"xlab": nth(xlabs, place), "ylab": nth(ylabs, place), "main": nth(main, place)}
        own = with_defaults(pars | titles, xlab=name, ylab=f"Partial for {term}")
        xlim = (0.5, len(levels) + 0.5) if levels else finite_range(x)
        shared = [column] if is_free else columns
        heights = finite_range(curves[..., shared], partial[:, shared * partial_resid])
        limits = xlim, heights if ylim is None or isinstance(ylim, Character) else ylim
        with plot_frame(canvas, *limits, own, x_axis=ticks) as marks:
            marks["col"] = col_res or "gray"
            if partial_resid and smooth and not levels:
                curve = {
                    "col.smooth": col_smth or "darkred",
                    "lty": lty_smth or 2,
                    "span": span_smth,
                }
                shown = {name: marks[name] for name in ("col", "cex", "pch") if name in marks}
                ctx.call(smooth, x, partial[:, column], **shown, **curve)
            elif partial_resid:
                points(canvas, x, partial[:, column], **marks)
            _draw_curves(canvas, x, curves[..., column], bool(levels), looks)
            if rug:
                ctx.call("rug", ctx.call("jitter", x))
    return len(picked)
