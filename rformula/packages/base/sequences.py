"""Sequences and repetitions."""

import math

import numpy as np

from rformula.packages.base.conditions import disregard
from rformula.runtime.binding import CallSite, Dots, Unread, r_function
from rformula.runtime.frames import renamed
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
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
    as_double,
    as_integer,
    warn,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import take
from rformula.values.sequences import (
    check_length,
    colon,
    is_whole,
    one_to,
    repeated,
    spaced,
    stepped,
)

_SELF_REPEATING = ("Date", "POSIXct", "difftime", "noquote")
_ONE = Integer.of([1])


def _end_point(value: RValue) -> float:
    if not len(value):
        raise RError("argument of length 0")
    if len(value) > 1:
        warn(f"numerical expression has {len(value)} elements: only the first used")
    number = float(as_double(value).data[0]) if isinstance(value, Atomic) else math.nan
    if number != number:
        raise RError("NA/NaN argument")
    return number


@r_function(":")
def colon_operator(ctx: Context, from_: RValue, to: RValue) -> RValue:
    """The numbers from one to another in steps of one, or the crossing of two factors."""
    if from_.attributes and is_factor(from_) and is_factor(to):
        if len(from_) != len(to):
            raise RError("unequal factor lengths")
        return ctx.call("interaction", from_, to, sep=":", **{"lex.order": True})
    return colon(_end_point(from_), _end_point(to))


@r_function("seq_len")
def seq_len(length_out: RValue) -> Integer:
    if len(length_out) != 1:
        warn("first element used of 'length.out' argument")
    count = (Double.missing() if isinstance(length_out, List) else as_double(length_out)).data[:1]
    if not len(count) or not 0 <= count[0] < math.inf:
        raise RError("argument must be coercible to non-negative integer")
    return one_to(int(count[0]))


@r_function("seq_along")
def seq_along(ctx: Context, along_with: RValue) -> Integer:
    if along_with.is_object:
        return one_to(int(as_double(ctx.call("length", along_with)).data[0]))
    return one_to(len(along_with))


def _scalar(name: str, value: RValue) -> float | None:
    if value is MISSING:
        return None
    if len(value) != 1:
        raise RError(f"'{name}' must be of length 1")
    if name == "by" and isinstance(value, Character):
        raise RError("non-numeric argument to binary operator")
    number = float(as_double(value).data[0])
    if not math.isfinite(number) and name != "by":
        raise RError(f"'{name}' must be a finite number")
    return number


@r_function("seq", generic=True)
@r_function("seq.int")
def seq(
    ctx: Context,
    site: CallSite,
    from_: RValue = MISSING,
    to: RValue = MISSING,
    by: RValue = MISSING,
    length_out: RValue = MISSING,
    along_with: RValue = MISSING,
    *,
    dots: Dots,
) -> Vector:
    """A regular sequence from any three of its start, end, step and length."""
    if len(dots):
        disregard(ctx, deparse_line(renamed(site.call, "seq.default")), dots)
    count = _wanted_length(length_out) if along_with is MISSING else len(along_with)
    if to is MISSING and by is MISSING:
        if from_ is MISSING:
            return one_to(1 if count is None else count)
        if count is None:
            is_end = len(from_) == 1 and isinstance(from_, Integer | Double)
            return colon(1, _scalar("from", from_) or 0) if is_end else one_to(len(from_))
    if isinstance(by, Character) and (to.inherits("Date") or to.inherits("POSIXt")):
        raise UnsupportedError("rformula's seq() up to a time takes a time as 'from'")
    if count is not None or by is not MISSING:
        _check_operands(site.name, (from_, to, by), count)
    start, end, step = _scalar("from", from_), _scalar("to", to), _scalar("by", by)
    stated = [x for x in (from_, to, by) if x is not MISSING]
    is_integer = all(isinstance(x, Integer | Logical) for x in stated)
    if count is not None:
        values = _counted(start, end, step, count)
        if by is MISSING and not (len(stated) == 2 and (count <= 2 or start == end)):
            is_integer &= along_with is not MISSING or isinstance(length_out, Integer)
        is_integer = (is_integer and stated != [by]) or site.name == "seq.int" or not count
        is_integer &= all(map(is_whole, [*values[:2], *values[-1:]]))
        return (Integer if is_integer else Double).of(values)
    start, end = 1 if start is None else start, 1 if end is None else end
    if step is None:
        return colon(start, end)
    is_integer = isinstance(from_, Integer) if start == end else is_integer and len(stated) == 3
    is_integer |= site.name == "seq.int" and isinstance(by, Logical) and is_whole(start)
    result = (Integer if is_integer else Double).of(stepped(start, end, step))
    return (
        result.with_attr("names", from_.attr("names") or by.attr("names"))
        if len(result) == 1
        else result
    )


def _check_operands(function: str, operands: tuple[RValue, ...], count: int | None) -> None:
    """R does arithmetic on ``from``, ``to`` and ``by`` as they are given."""
    has_factor = any(map(is_factor, operands))
    if has_factor and count is None:
        raise RError("invalid '(to - from)/by'", hint="A factor is not a number.")
    unchecked = operands if function == "seq.int" else operands[2:]
    if has_factor or (count is not None and any(len(x) != 1 for x in unchecked)):
        raise UnsupportedError("rformula's seq() needs single numbers for 'from', 'to' and 'by'")


def _wanted_length(value: RValue) -> int | None:
    if value is MISSING:
        return None
    if isinstance(value, Character):
        raise RError("non-numeric argument to mathematical function")
    length_out = as_double(value)
    if not len(length_out):
        raise RError("'length.out' must be of length 1")
    if len(length_out) > 1:
        warn("first element used of 'length.out' argument")
    if not 0 <= length_out.data[0] < math.inf:
        raise RError("'length.out' must be a non-negative number")
    return check_length(math.ceil(length_out.data[0]))


def _counted(start: float | None, end: float | None, step: float | None, count: int) -> np.ndarray:
    if start is not None and end is not None:
        if step is not None:
            raise RError("too many arguments")
        return spaced(start, end, count)
    offsets = np.arange(count, dtype=float) * (1 if step is None else step)
    return (1 if start is None else start) + offsets if end is None else end - offsets[::-1]


@r_function("sequence", generic=True)
def sequence(nvec: Vector, from_: Vector = _ONE, by: Vector = _ONE) -> Integer:
    """Sequences of the given lengths, one after another."""
    lengths = as_integer(nvec).data
    if (lengths < 0).any():
        raise RError("'lengths' must be a vector of non-negative integers")
    for name, part in (("from", from_), ("by", by)):
        if len(lengths) and not len(part):
            raise RError(f"'{name}' has length 0, but not 'lengths'")
        if as_integer(part).is_na()[: len(lengths)].any():
            raise RError(f"'{name}' contains NAs")
    check_length(lengths.sum(dtype=float))
    starts, steps = (np.resize(as_integer(part).data, len(lengths)) for part in (from_, by))
    within = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return Integer.of(np.repeat(starts, lengths) + within * np.repeat(steps, lengths))


def _count(name: str, value: RValue) -> int | None:
    if value is MISSING:
        return None
    if len(value) != 1:
        warn(f"first element used of '{name}' argument")
    number = as_double(value).data[:1]
    if not len(number) or not math.isfinite(number[0]):
        return None
    if number[0] < 0:
        raise RError(f"invalid '{name}' argument")
    return int(number[0])


def _repeat(x: RValue, times: RValue, length: int | None, each: int | None) -> RValue:
    if not isinstance(x, Vector):
        raise RError(f"attempt to replicate an object of type '{x.type_name}'")
    counts = np.ones(1) if times is MISSING else np.trunc(as_double(times).data)
    if not len(x):
        if not length:
            return x
        padded = take(x, np.full(check_length(length), -1))
        return _with_class_of(x, padded.with_names([""] * length) if x.names_vector else padded)
    if each == 0 and length:
        raise RError("invalid 'each' argument")
    each = 1 if each is None else each
    if not x.attributes:
        return x.like(repeated(x.data, counts, each, length))
    return _with_class_of(x, take(x, repeated(np.arange(len(x)), counts, each, length)))


def _with_class_of(x: Vector, result: Vector) -> Vector:
    if any(map(x.inherits, _SELF_REPEATING)):
        others = drop_attributes(x, *SHAPE_ATTRIBUTES) or {}
        return result.with_attributes((result.attributes or {}) | others)
    return result


@r_function("rep", "rep.default", internal=True)
def rep(
    x: RValue = NULL,
    times: RValue = MISSING,
    length_out: RValue = MISSING,
    each: RValue = MISSING,
    *,
    _: Unread,
) -> RValue:
    length, copies = _count("length.out", length_out), _count("each", each)
    if x is NULL and length:
        warn("'x' is NULL so the result will be NULL")
    return x if x is NULL else _repeat(x, times, length, copies)


def _unnamed(x: RValue, repeats: RValue) -> RValue:
    """A class's own ``rep`` keeps the names."""
    is_kept = any(map(x.inherits, ("factor", *_SELF_REPEATING)))
    return repeats if is_kept else repeats.with_attr("names", None)


@r_function("rep.int")
def rep_int(x: RValue, times: RValue) -> RValue:
    return _unnamed(x, _repeat(x, times, None, None))


@r_function("rep_len")
def rep_len(x: RValue, length_out: RValue) -> RValue:
    lengths = as_double(length_out).data
    if len(lengths) != 1 or not 0 <= lengths[0] < math.inf:
        raise RError("invalid 'length.out' value")
    if x is NULL and lengths[0]:
        raise RError("cannot replicate NULL to a non-zero length")
    repeats = x if x is NULL else _repeat(x, MISSING, int(lengths[0]), None)
    return _unnamed(x, repeats) if len(x) else repeats
