"""What ``mutate``, ``filter`` and ``summarise`` compute from their arguments."""

from collections.abc import Callable, Iterator

import numpy as np

from rformula.tidy.casting import check_vector, concatenate, recycled
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Named, Quosure, called_name
from rformula.tidy.whole_columns import whole_column
from rformula.values import NULL, Array, Call, List, Logical, RError, RValue, Symbol
from rformula.values.frames import is_frame, row_count, take_column_rows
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
    plan = mask.evaluate(Quosure(Call(Symbol(ACROSS_PLAN), expr.args, expr.names), quosure.env))
    assert isinstance(plan, List)
    return [
        (label, Quosure(call, quosure.env), call.args[0].name)  # type: ignore[attr-defined]
        for label, call in plan.items()
    ]


def _results(
    mask: Mask, name: str | None, quosure: Quosure, compute: Callable[[Quosure, str], RValue]
) -> Iterator[tuple[str, RValue]]:
    """The columns that one argument makes, all computed before the first is given."""
    results = []
    for label, code, source in _steps(mask, name, quosure):
        mask.current_column = source
        value = compute(code, label or code.label)
        results += (
            value.items() if not label and is_frame(value) else [(label or code.label, value)]
        )
    mask.current_column = None
    yield from results


def _as_column(mask: Mask, value: RValue, label: str) -> RValue:
    if value.inherits("POSIXlt"):
        return mask.ctx.call("as.POSIXct", value)
    return value if value is NULL else check_vector(value, f"`{label}`")


def row_values(mask: Mask, quosure: Quosure, label: str) -> RValue:
    """A value for each row, or NULL."""
    grouping, expr = mask.grouping, quosure.expr
    if isinstance(expr, Symbol) and expr.name in mask.columns:
        mask.used.add(expr.name)
        return mask.columns[expr.name]
    if (whole := whole_column(mask, quosure, per_group=False)) is not None:
        return whole
    chunks = [_as_column(mask, value, label) for value in mask.evaluate_groups(quosure)]
    if all(chunk is NULL for chunk in chunks):
        return NULL
    sizes = grouping.sizes.tolist() or [0]
    chunks = [recycled(x, size, f"`{label}`") for x, size in zip(chunks, sizes, strict=True)]
    if len(chunks) == 1:
        return chunks[0]
    places = np.empty(len(grouping.codes), np.intp)
    places[stable_order(grouping.codes)] = np.arange(len(places))
    return take_column_rows(concatenate(mask.ctx, chunks, f"`{label}`"), places)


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


def matching_rows(mask: Mask, conditions: Named) -> Array:
    """Where all of the conditions are TRUE."""
    keep = np.ones(len(mask.grouping.codes), bool)
    for place, (name, quosure) in enumerate(conditions, 1):
        if name and not isinstance(quosure.expr, Logical):
            raise RError(
                "We detected a named input.",
                hint=f"This usually means that you've used `=` instead of `==` after {name}.",
            )
        flags = row_values(mask, quosure, f"..{place}")
        if not isinstance(flags, Logical) or len(flags) != len(keep):
            raise RError(f"`..{place}` must be a logical vector, not of type '{flags.type_name}'.")
        keep &= flags.is_true()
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
        chunks = [_as_column(mask, value, label) for value in mask.evaluate_groups(quosure)]
        column = concatenate(mask.ctx, chunks, f"`{label}`")
        if column is NULL:
            return column
        if not count:
            if any_size and row_count(column) > 1:
                raise RError(f"Can't recycle `{label}` (size {row_count(column)}) to size 0.")
            return take_column_rows(column, np.empty(0, np.intp))
        heights = np.array([row_count(chunk) for chunk in chunks])
        if not any_size and (heights != 1).any():
            raise RError(
                f"`{label}` must be size 1, not {heights[heights != 1][0]}.",
                hint="To return more or less than 1 row per group, use reframe().",
            )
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
