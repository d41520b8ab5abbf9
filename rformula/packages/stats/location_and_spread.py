"""Measures of the centre and the spread of a vector."""

import math

import numpy as np

from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    List,
    Logical,
    Number,
    RError,
    RValue,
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
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.reductions import present
from rformula.values.text.number_text import number_format

_PROBABILITY_SLACK = 100 * np.finfo(float).eps


def _pooled(x: RValue) -> RValue:
    """All cells of a frame as one vector; anything else as it is."""
    return combine(x.data.tolist(), use_names=False) if is_frame(x) else x


def _sample(x: RValue) -> Double:
    """The numbers of a vector, matrix or frame."""
    if is_factor(x):
        raise RError("need numeric data")
    if isinstance(x := _pooled(x), List):
        raise RError("'x' must be atomic")
    if not isinstance(x, Number) and x is not NULL:
        raise RError("non-numeric argument to binary operator")
    return as_double(x)


@r_function("median", generic=True)
def median(ctx: Context, x: RValue, na_rm: bool = False, *, dots: Dots) -> RValue | float:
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
    probs: Double | None = None,
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
    *,
    dots: Dots,
) -> Vector:
    """Sample quantiles, by any of the nine definitions of Hyndman and Fan."""
    dots.refuse("quantile", [name or "" for name in dots.names if name != "fuzz"])
    x = _pooled(x)
    if is_factor(x) and not x.inherits("ordered"):
        raise RError("(unordered) factors are not allowed")
    if is_factor(x) and type not in (1, 3):
        raise RError("'type' must be 1 or 3 for ordered factors")
    if not 1 <= type <= 9:
        raise RError("'type' must be an integer from 1 to 9")
    values = present(_sample(x.with_attr("class", None)))
    if not na_rm and len(values) < len(x):
        raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    wanted = np.linspace(0, 1, 5) if probs is None else probs.data
    if (np.abs(wanted - 0.5) > 0.5 + _PROBABILITY_SLACK).any():
        raise RError("'probs' outside [0,1]")
    wanted = np.clip(wanted, 0, 1)
    result: Vector = Double(summation.quantiles(values.data, wanted, type))
    if is_factor(x):
        result = as_integer(result)
    if any(map(x.inherits, ("ordered", "Date", "POSIXct", "difftime"))):
        result = result.with_attributes(drop_attributes(x, *SHAPE_ATTRIBUTES))
    if x.inherits("table") and len(x.attr("dim") or ()) == 1 and type == 7 and len(wanted) > 1:
        # R works on the cells just below each quantile, and the result keeps their shape.
        order = order_rows([values])
        if len(order) == len(x) > 1:
            below = order[np.nan_to_num((len(x) - 1) * wanted).astype(int)]
            result = result.with_attributes(elements_at(ctx, x, below).attributes)
            if names:
                labels = Character.of(percent_labels(wanted, digits))
                return result.with_attr("dimnames", List.of([labels]))
    return result.with_names(percent_labels(wanted, digits)) if names and len(wanted) else result


@r_function("IQR")
def interquartile_range(ctx: Context, x: RValue, na_rm: bool = False, type: int = 7) -> float:
    quartiles = Double.of([0.25, 0.75])
    sample = as_double(x).bare()
    low, high = quantile(ctx, sample, quartiles, na_rm, False, type, dots=Dots([], ())).data
    return float(high - low)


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
    if y is None and use is None and isinstance(x, Atomic) and len(x.dim or ()) < 2:
        numbers = as_double(x)
        return float(summation.variance((present(numbers) if na_rm else numbers).data))
    from rformula.packages.stats.correlation import association

    return association(ctx, x, y, use or ("na.or.complete" if na_rm else "everything"))


@r_function("sd")
def sd(ctx: Context, x: RValue, na_rm: bool = False) -> float:
    """The standard deviation, with n - 1 in the denominator."""
    variance = var(ctx, x if is_factor(x) else as_double(x).bare(), None, na_rm)
    return float(np.sqrt(variance))  # type: ignore[arg-type]


@r_function("mad")
def mad(
    x: RValue,
    center: Double | None = None,
    constant: float = 1.4826,
    na_rm: bool = False,
    low: bool = False,
    high: bool = False,
) -> float:
    """The median absolute deviation, scaled to estimate a normal standard deviation."""
    sample = _sample(x)
    data = present(sample).data
    if not len(data) or (not na_rm and len(data) < len(sample)):
        return NA_REAL
    deviations = np.abs(
        arithmetic("-", Double(data), center or Double.of([summation.median(data)])).data
    )
    if not len(deviations) or np.isnan(deviations).any():
        return NA_REAL
    if (low or high) and len(deviations) % 2 == 0:
        if low and high:
            raise RError("'low' and 'high' cannot be both TRUE")
        return constant * float(np.sort(deviations)[len(deviations) // 2 - low])
    return constant * summation.median(deviations)


@r_function("fivenum")
def fivenum(ctx: Context, x: RValue, na_rm: bool = True) -> Vector:
    """Tukey's minimum, lower hinge, median, upper hinge and maximum."""
    if isinstance(x, Character) and not len(x):
        return Logical.missing(5)
    given, x = x, _sample(x)
    order = order_rows([x], na_last=None)
    count = len(order)
    if not count or (not na_rm and count < len(x)):
        return Logical.missing(5)
    hinge = math.floor((count + 3) / 2) / 2
    depths = np.array([1, hinge, (count + 1) / 2, count + 1 - hinge, count]) - 1
    below, above = order[np.floor(depths).astype(int)], order[np.ceil(depths).astype(int)]
    is_one_way = len(given.attr("dim") or ()) == 1 and len(given) > 1
    shape = elements_at(ctx, given, below) if is_one_way else take(x, below)
    return Double(0.5 * (x.data[below] + x.data[above]), shape.attributes)


@r_function("weighted.mean", generic=True)
def weighted_mean(
    ctx: Context, x: RValue, w: RValue | None = None, *, dots: Dots, na_rm: bool = False
) -> float:
    x = _pooled(x)
    if not isinstance(x, Number) or is_factor(x):
        raise RError("non-numeric argument to binary operator")
    data = as_double(x).data
    weights = np.ones(len(x)) if w is None else as_double(w).data
    if len(weights) != len(data):
        raise RError("'x' and 'w' must have the same length")
    if na_rm:
        data, weights = data[~np.isnan(data)], weights[~np.isnan(data)]
    return float(summation.total((data * weights)[weights != 0]) / summation.total(weights))
