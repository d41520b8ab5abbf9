"""Flat tables: several factors nested along the rows and the columns of one matrix."""

import itertools
import math
from typing import Any, Literal

import numpy as np

from rformula.packages.base.tables import table
from rformula.packages.stats.cross_tables import summands
from rformula.packages.utils.ends import end_counts
from rformula.printing.flat_table import flat_table_cells
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Context,
    List,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.matrices.arrays import axes_of, shape_attributes, titles_of
from rformula.values.matrices.contingency import as_table, margin_totals
from rformula.values.single_values import check_known

Layout = Literal["non.compact", "row.compact", "col.compact", "compact"]


def _flatten(counts: Vector, rows: list[int] | None, columns: list[int] | None) -> Vector:
    every = range(len(counts.dim or ()))
    if columns is None:
        columns = [every[-1]] if rows is None else [axis for axis in every if axis not in rows]
    rows = [axis for axis in every if axis not in columns] if rows is None else rows
    if len({*rows, *columns}) < len(rows) + len(columns):
        raise RError("invalid 'perm' argument", hint="A variable may be used only once.")
    nested = margin_totals(counts, [*rows[::-1], *columns[::-1]])
    dim, labels = counts.dim or (), dimnames_of(counts)
    titles = titles_of(counts)
    attributes = shape_attributes([math.prod(dim[k] for k in axes) for axes in (rows, columns)])
    attributes["class"] = Character.of(["ftable"])
    for name, axes in (("row.vars", rows), ("col.vars", columns)):
        attributes[name] = List.of(
            [labels[k] or NULL for k in axes], titles and [titles[k] for k in axes]
        )
    return nested.with_attributes(attributes)


def _side(counts: Vector, name: str, variables: RValue | None) -> list[int] | None:
    if variables is None:
        return None
    check_known(variables, name)
    complaint = f"incorrect specification for '{name}'"
    return axes_of(counts, variables, complaint) if len(variables) else []


@r_function("ftable", generic=True, lacks=("useNA", "deparse.level"))
def ftable(
    ctx: Context,
    dots: LazyDots,
    exclude: Promise | None = None,
    row_vars: RValue | None = None,
    col_vars: RValue | None = None,
    dnn: Promise | None = None,
) -> Vector:
    """A table of any number of factors laid out in two dimensions."""
    first: Any = dots.values[0].force() if len(dots) else NULL
    # As in R, a one-way table is data like any vector, so its counts are counted.
    is_crossed = len(first.attr("dim") or ()) > 1
    if is_crossed:
        ctx.pass_over(dots.names[1:])
        if not isinstance(first, Number):
            raise UnsupportedError("rformula's ftable() needs an array to hold counts")
    counts: Any = (
        ctx.call("as.table", first) if is_crossed else table(ctx, dots, exclude, None, dnn)
    )
    sides = _side(counts, "row.vars", row_vars), _side(counts, "col.vars", col_vars)
    return _flatten(counts, *sides)


@r_function("ftable.formula")
def ftable_of_formula(
    ctx: Context, formula: Call, data: RValue | None = None, subset: Promise | None = None
) -> Vector:
    """The left side gives the columns' factors and the right side the rows'."""
    if len(formula) != 3:
        raise RError("'formula' must have both left and right hand sides")
    columns, rows = map(summands, formula.args)
    if data is not None and (
        data.inherits("table") or data.inherits("ftable") or len(data.attr("dim") or ()) > 2
    ):
        if subset is not None:
            raise unsupported_argument("ftable", "subset")
        counts: Any = ctx.call("as.table", data)
    elif "." in rows + columns:
        raise RError("cannot use dots in formula with given data")
    else:
        crossing = Call(
            formula.function, [Call.to("+", *formula.args[::-1])], None, formula.attributes
        )
        counts = ctx.call("xtabs", crossing, data, **{"subset": subset} if subset else {})
    sides = (
        None if "." in side else axes_of(counts, Character.of(side)) for side in (rows, columns)
    )
    return _flatten(counts, *sides)


def _variables(x: RValue, name: str) -> list[tuple[str, list[str]]]:
    if len(x.attr("dim") or ()) != 2 or x.attr(name) is None:
        raise RError("'x' must be an \"ftable\" object")
    pairs = as_list(x.attr(name) or NULL).items()
    return [
        ("NA" if title is None else title, ["NA" if t is None else t for t in as_character(v).data])
        for title, v in pairs
    ]


@r_function("as.table.ftable")
def ftable_as_table(x: Vector, _: Unread) -> Vector:
    rows, columns = _variables(x, "row.vars"), _variables(x, "col.vars")
    stored = [len(levels) for _title, levels in [*rows[::-1], *columns[::-1]]]
    if math.prod(stored) != len(x):
        raise RError("'x' must be an \"ftable\" object")
    axes = [*range(len(rows))[::-1], *range(len(rows), len(stored))[::-1]]
    cells = x.data.reshape(stored, order="F").transpose(axes)
    labels = [Character.of(levels) for _, levels in rows + columns]
    shape = shape_attributes(cells.shape, labels, [title for title, _ in rows + columns])
    shape["dim"] = shape["dim"].with_attr("names", Character.of([t for t, _ in rows + columns]))
    return as_table(x.like(cells.ravel("F"), shape))


@r_function("as.data.frame.ftable")
def ftable_as_frame(
    ctx: Context, x: Vector, row_names: RValue = NULL, optional: bool = False, *, _: Unread
) -> RValue:
    del row_names, optional  # R's method passes neither on
    return ctx.call("as.data.frame", ftable_as_table(x, Unread()))


@r_function("as.matrix.ftable")
def ftable_as_matrix(x: Vector, sep: str = "_", *, _: Unread) -> Vector:
    """A plain matrix, with the nested labels of each row and column joined."""
    sides = _variables(x, "row.vars"), _variables(x, "col.vars")
    titles = [sep.join(title for title, _ in side) for side in sides]
    nested = (itertools.product(*(levels for _, levels in side)) for side in sides)
    labels = [
        Character.of(map(sep.join, words)) if side else None
        for words, side in zip(nested, sides, strict=True)
    ]
    return x.with_attributes(shape_attributes(x.dim or (), labels, titles))


@r_function("format.ftable")
def format_ftable(
    ctx: Context,
    x: Vector,
    quote: bool = True,
    digits: int | None = None,
    method: Layout = "non.compact",
    lsep: str = " | ",
    justify: Unsupported = None,
    *,
    zero_print: str | None = None,
) -> Vector:
    """The texts of the whole display, as a matrix."""
    mark = '"' * quote
    rows, columns = (
        [
            (f"{mark}{title}{mark}", [f"{mark}{level}{mark}" for level in levels])
            for title, levels in _variables(x, name)
        ]
        for name in ("row.vars", "col.vars")
    )
    if tuple(math.prod(len(levels) for _, levels in side) for side in (rows, columns)) != x.dim:
        raise RError("'x' must be an \"ftable\" object")
    if not len(x):
        raise RError("replacement has length zero", hint="The table is empty.")
    texts = as_character(ctx.call("format", x.bare(), digits=digits)).data
    if zero_print is not None:
        texts = np.where(x.data == 0, zero_print, texts)
    counts = texts.reshape(x.dim or (), order="F")
    return from_array(flat_table_cells(counts, rows, columns, method, lsep))


@r_function("write.ftable", visibility="invisible")
def write_ftable(
    ctx: Context,
    x: Vector,
    file: RValue | None = None,
    quote: bool = True,
    append: bool = False,
    digits: int | None = None,
    sep: str = " ",
    *,
    dots: Dots,
) -> Vector:
    cells: Any = ctx.call("format.ftable", x, quote, digits, *dots.unnamed, **dots.named)
    ctx.call("cat", lines_text(map(sep.join, cells.shaped())), file=file or "", append=append)
    return x


@r_function("print.ftable", visibility="invisible")
def print_ftable(ctx: Context, x: Vector, digits: int | None = None, *, dots: Dots) -> Vector:
    return write_ftable(ctx, x, None, False, False, digits, dots=dots)


@r_function("head.ftable", "tail.ftable")
def ftable_end(ctx: Context, site: CallSite, x: Vector, n: RValue = MISSING) -> RValue:
    """The first rows of the display under its heading, or the last rows."""
    cells, end = format_ftable(ctx, x), site.name.removesuffix(".ftable")
    counts = np.array([6.0]) if n is MISSING else end_counts(n)
    if end == "head":  # R adds the lines of the heading, to a count of columns too
        counts = counts + len(cells.shaped()) - len(x.shaped())
    part: Any = ctx.call(end, cells, counts)
    blanks = List.of([Character.of([""] * extent) for extent in part.dim])
    return ctx.call("noquote", part.with_attr("dimnames", blanks))
