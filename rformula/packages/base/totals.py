"""The Summary group, the mean, and elementwise extremes."""

import math

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Atomic,
    Character,
    Complex,
    Context,
    Double,
    Integer,
    Logical,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    coerce,
    warn,
)
from rformula.values.coercion import common_type
from rformula.values.combination import combine
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.groups.ordering import sort_key
from rformula.values.groups.partial_sorting import partly_sorted
from rformula.values.numerics import summation
from rformula.values.operators.recycling import recycle
from rformula.values.operators.reductions import extreme_of, present, product_of, sum_of, truth_of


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
def mean(
    x: RValue,
    trim: Double | None = None,
    na_rm: RValue = NULL,
    *,
    dots: Dots,
) -> Vector | float:
    """The arithmetic mean, after dropping the share ``trim`` from each end."""
    if not isinstance(x, Number | Complex) or (x.attributes and is_factor(x)):
        warn("argument is not numeric or logical: returning NA")
        return NA_REAL
    values = present(x) if isinstance(na_rm, Logical) and na_rm.to_list() == [True] else x
    data = values.data
    if isinstance(values, Complex):
        return Complex.of([complex(summation.mean(data.real), summation.mean(data.imag))])
    if trim is not None and len(trim) != 1:
        raise RError("'trim' must be numeric of length one")
    is_trimmed = trim is not None and trim.data[0] > 0 and len(data)
    if (is_trimmed or not isinstance(values, Double)) and values.is_na().any():
        return NA_REAL
    if trim is not None and is_trimmed:
        if trim.data[0] >= 0.5:
            return summation.median(data)
        dropped = math.floor(len(data) * trim.data[0])
        last = len(data) - dropped - 1
        data = np.sort(data) if x.is_object else partly_sorted(data, sorted({dropped, last}))
        data = data[dropped : last + 1]
    return float(summation.mean(data))


@r_function("pmin", "pmax", "pmin.int", "pmax.int")
def parallel_extreme(ctx: Context, site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    """The least or greatest of the arguments at each position."""
    if not len(dots):
        raise RError("no arguments")
    first, *others = dots.values
    if is_frame(first):
        matrices = [ctx.call("as.matrix", x) if is_frame(x) else x for x in dots]
        cells = parallel_extreme(ctx, site, Dots(matrices, dots.names), na_rm)
        return ctx.call("as.data.frame", cells).with_attributes(first.attributes)
    if is_factor(first):
        if not first.inherits("ordered"):
            warn(f"‘{'>' if site.name.startswith('pmin') else '<'}’ not meaningful for factors")
            return first
        codes = [ctx.call("match", x, first.attr("levels")) for x in others]
        best_codes = parallel_extreme(ctx, site, Dots([first.bare(), *codes], dots.names), True)
        if not na_rm:
            masks = [recycle(x.is_na(), len(best_codes)) for x in dots if isinstance(x, Vector)]
            best_codes = ctx.call("is.na<-", best_codes, np.logical_or.reduce(masks))
        return best_codes.with_attributes(first.attributes)
    if not all(isinstance(x, Atomic) or x is NULL for x in dots):
        raise RError("invalid input type")
    kind = common_type([Integer.of([]), *dots])
    length = max(map(len, dots)) if all(map(len, dots)) else 0
    if length and any(length % len(x) for x in dots):
        warn("an argument will be fractionally recycled")
    best = kind(recycle(coerce(first, kind).data, length))
    for other in others:
        rival = kind(recycle(coerce(other, kind).data, length))
        keys = (best.data, rival.data)
        if kind is Character:
            keys = tuple(np.split(sort_key(kind(np.concatenate(keys))), 2))  # type: ignore[assignment]
        wins = keys[1] < keys[0] if site.name.startswith("pmin") else keys[1] > keys[0]
        lost, rival_lost = best.is_na(), rival.is_na()
        wins = lost | (wins & ~rival_lost) if na_rm else rival_lost | (wins & ~lost)
        best = kind(np.where(wins, rival.data, best.data))
    keeps_attributes = len(first) == length and not site.name.endswith(".int")
    return best.with_attributes(first.attributes) if keeps_attributes else best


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
