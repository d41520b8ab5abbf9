"""Tibbles from loose columns, and the rules for their names."""

import re
from collections.abc import Iterable, Sequence

from rformula.syntax.literals import is_syntactic
from rformula.tidy.casting import check_vector
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import as_function, capture_all, runnable
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    List,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.frames import column_names, is_frame, make_unique, recycle_column, row_count
from rformula.values.frames.tibbles import group_by, make_tibble, numbered_by_position

_NOT_IN_A_NAME = re.compile(r"[^\w.]")
_LEADING_NUMBER = re.compile(r"\.{0,2}(\d+)(.*)")

Columns = list[tuple[str | None, RValue]]


def _syntactic(name: str) -> str:
    """The "universal" spelling: dots stand for other characters, and lead where they must."""
    name = _NOT_IN_A_NAME.sub(".", name)
    if found := _LEADING_NUMBER.fullmatch(name):
        return ("." * (2 if found[2] else 3)) + found[1] + found[2]
    return name if not name or is_syntactic(name) else "." + name


def repaired_names(ctx: Context, names: Sequence[str | None], repair: RValue | str) -> list[str]:
    """The names under one of the tidyverse's rules for empty and repeated ones."""
    given = [name or "" for name in names]
    if isinstance(repair, Function | Call):
        function = as_function(ctx, repair, ctx.global_env)
        repaired = as_character(ctx.call(function, Character.of(given))).to_list()
        if len(repaired) != len(given):
            raise RError(f"Repaired names have length {len(repaired)} instead of {len(given)}.")
        return repaired
    rule = repair if isinstance(repair, str) else next(iter(as_character(repair).data), None)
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
    if rule not in ("unique", "unique_quiet", "universal", "universal_quiet"):
        raise RError('`.name_repair` must be "minimal", "unique", "universal" or "check_unique".')
    fixed = numbered_by_position(given, _syntactic if rule.startswith("universal") else str)
    changes = [f"• `{old}` -> `{new}`" for old, new in zip(given, fixed, strict=True) if old != new]
    if changes and not rule.endswith("quiet"):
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
    heights = [height for height in map(row_count, values) if height != 1]
    sizes = list(dict.fromkeys(heights if rows is None else [rows, *heights]))
    if len(sizes) > 1:
        listed = ", ".join(map(str, sizes))
        raise RError(
            "Tibble columns must have compatible sizes.", hint=f"They have sizes {listed}."
        )
    count = sizes[0] if sizes else min(len(values), 1)
    return make_tibble(zip(names, (recycle_column(x, count) for x in values), strict=True), count)


def evaluated_in_turn(ctx: Context, arguments: Iterable[tuple[str | None, Promise]]) -> Columns:
    """Each argument sees those before it; a frame without a name gives its columns."""
    empty = make_tibble({})
    mask = Mask(ctx, empty, group_by(empty, ()))
    columns: Columns = []
    for name, quosure in capture_all(ctx, arguments):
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


def check_names(ctx: Context, frame: List) -> List:
    """The frame, if a tibble could have its names."""
    repaired_names(ctx, column_names(frame), "check_unique")
    return frame
