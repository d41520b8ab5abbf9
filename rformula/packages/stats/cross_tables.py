"""Tables from formulas, tables with margins, and flat tables."""

import math
from typing import Any

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unsupported,
    r_function,
    site_call,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Call,
    Character,
    Double,
    List,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_double,
    as_integer,
    as_list,
)
from rformula.values.attributes import class_of, dimnames_of
from rformula.values.boxing import box
from rformula.values.combination import combine
from rformula.values.dispatching import given
from rformula.values.factors import drop_unused_levels, is_factor
from rformula.values.frames import is_frame
from rformula.values.groups.grouping import plain_columns
from rformula.values.levels import cell_codes, factor_of, with_na_level
from rformula.values.matrices.arrays import (
    axes_of,
    margin_rows,
    shape_attributes,
    titles_of,
)
from rformula.values.matrices.contingency import count_cells
from rformula.values.numerics.summation import grouped_totals


def summands(side: RValue) -> list[str]:
    """The variables that one side of a formula adds up, as a model frame names them."""
    if isinstance(side, Call) and side.name in (":", "*"):
        raise RError("interactions are not allowed")
    if isinstance(side, Call) and side.name in ("+", "("):
        return [name for part in side.args for name in summands(part)]
    return [side.name if isinstance(side, Symbol) else deparse_line(side)]


def _model_frame(
    interpreter: Interpreter, formula: RValue, data: RValue | None, subset: Promise | None, na: Any
) -> List:
    if data is not None and data.attr("dim"):
        data = interpreter.call("as.data.frame", data)
    options = {"data": data, "subset": subset, "na.action": na}
    stated = {name: value for name, value in options.items() if value is not None}
    return as_list(interpreter.call("model.frame", formula, **stated))


@r_function("xtabs")
def xtabs(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue | None = None,
    data: RValue | None = None,
    subset: Promise | None = None,
    sparse: Unsupported = None,
    na_action: RValue | None = None,
    na_rm: bool = False,
    addNA: bool = False,
    exclude: Promise | None = None,
    drop_unused_levels_: bool = False,
) -> Vector:
    """Counts, or sums of the formula's left side, for each combination of its factors."""
    if formula is not None and is_frame(formula):
        data, formula = data or formula, interpreter.call("formula", formula)
    formula = interpreter.call("as.formula", formula or Call.to("~", Symbol(".")))
    for side in formula.args[-1:] if isinstance(formula, Call) else ():
        summands(side)  # to refuse interactions
    action = na_action or interpreter.find_function("stats::na.pass", site.env)
    columns = _model_frame(interpreter, formula, data, subset, action).items()
    response = columns.pop(0)[1] if len(formula) == 3 else None
    excluded = given(exclude) or (NULL if addNA else Double.of([NA_REAL, math.nan]))
    factors = [
        x
        if is_factor(x) and given(exclude) is None
        else factor_of(interpreter, x, x.attr("levels"), excluded)
        for _, x in columns
    ]
    factors = [with_na_level(factor, False) if addNA else factor for factor in factors]
    factors = list(map(drop_unused_levels, factors)) if drop_unused_levels_ else factors
    result = count_cells(factors, [name for name, _ in columns])
    if isinstance(response, Vector):
        result = _cell_sums(result, cell_codes(factors), response, na_rm)
    classes = Character.of(["xtabs", "table"])
    return result.with_attr("class", classes).with_attr("call", site_call(site))


def _cell_sums(counts: Vector, codes: Any, response: Vector, remove_na: bool) -> Vector:
    if is_factor(response):
        raise RError("‘sum’ not meaningful for factors")
    if not isinstance(response, Number):
        raise RError(f"invalid 'type' ({response.type_name}) of argument")
    sums = []
    for column in plain_columns(as_double(response)):
        used = (codes >= 0) & ~(remove_na & column.is_na())
        sums.append(grouped_totals(column.data[used], codes[used], len(counts)))
    shape = counts.attributes
    if len(response.dim or ()) == 2:
        labels = [*dimnames_of(counts), dimnames_of(response)[1]]
        titles = [*(titles_of(counts) or ()), ""]
        shape = shape_attributes((*(counts.dim or ()), len(sums)), labels, titles)
    result = Double(np.concatenate(sums), shape)
    return result if isinstance(response, Double) and (codes >= 0).any() else as_integer(result)


def _margin_functions(given: Promise | None, count: int, default: RValue) -> list[list[Any]]:
    """For each margin, its labelled functions."""
    if given is None:
        return [[("Sum", default)]] * count

    def labelled(expr: RValue, value: RValue) -> list[tuple[str, RValue, RValue]]:
        if not isinstance(value, List):
            return [(deparse_line(expr), expr, value)]
        is_written = isinstance(expr, Call) and len(expr.args) == len(value)
        exprs = expr.args if isinstance(expr, Call) and is_written else [Symbol("")] * len(value)
        pairs = zip(value.items(), exprs, strict=True)
        return [(name or deparse_line(part), part, item) for (name, item), part in pairs]

    parts = labelled(given.expr, given.force())
    if len(parts) not in (1, count):
        raise RError(
            f"length of FUN, {len(parts)},\n does not match the length of the margins, {count}"
        )
    return [
        [(label, function) for label, _, function in labelled(expr, item)]
        if isinstance(item, List)
        else [(name, item)]
        for name, expr, item in (parts * count)[:count]
    ]


def _margins(array: Vector, margin: RValue) -> list[int]:
    """Only numbers will do, and one may come twice."""
    if not isinstance(margin, Number) or not len(margin):
        raise RError("NA/NaN argument" if len(margin) else "subscript out of bounds")
    if is_factor(margin):
        raise RError("'MARGIN' does not match dim(X)")
    return [
        axes_of(array, margin.like(number), "subscript out of bounds")[0]
        for number in margin.data[:, None]
    ]


@r_function("addmargins")
def addmargins(
    interpreter: Interpreter,
    A: RValue,
    margin: RValue = MISSING,
    FUN: Promise | None = None,
    quiet: bool = False,
) -> Vector:
    """Extend a table along each margin by its sums, or by other summaries."""
    if not isinstance(A, Vector) or not A.dim:
        raise RError("'A' must be an array or table")
    axes = list(range(len(A.dim))) if margin is MISSING else _margins(A, margin)
    total = interpreter.find_function("base::sum", interpreter.global_env)
    if not isinstance(A, Number):
        raise RError(f"invalid 'type' ({A.type_name}) of argument")
    result: Vector = as_double(A)
    for axis, functions in zip(axes, _margin_functions(FUN, len(axes), total), strict=True):
        result = _with_margin(interpreter, result, axis, functions)
    if FUN is not None and not quiet and len(axes) > 1:
        titles = titles_of(A) or [""] * len(A.dim)
        order = "".join(f"{place}: {titles[axis]}\n" for place, axis in enumerate(axes, 1))
        interpreter.write(f"Margins computed over dimensions\nin the following order:\n{order}")
    if A.inherits("table"):
        return result.with_attr("class", Character.of(["table", *class_of(result)]))
    return result


def _with_margin(
    interpreter: Interpreter, array: Vector, axis: int, functions: list[Any]
) -> Vector:
    dim, labels = list(array.dim or ()), dimnames_of(array)
    if not dim[axis]:
        raise RError("invalid 'length.out' value", hint="The table is empty along this margin.")
    lines = margin_rows(array, [other for other in range(len(dim)) if other != axis])
    blocks = [array.shaped()]
    for _, function in functions:
        run = caller(interpreter, interpreter.call("match.fun", function), [Symbol("x")])
        cells = as_double(combine([box(run(Double(line.copy()))) for line in lines])).data
        if len(cells) != len(lines):
            raise RError("each function in 'FUN' must give one number")
        blocks.append(cells.reshape([*dim[:axis], 1, *dim[axis + 1 :]], order="F"))
    old = labels[axis] or Character.of([""] * dim[axis])
    labels[axis] = Character.of([*old.data, *(name for name, _ in functions)])
    extended = np.concatenate(blocks, axis)
    return Double(extended.ravel("F"), shape_attributes(extended.shape, labels, titles_of(array)))
