"""The steps that several of dplyr's and tidyr's verbs share."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from rformula.tidy.computing import mutate_columns, row_values, summary_columns
from rformula.tidy.mask import Mask
from rformula.tidy.messages import absent, explained, past_the_end, repeated_names, tidy_error
from rformula.tidy.quosures import Named, Quosure, called_name, capture, quosure_of
from rformula.tidy.selection import offering, selected_names
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
)
from rformula.values.attributes import compact_row_names
from rformula.values.factors import is_factor
from rformula.values.frames import (
    column_names,
    make_frame,
    take_column_rows,
    with_columns,
    without_names,
)
from rformula.values.frames.tibbles import (
    Grouping,
    as_tibble,
    group_by,
    group_names,
    grouping_of,
    make_tibble,
    regrouped,
    slice_rows,
    sort_proxy,
    ungrouped,
    with_grouping,
)
from rformula.values.groups.grouping import plain_columns


def groups_for(ctx: Context, frame: List, by: Promise | None) -> Grouping:
    """The frame's own groups, or those that ``.by`` makes for one verb."""
    names = selected_names(ctx, frame, by) if by else []
    if not names:
        return grouping_of(frame)
    for kind in ("grouped", "rowwise"):
        if frame.inherits(f"{kind}_df"):
            raise RError(f"Can't supply `.by` when `.data` is a {kind} data frame.")
    return group_by(frame, names, sort=False)


def mask_for(ctx: Context, frame: List, by: Promise | None = None) -> Mask:
    names = column_names(frame)
    if len(set(names)) < len(names):
        raise RError("Can't transform a data frame with duplicate names.")
    if not all(names):
        raise RError('Can\'t transform a data frame with `NA` or `""` names.')
    return Mask(ctx, frame, groups_for(ctx, frame, by))


def rebuilt(model: List, columns: Iterable[tuple[str, RValue]], count: int) -> List:
    """New rows as the same kind of frame, with the same grouping variables."""
    return regrouped(with_columns(model, columns).with_attr("row.names", compact_row_names(count)))


def with_selection(ctx: Context, frame: List, chosen: Sequence[tuple[str, str]]) -> List:
    """The chosen columns under their new names. Grouping variables always stay."""
    new_names, columns = dict(chosen), dict(reversed(frame.items()))
    lacking = [
        name
        for name in group_names(frame)
        if name not in new_names and name not in new_names.values()
    ]
    if lacking:
        ctx.message("Adding missing grouping variables: " + ", ".join(f"`{x}`" for x in lacking))
    pairs = [(new, columns[old]) for old, new in (*zip(lacking, lacking, strict=True), *chosen)]
    names = [name for name, _ in pairs]
    if len(set(names)) < len(names):
        raise repeated_names(names)
    groups = [new_names.get(name, name) for name in group_names(frame)]
    result = with_columns(frame, pairs)
    return regrouped(result, None if groups == group_names(frame) else groups)


def relocated(
    ctx: Context, frame: List, moved: list[str], before: Promise | None, after: Promise | None
) -> list[str]:
    """The frame's names with some moved to the front, or next to others."""
    names = column_names(frame)
    first, last = (
        [names.index(x) for x in selected_names(ctx, frame, y, may_name=True)]
        for y in (before, after)
    )
    if first and last:
        raise RError("Can't supply both `.before` and `.after`.")
    is_after = after is not None and after.expr is not NULL and not first
    place = max(last, default=len(names)) + 1 if is_after else min(first, default=0)
    left, right = ([x for x in part if x not in moved] for part in (names[:place], names[place:]))
    return [*left, *moved, *right]


def with_computed(mask: Mask, arguments: Named) -> tuple[List, list[str]]:
    """For ``group_by(a, big = b > 1)``: the frame with such columns, and the names of all."""
    names: list[str] = []
    for name, quosure in arguments:
        if name or not isinstance(quosure.expr, Symbol):
            names += mutate_columns(mask, [(name, quosure)])
        else:
            names.append(quosure.expr.name)
    return with_columns(mask.frame, mask.columns), list(dict.fromkeys(names))


def sort_keys(mask: Mask, arguments: Named) -> tuple[list[Vector], list[bool]]:
    """The columns to sort by, and which of them ``desc`` reverses."""
    keys: list[Vector] = []
    descending: list[bool] = []
    for place, (_, (expr, env)) in enumerate(arguments, 1):
        mask.argument = None
        if (is_reversed := called_name(expr) == "desc") and len(expr) != 2:
            raise tidy_error("`desc()` must be called with exactly one argument.")
        quosure = quosure_of(expr.args[0] if isinstance(expr, Call) and is_reversed else expr, env)
        mask.argument = (f"..{place}", quosure)
        value = row_values(mask, quosure, f"..{place}")
        parts = plain_columns(value) if isinstance(value, Vector) else []
        keys += map(sort_proxy, parts)
        descending += [is_reversed] * len(parts)
    return keys, descending


Regrouping = Literal["drop_last", "drop", "keep", "rowwise"]


def summarised(
    mask: Mask, arguments: Named, groups: Regrouping | None = None, *, any_size: bool = False
) -> List:
    """The keys and summaries of each group. By default the last grouping variable is used up."""
    frame, grouping = mask.frame, mask.grouping
    columns, rows = summary_columns(mask, arguments, any_size=any_size)
    keys = {name: take_column_rows(key, rows) for name, key in grouping.key_columns().items()}
    if frame.inherits("tbl_df"):
        result = make_tibble(keys | columns, len(rows))
    else:
        result = make_frame({n: without_names(x) for n, x in (keys | columns).items()}, len(rows))
    names = [] if groups == "drop" else group_names(frame)
    if groups == "drop_last" or (groups is None and not grouping.by_row):
        names = names[:-1]
    return with_grouping(
        result, group_by(result, names, drop=grouping.drop, by_row=groups == "rowwise")
    )


def pulled_name(ctx: Context, frame: List, argument: Promise | None) -> str:
    """The name of one column; negative positions count from the right."""
    names = column_names(frame)
    value: RValue = Integer.of([-1])
    if argument:
        places = List.of([Integer.of([place + 1]) for place in range(len(names))], names)
        enclosed = Quosure(capture(ctx, argument).as_r(), argument.env)
        with offering(ctx, frame), explained(ctx, lambda: [""]):
            value = Mask(ctx, places, group_by(places, ())).evaluate(enclosed)
    is_single = isinstance(value, Character | Integer | Double) and len(value) == 1
    if not isinstance(value, Vector) or not is_single or value.dim or value.is_na()[0]:
        raise RError("`var` must select exactly one column.")
    if isinstance(value, Character) or is_factor(value):
        if (name := as_character(value).data[0]) not in names:
            raise absent([name], "extract")
        return str(name)
    if not 1 <= abs(value.data[0]) <= len(names):
        raise past_the_end([f"{abs(value.data[0]):.0f}"], len(names), "extract")
    place = int(value.data[0])
    return names[place - (place > 0)]


def group_pieces(frame: List, *, keep: bool) -> list[tuple[List, List]]:
    """Each group's rows, and its keys."""
    grouping = grouping_of(frame)
    plain = ungrouped(frame)
    body = with_columns(plain, [x for x in plain.items() if keep or x[0] not in grouping.names])
    keys = make_tibble(grouping.key_columns(), grouping.size)
    if not grouping.is_grouped:
        return [(frame, keys)]
    return [
        (slice_rows(body, rows), slice_rows(keys, np.array([group])))
        for group, rows in enumerate(grouping.rows)
    ]


def empty_piece(frame: List, *, keep: bool) -> tuple[List, List]:
    """No rows and no keys. Without groups, a run on these gives the result's columns."""
    empty, names = slice_rows(as_tibble(frame), np.arange(0)), group_names(frame)
    body = with_columns(empty, [x for x in empty.items() if keep or x[0] not in names])
    return body, with_columns(empty, [(name, empty.get(name) or NULL) for name in names])
