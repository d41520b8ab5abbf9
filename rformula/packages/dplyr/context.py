"""What code inside a verb can ask about the current group, and across."""

from contextlib import nullcontext

import numpy as np

from rformula.runtime.binding import CallSite, LazyDots, r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.tidy.casting import concatenate
from rformula.tidy.computing import ACROSS_PLAN, across_column
from rformula.tidy.lambdas import applied_to, as_function
from rformula.tidy.mask import current_mask
from rformula.tidy.quosures import Quosure, capture_all, glue
from rformula.tidy.selection import select_columns, selected_names
from rformula.tidy.vectors import common_size
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Closure,
    Context,
    Environment,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
)
from rformula.values.environments import quoted
from rformula.values.frames import column_names, is_frame, recycle_column
from rformula.values.frames.tibbles import make_tibble, slice_rows
from rformula.values.language import symbols_in
from rformula.values.operators.comparison import logic


@r_function("n")
def n(ctx: Context) -> int:
    """The number of rows in the current group."""
    mask = current_mask(ctx, "n")
    return len(mask.rows if mask.grouping.is_grouped else mask.grouping.codes)


@r_function("cur_group_id")
def cur_group_id(ctx: Context) -> int:
    return current_mask(ctx, "cur_group_id").group + 1


@r_function("cur_group_rows")
def cur_group_rows(ctx: Context) -> Integer:
    return Integer.of(current_mask(ctx, "cur_group_rows").rows + 1)


@r_function("cur_group")
def cur_group(ctx: Context) -> List:
    mask = current_mask(ctx, "cur_group")
    keys = make_tibble(mask.grouping.key_columns(), mask.grouping.size)
    return slice_rows(keys, np.array([mask.group]))


@r_function("cur_column")
def cur_column(ctx: Context) -> str:
    name = current_mask(ctx, "cur_column").current_column
    if name is None:
        raise RError("Must only be used inside `across()`.")
    return name


@r_function("pick", "cur_data", "cur_data_all")
def pick(ctx: Context, site: CallSite, dots: LazyDots) -> List:
    """The current group's part of the chosen columns, as a tibble."""
    mask = current_mask(ctx, site.name)
    if site.name == "pick" and not len(dots):
        raise RError("Must supply at least one input to `pick()`.")
    chosen = select_columns(ctx, mask.others(), capture_all(ctx, dots.items()))
    if site.name != "pick":
        names = column_names(mask.others()) if site.name == "cur_data" else mask.columns
        chosen = [(name, name) for name in names]
    mask.used.update(old for old, _ in chosen)
    return make_tibble(
        [(new, mask.chunk(old, unwrap=False)) for old, new in chosen], None if chosen else 1
    )


@r_function("c_across")
def c_across(ctx: Context, cols: Promise | None = None) -> RValue:
    """The current row's values in the chosen columns, as one vector."""
    mask = current_mask(ctx, "c_across")
    names = selected_names(ctx, mask.others(), cols) if cols else column_names(mask.others())
    return concatenate(ctx, [mask.chunk(name) for name in names], names.__getitem__)


def _across_calls(
    ctx: Context,
    site: CallSite,
    cols: Promise | None,
    fns: RValue,
    dots: LazyDots,
    names: str | None,
) -> dict[str, Call]:
    """The call that makes each column of across()."""
    mask = current_mask(ctx, "across")
    others = mask.others()
    chosen = [(name, name) for name in column_names(others)]
    if cols:
        chosen = select_columns(ctx, others, capture_all(ctx, [(None, cols)]))
    if isinstance(fns, Atomic):
        raise RError("`.fns` must be a function, a formula, or a list of functions/formulas.")
    listed = fns.items() if isinstance(fns, List) else [("", fns)]
    functions = [
        (label or str(place), Symbol("(") if item is NULL else as_function(ctx, item, site.env))
        for place, (label, item) in enumerate(listed, 1)
    ]
    # An argument that names a column has another value in each group.
    extra = [
        (name, x.expr if set(symbols_in(x.expr)) & set(mask.columns) else quoted(x.force()))
        for name, x in dots.items()
    ]

    def for_column(function: RValue, name: str) -> RValue:
        """A lambda written in the call sees the column's name, as a model's labels show."""
        if isinstance(function, Closure) and function.env is site.env and site.name == ACROSS_PLAN:
            body = applied_to(function, Symbol(name)) or function.body
            return Closure(function.formals, body, site.env)
        return function

    calls = [
        Call(
            for_column(function, old),
            [Symbol(old), *(x for _, x in extra)],
            [None, *(name for name, _ in extra)],
        )
        for old, _ in chosen
        for _, function in functions
    ]
    if not calls:
        return {}
    columns = Character.of([new for _, new in chosen for _ in functions])
    labels = Character.of([label for _ in chosen for label, _ in functions])
    scope = Environment(site.env, {".col": columns, "col": columns, ".fn": labels, "fn": labels})
    titles = glue(ctx, names or ("{.col}_{.fn}" if isinstance(fns, List) else "{.col}"), scope)
    if len(set(titles)) != len(calls):
        raise RError("Names must be unique.")
    return dict(zip(titles, calls, strict=True))


def _unpacked(columns: dict[str, RValue]) -> dict[str, RValue]:
    flat: dict[str, RValue] = {}
    for name, column in columns.items():
        flat |= (
            {f"{name}_{inner}": x for inner, x in column.items()}
            if is_frame(column)
            else {name: column}
        )
    return flat


@r_function("across", "if_any", "if_all", ".across_plan", snake_case=True)
def across(
    ctx: Context,
    site: CallSite,
    _cols: Promise | None = None,
    _fns: RValue = NULL,
    *,
    dots: LazyDots,
    _names: str | None = None,
    _unpack: Atomic | None = None,
) -> RValue:
    """Apply functions to several columns. if_any() and if_all() join the results row by row."""
    mask, calls = current_mask(ctx, site.name), _across_calls(ctx, site, _cols, _fns, dots, _names)
    if site.name == ACROSS_PLAN:
        return List.named(calls)
    outer, columns = mask.current_column, {}
    for name, call in calls.items():
        mask.current_column = as_character(call.args[0]).data[0]
        with across_column(mask, name) if site.name == "across" else nullcontext():
            columns[name] = mask.evaluate(Quosure(call, site.env))
    mask.current_column = outer
    if site.name == "across":
        if isinstance(_unpack, Character):
            raise unsupported_argument("across", ".unpack", first_of(_unpack, ".unpack"))
        columns = _unpacked(columns) if _unpack and first_of(_unpack, ".unpack") else columns
        size = common_size(columns) if columns else 1
        return make_tibble({name: recycle_column(x, size) for name, x in columns.items()}, size)
    result = Logical.of([site.name == "if_all"])
    for column in columns.values():
        result = logic("&" if site.name == "if_all" else "|", result, column)
    return result
