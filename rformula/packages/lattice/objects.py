"""Making trellis objects. One is a list of the variables to draw and the arguments given."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, present
from rformula.packages.lattice.distributions import DENSITY_ARGUMENTS
from rformula.plots.charts.intervals import equal_count_intervals
from rformula.plots.style import numbers
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    to_value,
)
from rformula.values.factors import make_factor
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.extraction import field

_REFUSED = (
    "allow.multiple", "outer", "page", "case.names", "weights", "window", "width", "give.Rkern",
    "equal.widths", "region", "superpanel",
)  # fmt: skip
COSMETIC = (
    "index.cond", "perm.cond", "strip.left", "lattice.options", "xlab.top", "ylab.right",
    "drop.unused.levels", "par.strip.text", "default.scales", "pretty", "useRaster",
    "alpha.regions", "font", "fontfamily", "fontface", "prepanel", "default.prepanel", "legend",
    "axis", "skip", "xscale.components", "yscale.components", "plot.args",
)  # fmt: skip
"""These get a note when the plot is drawn."""
_HONOURED = (
    "panel", "key", "auto.key", "aspect", "scales", "strip", "xlab", "ylab", "xlim", "ylim", "main",
    "sub", "layout", "between", "as.table", "par.settings", "subscripts", "horizontal", "box.ratio",
    "type", "nint", "endpoints", "breaks", "at", "cuts", "colorkey", "col.regions", "pscales",
    "varnames", *DENSITY_ARGUMENTS, *COSMETIC,
)  # fmt: skip


def trellis(
    kind: str,
    x: Any,
    y: Any = None,
    conditions: Mapping[str, RValue] | None = None,
    groups: Any = None,
    given: Mapping[str, RValue] | None = None,
    rows: Value = None,
    **usual: Any,
) -> List:
    """``kind`` names the panel function. The arguments ``given`` override the ``usual`` ones.

    rows: after a subset, the place of each value in the data, and so in ``groups``.
    """
    for name in (given or {}).keys() & _REFUSED:
        raise unsupported_argument(kind, name)
    args = {name.replace("_", "."): to_value(x) for name, x in present(**usual).items()}
    if kind == "barchart":
        args["box.ratio"] = to_value(2.0)
    for name, value in (given or {}).items():
        if name in args and name.endswith("lab") and type(value) is List:  # perhaps only its look
            value = List.named({"": args[name]} | dict(value.items()))
        args[name] = value
    fields = {
        "kind": kind, "x": x, "y": y, "conditions": List.named(conditions or {}), "groups": groups,
        "args": List.named(args), "rows": rows,
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["trellis"])


def stacked(columns: Mapping[str, Any]) -> tuple[Array, RValue]:
    """The values one after another, and a factor that tells whose each is."""
    parts = list(map(numbers, columns.values()))
    if not parts:
        raise RError("there is nothing to plot")
    codes = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    return np.concatenate(parts), make_factor(codes, list(columns))


def operands(expr: RValue, *operators: str) -> list[RValue]:
    if isinstance(expr, Call) and expr.name in operators and len(expr.args) == 2:
        return [part for side in expr.args for part in operands(side, *operators)]
    return [expr]


def _variables(
    ctx: Interpreter, formula: RValue, data: Value, groups: Promise | None, subset: Promise | None
) -> tuple[list[dict[str, RValue]], Value, Value]:
    """Those left of the tilde, right of it and after the bar; the groups; and the subset."""
    if not isinstance(formula, Call) or not formula.args:
        raise RError("invalid formula")
    env = formula.attr(".Environment") or ctx.site.env
    source = ctx.call("as.data.frame", data) if data and data.inherits("table") else data
    rows = ctx.call("eval", subset.expr, source, subset.env or env) if subset else None
    if isinstance(rows, Logical):
        rows = None if rows.to_list() == [True] else ctx.call("which", rows)
    elif rows is not None and (numbers(rows) < 0).any():
        first = ctx.call("eval", operands(formula.args[-1], "|", "+", "*")[0], source, env)
        rows = ctx.call("[", np.arange(row_count(first)) + 1, rows)

    def column(expr: RValue) -> RValue:
        value = ctx.call("eval", expr, source, env)
        if rows is None:
            return value
        return ctx.call("[", value, rows, *[True] * is_frame(value))

    right, *given = operands(formula.args[-1], "|")
    sides = [
        [part for left in formula.args[:-1] for part in operands(left, "+")],
        operands(right, "+", *["*"] * ctx.site.name.startswith("levelplot")),
        [part for condition in given for part in operands(condition, "+", "*")],
    ]
    found = [{deparse_line(expr): column(expr) for expr in side} for side in sides]
    by = ctx.call("eval", groups.expr, source, groups.env or env) if groups else NULL
    return found, None if by is NULL else by, rows


@r_function(
    "xyplot", "bwplot", "dotplot", "stripplot", "barchart", "histogram", "densityplot", "splom",
    "levelplot", generic=True,
)  # fmt: skip
def from_data(
    ctx: Interpreter, site: CallSite, x: Promise, data: Value = None, *, dots: Dots
) -> List:
    """A plot of one variable, or of the columns of a table."""
    kind, value, given = site.name.removesuffix(".default"), x.force(), dots.named
    dots.refuse(kind, list(given))
    if data is not None:
        ctx.warn("explicit 'data' specification ignored")
    if kind == "splom" and len(ctx.call("dim", value)) == 2:
        return trellis(kind, value, groups=given.pop("groups", None), given=given)
    if kind == "levelplot" and len(value.attr("dim") or ()) == 2:
        return trellis(kind, value, given=given, xlab="row", ylab="column")
    if kind == "xyplot" and value.inherits("ts") and value.attr("dim") is None:
        return trellis(kind, ctx.call("time", value), value, given=given, type="l", xlab="Time")
    if kind in ("barchart", "dotplot") and isinstance(value, Number) and len(value.dim or ()) == 2:
        cells: Any = ctx.call("as.data.frame", ctx.call("as.table", value))
        rows, columns, counts = cells.data
        is_stacked = True if kind == "barchart" else None
        return trellis(kind, counts, rows, None, columns, given, xlab="Freq", stack=is_stacked)
    is_plain = isinstance(value, Number) and len(value.attr("dim") or ()) < 2
    if not is_plain or kind in ("xyplot", "splom", "levelplot"):
        name = as_character(ctx.call("class", value)).data[0]
        raise UnsupportedError(f"rformula's {kind}() cannot draw an object of class '{name}'")
    names = ctx.call("names", value) if kind in ("dotplot", "barchart") else NULL
    levels = ctx.call("factor", names, ctx.call("unique", names)) if len(names) else None
    xlab = "Freq" if value.inherits("table") else deparse_line(x.expr)
    return trellis(kind, value, levels, groups=given.pop("groups", None), given=given, xlab=xlab)


@r_function(
    "xyplot.formula", "bwplot.formula", "histogram.formula", "densityplot.formula",
    "levelplot.formula", in_dots=_HONOURED, lacks=_REFUSED[2:],
)  # fmt: skip
def from_extended_formula(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    data: Value = None,
    allow_multiple: Unsupported = None,
    outer: Unsupported = None,
    *,
    dots: Dots,
    groups: Promise | None = None,
    subset: Promise | None = None,
) -> List:
    """``y ~ x | a * b`` has a panel for each a and b; ``y1 + y2 ~ x`` overlays two variables."""
    return from_formula(ctx, site, x, data, dots=dots, groups=groups, subset=subset)


@r_function(
    "dotplot.formula", "stripplot.formula", "barchart.formula", "splom.formula", in_dots=_HONOURED,
    lacks=_REFUSED,
)  # fmt: skip
def from_formula(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    data: Value = None,
    *,
    dots: Dots,
    groups: Promise | None = None,
    subset: Promise | None = None,
) -> List:
    """``y ~ x | a * b`` has a panel for each a and b."""
    kind, given = site.name.split(".")[0], dots.named
    dots.refuse(kind, list(given))
    (left, right, conditions), by, rows = _variables(ctx, x, data, groups, subset)
    labels: dict[str, Any] = {"xlab": " + ".join(right), "ylab": " + ".join(left) or None}
    if kind in ("splom", "levelplot"):
        if conditions:
            raise UnsupportedError(f"rformula's {kind}() takes no conditioning variable")
        if kind == "splom":
            return trellis(kind, next(iter(right.values())), groups=by, given=given, rows=rows)
        if (len(left), len(right)) != (1, 2):
            raise RError("the formula must be z ~ x * y")
        grid = ctx.call("tapply", *left.values(), List.of(right.values()), "mean")
        xlab, ylab = right
        return trellis(kind, grid, given=given, xlab=xlab, ylab=ylab)
    if kind in ("histogram", "densityplot"):
        left, labels["ylab"] = {}, None
    elif kind == "xyplot" and not left:
        raise RError("the formula must be y ~ x")
    if (count := max(len(left), len(right))) == 1:
        x, y = (next(iter(side.values()), NULL) for side in (right, left))
        return trellis(kind, x, y, conditions, by, given, rows, **labels)
    if by is not None or min(len(left), len(right)) > 1:
        raise UnsupportedError(f"rformula's {kind}() overlays either groups or a sum of variables")
    values, by = stacked(left if len(left) > 1 else right)
    across, up = (
        values if len(side) > 1 else ctx.call("rep", *side.values(), count) if side else None
        for side in (right, left)
    )
    conditions = {name: ctx.call("rep", x, count) for name, x in conditions.items()}
    return trellis(kind, across, up, conditions, by, given, **labels)


@r_function("update.trellis", rename={"plot": "object"}, in_dots=_HONOURED, lacks=_REFUSED)
def update(plot: List, dots: Dots) -> List:
    """The plot with other arguments."""
    dots.refuse("update.trellis", list(dots.named))
    if not isinstance(args := field(plot, "args"), List):
        raise UnsupportedError("rformula has drawn this plot already, and cannot change it")
    changed = {"args": List.named(dict(args.items()) | dots.named)}
    return List.named(dict(plot.items()) | changed, plot.classes)


@r_function("equal.count")
def equal_count(x: Double, number: int = 6, overlap: float = 0.5) -> RValue:
    """The values, with overlapping intervals that hold about as many of them each."""
    intervals = List.of(map(Double, equal_count_intervals(x.data, number, overlap)))
    levels = intervals.with_attr("class", to_value("shingleLevel"))
    return x.bare().with_attributes({"levels": levels, "class": to_value("shingle")})


@r_function("[.shingle")
def part_of_shingle(ctx: Context, x: Double, subset: RValue) -> RValue:
    part: Any = ctx.call("[", x.bare(), subset)
    return part.with_attributes(x.attributes)  # type: ignore[no-any-return]


@r_function("print.shingle", "print.shingleLevel", lacks=["showValues"])
@r_function("summary.shingle", "summary.trellis", lacks=["showValues"], rename={"x": "object"})
@r_function("dim.trellis", "dimnames.trellis", "t.trellis")
def describe(site: CallSite, x: RValue) -> None:
    raise UnsupportedError(f"rformula has no {site.name}() for an object of class '{x.classes[0]}'")


@r_function("[.trellis", lacks=["i", "j", "drop"])
def some_panels(x: RValue, _: LazyDots) -> None:
    raise UnsupportedError("rformula cannot take some panels of a lattice plot")
