"""Putting numbers into intervals."""

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import Unread, Unsupported, r_function, unsupported_argument
from rformula.values import (
    MISSING,
    NA_INTEGER,
    Character,
    Context,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    to_value,
)
from rformula.values.attributes import keep_attributes
from rformula.values.dispatching import one_based, texts_of
from rformula.values.factors import is_factor, make_factor
from rformula.values.levels import relabelled
from rformula.values.numerics.intervals import (
    equal_breaks,
    interval_codes,
    interval_labels,
    pretty_breaks,
)
from rformula.values.operators.reductions import extreme_of, present
from rformula.values.sequences import check_length, is_whole
from rformula.values.single_values import check_known, check_single
from rformula.values.times.calendar import DAY
from rformula.values.times.classes import tzone_of
from rformula.values.times.round_times import round_moments
from rformula.values.times.zones import zone_named

_MOST_TIMES = 100_000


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
    _: Unread,
) -> Integer:
    """The factor of the intervals that the numbers fall in."""
    if not is_numeric(x):
        raise RError("'x' must be numeric")
    numbers = as_double(x)
    if len(breaks) == 1:
        if isinstance(breaks, Character):
            raise RError("non-numeric argument to binary operator")
        count = as_double(breaks).data[0]
        if not count >= 2:
            raise RError("invalid number of intervals")
        low, high = (extreme_of(end, [numbers], True).data[0] for end in ("min", "max"))
        if np.isinf(low) or np.isinf(high):
            raise RError(f"'{'from' if np.isinf(low) else 'to'}' must be a finite number")
        points = equal_breaks(low, high, check_length(count))
    else:
        points = np.sort(present(as_double(breaks)).data)
    if len(points) < 2:
        if labels is not None and len(labels) > 1:
            raise RError("number of intervals and length of 'labels' differ")
        raise UnsupportedError("rformula's cut() needs two breaks, where R would give only NA")
    if (points[1:] == points[:-1]).any():
        raise RError("'breaks' are not unique")
    codes = interval_codes(numbers.data, points, right, include_lowest)
    if isinstance(labels, Logical) and len(labels) > 1:
        raise RError(f"'length = {len(labels)}' in coercion to 'logical(1)'")
    if isinstance(labels, Logical) and len(labels):
        check_known(labels, "labels")
        if not labels.data[0]:
            return one_based(codes)
    if labels is None:
        levels = interval_labels(points, right, include_lowest, dig_lab)
        return make_factor(codes, levels, ordered=ordered_result)
    if len(labels) != len(points) - 1:
        raise RError("number of intervals and length of 'labels' differ")
    texts = texts_of(ctx, labels).to_list()
    return relabelled(make_factor(codes, texts, ordered=ordered_result), texts)


@r_function(".bincode")
def bincode(x: Vector, breaks: Vector, right: bool = True, include_lowest: bool = False) -> Integer:
    x, breaks = as_double(x), as_double(breaks)
    if len(breaks) < 2 or breaks.is_na().any():
        raise UnsupportedError("rformula's .bincode() needs two breaks or more, and no NA in them")
    if (np.diff(breaks.data) < 0).any():
        raise RError("'breaks' is not sorted")
    return one_based(interval_codes(x.data, breaks.data, right, include_lowest))


@r_function("findInterval", forces=("vec",))
def find_interval(
    x: RValue,
    vec: RValue,
    rightmost_closed: bool = False,
    all_inside: bool = False,
    left_open: bool = False,
    checkSorted: bool = True,
    checkNA: bool = True,
) -> Integer:
    """For each number, how many of the sorted break points lie at or below it."""
    del checkNA  # without the check, R's result for NA is undefined
    data, points = as_double(x).data, as_double(vec).data
    if not (points[1:] >= points[:-1]).all():
        if not checkSorted:
            raise unsupported_argument("findInterval", "checkSorted", False)
        raise RError("'vec' must be sorted non-decreasingly and not contain NAs")
    found = np.searchsorted(points, data, "left" if left_open else "right")
    if rightmost_closed and len(points):
        found[data == points[0 if left_open else -1]] = 1 if left_open else len(points) - 1
    if all_inside and len(points):
        found = np.clip(found, 1, len(points) - 1)
    return Integer.of(np.where(np.isnan(data), NA_INTEGER, found))


@r_function("tabulate")
def tabulate(bin: RValue, nbins: RValue = MISSING) -> Integer:
    """How often each of the numbers 1 to nbins occurs."""
    if not (is_numeric(bin) or is_factor(bin)):
        raise RError("'bin' must be numeric or a factor")
    numbers = as_integer(bin).data
    check_single(nbins, "nbins", allows_na=True)
    count = int(numbers.max(initial=1) if nbins is MISSING else as_integer(nbins).data[0])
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
    eps_correct: Unsupported = None,
    f_min: Unsupported = None,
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


@r_function("pretty.Date", "pretty.POSIXt")
def pretty_times(
    ctx: Context, x: RValue, n: int = 5, min_n: int | None = None, sep: str = " ", *, _: Unread
) -> Vector:
    """Round dates or times that cover the values, with short labels for them."""
    is_date = x.inherits("Date")
    times = x if is_date else ctx.call("as.POSIXct", x)
    seconds = as_double(times).data * (DAY if is_date else 1)
    seconds = seconds[np.isfinite(seconds)]
    least = n // 2 if min_n is None else min_n
    if not len(seconds):
        raise RError("'from' must be a finite number", hint="There are no times but NA.")
    if not 0 <= least <= n <= _MOST_TIMES:
        raise RError("invalid 'n' argument")
    zone = zone_named("UTC" if is_date else tzone_of(times) or "")
    low, high = zone.clock(np.array([seconds.min(), seconds.max()])).moments
    moments, template = round_moments(low, high, n, least, is_date=is_date)
    breaks = zone.instants(moments) / (DAY if is_date else 1)
    is_consecutive = (np.diff(breaks) == 1).all() and all(map(is_whole, breaks))
    if is_date:  # R counts the days off only where there are too few
        is_consecutive &= high - low <= n * DAY
    result = (
        (Integer if is_consecutive else Double)
        .of(breaks)
        .with_attributes(keep_attributes(times, "class", "tzone"))
    )
    template = template.replace(" ", sep)
    labels = ctx.call("format", result, template)
    return result.with_attr("labels", labels).with_attr("format", to_value(template))
