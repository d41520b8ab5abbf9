"""Contingency tables."""

from typing import Any, Literal

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.printing.p_values import format_p_values
from rformula.runtime.binding import Dots, LazyDots, Unread, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    to_value,
)
from rformula.values.attributes import dimnames_of, drop_attributes, set_attribute
from rformula.values.dispatching import dim_of, given, length_of
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.extraction import subset
from rformula.values.matrices import contingency
from rformula.values.matrices.arrays import axes_of, shape_attributes, titles_of
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.single_values import check_known
from rformula.values.text.number_text import number_text


def argument_labels(dots: LazyDots, deparse_level: int) -> list[str]:
    """Each argument's name, or else its variable (level 1) or expression (level 2)."""
    return [
        name
        or (promise.expr.name if deparse_level and isinstance(promise.expr, Symbol) else "")
        or (deparse_line(promise.expr) if deparse_level == 2 else "")
        for name, promise in dots.items()
    ]


@r_function("table")
def table(
    ctx: Context,
    dots: LazyDots,
    exclude: Promise | None = None,
    useNA: Literal["no", "ifany", "always"] | None = None,
    dnn: Promise | None = None,
    deparse_level: int = 1,
) -> Vector:
    """Count each combination of the arguments' values."""
    values, excluded = [promise.force() for promise in dots], given(exclude)
    titles: list[Any] | None = argument_labels(dots, deparse_level)
    if len(values) == 1 and values[0].inherits("POSIXlt"):  # R would count its fields
        raise UnsupportedError(
            "rformula's table() does not support a POSIXlt", hint="Use as.POSIXct() first."
        )
    if len(values) == 1 and isinstance(values[0], List):
        stem = (titles or [""])[0]
        titles = values[0].names or [f"{stem}.{place + 1}" for place in range(len(values[0]))]
        values = values[0].data.tolist()
    if not values:
        raise RError("nothing to tabulate")
    if (chosen := given(dnn)) is not None:
        titles = set_attribute(List.missing(len(values)), "names", chosen).names  # type: ignore[attr-defined]
    if useNA is None:
        keeps_na = excluded is NULL or (isinstance(excluded, Vector) and not excluded.is_na().any())
        useNA = "ifany" if keeps_na else "no"
    elif useNA != "no" and isinstance(excluded, Vector) and excluded.is_na().any():
        ctx.warn("'exclude' containing NA and 'useNA' != \"no\"' are a bit contradicting")
    if len({length_of(ctx, x) for x in values}) > 1:
        raise RError("all arguments must have the same length")
    factors = [contingency.tabulated_factor(ctx, x, excluded, useNA) for x in values]
    return contingency.count_cells(factors, titles)


@r_function("[.table")
def subset_table(x: RValue, dots: Dots, drop: bool = True) -> RValue:
    """Part of a table, which is a table unless it has lost its dimensions."""
    part = subset(x, dots.values, drop=drop)
    return part if x.attr("dim") and not part.attr("dim") else contingency.as_table(part)


@r_function("as.table", generic=True)
def as_table(x: RValue, _: Unread) -> RValue:
    """An array as a table; dimensions without labels get letters."""
    if x.inherits("table"):
        return x
    if not isinstance(x, Vector) or not (x.dim or is_numeric(x)):
        raise RError("cannot coerce to a table")
    dim = x.dim or (len(x),)
    own = dimnames_of(x) or [x.names_vector]
    labels = [names or contingency.default_labels(n) for names, n in zip(own, dim, strict=True)]
    shape = shape_attributes(dim, labels, titles_of(x), always=True)
    others = drop_attributes(x, "names", "dim", "dimnames") or {}
    return x.with_attributes(shape | others | {"class": Character.of(["table", *x.classes])})


@r_function("provideDimnames")
def provide_dimnames(
    ctx: Context, x: RValue, sep: str = "", base: List | None = None, unique: bool = True
) -> RValue:
    """Label the dimensions that have no labels, by default with letters."""
    dim, labels = dim_of(ctx, x) or (), dimnames_of(x)
    stocks = [contingency.default_labels(26)] if base is None else base.data.tolist()
    if not dim:
        raise RError("'dimnames' applied to non-array")
    if is_frame(x):
        return x
    if not stocks or not all(map(len, stocks)):
        raise RError("invalid 'base' argument")
    for axis, extent in enumerate(dim):
        if labels[axis] is None:
            texts = ctx.call("rep_len", as_character(stocks[axis % len(stocks)]), extent)
            labels[axis] = as_character(ctx.call("make.unique", texts, sep) if unique else texts)
    shape = shape_attributes(dim, labels, titles_of(x), always=True)
    return x.with_attr("dimnames", shape["dimnames"])


@r_function("array2DF")
def array_as_frame(
    ctx: Context, x: Vector, responseName: str = "Value", sep: str = "", base: List | None = None
) -> RValue:
    """An array in long form: a row for each cell, or for each element or row in a cell."""
    if not x.dim:
        raise RError("'dimnames' applied to non-array")
    labelled = provide_dimnames(ctx, x, sep, base)
    titles = titles_of(x) or [""] * len(x.dim)
    levels = List.of(
        [names or Character.of([]) for names in dimnames_of(labelled)],
        [title or f"Var{axis}" for axis, title in enumerate(titles, 1)],
    )
    keys = ctx.call("expand.grid", levels, stringsAsFactors=False, **{"KEEP.OUT.ATTRS": False})
    values: RValue = x.bare()
    if isinstance(x, List) and (
        all(map(is_frame, x.data)) or all(isinstance(v, Atomic) for v in x.data)
    ):
        if any(isinstance(cell, Atomic) and cell.names for cell in x.data):
            raise UnsupportedError("rformula's array2DF() does not support named vectors as cells")
        keys = ctx.call(
            "[",
            keys,
            np.repeat(np.arange(len(x)) + 1, list(map(row_count, x.data))),
            MISSING,
            drop=False,
        )
        if len(x) and is_frame(x.data[0]):
            rows = ctx.call("rbind", *x.data, **{"make.row.names": False})
            return ctx.call("cbind", keys, rows)
        values = ctx.call("unlist", values, **{"use.names": False})
    return ctx.call("[[<-", keys, responseName, value=values)


@r_function("margin.table", "marginSums")
def margin_table(ctx: Context, x: RValue, margin: RValue = NULL) -> RValue:
    """The sums over all dimensions but those of the margin."""
    if is_numeric(x) and not x.attr("dim"):
        x = x.with_attributes(shape_attributes([len(x)]))
    if not isinstance(x, Vector) or not x.dim:
        raise RError("'x' is not an array")
    if not len(margin):
        return ctx.call("sum", x)
    sums = contingency.margin_totals(x, axes_of(x, margin, negatives=True))
    return sums.with_attr("class", x.attr("class"))


@r_function("prop.table", "proportions")
def proportions(ctx: Context, x: RValue, margin: RValue = NULL) -> RValue:
    """Each entry as a share of the whole, or of its margin."""
    if not len(margin):
        return ctx.call("/", x, ctx.call("sum", x))
    if not isinstance(x, Vector) or not x.dim:
        raise RError("'x' is not an array")
    axes = axes_of(x, margin)
    sums = as_double(contingency.margin_totals(x, axes)).data
    return arithmetic(
        "/", x, Double(contingency.spread_over(x.dim, axes, sums), shape_attributes(x.dim))
    )


@r_function("summary.table")
def summarise_table(ctx: Context, object: Vector, _: Unread) -> List:
    """The number of cases and factors, and a test of their independence."""
    count = len(object.dim or ())
    fields: dict[str, Any] = {"n.vars": count, "n.cases": ctx.call("sum", object)}
    if count > 1:
        statistic, freedom, is_sound = contingency.independence_statistic(object)
        fields |= {
            "statistic": statistic,
            "parameter": float(freedom),
            "approx.ok": is_sound,
            "p.value": ctx.call("pchisq", statistic, freedom, **{"lower.tail": False}),
            "call": object.attr("call"),
        }
    return List.named({name: to_value(x) for name, x in fields.items()}, ["summary.table"])


@r_function("print.summary.table", visibility="invisible")
def print_table_summary(ctx: Context, x: List, digits: int | None = None) -> List:
    digits = max(1, ctx.option("digits") - 3) if digits is None else digits
    numbers = {name: as_double(item).data for name, item in x.items() if name != "call"}
    if "n.cases" not in numbers:
        raise RError("'x' must inherit from class \"summary.table\"")
    if (call := x.get("call") or NULL) is not NULL:
        ctx.write("Call: ")
        ctx.call("print", call)
    ctx.write(f"Number of cases in table: {number_text(numbers['n.cases'][0], 7)} \n")
    ctx.write(f"Number of factors: {int(numbers['n.vars'][0])} \n")
    if "statistic" in numbers:
        statistic = numbers["statistic"][0]
        places = max(0, digits - np.log10(statistic))
        shown = as_character(ctx.call("format", ctx.call("round", statistic, places)))
        p_value = format_p_values(numbers["p.value"], digits, 0)[0]
        ctx.write(
            f"Test for independence of all factors:\n\tChisq = {shown.data[0]}, "
            f"df = {int(numbers['parameter'][0])}, p-value = {p_value}\n"
        )
        check_known(Double(numbers["n.cases"]), "n.cases")
        if not numbers["approx.ok"][0]:
            ctx.write("\tChi-squared approximation may be incorrect\n")
    return x
