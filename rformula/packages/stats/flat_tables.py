"""Flat tables: several factors nested along the rows and the columns of one matrix."""

from typing import Any

import numpy as np

from rformula.packages.base.tables import table
from rformula.printing.flat_table import flat_table_cells
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, LazyDots, r_function
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.language import symbols_in
from rformula.values.matrices.arrays import axes_of, shape_attributes, titles_of
from rformula.values.matrices.contingency import as_table, margin_totals


def _flatten(counts: Vector, rows: list[int] | None, columns: list[int] | None) -> Vector:
    every = range(len(counts.dim or ()))
    if columns is None:
        columns = [every[-1]] if rows is None else [axis for axis in every if axis not in rows]
    rows = [axis for axis in every if axis not in columns] if rows is None else rows
    nested = margin_totals(counts, [*rows[::-1], *columns[::-1]])
    dim, labels = counts.dim or (), dimnames_of(counts)
    titles = titles_of(counts) or [""] * len(dim)
    attributes = shape_attributes(
        [int(np.prod([dim[k] for k in axes])) for axes in (rows, columns)]
    )
    attributes["class"] = Character.of(["ftable"])
    for name, axes in (("row.vars", rows), ("col.vars", columns)):
        attributes[name] = List.of([labels[k] or NULL for k in axes], [titles[k] for k in axes])
    return nested.with_attributes(attributes)


@r_function("ftable", generic=True)
def ftable(
    ctx: Context,
    dots: LazyDots,
    exclude: Promise | None = None,
    row_vars: RValue | None = None,
    col_vars: RValue | None = None,
) -> Vector:
    """A table of any number of factors laid out in two dimensions."""
    first: Any = dots.values[0].force() if len(dots) else NULL
    # As in R, a one-way table is data like any vector, so its counts are counted.
    is_crossed = len(first.attr("dim") or ()) > 1
    counts: Any = ctx.call("as.table", first) if is_crossed else table(ctx, dots, exclude)
    return _flatten(
        counts, *(None if x is None else axes_of(counts, x) for x in (row_vars, col_vars))
    )


@r_function("ftable.formula")
def ftable_of_formula(ctx: Context, formula: Call, data: RValue | None = None) -> Vector:
    """The left side gives the columns' factors and the right side the rows'."""
    if len(formula) != 3:
        raise RError("'formula' must have both left and right hand sides")
    columns, rows = (list(symbols_in(side)) for side in formula.args)
    if data is not None and data.attr("dim"):
        counts: Any = ctx.call("as.table", data)
    else:
        crossing = Call(
            formula.function, [Call.to("+", *formula.args[::-1])], None, formula.attributes
        )
        counts = ctx.call("xtabs", crossing, *[data] * (data is not None))
    sides = (
        None if "." in side else axes_of(counts, Character.of(side)) for side in (rows, columns)
    )
    return _flatten(counts, *sides)


def _variables(x: RValue, name: str) -> list[tuple[str, list[str]]]:
    if len(x.attr("dim") or ()) != 2 or x.attr(name) is None:
        raise RError("'x' must be an \"ftable\" object")
    pairs = as_list(x.attr(name) or NULL).items()
    return [(title, ["NA" if t is None else t for t in as_character(v).data]) for title, v in pairs]


@r_function("as.table.ftable")
def ftable_as_table(x: Vector, dots: Dots) -> Vector:
    rows, columns = _variables(x, "row.vars"), _variables(x, "col.vars")
    stored = [len(levels) for _, levels in [*rows[::-1], *columns[::-1]]]
    axes = [*range(len(rows))[::-1], *range(len(rows), len(stored))[::-1]]
    cells = x.data.reshape(stored, order="F").transpose(axes)
    labels = [Character.of(levels) for _, levels in rows + columns]
    shape = shape_attributes(cells.shape, labels, [title for title, _ in rows + columns])
    shape["dim"] = shape["dim"].with_attr("names", Character.of([t for t, _ in rows + columns]))
    return as_table(x.like(cells.ravel("F"), shape))


@r_function("as.data.frame.ftable")
def ftable_as_frame(ctx: Context, x: Vector, dots: Dots) -> RValue:
    return ctx.call("as.data.frame", ftable_as_table(x, dots), *dots.unnamed, **dots.named)


@r_function("print.ftable", visibility="invisible")
def print_ftable(
    ctx: Context, x: Vector, digits: int | None = None, *, zero_print: str | None = None
) -> Vector:
    texts = as_character(ctx.call("format", x.bare(), digits=digits)).data
    if zero_print is not None:
        texts = np.where(x.data == 0, zero_print, texts)
    variables = _variables(x, "row.vars"), _variables(x, "col.vars")
    cells = flat_table_cells(texts.reshape(x.dim or (), order="F"), *variables)
    ctx.write(lines_text(map(" ".join, cells)))
    return x
