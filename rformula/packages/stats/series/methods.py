"""Parts, joins, sums and arithmetic of time series, which keep track of the times."""

import math

import numpy as np

from rformula.packages.stats.series.times import dated_like, undated
from rformula.runtime.binding import CallSite, Dots, LazyDots, Unsupported, r_function
from rformula.runtime.registry import find_builtin
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Context,
    Double,
    Function,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    to_value,
    warn,
)
from rformula.values.dispatching import one_based
from rformula.values.environments import expression_of
from rformula.values.frames import make_frame, row_count
from rformula.values.indexing.extraction import subset
from rformula.values.indexing.replacement import assign_subset
from rformula.values.matrices.arrays import transposed
from rformula.values.numerics.summation import mean, total
from rformula.values.operators.arithmetic import arithmetic, unary_arithmetic
from rformula.values.operators.comparison import compare, logic, negate
from rformula.values.series import (
    TOLERANCE,
    Clock,
    column_like,
    named_rows,
    on_clock,
    refuse_factor,
    rows_of,
    shared_clock,
    side_by_side,
    window_rows,
)


def _rate(frequency: float | None, deltat: float | None) -> float | None:
    if frequency is not None and deltat is not None and abs(frequency * deltat - 1) > TOLERANCE:
        raise RError("'frequency' and 'deltat' are both not NULL and are inconsistent")
    return 1 / deltat if frequency is None and deltat else frequency


@r_function("window", generic=True)
def window(
    x: Vector,
    start: list[float] | None = None,
    end: list[float] | None = None,
    frequency: float | None = None,
    deltat: float | None = None,
    extend: bool = False,
) -> Vector:
    """The stretch between two times. ``extend`` pads it with NA; a lower frequency thins it."""
    if x.is_object and not x.inherits("ts"):
        raise UnsupportedError(f"rformula's window() cannot use a '{x.classes[0]}'")
    rows, clock = window_rows(Clock.of(x), start, end, _rate(frequency, deltat), extend)
    return dated_like(x, clock, named_rows(x, rows))


@r_function("window<-")
def set_window(
    ctx: Context,
    x: Vector,
    start: list[float] | None = None,
    end: list[float] | None = None,
    frequency: float | None = None,
    deltat: float | None = None,
    *,
    value: RValue,
) -> RValue:
    if not len(x):
        raise RError("'ts' object must have one or more observations")
    rate, own = _rate(frequency, deltat), Clock.of(x)
    rows, _ = window_rows(own, start, end, rate, extend=True)
    if not len(value) or (len(rows) * len(x) // row_count(x)) % len(value):
        raise RError("number of values supplied is not a sub-multiple of the number to be replaced")
    low, high = min(rows[0], 0), max(rows[-1] + 1, own.length)
    if high - low > own.length:
        ctx.warn("extending time series when replacing values", NULL)
        clock = Clock.starting(own.start + low / own.frequency, high - low, own.frequency)
        x = clock.dated(rows_of(x, np.arange(low, high)))
    return assign_subset(x, [one_based(rows - low), *[MISSING] * bool(x.dim)], value)


@r_function("[.ts")
def part_of_series(x: Vector, dots: Dots, drop: bool = True) -> RValue:
    """Whole columns are still series; any other part is plain."""
    part = subset(x, dots.values, drop=drop)
    if (len(dots) and dots.values[0] is not MISSING) or not isinstance(part, Vector):
        return part
    return Clock.of(x).dated(part) if len(part) and x.attr("tsp") else part


@r_function("[<-.ts")
def assign_in_series(x: Vector, dots: Dots) -> RValue:
    if not dots:
        raise RError('argument "value" is missing, with no default')
    changed = assign_subset(x, dots.values[:-1], dots.values[-1])
    if row_count(changed) != row_count(x):
        raise RError("only replacement of elements is allowed")
    return changed


@r_function("t.ts")
def transposed_series(x: Vector) -> Vector:
    return transposed(undated(x))


def _operate(operator: str, left: RValue, right: RValue) -> RValue:
    if operator in ("&", "|"):
        return logic(operator, left, right)
    if operator in ("==", "!=", "<", "<=", ">", ">="):
        return compare(operator, left, right)
    return arithmetic(operator, left, right)


@r_function("Ops.ts")
def series_operator(site: CallSite, e1: RValue, e2: RValue = MISSING) -> RValue:
    """Two series meet at the times that both cover."""
    if e2 is MISSING:
        return negate(e1) if site.name == "!" else unary_arithmetic(site.name, e1)
    if site.name == "!":
        raise RError("2 arguments passed to '!' which requires 1")
    operands = [e1, e2]
    dated = [x for x in operands if isinstance(x, Vector) and x.attr("tsp") is not None]
    clock = shared_clock(dated, union=False) if dated else Clock.of(e1)
    if clock is None:
        warn("non-intersecting series")
        return NULL
    if len(dated) == 2:
        parts = [_operand(x, clock, arg) for x, arg in zip(dated, site.args, strict=True)]
        widest = max(parts, key=len)
        operands = [part if len(part) == len(widest) else part.bare() for part in parts]
    result = _operate(site.name, *operands)
    if not dated or not isinstance(result, Vector) or not len(result):
        return result
    if row_count(result) != clock.length:
        raise RError("time-series/vector length mismatch")
    for operand, argument in zip((e1, e2), site.args, strict=False):
        if len(dated) == 2 and operand.attr("dim") and result.dim is None:
            result = column_like(operand, result, deparse(expression_of(argument))[0])
    return result if result.inherits("ts") else clock.dated(result)


def _operand(x: Vector, clock: Clock, argument: object) -> Vector:
    part = on_clock(x, clock)
    if len(part) == clock.length:
        return part.bare()
    return side_by_side([part], [deparse(expression_of(argument))[0]])


@r_function("cbind.ts", "ts.union", "ts.intersect", lacks=["deparse.level"])
def join_series(ctx: Context, site: CallSite, dots: LazyDots, dframe: bool = False) -> RValue:
    """Series as columns, over the times that any of them covers, or for ts.intersect all."""
    given = [(name or deparse_line(x.expr), x.force()) for name, x in dots.items()]
    named = [(name, x) for name, x in given if x is not NULL]
    if len(named) == 1 and not dframe:
        return named[0][1]
    if any(x.inherits("data.frame") for _, x in named):
        raise UnsupportedError(
            "rformula cannot join a data frame to a series", hint="Use as.matrix()."
        )
    if not all(isinstance(x, Vector) for _, x in named):
        raise RError("non-time series not of the correct length")
    series = [x for _, x in named if isinstance(x, Vector)]
    clock = shared_clock(series, union=site.name != "ts.intersect")
    if clock is None:
        ctx.warn("non-intersecting series")
        return NULL
    parts, names = [on_clock(x, clock) for x in series], [name for name, _ in named]
    if not dframe:
        return clock.dated(side_by_side(parts, names))
    if len(series) < 2 or any(x.names or x.dim for x in series):
        raise UnsupportedError(
            "rformula's 'dframe' takes two or more series that are plain vectors"
        )
    labels = as_character(ctx.call("make.names", names)).data
    return make_frame(zip(labels, (clock.dated(x.bare()) for x in parts), strict=True))


@r_function("aggregate.ts")
def aggregate_series(
    ctx: Context,
    x: Vector,
    nfrequency: float | None = None,
    FUN: Function | None = None,
    ndeltat: float = 1,
    ts_eps: Unsupported = None,
    *,
    dots: LazyDots,
) -> Vector:
    """Summarise runs of rows, by default in their sum, to give a series of lower frequency."""
    if ndeltat <= 0:
        raise RError("'ndeltat' must be positive")
    clock, rate = Clock.of(x), nfrequency or 1 / ndeltat
    if rate == clock.frequency:
        return x
    size = round(clock.frequency / rate) if math.isfinite(rate) else 0
    if size < 1 or abs(clock.frequency / rate - size) > TOLERANCE:
        raise RError(f"cannot change frequency from {clock.frequency:g} to {rate:g}")
    count = clock.length // size
    if not count:
        raise RError("'ts' object must have one or more observations")
    runs = rows_of(x, np.arange(count * size)).data.reshape(-1, size)
    reduce = total if FUN in (None, find_builtin("sum")) else FUN is find_builtin("mean") and mean
    if reduce and isinstance(x, Double) and not len(dots):
        results: RValue = Double(reduce(runs, axis=1))
    else:
        each = [ctx.call(FUN or "sum", x.like(run), *dots.unnamed, **dots.named) for run in runs]
        results = ctx.call("unlist", each, **{"use.names": False})
    if not isinstance(results, Vector) or len(results) != len(runs):
        raise UnsupportedError("rformula's aggregate() needs one value for each run of a series")
    shaped = results.with_attributes(rows_of(x, np.arange(count)).attributes)
    return Clock.starting(clock.start, count, rate).dated(shaped)


@r_function("diffinv")
def diffinv(x: Double, lag: int = 1, differences: int = 1, xi: Double | None = None) -> RValue:
    """Undo ``diff``, from the first values ``xi``, which are zeros by default."""
    if lag < 1 or differences < 1:
        raise RError("bad value for 'lag' or 'differences'")
    if x.dim:
        raise UnsupportedError("rformula's diffinv() takes no matrix")
    first = np.zeros(lag * differences) if xi is None else xi.data
    if len(first) != lag * differences:
        raise RError("'xi' does not have the right length")
    starts, values = [first], as_double(x).data
    for _ in range(differences - 1):
        starts.append(starts[-1][lag:] - starts[-1][:-lag])
    for start in reversed(starts):
        values = np.concatenate([start[:lag], values])
        for season in range(lag):
            values[season::lag] = np.cumsum(values[season::lag])
    if not x.inherits("ts"):
        return Double(values)
    clock = Clock.of(x)
    return clock._replace(start=clock.shifted(-len(first)).start).series(values)


@r_function("na.contiguous", generic=True)
def longest_whole_stretch(object: Atomic) -> Vector:
    """The longest run of rows without a missing value; of equal ones, the first."""
    refuse_factor(object)
    count = row_count(object)
    is_whole = ~object.is_na().reshape(-1, count or 1).any(axis=0)
    if not len(object) or not is_whole.any():
        raise RError("all times contain an NA")
    starts, ends = np.flatnonzero(np.diff(np.pad(is_whole, 1))).reshape(-1, 2).T
    rows = np.arange(starts[longest := (ends - starts).argmax()], ends[longest])
    if len(rows) == count:
        return object
    omitted = one_based(np.setdiff1d(np.arange(count), rows)).with_attr("class", to_value("omit"))
    part = named_rows(object, rows).with_attr("na.action", omitted)
    clock = Clock.of(object)
    start, end = clock.times()[rows[[0, -1]]]
    return Clock(start, end, clock.frequency).dated(part) if object.attr("tsp") else part
