"""Making tibbles."""

import itertools
from collections.abc import Sequence
from typing import Any

from rformula.runtime.binding import (
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.tidy.casting import check_vector, concatenate
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import as_function, capture_all, evaluate_all, runnable
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Environment,
    Function,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import (
    is_frame,
    is_table_shaped,
    make_frame,
    make_unique,
    recycle_column,
    row_count,
    row_labels,
)
from rformula.values.frames.tibbles import group_by, make_tibble, numbered_by_position


def repaired_names(ctx: Context, names: Sequence[str | None], repair: RValue | str) -> list[str]:
    """The names under one of the tidyverse's rules for empty and repeated ones."""
    given = [name or "" for name in names]
    if isinstance(repair, Function | Call):
        function = as_function(ctx, repair, ctx.global_env)
        repaired = as_character(ctx.call(function, Character.of(given))).to_list()
        if len(repaired) != len(given):
            raise RError(f"Repaired names have length {len(repaired)} instead of {len(given)}.")
        return repaired
    rule = repair if isinstance(repair, str) else first_of(as_character(repair), ".name_repair")
    if rule == "minimal":
        return given
    if rule == "check_unique":
        if "" in given:
            raise RError(f"Column {given.index('') + 1} must be named.")
        if repeated := [
            name for name, unique in zip(given, make_unique(given), strict=True) if name != unique
        ]:
            raise RError(f"Column name `{repeated[0]}` must not be duplicated.")
        return given
    if rule not in ("unique", "unique_quiet"):
        raise unsupported_argument("tibble", ".name_repair", rule)
    fixed = numbered_by_position(given)
    changes = [f"• `{old}` -> `{new}`" for old, new in zip(given, fixed, strict=True) if old != new]
    if changes and rule == "unique":
        ctx.message("\n".join(["New names:", *changes]))
    return fixed


def tibble_of(
    ctx: Context,
    columns: Sequence[tuple[str | None, RValue]],
    repair: RValue | str = "check_unique",
    rows: int | None = None,
) -> List:
    """A tibble of columns of one size, or of size one."""
    columns = [(name, column) for name, column in columns if column is not NULL]
    names = repaired_names(ctx, [name for name, _ in columns], repair)
    values = [
        ctx.call("as.POSIXct", x) if x.inherits("POSIXlt") else check_vector(x, f"Column `{name}`")
        for name, (_, x) in zip(names, columns, strict=True)
    ]
    sizes = list(
        dict.fromkeys(
            [
                *([] if rows is None else [rows]),
                *(n for n in map(row_count, values) if n != 1),
            ]
        )
    )
    if len(sizes) > 1:
        listed = ", ".join(map(str, sizes))
        raise RError(
            "Tibble columns must have compatible sizes.",
            hint=f"They have sizes {listed}.",
        )
    count = sizes[0] if sizes else min(len(values), 1)
    return make_tibble(zip(names, (recycle_column(x, count) for x in values), strict=True), count)


def evaluated_in_turn(ctx: Context, dots: LazyDots) -> list[tuple[str | None, RValue]]:
    """Each argument sees those before it; a frame without a name gives its columns."""
    empty = make_tibble({})
    mask = Mask(ctx, empty, group_by(empty, ()))
    columns: list[tuple[str | None, RValue]] = []
    for name, quosure in capture_all(ctx, dots.items()):
        value = ctx.evaluate(runnable(quosure.expr), mask.scope(quosure.env))
        columns += (
            value.items() if not name and is_frame(value) else [(name or quosure.label, value)]
        )
        size = next((row_count(x) for _, x in columns if row_count(x) != 1 and x is not NULL), 1)
        for label, column in columns:
            if label and column is not NULL:
                mask.set(
                    label,
                    recycle_column(column, size)
                    if row_count(column) == 1 and isinstance(column, Atomic)
                    else column,
                )
    return columns


@r_function("tibble", "data_frame", snake_case=True)
def tibble(
    ctx: Context,
    dots: LazyDots,
    _rows: int | None = None,
    _name_repair: RValue | None = None,
) -> List:
    """A data frame whose columns are built in order and never converted."""
    return tibble_of(ctx, evaluated_in_turn(ctx, dots), _name_repair or "check_unique", _rows)


@r_function("lst", snake_case=True)
def lst(ctx: Context, dots: LazyDots) -> List:
    """A list that names its elements after their code."""
    fields: dict[str, RValue] = {}
    for name, quosure in capture_all(ctx, dots.items()):
        scope = Environment(quosure.env, dict(fields))
        fields[name or quosure.label] = ctx.evaluate(runnable(quosure.expr), scope)
    return List.named(fields)


@r_function("tribble")
def tribble(ctx: Context, dots: LazyDots) -> List:
    """A tibble written row by row under headings such as ``~name``."""
    values = [value for _, value in evaluate_all(ctx, dots.items())]
    names = [
        deparse_line(x.args[0])
        if isinstance(x.args[0], Symbol)
        else as_character(x.args[0]).data[0]
        for x in itertools.takewhile(lambda x: isinstance(x, Call), values)
        if isinstance(x, Call)
    ]
    cells = values[len(names) :]
    if cells and (not names or len(cells) % len(names)):
        raise RError(
            "Data must be rectangular.",
            hint=f"There are {len(names)} columns and {len(cells)} cells.",
        )
    columns = []
    for place, name in enumerate(names):
        items = cells[place :: len(names)]
        is_atomic = all(isinstance(item, Atomic) and len(item) == 1 for item in items)
        column = concatenate(ctx, items, f"column `{name}`") if is_atomic else List.of(items)
        columns.append((name, column if items else Logical.of([])))
    return tibble_of(ctx, columns)


@r_function(
    "as_tibble",
    "as.tibble",
    "as_data_frame",
    "as.tbl",
    "tbl_df",
    generic=True,
    snake_case=True,
)
def to_tibble(
    ctx: Context,
    x: RValue = NULL,
    *,
    _name_repair: RValue | None = None,
    rownames: Vector | None = None,
    n: str = "n",
) -> List:
    """A frame, list, matrix or table as a tibble. ``rownames`` names a column to keep them in."""
    frame: Any = x
    if x.inherits("table"):
        frame = ctx.call("as.data.frame", x, responseName=n, stringsAsFactors=False)
    elif isinstance(x, Atomic) and is_table_shaped(x):
        frame = ctx.call("as.data.frame", x)
        if dimnames_of(x)[1] is None and _name_repair is not None:
            frame = frame.with_names([""] * len(frame))
    elif isinstance(x, Atomic):
        frame = make_frame({"value": x.with_names(None)})
    elif not isinstance(x, List) and x is not NULL:
        raise RError(f"cannot coerce an object of type '{x.type_name}' to a tibble")
    count = row_count(frame) if is_frame(frame) else None
    result = tibble_of(ctx, as_list(frame).items(), _name_repair or "check_unique", count)
    if rownames is None or count is None:
        return result
    if first_of(rownames, "rownames") is None:
        return result.with_attr("row.names", frame.attr("row.names"))
    return make_tibble([(as_character(rownames).data[0], row_labels(frame)), *result.items()])


@r_function("is_tibble", "is.tibble", "is.tbl")
def is_tibble(x: RValue) -> bool:
    return x.inherits("tbl_df")
