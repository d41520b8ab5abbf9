"""The first or last part of a vector, matrix or frame."""

import numpy as np

from rformula.runtime.binding import Unread, Unsupported, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Function,
    List,
    Number,
    RError,
    RValue,
    as_double,
    as_integer,
)
from rformula.values.attributes import dimnames_of
from rformula.values.dispatching import dim_of, elements_at, length_of, one_based
from rformula.values.frames import row_count
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.sequences import spaced

_SIX = Double.of([6])


def _end_positions(extent: int, count: float, from_end: bool) -> Array:
    kept = min(count, extent) if count >= 0 else max(extent + count, 0)
    return (
        np.arange(extent - np.ceil(kept), extent, dtype=int) if from_end else np.arange(int(kept))
    )


@r_function("head", generic=True)
@r_function("head.matrix")
def head(ctx: Context, x: RValue, n: RValue = _SIX, *, _: Unread) -> RValue:
    """The first n elements or rows; with a negative n, all but that many."""
    return _end(ctx, x, n, from_end=False, is_numbered=False)


@r_function("tail", generic=True)
def tail(
    ctx: Context,
    x: RValue,
    n: RValue = _SIX,
    keepnums: bool = False,
    addrownums: Unsupported = None,
    *,
    _: Unread,
) -> RValue:
    """The last n elements or rows; with a negative n, all but that many."""
    return _end(ctx, x, n, from_end=True, is_numbered=keepnums)


@r_function("tail.matrix", "tail.array", "tail.table")
def tail_of_array(
    ctx: Context,
    x: RValue,
    n: RValue = _SIX,
    keepnums: bool = True,
    addrownums: Unsupported = None,
    *,
    _: Unread,
) -> RValue:
    """Rows without names are labelled with their places in the whole."""
    return _end(ctx, x, n, from_end=True, is_numbered=keepnums)


def end_counts(n: RValue) -> Array:
    """The ``n`` of ``head`` and ``tail``, checked."""
    if not (isinstance(n, Number) or n is NULL) or n.inherits("factor"):
        raise RError("invalid 'n' - must be numeric, possibly NA.")
    counts = as_double(n)
    if counts.is_na().all():
        raise RError("invalid 'n' - must contain at least one non-missing element, got none.")
    return counts.data


def _end(ctx: Context, x: RValue, n: RValue, *, from_end: bool, is_numbered: bool) -> RValue:
    if isinstance(x, Function):
        lines = ctx.call("as.matrix", ctx.call("deparse", x))
        labels = List.of([Character.of(map(str, range(1, len(lines) + 1))), Character.of([""])])
        lines = lines.with_attr("dimnames", labels)
        return ctx.call("noquote", _end(ctx, lines, n, from_end=from_end, is_numbered=False))
    counts = end_counts(n).tolist()
    dim = dim_of(ctx, x) or (length_of(ctx, x),)
    if len(counts) > len(dim):
        raise RError(
            f"invalid 'n' - must have length one when dim(x) is NULL, got {len(counts)}"
            if len(dim) == 1
            else "invalid 'n' - length(n) must be <= length(dim(x)), "
            f"got {len(counts)} > {len(dim)}"
        )
    chosen = {
        axis: _end_positions(dim[axis], count, from_end)
        for axis, count in enumerate(counts)
        if count == count
    }
    if len(dim) == 1 and x.attr("dim") is None:
        part: RValue = elements_at(ctx, x, chosen[0])
    else:
        indices = [one_based(chosen[k]) if k in chosen else MISSING for k in range(len(dim))]
        part = ctx.call("[", x, *indices, drop=False)
    if x.inherits("ts"):
        return _as_stretch(x, part, chosen.get(0, np.arange(dim[0])))
    is_numbered = is_numbered and len(dim) > 1 and x.attr("dim") is not None
    return _numbered(part, chosen, dim) if is_numbered else part


def _as_stretch(series: RValue, part: RValue, rows: Array) -> RValue:
    """The part as a series over the times of its rows."""
    if (times := series.attr("tsp")) is None:
        return part
    if not len(rows):
        raise RError("missing value where TRUE/FALSE needed", hint="A series cannot be empty.")
    start, end, frequency = as_double(times).data
    ends = spaced(start, end, row_count(series))[rows[[0, -1]]]
    part = part.with_attr("tsp", Double.of([*ends, frequency]))
    return part.with_attr("class", series.attr("class"))


def _numbered(part: RValue, chosen: dict[int, Array], dim: tuple[int, ...]) -> RValue:
    """Label unlabelled rows and columns with their places in the whole."""
    labels = dimnames_of(part)
    for axis, positions in chosen.items():
        if labels[axis] is None and len(positions):
            texts = [("[{},]", "[,{}]", "{}")[min(axis, 2)].format(p + 1) for p in positions]
            labels[axis] = Character.of([text.rjust(len(texts[-1])) for text in texts])
    shape = shape_attributes(
        as_integer(part.attr("dim") or NULL).data.tolist(), labels, titles_of(part), always=True
    )
    return part.with_attributes((part.attributes or {}) | shape)
