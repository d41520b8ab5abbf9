"""Reducing, flattening and binding lists."""

import collections
import itertools
from collections.abc import Iterator
from typing import Literal

import numpy as np

from rformula.packages.dplyr.arguments import check_empty
from rformula.packages.purrr.mapping import elements_of, list_argument, mapper_of
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.runtime.registry import find_builtin
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.casting import can_join, concatenate
from rformula.tidy.lambdas import as_function
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_list,
)
from rformula.values.combination import combine
from rformula.values.dispatching import texts_of
from rformula.values.frames import is_frame, make_frame, recycle_column, row_count, with_columns

Direction = Literal["forward", "backward"]


def _folded(
    ctx: Context,
    site: CallSite,
    x: RValue,
    f: RValue,
    dots: LazyDots,
    init: Promise | None,
    direction: Direction,
) -> Iterator[RValue]:
    """Each step's result. Going backward, the result so far is the second argument."""
    step, mapper = (
        1 if direction == "forward" else -1,
        mapper_of(ctx, site, as_function(ctx, f, site.env), dots),
    )
    items = [*([init.force()] if init else []), *elements_of(ctx, x).data[::step]]
    if not items:
        raise RError("Must supply `.init` when `.x` is empty.")
    return itertools.accumulate(items, lambda *pair: mapper(*pair[::step]))


@r_function("reduce", snake_case=True)
def reduce_(
    ctx: Context,
    site: CallSite,
    _x: RValue,
    _f: RValue,
    dots: LazyDots,
    _init: Promise | None = None,
    _dir: Direction = "forward",
) -> RValue:
    return collections.deque(_folded(ctx, site, _x, _f, dots, _init, _dir), maxlen=1)[0]


@r_function("accumulate", snake_case=True, lacks=[".simplify", ".ptype"])
def accumulate(
    ctx: Context,
    site: CallSite,
    _x: RValue,
    _f: RValue,
    dots: LazyDots,
    _init: Promise | None = None,
    _dir: Direction = "forward",
) -> RValue:
    """Every step of reduce(): a vector if each is one value of a common kind."""
    step, names = 1 if _dir == "forward" else -1, elements_of(ctx, _x).names
    results = List.of([*_folded(ctx, site, _x, _f, dots, _init, _dir)][::step])
    labels = (
        Character.of([*[".init"] * bool(_init), *names[::step]][::step])
        if names is not None
        else None
    )
    is_single = all(isinstance(x, Atomic) and len(x) == 1 for x in results.data)
    joined = (
        concatenate(ctx, results.data)
        if is_single and len(results) and can_join(results.data)
        else results
    )
    return joined.with_attr("names", labels)


@r_function("set_names")
def set_names(
    ctx: Context, site: CallSite, x: RValue, nm: Promise | None = None, *, dots: Dots
) -> RValue:
    """Name a vector: by default after its own values."""
    if not isinstance(x, Vector):
        raise RError("`x` must be a vector")
    names = nm.force() if nm else x
    if isinstance(names, Function | Call):
        names = ctx.call(
            as_function(ctx, names, site.env), x.attr("names") or x, *dots.unnamed, **dots.named
        )
    elif len(dots):
        names = combine([names, *dots])
    if names is NULL:
        return ctx.call("names<-", x, value=NULL)
    if len(names) not in (1, len(x)):
        raise RError(
            f"The size of `nm` ({len(names)}) must be compatible with the size of `x` ({len(x)})."
        )
    return ctx.call("names<-", x, value=recycle_column(texts_of(ctx, names), len(x)))


def _frames(value: RValue) -> List:
    frames = list_argument(value, "x")
    if not all(is_frame(item) or item is NULL for item in frames.data):
        raise RError("Each element of `x` must be either a data frame or `NULL`.")
    return frames


@r_function("list_rbind", snake_case=True, lacks=["ptype"])
def list_rbind(ctx: Context, x: RValue, dots: LazyDots, names_to: str | None = None) -> RValue:
    check_empty(dots)
    if not len(x := _frames(x)):
        return make_frame({})
    stacked = stacked_rows(
        ctx, [(name, item) for name, item in x.items() if item is not NULL], names_to
    )
    if names_to is None or x.names:
        return stacked
    places = np.repeat(np.arange(len(x)) + 1, [row_count(item) for item in x.data])
    return with_columns(stacked, dict(stacked.items()) | {names_to: Integer.of(places)})


@r_function("list_c")
def list_c(ctx: Context, x: RValue) -> RValue:
    return concatenate(ctx, list_argument(x, "x").data)


@r_function("list_cbind", snake_case=True, lacks=["size"])
def list_cbind(ctx: Context, x: RValue, dots: LazyDots, name_repair: RValue | None = None) -> List:
    check_empty(dots)
    if not len(x := _frames(x)):
        return make_frame({})
    if any(x.names or ()):
        raise UnsupportedError("rformula's list_cbind() packs no frames", hint="Use unname().")
    return joined_columns(
        ctx, [(None, item) for item in x.data if item is not NULL], name_repair or "unique"
    )


@r_function("flatten", "flatten_lgl", "flatten_int", "flatten_dbl", "flatten_chr", snake_case=True)
def flatten(ctx: Context, site: CallSite, _x: RValue) -> RValue:
    """Remove one level; an outer name stays only on a lone element without its own."""
    names, items, _x = [], [], list_argument(_x, ".x")
    for outer, value in _x.items():
        inner = as_list(value)
        names += inner.names or [outer if len(inner) == 1 else ""] * len(inner)
        items += inner.data.tolist()
    flat = List.of(items, names if any(names) else None)
    if site.name == "flatten":
        return flat
    typed = ctx.call(site.name.replace("flatten", "map"), flat, find_builtin("identity"))
    return (
        typed if any(getattr(x, "names", None) for x in _x.data) else typed.with_attr("names", None)
    )


@r_function("list_flatten", snake_case=True, lacks=["is_node", "name_spec", "name_repair"])
def list_flatten(x: RValue, dots: LazyDots) -> List:
    """Remove one level of plain lists, joining outer and inner names."""
    check_empty(dots)
    pairs: list[tuple[str, RValue]] = []
    for outer, value in list_argument(x, "x").items():
        if not isinstance(value, List) or value.is_object:
            pairs.append((outer, value))
            continue
        inner = value.names or [str(place + 1) for place in range(len(value))]
        for label, item in zip(inner, value.data, strict=True):
            is_lone = len(value) == 1 and not value.names
            own = label if value.names else ""
            pairs.append((outer if is_lone else f"{outer}_{label}" if outer else own, item))
    names = [name for name, _ in pairs]
    return List.of([item for _, item in pairs], names if any(names) else None)


@r_function("transpose", snake_case=True)
def transpose(ctx: Context, _l: RValue, _names: list[str] | None = None) -> List:
    """A list of records as a record of lists; the first record gives the fields."""
    _l = list_argument(_l, ".l")
    rows = [as_list(row) for row in _l.data]
    for place, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) and not (row.names and rows[0].names):
            ctx.warn(f"Element {place} must be length {len(rows[0])}, not {len(row)}", NULL)
    names = _names or (rows[0].names if rows else None)

    def field(row: List, place: int) -> RValue:
        if names and row.names:
            return row.get(names[place]) or NULL
        return row.element(place) if place < len(row) else NULL

    count = len(names) if names else len(rows[0]) if rows else 0
    return List.of(
        [List.of([field(row, at) for row in rows], _l.names) for at in range(count)], names
    )


@r_function("is_empty")
def is_empty(x: RValue) -> bool:
    return not len(x)
