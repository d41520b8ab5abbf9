"""New columns and summaries: mutate, summarise and count."""

from collections.abc import Sequence
from typing import Any, Literal

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.dplyr.grouping import computed_keys
from rformula.packages.dplyr.reporting import reported
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.registry import find_builtin
from rformula.tidy.computing import mutate_columns
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import Named, Quosure, called_name, capture, capture_all
from rformula.tidy.verbs import Regrouping, mask_for, rebuilt, relocated, summarised
from rformula.values import NULL, Call, Context, List, Logical, Promise, RError, RValue
from rformula.values.frames import column_names, row_count, with_columns
from rformula.values.frames.tibbles import (
    drops_empty_groups,
    group_by,
    group_names,
    grouping_of,
    regrouped,
    slice_rows,
    without_file_spec,
)
from rformula.values.groups.ordering import order_rows

Keep = Literal["all", "used", "unused", "none"]


@r_function("mutate", internal=True, snake_case=True)
def mutate(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _keep: Keep = "all",
    _before: Promise | None = None,
    _after: Promise | None = None,
) -> List:
    """Add, change or remove columns; each argument sees those before it."""
    frame = without_file_spec(data_of(site, _data))
    with reported(mask_for(ctx, frame, _by), site.name) as mask:
        changed = mutate_columns(mask, capture_all(ctx, dots.items()))
    if removed := [name for name in group_names(frame) if name not in mask.columns]:
        raise RError(f"`vars` missing from `data`: `{removed[0]}`.")
    names = list(mask.columns)
    if any(place and place.expr is not NULL for place in (_before, _after)):
        added = [name for name in changed if name not in column_names(frame)]
        names = relocated(ctx, with_columns(frame, mask.columns), added, _before, _after)
    spare = set(names) - {*changed, *mask.grouping.names}
    dropped = {"all": set(), "used": spare - mask.used, "unused": spare & mask.used, "none": spare}[
        _keep
    ]
    return regrouped(with_columns(frame, [(x, mask.columns[x]) for x in names if x not in dropped]))


@r_function("transmute", internal=True, snake_case=True)
def transmute(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """As mutate(), keeping only the new columns and the grouping variables."""
    for name in {".keep", ".before", ".after"}.intersection(dots.names):
        raise RError(f"The `{name}` argument is not supported.")
    with reported(mask_for(ctx, without_file_spec(data_of(site, _data))), site.name) as mask:
        changed = mutate_columns(mask, capture_all(ctx, dots.items()))
    names = [*(name for name in mask.grouping.names if name not in changed), *changed]
    return regrouped(with_columns(mask.frame, [(name, mask.columns[name]) for name in names]))


@r_function("summarise", "summarize", internal=True, snake_case=True)
def summarise(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _groups: Regrouping | None = None,
) -> List:
    """One row for each group."""
    mask = mask_for(ctx, data_of(site, _data), _by)
    names = group_names(mask.frame)
    if _groups and mask.grouping.names and not names:
        raise RError("Can't supply both `.by` and `.groups`.")
    with reported(mask, site.name):
        result = summarised(mask, capture_all(ctx, dots.items()), _groups)
    kept = ", ".join(names[:-1])
    if (
        _groups is None
        and names[1:]
        and ctx.option("dplyr.summarise.inform") is not False
        and not mask.grouping.by_row
    ):
        ctx.message(
            f"`summarise()` has regrouped the output.\nℹ Output is grouped by {kept}.\n"
            'ℹ Use `summarise(.groups = "drop_last")` to silence this message.'
        )
    return result


@r_function("reframe", internal=True, snake_case=True)
def reframe(
    ctx: Context, site: CallSite, _data: RValue, dots: LazyDots, _by: Promise | None = None
) -> List:
    """Any number of rows for each group."""
    with reported(mask_for(ctx, data_of(site, _data), _by), site.name) as mask:
        return summarised(mask, capture_all(ctx, dots.items()), "drop", any_size=True)


def _count_column(
    ctx: Context, site: CallSite, taken: Sequence[str], wt: Promise | None, name: str | None
) -> Named:
    if name == "":
        raise RError("`name` must be a single string that is not empty.")
    if name is None:
        name = "n"
        while name in taken:
            name += "n"
        if name != "n":
            ctx.message(f"Storing counts in `{name}`, as `n` already present in input")
    weights = capture(ctx, wt) if wt else Quosure(NULL, site.env)
    if weights.expr is NULL or called_name(weights.expr) == "n":
        return [(name, Quosure(Call(find_builtin("dplyr::n") or NULL, ()), site.env))]
    args = (weights.as_r(), Logical.of([True]))
    return [
        (name, Quosure(Call(find_builtin("base::sum") or NULL, args, (None, "na.rm")), site.env))
    ]


def _largest_first(frame: List, column: Named, sort: bool) -> List:
    counts: Any = frame.get(column[0][0] or "")
    return slice_rows(frame, order_rows([counts], True)) if sort else frame


@r_function("count", "add_count", internal=True, snake_case=True)
def count(
    ctx: Context,
    site: CallSite,
    x: RValue,
    dots: LazyDots,
    wt: Promise | None = None,
    sort: bool = False,
    name: str | None = None,
    _drop: bool | None = None,
) -> List:
    """The number of rows with each combination of values; add_count() puts it beside each row."""
    frame = data_of(site, x)
    computed, names = computed_keys(ctx, site, frame, dots)
    names = list(dict.fromkeys([*group_names(frame), *names]))
    drop = drops_empty_groups(frame) if _drop is None else _drop
    mask = Mask(
        ctx, computed, group_by(computed, names, drop=drop) if len(dots) else grouping_of(frame)
    )
    is_added = site.name == "add_count"
    column = _count_column(ctx, site, column_names(frame) if is_added else names, wt, name)
    if is_added and _drop is not None:
        raise RError("The `.drop` argument of `add_count()` is defunct.")
    with reported(mask, site.name):
        if is_added:
            mutate_columns(mask, column)
            result = rebuilt(frame, mask.columns.items(), row_count(frame))
        else:
            summary = summarised(mask, column, "drop")
            result = rebuilt(frame, summary.items(), row_count(summary))
    return _largest_first(result, column, sort)


@r_function("tally", "add_tally")
def tally(
    ctx: Context,
    site: CallSite,
    x: RValue,
    wt: Promise | None = None,
    sort: bool = False,
    name: str | None = None,
) -> List:
    """The number of rows in each group."""
    frame = data_of(site, x)
    taken = group_names(frame) if site.name == "tally" else column_names(frame)
    column = _count_column(ctx, site, taken, wt, name)
    with reported(mask_for(ctx, frame), site.name) as mask:
        if site.name == "tally":
            return _largest_first(summarised(mask, column), column, sort)
        mutate_columns(mask, column)
    return _largest_first(with_columns(frame, mask.columns), column, sort)
