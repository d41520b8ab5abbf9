"""Putting numbers into intervals."""

import numpy as np

from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NA_INTEGER,
    Context,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.dispatching import one_based, texts_of
from rformula.values.factors import is_factor, make_factor
from rformula.values.levels import relabelled
from rformula.values.numerics.intervals import (
    equal_breaks,
    interval_codes,
    interval_labels,
    pretty_breaks,
)
from rformula.values.operators.reductions import present
from rformula.values.sequences import check_length, is_whole


@r_function("cut", generic=True, rename={"ordered_result": "ordered_result"})
def cut(
    ctx: Context,
    x: RValue,
    breaks: RValue,
    labels: RValue | None = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
    *,
    dots: Dots,
) -> Integer:
    """The factor of the intervals that the numbers fall in."""
    if not isinstance(x, Integer | Double) or is_factor(x):
        raise RError("'x' must be numeric")
    numbers = as_double(x)
    if len(breaks) == 1:
        count, known = as_double(breaks).data[0], present(numbers).data
        if not count >= 2:
            raise RError("invalid number of intervals")
        if not len(known) or np.isinf(known).any():
            raise RError("'from' must be a finite number")
        points = equal_breaks(known.min(), known.max(), check_length(count))
    else:
        points = np.sort(present(as_double(breaks)).data)
    if len(points) < 2:
        raise RError("invalid 'breaks' argument")
    if (points[1:] == points[:-1]).any():
        raise RError("'breaks' are not unique")
    codes = interval_codes(numbers.data, points, right, include_lowest)
    if isinstance(labels, Logical) and labels.to_list() == [False]:
        return one_based(codes)
    if labels is None:
        levels = interval_labels(points, right, include_lowest, dig_lab)
        return make_factor(codes, levels, ordered=ordered_result)
    if len(labels) != len(points) - 1:
        raise RError("number of intervals and length of 'labels' differ")
    texts = texts_of(ctx, labels).to_list()
    return relabelled(make_factor(codes, texts, ordered=ordered_result), texts)


@r_function(".bincode")
def bincode(x: Double, breaks: Double, right: bool = True, include_lowest: bool = False) -> Integer:
    if len(breaks) < 2 or (np.diff(breaks.data) < 0).any():
        raise RError("'breaks' is not sorted")
    return one_based(interval_codes(x.data, breaks.data, right, include_lowest))


@r_function("findInterval")
def find_interval(
    x: RValue,
    vec: RValue,
    rightmost_closed: bool = False,
    all_inside: bool = False,
    left_open: bool = False,
) -> Integer:
    """For each number, how many of the sorted break points lie at or below it."""
    data, points = as_double(x).data, as_double(vec).data
    if np.isnan(points).any() or (points[1:] < points[:-1]).any():
        raise RError("'vec' must be sorted non-decreasingly and not contain NAs")
    found = np.searchsorted(points, data, "left" if left_open else "right")
    if rightmost_closed and len(points):
        found[data == points[0 if left_open else -1]] = 1 if left_open else len(points) - 1
    if all_inside and len(points):
        found = np.clip(found, 1, len(points) - 1)
    return Integer.of(np.where(np.isnan(data), NA_INTEGER, found))


@r_function("tabulate")
def tabulate(bin: RValue, nbins: int | None = None) -> Integer:
    """How often each of the numbers 1 to nbins occurs."""
    if not isinstance(bin, Integer | Double):
        raise RError("'bin' must be numeric or a factor")
    numbers = as_integer(bin).data
    count = int(numbers.max(initial=1)) if nbins is None else nbins
    if count < 0:
        raise RError("invalid 'nbin' argument")
    inside = numbers[(numbers > 0) & (numbers <= count)]
    return Integer.of(np.bincount(inside - 1, minlength=check_length(count)))


@r_function("pretty", generic=True)
def pretty(
    x: RValue,
    n: int = 5,
    min_n: int | None = None,
    shrink_sml: float = 0.75,
    high_u_bias: float = 1.5,
    u5_bias: float | None = None,
) -> Vector:
    """About n equal intervals between round numbers that cover the values."""
    data = as_double(x).data
    data = data[np.isfinite(data)]
    if not len(data):
        return Double(data)
    if n < 0 or not 0 <= (min_n or 0) <= n:
        raise RError(f"invalid '{'n' if n < 0 else 'min.n'}' argument")
    low, high = float(data.min()), float(data.max())
    breaks = pretty_breaks(low, high, n, min_n, shrink_sml, high_u_bias, u5_bias)
    return (Integer if breaks.all() and all(map(is_whole, breaks)) else Double).of(breaks)
