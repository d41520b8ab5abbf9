"""``plot`` and its methods for plain data, formulas and functions."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    MARK_ORDER,
    Value,
    axis_for,
    call_with,
    dimension_names,
    in_order,
    is_true,
    names_of,
    numeric_matrix,
    options,
    par_not_followed,
    present,
    written,
)
from rformula.packages.graphics.coordinates import evaluated_in, formula_frame, written_coordinates
from rformula.plots.canvas import current_canvas
from rformula.plots.devices import Devices
from rformula.plots.primitives import trace
from rformula.plots.scatter import scatter_plot, series_plot
from rformula.plots.style import Style, is_given, numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Environment,
    Expression,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    to_value,
)
from rformula.values.factors import is_factor
from rformula.values.frames import column_names, is_frame
from rformula.values.language import symbols_in
from rformula.values.sequences import one_to, spaced


@r_function(
    "plot", generic=True, visibility="invisible", forces=("y", "x", "xlim", "ylim", *MARK_ORDER),
    in_dots=in_order(
        "type xlim ylim log main sub xlab ylab ann axes frame.plot ... asp xgap.axis ygap.axis"
    ),
)  # fmt: skip
def plot(
    ctx: Interpreter,
    x: Promise,
    y: Promise | None = None,
    *,
    dots: Dots,
    panel_first: Promise | None = None,
    panel_last: Promise | None = None,
) -> None:
    """A scatter plot, or whatever plot suits the class of x."""
    across, up = x.force(), y.force() if y else NULL
    if _is_unknown_object(across):
        raise UnsupportedError(f"rformula cannot plot an object of class '{across.classes[0]}'")
    xy = written_coordinates(ctx, x, y)
    pars = options(ctx, dots, also=["type"], framed=True)
    if pars.pop("add", None):
        ctx.warn('"add" is not a graphical parameter')
    scatter_plot(
        current_canvas(ctx),
        xy.x,
        xy.y,
        x_axis=axis_for(across) if is_given(up) else None,
        y_axis=axis_for(up if is_given(up) else across),
        panel_first=panel_first and panel_first.force,
        panel_last=panel_last and panel_last.force,
        **with_defaults(pars, xlab=xy.xlab, ylab=xy.ylab),
    )


def _is_unknown_object(value: RValue) -> bool:
    """R has a method for it, or would fail to find x and y in it."""
    if not isinstance(value, List) or not value.is_object or is_frame(value):
        return False
    return not value.inherits("POSIXlt") and not {"x", "y"} <= set(value.names or ())


@r_function("plot.formula", visibility="invisible", in_dots=in_order("... ylab ask"))
@r_function("points.formula", "lines.formula", "text.formula", visibility="invisible")
def plot_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: RValue,
    data: Value = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
) -> None:
    """The response against each variable in turn."""
    generic, frame = site.name.split(".")[0], formula_frame(ctx, site, formula, data, subset)
    lazy = {name: x for name, x in dots.named.items() if name.startswith("panel.")}
    eager = [(name, x) for name, x in dots.items() if name not in lazy]
    rest = LazyDots([x for _, x in eager], tuple(name for name, _ in eager))
    given, columns = evaluated_in(ctx, site, rest, data, subset), list(frame.columns.items())
    if frame.response is None:
        call_with(ctx, generic, frame.table, dots=given, **lazy)
        return
    (ylab, y), *predictors = columns
    for xlab, x in predictors or [("Index", one_to(len(y)))]:
        labels = {"xlab": xlab, "ylab": ylab} if generic == "plot" else {}
        if labels and is_factor(x) and is_true(given.named.get("horizontal")):
            labels = {"xlab": ylab, "ylab": xlab}
        function = "spineplot" if generic == "plot" and is_factor(y) else generic
        across = ctx.call("as.factor", x) if isinstance(x, Character) and generic == "plot" else x
        call_with(ctx, function, across, y, dots=given, **labels, **lazy)


@r_function("plot.data.frame", visibility="invisible")
def plot_columns(ctx: Interpreter, x: List, dots: Dots) -> None:
    """One column as a strip, two against each other, and more as pairs."""
    names = column_names(x)
    if dots.unnamed and dots.unnamed[0].inherits("formula"):
        ctx.call("plot", dots.unnamed[0], x, *dots.unnamed[1:], **dots.named)
    elif len(x) == 1:
        is_plain = not x.element(0).is_object
        call_with(ctx, "stripchart" if is_plain else "plot", x.element(0), dots=dots)
    elif len(x) == 2:
        columns = [ctx.call("as.factor", c) if isinstance(c, Character) else c for c in x.data]
        call_with(ctx, "plot", *columns, dots=dots, xlab=names[0], ylab=names[1])
    else:
        call_with(ctx, "pairs", ctx.call("data.matrix", x), dots=dots)


@r_function("plot.factor", visibility="invisible")
def plot_factor(
    ctx: Interpreter, x: RValue, y: Value = None, legend_text: Value = None, *, dots: Dots
) -> RValue:
    """Bars of counts; with y, boxes or a spine plot."""
    if y is None:
        return call_with(ctx, "barplot", ctx.call("table", x), dots=dots)
    if is_factor(y):
        return call_with(
            ctx, "spineplot", x, y, dots=dots, xlab="x", ylab="y", yaxlabels=legend_text
        )
    return call_with(ctx, "boxplot", ctx.call("split", y, x), dots=dots, xlab="x", ylab="y")


def _table_places(ctx: Interpreter, table: RValue) -> tuple[Array, bool]:
    """The values that were counted, if they are numbers, or else 1, 2, 3; and which it is."""
    conversion = ctx.promise(Call.to("as.numeric", dimension_names(table, 0)), ctx.site.env)
    at = numbers(ctx.call("suppressWarnings", conversion))
    is_numeric = bool(len(at)) and not np.isnan(at).any()
    return at if is_numeric else np.arange(1.0, len(table) + 1), is_numeric


@r_function(
    "plot.table", visibility="invisible", in_dots=in_order("type ylim lwd xlab ylab frame.plot")
)
def plot_table(ctx: Interpreter, x: Promise, dots: LazyDots) -> Array | None:
    """Spikes for one variable, and a mosaic for more."""
    if len((table := x.force()).attr("dim") or ()) != 1:
        call_with(ctx, "mosaicplot", table, dots=dots, main=written(x))
        return None
    at, is_numeric = _table_places(ctx, table)
    variable = names_of(table.attr("dimnames") or NULL)
    usual = {"xlab": variable, "ylab": written(x), "ylim": (0, numbers(table).max(initial=0))}
    pars = options(ctx, dots, also=["type"], framed=True)
    pars = with_defaults(pars, type="h", lwd=2, frame_plot=is_numeric, **usual)
    ticks = {"at": at, "labels": dimension_names(table, 0)}
    scatter_plot(current_canvas(ctx), at, table, x_axis=ticks, **pars)
    style = Style(current_canvas(ctx), pars)
    return at if style.flag("axes", True) and style.word("xaxt") != "n" else None


@r_function("lines.table", "points.table", visibility="invisible", in_dots=in_order("type lwd"))
def add_table(ctx: Interpreter, x: RValue, y: Unsupported = None, *, dots: Dots) -> None:
    if len(x.attr("dim") or ()) != 1:
        raise RError("only for 1-D table")
    pars = with_defaults(options(ctx, dots, also=["type"]), type="h", lwd=2)
    trace(current_canvas(ctx), _table_places(ctx, x)[0], x, **pars)


@r_function("curve", visibility="invisible", in_dots=in_order("xlab ylab log xlim"))
def curve(
    ctx: Interpreter,
    site: CallSite,
    expr: Promise,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: Logical | None = None,
    type: str = "l",
    xname: str = "x",
    *,
    dots: LazyDots,
) -> Any:
    """Draw an expression in x, or a function."""
    code = Call(expr.expr, [Symbol(xname)]) if isinstance(expr.expr, Symbol) else expr.expr
    if not isinstance(code, Call | Expression) or xname not in symbols_in(code):
        raise RError(f"'expr' must be a function, or a call or an expression containing '{xname}'")
    follows = bool(numbers(add).any())  # NA starts a new plot over the last one's range
    if follows and not ctx.state(Devices).open:
        ctx.warn("'add' will be ignored as there is no existing plot")
        follows = False
    canvas, pars = current_canvas(ctx), options(ctx, dots, framed=True)
    style = Style(canvas, pars)
    ends = canvas.unscaled(np.array(canvas.ends(0)), 0) if follows else np.array([0.0, 1.0])
    if follows and canvas.par["xaxs"] == "r" and not canvas.is_log(0):
        ends += np.diff(ends) / 27 * [1, -1]
    if len(ends := style.numbers("xlim", ends)) != 2:
        raise RError("invalid 'xlim' value")
    low, high = ends
    low, high = low if from_ is None else from_, high if to is None else to
    if "x" in (log := style.word("log", "x" if follows and canvas.is_log(0) else "")):
        if min(low, high) <= 0:
            raise RError("'from' and 'to' must be > 0 with log=\"x\"")
        x = np.exp(spaced(np.log(low), np.log(high), n))
    else:
        x = spaced(low, high, n)
    y = ctx.evaluate(code, Environment(site.env, {xname: to_value(x)}))
    if len(y) != n:
        raise RError("'expr' did not evaluate to an object of length 'n'")
    pars = with_defaults(pars, type=type, xlab=xname, ylab=deparse_line(code), log=log)
    pars["add"] = follows and is_true(add)
    scatter_plot(canvas, x, y, **pars)
    return {"x": x, "y": y}


@r_function("plot.function", visibility="invisible", in_dots=in_order("xlim ylab"))
def plot_function(
    ctx: Interpreter,
    x: Promise,
    y: Value = None,
    to: Value = None,
    from_: Value = None,
    *,
    dots: LazyDots,
) -> RValue:
    """Draw a function of one number."""
    code = Promise.evaluated(Call(x.force(), [Symbol("x")]), NULL)
    ends = present(**{"from": from_ or y, "to": to})
    return call_with(ctx, "curve", code, dots=dots, ylab=written(x), **ends)


@r_function(
    "matplot", visibility="invisible", forces=("x", "y"), lacks=["verbose"],
    in_dots=in_order("type lty lwd lend pch col cex bg xlab ylab xlim ylim log ... add"),
)  # fmt: skip
@r_function(
    "matlines", "matpoints", visibility="invisible", forces=("x", "y"),
    in_dots=in_order("type lty lwd pch col"),
)  # fmt: skip
def matplot(
    ctx: Interpreter,
    site: CallSite,
    x: Promise | None = None,
    y: Promise | None = None,
    *,
    dots: LazyDots,
) -> None:
    """Draw the columns of one matrix against those of another."""
    if y is None:
        x, y = None, x
    if y is None:
        raise RError("must specify at least one of 'x' and 'y'")
    up = numeric_matrix(ctx, y.force())
    across = numeric_matrix(ctx, x.force()) if x else np.arange(1.0, len(up) + 1)[:, None]
    if len(across) != len(up):
        raise RError("'x' and 'y' must have same number of rows")
    if 1 not in (across.shape[1], up.shape[1]) and across.shape != up.shape:
        raise RError("'x' and 'y' must have only 1 or the same number of columns")
    pars = options(ctx, dots, also=["type"], framed=True)
    usual = {"type": "l" if site.name == "matlines" else "p", "add": site.name != "matplot"}
    par_not_followed(ctx, "font")
    pars = with_defaults(pars, xlab=x and written(x), ylab=written(y), **usual)
    series_plot(current_canvas(ctx), across, up, x_axis=axis_for(x.force()) if x else None, **pars)
