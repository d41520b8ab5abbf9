"""Choosing elements by a test or by place: to keep, find or change them."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from rformula.packages.purrr.mapping import Mapper, elements_of, mapper_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import cast_like, concatenate, recycled
from rformula.tidy.quosures import as_function
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Context,
    Function,
    List,
    Logical,
    RError,
    RValue,
    as_list,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.subscripts import select

_NO_DOTS = LazyDots([], ())


def flags_of(
    ctx: Context, site: CallSite, x: RValue, predicate: RValue, dots: LazyDots
) -> Iterator[bool]:
    for answer in map(mapper_of(ctx, site, predicate, dots), elements_of(ctx, x).data):
        if not isinstance(answer, Logical) or len(answer) != 1 or answer.is_na()[0]:
            raise RError("`.p()` must return a single `TRUE` or `FALSE`.")
        yield bool(answer.data[0])


@r_function("keep", "discard", "every", "some", "none", snake_case=True)
def by_predicate(
    ctx: Context, site: CallSite, _x: RValue, _p: RValue, dots: LazyDots
) -> RValue | bool:
    flags = flags_of(ctx, site, _x, _p, dots)
    if site.name == "every":
        return all(flags)
    if site.name in ("some", "none"):
        return any(flags) == (site.name == "some")
    return ctx.call("[", _x, Logical.of([flag == (site.name == "keep") for flag in flags]))


@r_function("compact", snake_case=True)
def compact(ctx: Context, _x: RValue) -> RValue:
    """Drop the empty elements."""
    return ctx.call("[", _x, Logical.of([len(item) > 0 for item in as_list(_x).data]))


@r_function("detect", "detect_index", snake_case=True, lacks=[".dir"])
def detect(
    ctx: Context, site: CallSite, _x: RValue, _f: RValue, dots: LazyDots, _default: RValue = NULL
) -> RValue | int:
    """The first element that passes the test, or its position."""
    place = next((at for at, flag in enumerate(flags_of(ctx, site, _x, _f, dots), 1) if flag), 0)
    if site.name == "detect_index":
        return place
    return elements_of(ctx, _x).element(place - 1) if place else _default


def _flags_at(ctx: Context, site: CallSite, x: RValue, at: RValue) -> Array:
    """``at`` is names, positions, or a function of the names."""
    items = as_list(x)
    if isinstance(at, Function | Call):
        at = ctx.call(as_function(ctx, at, site.env), items.names_vector or NULL)
    return np.isin(np.arange(len(items)), select(at, len(items), items.names_vector).positions)


@r_function("keep_at", "discard_at")
def keep_at(ctx: Context, site: CallSite, x: RValue, at: RValue) -> RValue:
    return ctx.call(
        "[", x, Logical.from_mask(_flags_at(ctx, site, x, at) == (site.name == "keep_at"))
    )


def _changed(ctx: Context, site: CallSite, x: RValue, mappers: Iterable[Mapper | None]) -> RValue:
    """Each element through its own function: as a list, or for modify() as the same kind."""
    items = elements_of(ctx, x)
    results = [
        mapper(item) if mapper else item for item, mapper in zip(items.data, mappers, strict=False)
    ]
    if site.name.startswith("map"):
        return List.of(results, items.names)
    if is_frame(x):
        results = [recycled(column, row_count(x), "Each result") for column in results]
    if not isinstance(x, Atomic):
        return x if x is NULL else List.of(results).with_attributes(x.attributes)
    model = x.with_attributes(drop_attributes(x, *SHAPE_ATTRIBUTES))
    cells = [cast_like(ctx, recycled(y, 1, "Each result"), model, "the result") for y in results]
    return concatenate(ctx, cells or [x]).with_attributes(x.attributes)


@r_function("modify", snake_case=True)
def modify(ctx: Context, site: CallSite, _x: RValue, _f: RValue, dots: LazyDots) -> RValue:
    return _changed(ctx, site, _x, itertools.repeat(mapper_of(ctx, site, _f, dots)))


@r_function("map_if", "modify_if", snake_case=True)
def map_if(
    ctx: Context,
    site: CallSite,
    _x: RValue,
    _p: RValue,
    _f: RValue,
    dots: LazyDots,
    _else: RValue = NULL,
) -> RValue:
    mappers = (
        None if _else is NULL else mapper_of(ctx, site, _else, dots),
        mapper_of(ctx, site, _f, dots),
    )
    flags = (
        _p.is_true().tolist()
        if isinstance(_p, Logical)
        else [*flags_of(ctx, site, _x, _p, _NO_DOTS)]
    )
    if len(flags) != len(elements_of(ctx, _x)):
        raise RError("`.p` must have a flag for each element.")
    return _changed(ctx, site, _x, [mappers[flag] for flag in flags])


@r_function("map_at", "modify_at", snake_case=True, lacks=[".progress"])
def map_at(
    ctx: Context, site: CallSite, _x: RValue, _at: RValue, _f: RValue, dots: LazyDots
) -> RValue:
    mapper = mapper_of(ctx, site, _f, dots)
    return _changed(
        ctx, site, _x, [mapper if flag else None for flag in _flags_at(ctx, site, _x, _at)]
    )
