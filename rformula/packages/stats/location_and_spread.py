"""Measures of the centre and the spread of a vector."""

import math
from typing import TypeGuard

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import Unread, Unsupported, r_function
from rformula.values import (
    MISSING,
    NA_REAL,
    NULL,
    Array,
    Atomic,
    Character,
    Complex,
    Context,
    Double,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.combination import combine
from rformula.values.dispatching import elements_at, missing_of, sortable
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.groups.ordering import order_rows
from rformula.values.indexing.extraction import take
from rformula.values.numerics import summation
from rformula.values.operators.reductions import present
from rformula.values.text.number_text import number_format

_PROBABILITY_SLACK = 100 * np.finfo(float).eps
_NORMAL_CONSTANT = Double.of([1.4826])
_QUARTILES = Double(np.linspace(0, 1, 5))


def _pooled(x: RValue) -> RValue:
    """All cells of a frame as one vector; anything else as it is."""
    return combine(x.data.tolist(), use_names=False) if is_frame(x) else x


def _sample(x: RValue) -> Double:
    if isinstance(x, List):
        raise RError("'x' must be atomic")
    if isinstance(x, Complex):
        raise UnsupportedError("rformula's quantile() takes complex numbers only for types 1 and 3")
    if not isinstance(x, Number) and x is not NULL:
        raise RError("non-numeric argument to binary operator")
    return as_double(x)


def _is_complete(x: RValue) -> TypeGuard[Double]:
    """Whether these are plain finite numbers, for which no method or special case matters."""
    return type(x) is Double and not x.is_object and len(x) > 0 and bool(np.isfinite(x.data).all())


@r_function("median", generic=True)
def median(ctx: Context, x: RValue, na_rm: bool = False, *, _: Unread) -> RValue | float:
    if is_factor(x) or is_frame(x):
        raise RError("need numeric data")
    if x is NULL:
        return x
    if isinstance(x, Number) and (not x.is_object or x.inherits("table") or x.inherits("ts")):
        values = present(x)
        if not len(values) or (not na_rm and len(values) < len(x)):
            return x.missing()
        middle = summation.median(values.data)
        return x.of([middle]) if len(values) % 2 else middle
    if isinstance(x, List) and not x.is_object:
        if not len(x):
            return x.missing()
        raise RError("'x' must be atomic")
    order = order_rows([sortable(ctx, x)], na_last=None)
    x, count = x.with_attr("names", None), len(order)
    if not count or (not na_rm and missing_of(ctx, x).any()):
        return elements_at(ctx, x, np.array([-1]))  # type: ignore[no-any-return]
    middles: RValue = elements_at(ctx, x, order[(count - 1) // 2 : count // 2 + 1])
    return middles if count % 2 else ctx.call("mean", middles)


def percent_labels(probabilities: Array, digits: int = 7) -> list[str]:
    """The names of quantiles. From a hundred of them on, R gives them one format."""
    percents = (100 * probabilities).tolist()
    if len(percents) < 100:
        texts = [np.format_float_positional(x, max(digits, 1), False, False, "-") for x in percents]
    else:
        texts = list(map(number_format(percents, digits).text, percents))
    return [f"{text}%" if x == x else "" for text, x in zip(texts, percents, strict=True)]


@r_function("quantile", generic=True)
def quantile(
    ctx: Context,
    x: RValue,
    probs: Double = _QUARTILES,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
    fuzz: Unsupported = None,
    *,
    _: Unread,
) -> Vector:
    """Sample quantiles, by any of the nine definitions of Hyndman and Fan."""
    if is_frame(x) and not na_rm and not missing_of(ctx, x).any():
        raise RError("cannot xtfrm data frames", hint="Give one column, as in x$name.")
    x, is_picked = _pooled(x), type in (1, 3)
    if is_factor(x) and not x.inherits("ordered"):
        raise RError("(unordered) factors are not allowed")
    if is_factor(x) and not is_picked:
        raise RError("'type' must be 1 or 3 for ordered factors")
    if x.inherits("Date") and not is_picked:
        raise RError('* not defined for "Date" objects', hint="Dates need type = 1 or type = 3.")
    if not 1 <= type <= 9:
        raise RError("'type' must be an integer in 1..9")
    is_text = is_picked and isinstance(x, Character | Complex)
    values = present(x if is_text else _sample(x.with_attr("class", None)))  # type: ignore[arg-type]
    if not na_rm and len(values) < len(x):
        raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    if (np.abs(probs.data - 0.5) > 0.5 + _PROBABILITY_SLACK).any():
        raise RError("'probs' outside [0,1]")
    wanted = np.clip(probs.data, 0, 1)
    labels = Character.of(percent_labels(wanted, digits)) if names and len(wanted) else None
    if is_text:
        places = summation.quantiles(np.arange(len(values), dtype=float), wanted, type)
        ordered = take(values, order_rows([values]))
        return take(ordered, np.nan_to_num(places, nan=-1).astype(int)).with_attr("names", labels)
    result: Vector = Double(summation.quantiles(values.data, wanted, type))
    if is_factor(x):
        result = as_integer(result)
    if any(map(x.inherits, ("ordered", "Date", "POSIXct", "difftime"))):
        result = result.with_attributes(drop_attributes(x, *SHAPE_ATTRIBUTES))
    is_one_way = x.inherits("table") and len(x.attr("dim") or ()) == 1
    if is_one_way and type == 7 and len(wanted) > 1 and len(values) == len(x) > 1:
        # R works on the cells just below each quantile, and the result keeps their shape.
        below = order_rows([values])[np.nan_to_num((len(x) - 1) * wanted).astype(int)]
        result = result.with_attributes(elements_at(ctx, x, below).attributes)
        return result.with_attr("dimnames", List.of([labels])) if labels else result
    return result.with_attr("names", labels)


@r_function("IQR")
def interquartile_range(ctx: Context, x: RValue, na_rm: bool = False, type: int = 7) -> float:
    quartiles = Double.of([0.25, 0.75])
    low, high = quantile(ctx, as_double(x).bare(), quartiles, na_rm, False, type, _=Unread()).data
    return float(high - low)


def _as_numbers(ctx: Context, x: RValue) -> RValue:
    """Unlike ``cov``, ``var`` takes text, and so a frame with a factor, for what numbers it has."""
    cells = ctx.call("as.matrix", x) if is_frame(x) and not all(map(is_numeric, x.data)) else x
    return as_double(cells) if isinstance(cells, Character) else x


@r_function("var")
def var(
    ctx: Context, x: RValue, y: RValue | None = None, na_rm: bool = False, use: str | None = None
) -> Vector | float:
    """The variance of a vector, or the covariances of columns."""
    if is_factor(x):
        raise RError(
            "Calling var(x) on a factor x is defunct.\n  Use something like "
            "'all(duplicated(x)[-1L])' to test for a constant vector."
        )
    if x is NULL:
        raise RError("'x' is NULL")
    if not isinstance(x, Atomic) and not is_frame(x):
        raise RError("is.atomic(x) is not TRUE")
    if y is None and use is None and isinstance(x, Atomic) and len(x.dim or ()) < 2:
        numbers = as_double(x)
        return float(summation.variance((present(numbers) if na_rm else numbers).data))
    from rformula.packages.stats.correlation import association

    x, y = _as_numbers(ctx, x), y and _as_numbers(ctx, y)
    return association(ctx, x, y, use or ("na.or.complete" if na_rm else "everything"))


@r_function("sd")
def sd(ctx: Context, x: RValue, na_rm: bool = False) -> float:
    """The standard deviation, with n - 1 in the denominator."""
    if x.is_object and not is_factor(x):
        x = ctx.call("as.double", x)
    is_refused = is_factor(x) or isinstance(x, List)
    variance = var(ctx, x if is_refused else as_double(x).bare(), None, na_rm)
    return float(np.sqrt(variance))  # type: ignore[arg-type]


@r_function("mad")
def mad(
    ctx: Context,
    x: RValue,
    center: RValue = MISSING,
    constant: RValue = _NORMAL_CONSTANT,
    na_rm: bool = False,
    low: bool = False,
    high: bool = False,
) -> RValue:
    """The median absolute deviation, scaled to estimate a normal standard deviation."""
    if na_rm and len(x := _pooled(x)) and (missing := missing_of(ctx, x)).any():
        x = elements_at(ctx, x, np.flatnonzero(~missing))
    if _is_complete(x) and center is MISSING and constant is _NORMAL_CONSTANT and not (low or high):
        distances = np.abs(x.data - summation.median(x.data))
        return Double(_NORMAL_CONSTANT.data * summation.median(distances))
    centre = ctx.call("median", x) if center is MISSING else center
    deviations = ctx.call("abs", ctx.call("-", x, centre))
    if (low or high) and len(x) % 2 == 0:
        if low and high:
            raise RError("'low' and 'high' cannot be both TRUE")
        place = len(x) // 2 + high
        middle = ctx.call("[", ctx.call("sort", deviations, partial=place), place)
        return ctx.call("*", constant, middle.with_attr("names", None))
    return ctx.call("*", constant, ctx.call("median", deviations))


@r_function("fivenum")
def fivenum(ctx: Context, x: RValue, na_rm: bool = True) -> RValue:
    """Tukey's minimum, lower hinge, median, upper hinge and maximum."""
    x = _pooled(x) if is_frame(x) and missing_of(ctx, x).any() else x
    ordered = ctx.call("sort", x)
    count = len(ordered)
    if not count or (not na_rm and count < len(x)):
        return Logical.missing(5)
    hinge = math.floor((count + 3) / 2) / 2
    depths = np.array([1, hinge, (count + 1) / 2, count + 1 - hinge, count]) - 1
    below, above = (
        elements_at(ctx, ordered, near(depths).astype(int)) for near in (np.floor, np.ceil)
    )
    return ctx.call("*", 0.5, ctx.call("+", below, above))


@r_function("weighted.mean", generic=True)
def weighted_mean(
    ctx: Context, x: RValue, w: RValue = MISSING, *, _: Unread, na_rm: bool = False
) -> RValue | float:
    if w is not MISSING and len(w) != len(x):
        raise RError("'x' and 'w' must have the same length")
    x = _pooled(x) if na_rm else x
    if na_rm and (missing := missing_of(ctx, x)).any():
        x, w = (
            v if v is MISSING else elements_at(ctx, v, np.flatnonzero(~missing)) for v in (x, w)
        )
    if w is MISSING:
        return ctx.call("/", ctx.call("sum", x), len(x))
    if is_factor(w):
        raise RError("‘sum’ not meaningful for factors")
    if not isinstance(w, List | Number) or w.inherits("Date"):
        raise RError("non-numeric argument to binary operator")
    weights = as_double(w).bare()
    if isinstance(x, Number) and not is_factor(x) and weights.is_na().any():
        return NA_REAL
    if _is_complete(x):
        return float(summation.total(x.data * weights.data) / summation.total(weights.data))
    counted = np.flatnonzero(weights.data != 0)
    products = elements_at(ctx, ctx.call("*", x, weights), counted)
    return ctx.call("/", ctx.call("sum", products), ctx.call("sum", weights))
