"""Choosing elements by a test or by place: to keep, find or change them."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from rformula.packages.purrr.mapping import Mapper, elements_of, mapper_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import described, must_be, past_the_end
from rformula.tidy.vectors import recycled
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_list,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.frames import is_frame, is_table_shaped, row_count
from rformula.values.indexing.subscripts import select

_NO_DOTS = LazyDots([], ())


def flags_of(
    ctx: Context, site: CallSite, x: RValue, predicate: RValue, dots: LazyDots
) -> Iterator[bool | None]:
    """A logical vector is its own answers. Only every(), some() and none() take NA for one."""
    items = elements_of(ctx, x)
    if isinstance(predicate, Logical) and len(predicate) != len(items):
        raise RError("`.p` must have a flag for each element.")
    answers = (
        as_list(predicate).data
        if isinstance(predicate, Logical)
        else map(mapper_of(ctx, site, predicate, dots), items.data)
    )
    for answer in answers:
        flags = answer.to_list() if isinstance(answer, Logical) else []
        if len(flags) != 1 or (flags[0] is None and site.name not in ("every", "some", "none")):
            name = ".f" if site.name.startswith("detect") else ".p"
            raise RError(
                f"`{name}()` must return a single `TRUE` or `FALSE`, not {described(answer)}."
            )
        yield flags[0]


@r_function("keep", "discard", "every", "some", "none", snake_case=True)
def by_predicate(
    ctx: Context, site: CallSite, _x: RValue, _p: RValue, dots: LazyDots
) -> RValue | bool:
    flags = flags_of(ctx, site, _x, _p, dots)
    if site.name in ("keep", "discard"):
        return ctx.call("[", _x, Logical.of([flag == (site.name == "keep") for flag in flags]))
    deciding, is_unknown = site.name != "every", False
    for flag in flags:
        if flag == deciding:
            return site.name == "some"
        is_unknown |= flag is None
    return Logical.missing() if is_unknown else site.name != "some"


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
    if at.inherits("quosures"):
        raise UnsupportedError(f"rformula's {site.name}() takes names or positions, not vars()")
    if (
        not isinstance(at, Atomic)
        or at.is_object
        or (at.is_na().any() and not isinstance(at, Character))
    ):
        raise must_be("at", "a numeric vector, character vector, or function", at)
    places = select(at, len(items), items.names_vector).positions
    if not isinstance(at, Character) and len(beyond := places[places >= len(items)] + 1):
        raise past_the_end(beyond.tolist(), len(items), "subset", "element")
    return np.isin(np.arange(len(items)), places)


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
        results = [recycled(column, row_count(x), "result") for column in results]
    if not isinstance(x, Atomic):
        return x if x is NULL else List.of(results).with_attributes(x.attributes)
    model = x.with_attributes(drop_attributes(x, *SHAPE_ATTRIBUTES))
    cells = [cast_like(ctx, recycled(y, 1, "result"), model, "result") for y in results]
    if is_table_shaped(x):
        raise UnsupportedError(f"rformula's {site.name}() takes no matrix")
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
    flags = [*flags_of(ctx, site, _x, _p, _NO_DOTS)]
    return _changed(ctx, site, _x, [mappers[bool(flag)] for flag in flags])


@r_function("map_at", "modify_at", snake_case=True, lacks=[".progress"])
def map_at(
    ctx: Context, site: CallSite, _x: RValue, _at: RValue, _f: RValue, dots: LazyDots
) -> RValue:
    mapper = mapper_of(ctx, site, _f, dots)
    return _changed(
        ctx, site, _x, [mapper if flag else None for flag in _flags_at(ctx, site, _x, _at)]
    )
