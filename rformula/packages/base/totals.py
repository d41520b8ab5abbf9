"""The Summary group, the mean, and elementwise extremes."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.runtime.binding import CallSite, Dots, Unread, r_function
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Character,
    Complex,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_logical,
    coerce,
    warn,
)
from rformula.values.coercion import common_type
from rformula.values.combination import combine
from rformula.values.dispatching import length_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.groups.ordering import sort_key
from rformula.values.groups.partial_sorting import partly_sorted
from rformula.values.numerics import summation
from rformula.values.operators.recycling import recycle
from rformula.values.operators.reductions import extreme_of, present, product_of, sum_of, truth_of
from rformula.values.single_values import check_known


@r_function("sum", group="Summary")
def sum_(dots: Dots, na_rm: bool = False) -> Vector | float:
    return sum_of(dots.values, na_rm)


@r_function("prod", group="Summary")
def prod(dots: Dots, na_rm: bool = False) -> Vector | float:
    return product_of(dots.values, na_rm)


@r_function("min", "max", group="Summary")
def extreme(site: CallSite, dots: Dots, na_rm: bool = False) -> Vector:
    return extreme_of(site.name, dots.values, na_rm)


@r_function("any", "all", group="Summary")
def any_or_all(site: CallSite, dots: Dots, na_rm: bool = False) -> Logical | bool:
    return truth_of(site.name, dots.values, na_rm)


@r_function("range", "range.default", group="Summary")
def range_(dots: Dots, na_rm: bool = False, finite: bool = False) -> RValue:
    values = combine(dots.values, recursive=True, use_names=False)
    if finite and isinstance(values, Double):
        values = Double(values.data[np.isfinite(values.data)])
    return combine([extreme_of(name, [values], na_rm or finite) for name in ("min", "max")])


@r_function("mean", generic=True)
def mean(x: RValue, trim: RValue = MISSING, na_rm: RValue = NULL, *, _: Unread) -> Vector | float:
    """The arithmetic mean, after dropping the share ``trim`` from each end."""
    if not isinstance(x, Number | Complex) or (x.attributes and is_factor(x)):
        warn("argument is not numeric or logical: returning NA")
        return NA_REAL
    values = present(x) if isinstance(na_rm, Logical) and na_rm.to_list() == [True] else x
    if trim is not MISSING and (share := _trimmed_share(trim)) > 0 and len(values):
        return _trimmed_mean(values, share)
    data = values.data
    if isinstance(values, Complex):
        return Complex.of([complex(summation.mean(data.real), summation.mean(data.imag))])
    if not isinstance(values, Double) and values.is_na().any():
        return NA_REAL
    return float(summation.mean(data))


def _trimmed_share(trim: RValue) -> float:
    if not isinstance(trim, Integer | Double) or len(trim) != 1:
        raise RError("'trim' must be numeric of length one")
    check_known(trim, "trim")
    return float(trim.data[0])


def _trimmed_mean(x: Vector, share: float) -> float:
    if isinstance(x, Complex):
        raise RError("trimmed means are not defined for complex data")
    if x.is_na().any():
        return NA_REAL
    if share >= 0.5:
        return summation.median(x.data)
    dropped = math.floor(len(x) * share)
    last = len(x) - dropped - 1
    data = np.sort(x.data) if x.is_object else partly_sorted(x.data, sorted({dropped, last}))
    return float(summation.mean(data[dropped : last + 1]))


def _recycled_length(lengths: Sequence[int]) -> int:
    longest = max(lengths) if all(lengths) else 0
    if longest and any(longest % length for length in lengths):
        warn("an argument will be fractionally recycled")
    return longest


@r_function("pmin", "pmax", "pmin.int", "pmax.int")
def parallel_extreme(ctx: Context, site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    """The least or greatest of the arguments at each position."""
    if not len(dots):
        raise RError("no arguments")
    first, *others = dots.values
    is_least, is_plain = site.name.startswith("pmin"), site.name.endswith(".int")
    if any(isinstance(x, List) or is_factor(x) for x in dots) and not is_plain:
        best_so_far = first
        for other in others:
            best_so_far = _extreme_by_methods(ctx, best_so_far, other, is_least, na_rm)
        return ctx.call("mostattributes<-", best_so_far, value=ctx.call("attributes", first))
    if not all(isinstance(x, Number | Character) or x is NULL for x in dots):
        raise RError("invalid input type")
    kind = common_type([Integer.of([]), *dots])
    length = _recycled_length(list(map(len, dots)))
    best = kind(recycle(coerce(first, kind).data, length))
    for other in others:
        rival = kind(recycle(coerce(other, kind).data, length))
        keys = (best.data, rival.data)
        if kind is Character:
            keys = tuple(np.split(sort_key(kind(np.concatenate(keys))), 2))  # type: ignore[assignment]
        wins = keys[1] < keys[0] if is_least else keys[1] > keys[0]
        lost, rival_lost = best.is_na(), rival.is_na()
        wins = lost | (wins & ~rival_lost) if na_rm else rival_lost | (wins & ~lost)
        best = kind(np.where(wins, rival.data, best.data))
    if (
        kind is Double and not (na_rm or is_plain) and any(x.is_object for x in dots)
    ):  # through methods, NaN becomes NA
        best = Double(np.where(best.is_na(), NA_REAL, best.data))
    if not length and any(x.is_object for x in dots) and not is_plain:
        return ctx.call("[", first, 0)
    keeps_attributes = len(first) == length and not is_plain
    return best.with_attributes(first.attributes) if keeps_attributes else best


def _extreme_by_methods(
    ctx: Context, best: RValue, rival: RValue, is_least: bool, na_rm: bool
) -> RValue:
    """For factors, lists and frames, through their own comparison and subscripts."""
    lengths = length_of(ctx, best), length_of(ctx, rival)
    if is_frame(best) and is_frame(rival) and lengths[0] != lengths[1]:
        raise UnsupportedError("rformula's pmin() and pmax() need data frames of one width")
    longest = _recycled_length(lengths)
    best, rival = (
        x if length == longest else ctx.call("rep", x, **{"length.out": longest})
        for x, length in zip((best, rival), lengths, strict=True)
    )

    def filled(x: RValue, where: RValue, source: RValue) -> RValue:
        if not as_logical(where).is_true().any():
            return x
        return ctx.call("[<-", x, where, value=ctx.call("[", source, where))

    lost, rival_lost = ctx.call("is.na", best), ctx.call("is.na", rival)
    best = filled(best, lost, rival)
    rival = filled(rival, rival_lost, best)
    wins = as_logical(ctx.call(">" if is_least else "<", best, rival))
    if longest and isinstance(rival, List) and not (rival.is_object or best.is_object):
        best = coerce(best, List)
    best = filled(best, Logical.from_mask(wins.is_true(), None, wins.attributes), rival)
    unknown = as_logical(ctx.call("|", lost, rival_lost))
    if na_rm or not unknown.is_true().any():
        return best
    return ctx.call("[<-", best, unknown, value=Logical.missing())


@r_function("which.min", "which.max")
def which_extreme(site: CallSite, x: RValue) -> Integer:
    """The position of the first least or greatest value."""
    numbers = as_double(x)
    data, known = numbers.data, np.flatnonzero(~numbers.is_na())
    if not len(known):
        return Integer.of([])
    data = data if len(known) == len(data) else data[known]
    place = known[data.argmin() if site.name == "which.min" else data.argmax()]
    names = numbers.names_vector
    return Integer.of([place + 1], [names.data[place]] if names else None)
