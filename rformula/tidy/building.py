"""Tibbles from loose columns, and the rules for their names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rformula.syntax.literals import is_syntactic
from rformula.tidy.lambdas import as_function
from rformula.tidy.mask import Mask
from rformula.tidy.messages import caused_by, described, plural, repeated_names, tidy_error
from rformula.tidy.quosures import capture_all, runnable
from rformula.tidy.vectors import is_vector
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
from rformula.values.frames import column_names, is_frame, recycle_column, row_count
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


def _bad_names(names: list[str], argument: str) -> RError:
    if empty := [place for place, name in enumerate(names, 1) if not name]:
        headline = f"{plural('Column', empty)} must be named."
        found = f"Empty name{'s' * (len(empty) > 1)} found at {plural('location', empty)}"
        cause = f"Names can't be empty.\n✖ {found}."
    else:
        repeated = [name for name, count in Counter(names).items() if count > 1]
        headline = f"{plural('Column name', repeated, '`')} must not be duplicated."
        cause = repeated_names(names).message
    if argument == "names_repair":
        return RError(f"{cause}\nℹ Use argument `names_repair` to specify repair strategy.")
    advice = f"Use `{argument}` to specify repair.\n" * bool(argument)
    return RError(f"{headline}\n{advice}{caused_by('error', cause, Call.to('repaired_names'))}")


def repaired_names(
    ctx: Context, names: Sequence[str | None], repair: RValue | str, argument: str = ".name_repair"
) -> list[str]:
    """The names under the rule for empty and repeated ones that ``argument`` chose."""
    given = [name or "" for name in names]
    if isinstance(repair, Function | Call):
        function = as_function(ctx, repair, ctx.global_env)
        repaired = as_character(ctx.call(function, Character.of(given))).to_list()
        if len(repaired) != len(given):
            raise RError(
                f"Repaired names have length {len(repaired)} instead of length {len(given)}."
            )
        return repaired
    rule = repair if isinstance(repair, str) else next(iter(as_character(repair).data), None)
    if rule == "minimal":
        return given
    if rule == "check_unique":
        if "" in given or len(set(given)) < len(given):
            raise _bad_names(given, argument)
        return given
    if rule not in ("unique", "unique_quiet", "universal", "universal_quiet"):
        raise RError('`.name_repair` must be "minimal", "unique", "universal" or "check_unique".')
    fixed = numbered_by_position(given, _syntactic if rule.startswith("universal") else str)
    changes = [f"• `{old}` -> `{new}`" for old, new in zip(given, fixed, strict=True) if old != new]
    if changes and not rule.endswith("quiet"):
        ctx.message("\n".join(["New names:", *changes]))
    return fixed


def _common_height(columns: Columns, rows: int | None) -> int:
    sizes: dict[int, list[str | None]] = {} if rows is None else {rows: []}
    for name, column in columns:
        if (size := row_count(column)) != 1 and size != rows:
            sizes.setdefault(size, []).append(name or "")
            if rows is not None:
                break
    if len(sizes) > 1:
        lines = (
            f"• Size {size}: {plural('Column', names, '`') if names else 'Existing data'}."
            for size, names in sizes.items()
        )
        advice = "ℹ Only values of size one are recycled."
        raise tidy_error("Tibble columns must have compatible sizes.", *lines, advice)
    return next(iter(sizes), min(len(columns), 1))


def _as_column(ctx: Context, name: str, value: RValue) -> RValue:
    if not is_vector(value):
        raise tidy_error(
            "All columns in a tibble must be vectors.", f"✖ Column `{name}` is {described(value)}."
        )
    return ctx.call("as.POSIXct", value) if value.inherits("POSIXlt") else value


def tibble_of(
    ctx: Context,
    columns: Sequence[tuple[str | None, RValue]],
    repair: RValue | str = "check_unique",
    rows: int | None = None,
    argument: str = ".name_repair",
) -> List:
    """A tibble of columns of one size, or of size one."""
    columns = [(name, column) for name, column in columns if column is not NULL]
    names = repaired_names(ctx, [name for name, _ in columns], repair, argument)
    values = [_as_column(ctx, name, x) for name, (_, x) in zip(names, columns, strict=True)]
    count = _common_height([*zip(names, values, strict=True)], rows)
    return make_tibble(zip(names, (recycle_column(x, count) for x in values), strict=True), count)


def first_height(columns: Columns) -> int | None:
    """The size that columns built in turn settle on, if any does."""
    return next((row_count(x) for _, x in columns if row_count(x) != 1 and is_vector(x)), None)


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
        size = 1 if (height := first_height(columns)) is None else height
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
    repaired_names(ctx, column_names(frame), "check_unique", "")
    return frame
