"""From the long form to a frame or an array, with a dimension for each part of a formula."""

import itertools
from typing import Any

import numpy as np

from rformula.packages.base.frame_scopes import column_scope
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.tidy.pivoting import axis_of, key_labels
from rformula.tidy.vectors import check_vector, single_column
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Character,
    Context,
    Environment,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_logical,
)
from rformula.values.combination import combine
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import (
    column_names,
    is_frame,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
)
from rformula.values.frames.construction import grid_codes
from rformula.values.groups.grouping import Groups, group_rows
from rformula.values.indexing.extraction import take
from rformula.values.language import symbols_in
from rformula.values.levels import to_factor
from rformula.values.matrices.arrays import shape_attributes

_ALL = "(all)"


def _operands(expr: RValue, operator: str) -> list[RValue]:
    if not isinstance(expr, Call) or expr.name != operator:
        return [expr]
    return [part for arg in expr.args for part in _operands(arg, operator)]


def _dimensions(
    ctx: Context, formula: RValue, data: List, value_var: str, env: Environment
) -> tuple[List, list[list[str]]]:
    """The data with a column for each computed term, and the names in each part of the formula.

    ``...`` is all the other columns, and ``.`` is none.
    """
    if isinstance(formula, List):
        raise UnsupportedError("rformula casts by a formula, not by a list of variables")
    if isinstance(formula, Character):
        formula = ctx.call("str2lang", formula)
    if not isinstance(formula, Call) or formula.name != "~" or not formula.args:
        raise RError("'formula' must be a formula, such as month ~ variable")
    used, columns = (
        {value_var, *symbols_in(formula)},
        {name: data.get(name) or NULL for name in column_names(data)},
    )
    if value_var not in columns:
        raise RError(f"value.var ({value_var}) not found in input")
    meanings = {".": [], "...": [name for name in columns if name not in used]}

    def names_of(term: RValue) -> list[str]:
        name = term.name if isinstance(term, Symbol) else deparse_line(term)
        if name not in meanings and name not in columns:
            if isinstance(term, Call) and term.name == "*":
                raise UnsupportedError("rformula casts by terms joined by + and ~")
            columns[name] = ctx.evaluate(term, column_scope(data, env))
            if not isinstance(columns[name], Vector) or len(columns[name]) != row_count(data):
                raise RError(f"the variable '{name}' must have a value for each row")
        return meanings.get(name, [name])

    sides = [_operands(side, "+") for side in _operands(formula, "~")]
    dimensions = [[name for term in terms for name in names_of(term)] for terms in sides]
    return make_frame(columns), dimensions


def _with_margins(ctx: Context, data: List, dimensions: list[list[str]], margins: RValue) -> List:
    """The rows again for each margin, with "(all)" in it and the later keys of its dimension."""
    wanted = as_character(margins).to_list()
    if isinstance(margins, Logical):
        wanted = [name for names in dimensions for name in names] * bool(margins.is_true().all())
    tails = [
        [[], *(names[place:] for place, x in enumerate(names) if x in wanted)]
        for names in dimensions
    ]
    copies = [set(itertools.chain(*choice)) for choice in itertools.product(*tails)]
    rows, owners = grid_codes([row_count(data), len(copies)])
    columns = dict(take_rows(data, rows, renumber=True).items())
    for name in set().union(*copies):
        factor = to_factor(ctx, columns[name])
        is_margin = np.array([name in copy for copy in copies])[owners]
        levels = [*levels_of(factor), _ALL]
        columns[name] = make_factor(np.where(is_margin, len(levels) - 1, codes_of(factor)), levels)
    return make_frame(columns)


def _cell_values(
    ctx: Context,
    values: Vector,
    places: Groups,
    function: Function | None,
    dots: Dots,
    fill: RValue,
) -> tuple[Vector, RValue]:
    """A value for each cell that has rows, and the value of the others."""
    if function is None:
        dots.pass_over(ctx)
    if function is None and places.size == len(values):
        if fill is NULL:
            return values, fill
        gaps = Logical.from_mask(values.is_na())
        return check_vector(ctx.call("[<-", values, gaps, value=fill), "'fill'"), fill
    if function is None:
        ctx.message("Aggregation function missing: defaulting to length")

    def summary(rows: Array) -> RValue:
        result = ctx.call(
            function or "length", take_column_rows(values, rows), *dots.unnamed, **dots.named
        )
        if len(result) != 1 or not isinstance(result, Atomic):
            raise RError("the aggregating function must give a single value")
        return result

    fill = summary(np.arange(0)) if fill is NULL else fill
    joined: Any = combine([*map(summary, places.rows()), fill], use_names=False)
    return joined.like(joined.data[:-1]), fill


@r_function("dcast", "acast")
def cast(
    ctx: Context,
    site: CallSite,
    data: List,
    formula: RValue,
    fun_aggregate: Function | None = None,
    *,
    dots: Dots,
    margins: RValue = NULL,
    subset: List | None = None,
    fill: RValue = NULL,
    drop: bool = True,
    value_var: str | None = None,
) -> RValue:
    """A row for each combination on the formula's left, and a column for each on its right."""
    if not is_frame(data) or not len(data) or not row_count(data):
        raise RError("the data must be a data frame with rows and columns")
    if fill is not NULL and (len(fill) != 1 or not isinstance(fill, Atomic)):
        raise RError("'fill' must be one value")
    if value_var is None:
        value_var = "value" if "value" in column_names(data) else column_names(data)[-1]
        if value_var != "value":
            ctx.message(f"Using {value_var} as value column: use value.var to override.")
    data, dimensions = _dimensions(ctx, formula, data, value_var, site.env)
    for condition in subset.data if subset else ():
        flags = as_logical(ctx.evaluate(condition, column_scope(data, site.env)))
        data = take_rows(data, np.flatnonzero(flags.is_true()))
    if margins is not NULL:
        data = _with_margins(ctx, data, dimensions, margins)
    if any(isinstance(data.get(name), List) for names in dimensions for name in names):
        raise RError("'x' must be atomic")
    axes = [axis_of(data, names, expand=not drop) for names in dimensions]
    places = group_rows([Integer.of(axis.codes) for axis in axes])
    given = single_column(data.get(value_var) or NULL, "'value.var'")
    values, fill = _cell_values(
        ctx, as_character(given) if is_factor(given) else given, places, fun_aggregate, dots, fill
    )
    shape = [axis.size for axis in axes]
    sources = np.full(shape, -1 if fill is NULL else places.size, order="F")
    sources[tuple(axis.codes[places.first] for axis in axes)] = np.arange(places.size)
    cells = take(
        check_vector(combine([values, fill], use_names=False), "'fill'"), sources.ravel("F")
    )
    labels = [key_labels(ctx, axis) if axis.keys else ["."] for axis in axes]
    if site.name == "acast":
        return cells.with_attributes(shape_attributes(shape, [*map(Character.of, labels)]))
    if len(axes) != 2:
        raise RError("Dataframes have at most two output dimensions")
    columns = [*zip(dimensions[0], axes[0].keys, strict=True)] or [(".", Character.of(["."]))]
    for label, part in zip(labels[1], cells.data.reshape(shape[::-1]), strict=True):
        columns.append((label or f"Var.{len(columns) + 1}", cells.like(part)))
    return make_frame(columns)
