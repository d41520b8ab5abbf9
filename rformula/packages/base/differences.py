"""Differences between neighbours, and runs of equal ones."""

import numpy as np

from rformula.runtime.binding import Unread, r_function
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.attributes import drop_attributes
from rformula.values.dispatching import one_based
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import subset, take
from rformula.values.operators.arithmetic import arithmetic


@r_function("diff", generic=True)
def diff(ctx: Context, x: RValue, lag: int = 1, differences: int = 1, *, _: Unread) -> RValue:
    """Each element, or row, less the one ``lag`` before it, taken ``differences`` times."""
    if lag < 1 or differences < 1:
        raise RError("'lag' and 'differences' must be integers >= 1")
    is_matrix = len(x.attr("dim") or ()) == 2
    if lag * differences >= (row_count(x) if is_matrix else len(x)):
        return ctx.call("[", x, Integer.of([]))
    result = x.with_attributes(drop_attributes(x, "class", "levels"))
    for _step in range(differences):
        if isinstance(result, Vector) and not result.attributes:
            later, earlier = result.like(result.data[lag:]), result.like(result.data[:-lag])
            result = arithmetic("-", later, earlier)
            continue
        rows = np.arange(row_count(result) if is_matrix else len(result))
        ends = [[one_based(part), *[MISSING] * is_matrix] for part in (rows[lag:], rows[:-lag])]
        result = arithmetic("-", *(subset(result, end, drop=not is_matrix) for end in ends))
    if x.inherits("ts") and (times := x.attr("tsp")):
        end, frequency = as_double(times).data[1:]
        start = end - (row_count(result) - 1) / frequency
        result = result.with_attr("names", None).with_attr(
            "tsp", Double.of([start, end, frequency])
        )
    return result.with_attr("class", x.attr("class"))


@r_function("rle")
def rle(x: RValue) -> List:
    """The lengths and values of the runs of equal elements. Each NA is a run of its own."""
    if isinstance(x, List) and len(x) < 2 and not x.is_object:
        raise UnsupportedError("rformula's rle() does not support lists")
    if not isinstance(x, Atomic) or set(x.attributes or ()) - {"names"}:
        raise RError("'x' must be a vector of an atomic type")
    is_end = np.append(x.data[1:] != x.data[:-1], True)[: len(x)] | x.is_na()
    ends, names = np.flatnonzero(is_end), x.names
    lengths = Integer.of(np.diff(ends, prepend=-1))
    if names:  # R's lengths carry the name of the element after each run
        lengths = lengths.with_names([[*names, ""][end + 1] for end in ends])
    return List.named({"lengths": lengths, "values": take(x, ends)}, ["rle"])


@r_function("inverse.rle")
def inverse_rle(ctx: Context, x: List) -> RValue:
    lengths, values = x.get("lengths"), x.get("values")
    if lengths is None or values is None or len(lengths) != len(values):
        raise RError("invalid 'rle' structure")
    return ctx.call("rep.int", values, lengths)


@r_function("print.rle", visibility="invisible")
def print_rle(ctx: Context, x: List, digits: int | None = None, prefix: str = "") -> List:
    options = {"give.length": True, "digits.d": digits or ctx.option("digits")}
    ctx.write(f"{prefix}Run Length Encoding\n")
    for label, name in (("lengths", "lengths"), ("values ", "values")):
        ctx.write(f"{prefix}  {label}:")
        ctx.call("str", x.get(name) or NULL, **options)
    return x
