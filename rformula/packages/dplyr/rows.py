"""Keeping and ordering rows."""

from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of, distinctly_named
from rformula.packages.dplyr.grouping import computed_keys
from rformula.packages.dplyr.reporting import reported
from rformula.runtime.binding import CallSite, LazyDots, r_function, unsupported_argument
from rformula.tidy.computing import matching_rows
from rformula.tidy.quosures import Named, Quosure, capture_all
from rformula.tidy.verbs import mask_for, sort_keys
from rformula.values import Context, List, Promise, RValue, Symbol
from rformula.values.frames import column_names, row_count, with_columns
from rformula.values.frames.tibbles import group_names, slice_rows, ungrouped
from rformula.values.groups.grouping import group_rows
from rformula.values.groups.ordering import order_rows


@r_function("filter", "filter_out", internal=True, snake_case=True)
def filter_(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by: Promise | None = None,
    _preserve: bool = False,
) -> List:
    """The rows where every condition is TRUE; filter_out() gives the others."""
    frame = data_of(site, _data)
    with reported(mask_for(ctx, frame, _by), site.name) as mask:
        found = matching_rows(mask, capture_all(ctx, dots.items()))
    return slice_rows(
        frame, np.flatnonzero(found == (site.name == "filter")), keep_groups=_preserve
    )


@r_function("arrange", internal=True, snake_case=True)
def arrange(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _by_group: bool = False,
    _locale: str | None = None,
) -> List:
    """Sort the rows, with missing values last and text by code point."""
    frame = data_of(site, _data)
    groups: Named = [(None, Quosure(Symbol(x), site.env)) for x in group_names(frame) if _by_group]
    if _locale and _locale != "C" and not _locale.startswith("en"):
        raise unsupported_argument("arrange", ".locale", _locale)
    with reported(mask_for(ctx, ungrouped(frame)), site.name) as mask:
        keys, descending = sort_keys(mask, groups + capture_all(ctx, dots.items()))
    collate = _locale not in (None, "C")
    return slice_rows(frame, order_rows(keys, descending, collate=collate)) if keys else frame


@r_function("distinct", internal=True, snake_case=True)
def distinct(
    ctx: Context, site: CallSite, _data: RValue, dots: LazyDots, _keep_all: bool = False
) -> List:
    """The first row with each combination of values."""
    frame = distinctly_named(site, data_of(site, _data))
    computed, names = computed_keys(ctx, site, frame, dots)
    names = (
        [*(x for x in group_names(frame) if x not in names), *names]
        if names
        else column_names(frame)
    )
    keys: list[Any] = [computed.get(name) for name in names]
    rows = group_rows(keys).first if keys else np.arange(min(row_count(frame), 1))
    return slice_rows(
        with_columns(frame, computed.items() if _keep_all else zip(names, keys, strict=True)), rows
    )
