"""What ``mutate``, ``filter`` and ``summarise`` compute from their arguments."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import numpy as np

from rformula.tidy.casting import concatenate
from rformula.tidy.mask import Mask
from rformula.tidy.messages import explained, must_be, tidy_error
from rformula.tidy.quosures import Named, Quosure, called_name
from rformula.tidy.vectors import is_vector
from rformula.tidy.whole_columns import whole_column
from rformula.values import NULL, Array, Call, List, Logical, RError, RValue, Symbol
from rformula.values.frames import (
    is_frame,
    is_table_shaped,
    recycle_column,
    row_count,
    take_column_rows,
)
from rformula.values.groups.grouping import rows_by_code
from rformula.values.groups.ordering import stable_order

ACROSS_PLAN = ".across_plan"
"""The R function that takes the arguments of ``across`` and gives the call for each new column."""

Step = tuple[str | None, Quosure, str | None]
"""A new column's name, its code, and the column that ``across`` applies it to."""


def _steps(mask: Mask, name: str | None, quosure: Quosure) -> list[Step]:
    """An ``across`` that stands alone runs column by column, and sees whole columns."""
    expr = quosure.expr
    if (
        name
        or not isinstance(expr, Call)
        or called_name(expr) != "across"
        or ".unpack" in expr.names
    ):
        return [(name, quosure, None)]
    try:
        plan = mask.evaluate(Quosure(Call(Symbol(ACROSS_PLAN), expr.args, expr.names), quosure.env))
    except RError as error:
        error.call = expr
        raise
    assert isinstance(plan, List)
    return [
        (label, Quosure(call, quosure.env), call.args[0].name)  # type: ignore[attr-defined]
        for label, call in plan.items()
    ]


def across_column(mask: Mask, name: str | None) -> AbstractContextManager[None]:
    return explained(mask.ctx, lambda: [f"Can't compute column `{name}`."], Call.to("across"))


def _results(
    mask: Mask, name: str | None, quosure: Quosure, compute: Callable[[Quosure, str], RValue]
) -> list[tuple[str, RValue]]:
    """The columns that one argument makes."""
    results, mask.argument = [], (name, quosure)
    for label, code, source in _steps(mask, name, quosure):
        mask.current_column, title = source, label or code.column_name
        with across_column(mask, label) if source else nullcontext():
            value = compute(code, title)
        results += value.items() if not label and is_frame(value) else [(title, value)]
    mask.current_column = mask.argument = None
    return results


def _as_column(mask: Mask, value: RValue, label: str) -> RValue:
    if value.inherits("POSIXlt"):
        return mask.ctx.call("as.POSIXct", value)
    if value is not NULL and not is_vector(value):
        raise must_be(label, "a vector", value)
    return value


def _fitted(value: RValue, count: int, label: str) -> RValue:
    if (size := row_count(value)) not in (count, 1) and value is not NULL:
        raise RError(f"`{label}` must be size {count}{' or 1' * (count != 1)}, not {size}.")
    return value


def _joined(mask: Mask, chunks: list[RValue], label: str) -> RValue:
    """The groups' results end to end."""
    if NULL in chunks and any(chunk is not NULL for chunk in chunks):
        mask.enter(chunks.index(NULL))
        mask.is_in_group = True
        raise tidy_error(
            f"`{label}` must return compatible vectors across groups.",
            "✖ Can't combine NULL and non NULL results.",
        )
    return concatenate(mask.ctx, chunks, lambda group: f"{label} in group {group + 1}")


def row_values(
    mask: Mask, quosure: Quosure, label: str, check: Callable[[RValue, int, str], RValue] = _fitted
) -> RValue:
    """A value for each row, or NULL. ``check`` gets each group's result and number of rows."""
    grouping, expr = mask.grouping, quosure.expr
    if isinstance(expr, Symbol) and expr.name in mask.columns:
        mask.used.add(expr.name)
        return mask.columns[expr.name]
    if (whole := whole_column(mask, quosure, per_group=False)) is not None:
        return whole
    sizes = iter(grouping.sizes.tolist() or [0])

    def fit(value: RValue) -> RValue:
        column = check(_as_column(mask, value, label), size := next(sizes), label)
        return column if column is NULL else recycle_column(column, size)

    chunks = mask.evaluate_groups(quosure, fit)
    if len(chunks) == 1 or (joined := _joined(mask, chunks, label)) is NULL:
        return chunks[0]
    places = np.empty(len(grouping.codes), np.intp)
    places[stable_order(grouping.codes)] = np.arange(len(places))
    return take_column_rows(joined, places)


def mutate_columns(mask: Mask, arguments: Named) -> list[str]:
    """Change the mask's columns, and give the names of those that were set."""
    changed: dict[str, None] = {}
    order = list(mask.columns)
    for name, quosure in arguments:
        for label, column in _results(mask, name, quosure, lambda *args: row_values(mask, *args)):
            if column is NULL:
                mask.remove(label)
            else:
                mask.set(label, column)
                changed[label] = None
    for name in dict.fromkeys((*order, *changed)):
        if name in mask.columns:
            mask.columns[name] = mask.columns.pop(name)  # to the end, and so into this order
    return [name for name in changed if name in mask.columns]


def _condition(value: RValue, count: int, label: str) -> Logical:
    if (size := row_count(value)) not in (count, 1):
        raise RError(f"`{label}` must be of size {count}{' or 1' * (count != 1)}, not size {size}.")
    if not isinstance(value, Logical) or len(value) != size:
        advice = (
            "ℹ If you used `across()` to generate this data frame, please use `if_any()` or "
            "`if_all()` instead."
        )
        raise must_be(label, "a logical vector", value, *[advice] * is_frame(value))
    return value


def matching_rows(mask: Mask, conditions: Named) -> Array:
    """Where all of the conditions are TRUE."""
    keep = np.ones(len(mask.grouping.codes), bool)
    for name, quosure in conditions:
        if name and not isinstance(quosure.expr, Logical):
            raise tidy_error(
                "We detected a named input.",
                "ℹ This usually means that you've used `=` instead of `==`.",
                f"ℹ Did you mean `{name} == {quosure.label}`?",
            )
    for place, (_, quosure) in enumerate(conditions, 1):
        mask.argument = (None, quosure)
        flags = row_values(mask, quosure, f"..{place}", _condition)
        mask.is_in_group = True  # a whole column of another type fails in the first group
        keep &= _condition(flags, len(keep), f"..{place}").is_true()
        if is_table_shaped(flags):
            mask.warn_at_once(
                "Using one column matrices in `filter()` or `filter_out()` was deprecated in\n"
                "dplyr 1.1.0.\nℹ Please use one dimensional logical vectors instead."
            )
    return keep


def summary_columns(
    mask: Mask, arguments: Named, *, any_size: bool = False
) -> tuple[dict[str, RValue], Array]:
    """The new columns, and the group of each of their rows."""
    count = mask.grouping.size
    sizes: dict[str, Array] = {}
    single = np.ones(count, np.intp)

    def compute(quosure: Quosure, label: str) -> RValue:
        if not any_size and (whole := whole_column(mask, quosure, per_group=True)) is not None:
            return whole

        def check(value: RValue) -> RValue:
            column = _as_column(mask, value, label)
            if not any_size and count and row_count(column) != 1 and column is not NULL:
                raise tidy_error(
                    f"`{label}` must be size 1, not {row_count(column)}.",
                    "ℹ To return more or less than 1 row per group, use `reframe()`.",
                )
            return column

        chunks = mask.evaluate_groups(quosure, check)
        column = _joined(mask, chunks, label)
        if column is NULL:
            return column
        if not count:
            if any_size and row_count(column) > 1:
                raise RError(f"Can't recycle `{label}` (size {row_count(column)}) to size 0.")
            return take_column_rows(column, np.empty(0, np.intp))
        heights = np.array([*map(row_count, chunks)]) if any_size else single
        for part in (column, *column.data) if is_frame(column) else (column,):
            heights_of[id(part)] = heights
        return column

    heights_of: dict[int, Array] = {}
    for name, quosure in arguments:
        for label, column in _results(mask, name, quosure, compute):
            if column is not NULL:
                sizes[label] = heights = heights_of.get(id(column), single)
                is_single = (heights == 1).all()
                mask.summaries[label] = (
                    None if is_single else rows_by_code(np.repeat(np.arange(count), heights), count)
                )
                mask.set(label, column)
        heights_of.clear()
    return _recycled_within_groups({name: mask.columns[name] for name in sizes}, sizes, count)


def _recycled_within_groups(
    columns: dict[str, RValue], sizes: dict[str, Array], count: int
) -> tuple[dict[str, RValue], Array]:
    common = np.ones(count, np.intp)
    for name, heights in sizes.items():
        if ((common != 1) & (heights != 1) & (heights != common)).any():
            raise RError(f"Can't recycle `{name}` to match the size of the earlier columns.")
        common = np.where(heights == 1, common, heights)
    groups = np.repeat(np.arange(count), common)
    within = np.arange(len(groups)) - (np.cumsum(common) - common)[groups]
    for name, heights in sizes.items():
        if (heights != common).any():
            rows = (np.cumsum(heights) - heights)[groups] + within * (heights > 1)[groups]
            columns[name] = take_column_rows(columns[name], rows)
    return columns, groups
