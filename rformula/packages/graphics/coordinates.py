"""The data of a plot: x and y in any of their forms, or a formula."""

from typing import Any, NamedTuple

import numpy as np

from rformula.formula.frame import ModelFrame, NaAction, model_frame
from rformula.formula.language import as_formula
from rformula.packages.graphics.arguments import data_of, dimension_names, written
from rformula.plots.style import is_given
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    List,
    Promise,
    RError,
    RValue,
    to_value,
)
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.extraction import field


class Coordinates(NamedTuple):
    x: Array
    y: Array
    xlab: str | None = None
    ylab: str | None = None


def coordinates(
    ctx: Context,
    x: RValue,
    y: RValue | None,
    xlab: str | None = None,
    ylab: str | None = None,
    *,
    recycle: bool = False,
) -> Coordinates:
    """``xy.coords``: two vectors, or one vector, series, formula, matrix or list."""
    if y is None or y is NULL:
        x, y, xlab, ylab = _split(ctx, x, xlab)
    elif is_frame(y) and len(y) != len(x):
        raise RError("'x' and 'y' lengths differ")
    across, up = data_of(ctx, x), data_of(ctx, y)
    if len(across) != len(up):
        if not recycle or not len(across) or not len(up):
            raise RError("'x' and 'y' lengths differ")
        across, up = (np.resize(part, max(len(across), len(up))) for part in (across, up))
    return Coordinates(across, up, xlab, ylab)


def written_coordinates(ctx: Context, x: Promise, y: Promise | None) -> Coordinates:
    """Labelled as the caller wrote them."""
    if y is None:
        return coordinates(ctx, x.force(), None, written(x))
    return coordinates(ctx, x.force(), y.force(), written(x), written(y))


def _split(ctx: Context, x: RValue, name: str | None) -> tuple[Any, Any, str | None, str | None]:
    if isinstance(x, Call) and x.inherits("formula") and len(x.args) == 2:
        env: Any = x.attr(".Environment")
        up, across = (ctx.evaluate(side, env) for side in x.args)
        return across, up, deparse_line(x.args[1]), deparse_line(x.args[0])
    if x.type_name == "complex":
        return ctx.call("Re", x), ctx.call("Im", x), f"Re({name})", f"Im({name})"
    if x.inherits("ts"):
        series = ctx.call("[", x, np.arange(1, row_count(x) + 1))
        return ctx.call("time", x), series, "Time", name
    if is_frame(x) or len(x.attr("dim") or ()) == 2:
        table: Any = ctx.call("data.matrix", x) if is_frame(x) else x
        if table.dim[1] > 1:
            titles: Any = dimension_names(table, 1)
            labels = titles.to_list() if is_given(titles) else [f"{name}[,{k}]" for k in (1, 2)]
            first, second = (table.like(table.shaped()[:, k]) for k in (0, 1))
            return first, second, labels[0], labels[1]
        x = table
    elif isinstance(x, List) and not x.inherits("POSIXlt"):
        if not {"x", "y"} <= set(x.names or ()):
            raise RError("'x' is a list, but does not have components 'x' and 'y'")
        return field(x, "x"), field(x, "y"), f"{name}$x", f"{name}$y"
    return to_value(np.arange(1.0, len(data_of(ctx, x)) + 1)), x, "Index", name


def formula_frame(
    ctx: Context,
    site: CallSite,
    formula: RValue,
    data: RValue | None,
    subset: Promise | None,
    na_action: NaAction = NULL,
) -> ModelFrame:
    """The formula's variables; rows with NA are kept unless ``na_action`` drops them."""
    if data is not None and not is_frame(data) and data.attr("dim") is not None:
        data = ctx.call("as.data.frame", data)
    rows = {"subset": subset.expr} if subset else None
    return model_frame(ctx, as_formula(formula, site.env), data, rows, na_action)


def evaluated_in(
    interpreter: Interpreter,
    site: CallSite,
    dots: LazyDots,
    data: RValue | None,
    subset: Promise | None,
) -> Dots:
    """Beside a formula, ``col = Species`` sees the data's columns and follows the subset."""

    def value(argument: Promise) -> RValue:
        if not isinstance(data, List) or argument.value is not None:
            return argument.force()
        return interpreter.call("eval", argument.expr, data, argument.env)

    values = list(map(value, dots))
    if subset is not None and data is not None and is_frame(data):
        rows = interpreter.call("eval", subset.expr, data, site.env)
        values = [
            interpreter.call("[", x, rows) if len(x) == row_count(data) else x for x in values
        ]
    return Dots(values, dots.names)
