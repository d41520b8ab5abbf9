"""Distinct elements, matching and sets."""

from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, Unread, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
    coerce,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.dispatching import one_based, sortable, texts_of
from rformula.values.factors import is_factor
from rformula.values.groups import grouping
from rformula.values.levels import KEPT_BY_UNIQUE
from rformula.values.matrices.arrays import axes_of, axis_attributes, margin_rows
from rformula.values.single_values import check_known

_ROWS = Integer.of([1])


def _is_given(incomparables: RValue) -> bool:
    is_false = isinstance(incomparables, Logical) and incomparables.to_list() == [False]
    return len(incomparables) > 0 and not is_false


def _wanted_of_repeats(name: str, repeated: Array, from_last: bool) -> RValue | int:
    if name.startswith("duplicated"):
        return Logical.from_mask(repeated)
    places = np.flatnonzero(repeated)
    return int(places[-1 if from_last else 0]) + 1 if len(places) else 0


@r_function("unique", "duplicated", "anyDuplicated", generic=True)
def distinct(
    ctx: Context,
    site: CallSite,
    x: RValue,
    incomparables: RValue = NULL,
    fromLast: bool = False,
    nmax: RValue = NULL,
    *,
    _: Unread,
) -> RValue | int:
    """The distinct elements; which are repeats; or the position of the first repeat."""
    del nmax  # only sizes R's hash table
    name = site.name.removesuffix(".default")
    if x is NULL:
        return x if name == "unique" else _wanted_of_repeats(name, np.zeros(0, bool), fromLast)
    if not isinstance(x, Vector):
        raise RError(f"{name}() applies only to vectors")
    keys = sortable(ctx, x) if x.inherits("POSIXlt") else x.bare()
    repeated = grouping.duplicated_rows([keys], from_last=fromLast)
    if _is_given(incomparables):
        repeated &= positions_in(ctx, keys, coerce(incomparables, type(keys)).bare()) < 0
    if name != "unique":
        return _wanted_of_repeats(name, repeated, fromLast)
    if x.inherits("POSIXlt"):
        return ctx.call("[", x, ~repeated)
    is_classed = any(map(x.inherits, KEPT_BY_UNIQUE))
    others = drop_attributes(x, *SHAPE_ATTRIBUTES, "contrasts") if is_classed else None
    return x.like(x.data[~repeated], others)


@r_function("unique.matrix", "duplicated.matrix", "anyDuplicated.matrix")
@r_function("unique.array", "duplicated.array", "anyDuplicated.array")
def distinct_slices(
    ctx: Context,
    site: CallSite,
    x: Vector,
    incomparables: RValue = NULL,
    MARGIN: RValue = _ROWS,
    fromLast: bool = False,
    *,
    _: Unread,
) -> RValue | int:
    """The same for the rows, or other slices, of an array."""
    if _is_given(incomparables):
        raise RError("argument 'incomparables != FALSE' is not used (yet)")
    if x.inherits("data.frame"):
        raise UnsupportedError(f"rformula's {site.name}() does not support data frames")
    check_known(MARGIN, "MARGIN")
    if not 0 < len(set(as_character(MARGIN).data)) == len(MARGIN):
        raise UnsupportedError(f"rformula's {site.name}() needs distinct numbers for 'MARGIN'")
    dim, is_unique = x.dim or (), site.name.startswith("unique")
    margin, extents = (
        ",".join(as_character(part).data) for part in (MARGIN, x.attr("dim") or NULL)
    )
    axes = list(range(len(dim)))
    if margin != "0" or is_unique or not dim:  # 0 stands for single cells
        complaint = f"MARGIN = {margin} is invalid for dim = {extents}"
        axes = axes_of(x, NULL if isinstance(MARGIN, Character) else MARGIN, complaint)
    cells = margin_rows(x, axes)
    columns = [x.like(column) for column in cells.T] if cells.shape[1] > 1 else [x.bare()]
    repeated = grouping.duplicated_rows(columns, from_last=fromLast)
    if not is_unique:
        found = _wanted_of_repeats(site.name, repeated, fromLast)
        shape = axis_attributes(x, axes if cells.shape[1] > 1 else range(len(dim)))
        return found if isinstance(found, int) else found.with_attributes(shape)
    if len(axes) > 1:
        raise RError("'MARGIN' must be of length one")
    indices = [~repeated if [axis] == axes else MISSING for axis in range(len(x.dim or ()))]
    return ctx.call("[", x, *indices, drop=False)


def _comparable(ctx: Context, value: RValue, other: RValue) -> Vector:
    if value is NULL:
        return Logical.of([])
    if not isinstance(value, Vector):
        raise RError("'match' requires vector arguments")
    if is_factor(value):
        return value
    if value.inherits("Date") and other.inherits("Date"):
        return Double(np.floor(as_double(value).data))
    is_text = (isinstance(other, Character) or is_factor(other)) and not value.inherits("POSIXct")
    if isinstance(value, List) or value.inherits("Date") or (value.is_object and is_text):
        return texts_of(ctx, value)
    return value.bare()


def positions_in(ctx: Context, x: RValue, table: RValue) -> Array:
    """``match`` of any R values, zero-based and with -1 for no match."""
    return grouping.match(_comparable(ctx, x, table), _comparable(ctx, table, x))


def _with_no_match(positions: Array, nomatch: RValue | None) -> Integer:
    if nomatch is None or not len(nomatch):
        return one_based(positions)
    return Integer.of(np.where(positions < 0, as_integer(nomatch).data[0], positions + 1))


@r_function("match")
def match(
    ctx: Context,
    x: RValue,
    table: RValue,
    nomatch: RValue | None = None,
    incomparables: RValue = NULL,
) -> Integer:
    """For each element, its first position in the table."""
    positions = positions_in(ctx, x, table)
    if _is_given(incomparables):
        positions[positions_in(ctx, x, incomparables) >= 0] = -1
    return _with_no_match(positions, nomatch)


@r_function("%in%")
def is_in(ctx: Context, x: RValue, table: RValue) -> Logical:
    """Whether each element is in the table."""
    return Logical.from_mask(positions_in(ctx, x, table) >= 0)


@r_function("is.element")
def is_element(ctx: Context, el: RValue, set: RValue) -> Logical:
    return is_in(ctx, *_as_sets(ctx, el, set))


def _as_sets(ctx: Context, x: RValue, y: RValue) -> list[Any]:
    """Both as plain vectors, unless they have one class that can be kept."""
    is_alike = x.classes == y.classes or (is_factor(x) and is_factor(y))
    if x.is_object and is_alike and isinstance(x, Atomic) and not x.dim:
        return [x.with_attr("names", None), y.with_attr("names", None)]
    return [ctx.call("as.vector", value) for value in (x, y)]


@r_function("union")
def union(ctx: Context, x: RValue, y: RValue) -> RValue:
    return ctx.call("unique", ctx.call("c", *_as_sets(ctx, x, y)))


@r_function("intersect")
def intersect(ctx: Context, x: RValue, y: RValue) -> RValue:
    if x is NULL or y is NULL:
        return NULL
    x, y = _as_sets(ctx, x, y)
    shared = ctx.call("unique", ctx.call("[", x, is_in(ctx, x, y)))
    return ctx.call("c", shared, ctx.call("[", y, 0).with_attr("names", None))


@r_function("setdiff")
def setdiff(ctx: Context, x: RValue, y: RValue) -> RValue:
    x, y = _as_sets(ctx, x, y)
    return ctx.call("unique", ctx.call("[", x, positions_in(ctx, x, y) < 0))


@r_function("setequal")
def setequal(ctx: Context, x: RValue, y: RValue) -> bool:
    return bool((positions_in(ctx, x, y) >= 0).all() and (positions_in(ctx, y, x) >= 0).all())


def _spelled(texts: Character) -> list[str]:
    return ["NA" if text is None else text for text in texts.data]


@r_function("pmatch")
def pmatch(
    x: Character, table: Character, nomatch: RValue | None = None, duplicates_ok: bool = False
) -> Integer:
    """For each string, the entry of the table that it equals or else alone starts."""
    unused, found = dict(enumerate(_spelled(table))), np.full(len(x), -1)
    for fits in (str.__eq__, str.startswith):
        for place, text in enumerate(_spelled(x)):
            entries = [k for k, entry in unused.items() if text and fits(entry, text)]
            if found[place] < 0 and entries and (fits is str.__eq__ or len(entries) == 1):
                found[place] = entries[0]
                if not duplicates_ok:
                    del unused[entries[0]]
    return _with_no_match(found, nomatch)


@r_function("charmatch")
def charmatch(x: Character, table: Character, nomatch: Integer | None = None) -> Integer:
    """As pmatch, but 0 where several entries fit."""
    unmatched = nomatch.data[0] if nomatch and len(nomatch) else None
    entries, found = list(enumerate(_spelled(table), 1)), []
    for text in _spelled(x):
        fitting = [k for k, entry in entries if entry == text]
        fitting = fitting or [k for k, entry in entries if entry.startswith(text)]
        found.append(fitting[0] * (len(fitting) == 1) if fitting else unmatched)
    return Integer.of(found)
