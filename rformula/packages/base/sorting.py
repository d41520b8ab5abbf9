"""Sorting, ordering and ranking."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Number,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    as_list,
    as_logical,
)
from rformula.values.dispatching import elements_at, missing_of, one_based, sortable
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.groups.ordering import order_rows, ranks, sort_key
from rformula.values.groups.partial_sorting import partly_sorted
from rformula.values.indexing.extraction import take
from rformula.values.operators.reductions import present

_MOST_PARTIAL = 10  # for more places than this R sorts in full
_TRUE, _FALSE, _NA = (Logical.of([flag]) for flag in (True, False, None))
Method = Literal["auto", "shell", "quick", "radix"]
Ties = Literal["average", "first", "last", "random", "max", "min"]


def _na_place(na_last: Logical) -> bool | None:
    """Whether missing values go last, or None to leave them out."""
    if len(na_last) != 1:
        raise RError("invalid 'na.last' value")
    return na_last.to_list()[0]  # type: ignore[no-any-return]


@r_function("order")
def order(
    ctx: Context,
    dots: Dots,
    na_last: Logical = _TRUE,
    decreasing: RValue = _FALSE,
    method: Literal["auto", "shell", "radix"] = "auto",
) -> RValue:
    """The positions that sort by the first argument, then the second, and so on."""
    if not len(dots):
        return NULL
    place = _na_place(na_last)
    for number, x in enumerate(dots, 1):
        if x is NULL and place is not None and any(map(len, dots)):
            raise RError(f"argument {number} is not a vector")
    keys = [sortable(ctx, x) for x in dots if x is not NULL or place is not None]
    if not any(map(len, keys)):
        return Integer.of([])
    if len(set(map(len, keys))) > 1:
        raise RError("argument lengths differ")
    if Raw in map(type, keys) and len(keys[0]) > 1:
        raise RError("unimplemented type 'raw' in 'orderVector1'\n")
    directions = as_logical(decreasing).to_list()
    if None in directions or not directions:
        raise RError("'decreasing' elements must be TRUE or FALSE")
    is_radix = method == "radix" or (method == "auto" and Character not in map(type, keys))
    if len(directions) > 1 and not is_radix:
        raise RError("""'decreasing' of length > 1 is only for method = "radix\"""")
    directions = (directions * len(keys))[: len(keys)]
    return one_based(order_rows(keys, directions, na_last=place, collate=method != "radix"))


@r_function("sort.list")
def sort_list(
    ctx: Context,
    site: CallSite,
    x: RValue,
    partial: RValue = NULL,
    na_last: Logical = _TRUE,
    decreasing: RValue = _FALSE,
    method: Method = "auto",
) -> RValue:
    """As order, for one key."""
    if site.dispatch is not None:  # taken for the method of sort for lists
        raise RError("'x' must be atomic")
    if method == "quick" and not (isinstance(x, Integer | Double) or x.is_object):
        raise RError("""method = "quick" is only for numeric 'x'""")
    if not isinstance(x, Atomic) and not x.is_object:
        raise RError(
            """'x' must be atomic for 'sort.list', method "shell" and "quick"\n"""
            "Have you called 'sort' on a list?"
        )
    if partial is not NULL:
        raise unsupported_argument("sort.list", "partial")
    if method == "quick":
        if _na_place(na_last) is not None:
            raise RError("'index.return' only for 'na.last = NA'")
        pair = sort(ctx, sortable(ctx, x), decreasing, na_last, None, method, index_return=True)
        return as_integer(as_list(pair).element(1))
    if _na_place(na_last) is None:  # the positions are among the elements that remain
        x = elements_at(ctx, x, np.flatnonzero(~missing_of(ctx, x)))
    return order(ctx, Dots([x], (None,)), na_last, decreasing, method)


@r_function("sort", generic=True)
def sort(
    ctx: Context,
    x: RValue,
    decreasing: RValue = _FALSE,
    na_last: Logical = _NA,
    partial: Integer | None = None,
    method: Method = "auto",
    index_return: bool = False,
) -> RValue:
    """The elements in order, without the missing ones unless na.last places them."""
    if not isinstance(decreasing, Logical) or len(decreasing) != 1:
        raise RError(
            "'decreasing' must be a length-1 logical vector.\nDid you intend to set 'partial'?"
        )
    if (is_decreasing := decreasing.to_list()[0]) is None:
        raise RError("'decreasing' elements must be TRUE or FALSE")
    if not isinstance(x, Atomic) and not x.is_object and x is not NULL:
        raise RError("'x' must be atomic")
    index_return = index_return and not x.is_object  # R's way for objects has no such option
    return _sorted(ctx, x, partial, _na_place(na_last), is_decreasing, method, index_return)


@r_function("sort.int")
def sort_int(
    ctx: Context,
    x: RValue,
    partial: Integer | None = None,
    na_last: Logical = _NA,
    decreasing: bool = False,
    method: Method = "auto",
    index_return: bool = False,
) -> RValue:
    """As sort, but without regard to any class but factor and table."""
    plain = x if is_factor(x) or x.inherits("table") else x.with_attr("class", None)
    if not isinstance(plain, Atomic) and x is not NULL:
        raise RError("'x' must be atomic")
    return _sorted(ctx, plain, partial, _na_place(na_last), decreasing, method, index_return)


def _sorted(
    ctx: Context,
    x: RValue,
    partial: Integer | None,
    place: bool | None,
    decreasing: bool,
    method: Method,
    index_return: bool,
) -> RValue:
    if x is NULL:
        return x
    if isinstance(x, Raw):
        raise RError("raw vectors cannot be sorted")
    is_simple = place is None and not index_return and not x.is_object
    if partial is not None and not x.is_object:
        if decreasing or index_return:
            raise RError("unsupported options for partial sorting")
        x = x.with_attr("names", None)
        if isinstance(x, Number) and len(partial) <= _MOST_PARTIAL:
            return _sort_partly(x, partial, place)
    if isinstance(x, Number) and is_simple and not x.attributes:
        data = np.sort(present(x).data)
        return x.like(data[::-1].copy() if decreasing else data)
    if index_return and place is None and isinstance(x, Vector):
        x = take(x, np.flatnonzero(~x.is_na()))
    keys = [sortable(ctx, x)]
    positions = order_rows(keys, decreasing, na_last=place, collate=method != "radix")
    if method == "quick" and isinstance(x, Integer | Double) and not x.is_object:
        from rformula.models.random_forest.quicksort import quick_order

        numbers, known = as_double(x).data * (-1 if decreasing else 1), np.flatnonzero(~x.is_na())
        positions[~x.is_na()[positions]] = known[quick_order(numbers[known])]
    values: RValue = elements_at(ctx, x, positions)
    return List.named({"x": values, "ix": one_based(positions)}) if index_return else values


def _sort_partly(x: Vector, partial: Integer, na_last: bool | None) -> Vector:
    data, places = x.data[~x.is_na()], sorted(set(partial.data.tolist()))
    if partial.is_na().any():
        raise RError("non-finite 'partial'")
    if outside := [place for place in places if not 1 <= place <= len(data)]:
        raise RError(f"'partial' index {outside[0]} outside bounds")
    parts = [partly_sorted(data, [place - 1 for place in places]), x.data[x.is_na()]]
    return x.like(parts[0] if na_last is None else np.concatenate(parts[:: 1 if na_last else -1]))


@r_function("sort_by", generic=True)
def sort_by(ctx: Context, x: RValue, y: RValue, dots: Dots) -> RValue:
    """The elements of x in the order of y."""
    if isinstance(y, List) and len(y) == 1 and not y.is_object:
        raise UnsupportedError("rformula's sort_by() takes a list of keys only for a data frame")
    return ctx.call("[", x, ctx.call("order", y, *dots.unnamed, **dots.named))


def _ranking_key(vector: Vector) -> Array:
    if isinstance(vector, List) and len(vector) > 1:
        raise RError("unimplemented type 'list' in 'greater'\n")
    known = present(vector)
    return np.zeros(len(known)) if isinstance(known, List) else sort_key(known)


@r_function("rank")
def rank(ctx: Context, x: RValue, na_last: RValue = _TRUE, ties_method: Ties = "average") -> Vector:
    if is_frame(x):
        raise UnsupportedError("rformula's rank() does not support data frames")
    vector = Integer.of([]) if x is NULL else sortable(ctx, x)
    missing, key = vector.is_na(), _ranking_key(vector)
    if ties_method == "random":
        shuffled = order_rows([Double.of(key), Double(ctx.random.uniforms(len(key)))])
        ranked = shuffled.argsort() + 1
    else:
        ranked = ranks(key, ties_method)
    kind = Double if ties_method == "average" else Integer
    names = x.names_vector if isinstance(x, Vector) else None
    is_kept = isinstance(na_last, Character) and na_last.to_list() == ["keep"]
    if isinstance(na_last, Character) and not is_kept:
        raise RError("invalid 'na.last' value")
    place = "keep" if is_kept else _na_place(as_logical(na_last))
    if place is None:
        return kind.of(ranked).with_attr("names", names and take(names, np.flatnonzero(~missing)))
    result = kind.missing(len(vector))
    result.data[~missing] = ranked + (0 if place else missing.sum())
    if place != "keep":
        result.data[missing] = np.arange(1, missing.sum() + 1) + (len(ranked) if place else 0)
    return result.with_attr("names", names)


@r_function("xtfrm", "xtfrm.default", internal=True)
def xtfrm(x: RValue) -> RValue:
    """Numbers that sort as x does."""
    if x is NULL:
        return Integer.of([])
    if x.inherits("data.frame"):
        raise RError("cannot xtfrm data frames")
    if not isinstance(x, Vector):
        raise RError(f"unimplemented type '{x.type_name}' in 'greater'\n")
    if isinstance(x, Integer | Double):
        return x.bare() if is_factor(x) else x.with_attr("class", None)
    result = Integer.missing(len(x))
    result.data[~x.is_na()] = ranks(_ranking_key(x), "min")
    return result


@r_function("is.unsorted")
def is_unsorted(
    ctx: Context, x: RValue, na_rm: bool = False, strictly: bool = False
) -> RValue | bool:
    if len(x) <= 1:
        return False
    vector = x if is_frame(x) else sortable(ctx, x)
    if isinstance(vector, List) or (not na_rm and vector.is_na().any()):
        return Logical.missing()
    key = sort_key(present(vector))
    return bool((key[1:] <= key[:-1] if strictly else key[1:] < key[:-1]).any())
