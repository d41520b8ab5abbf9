"""How plyr puts the results for each piece together, as a frame or an array.

The pieces' labels are a frame with a row for each, which may have no columns.
"""

import itertools
from typing import Any

import numpy as np

from rformula.tidy.pivoting import axis_of
from rformula.values import NULL, Atomic, Character, Context, List, Logical, RError, RValue, Vector
from rformula.values.attributes import dimnames_of
from rformula.values.combination import combine
from rformula.values.dispatching import texts_of
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_frame,
    row_count,
    take_column_rows,
    without_names,
)
from rformula.values.frames.binding import filled_rows, stack_column
from rformula.values.frames.construction import matrix_piece
from rformula.values.matrices.arrays import shape_attributes, titles_of


def _vector_rows(ctx: Context, results: list[Any]) -> List:
    """A row for each result; the first one names the columns."""
    if len({*map(len, results)}) > 1:
        raise RError("Results do not have equal lengths")
    first, numbers = results[0], itertools.count(1)
    names = [name or f"V{next(numbers)}" for name in first.names or [""] * len(first)]
    plain = [x.bare() if x.inherits("table") else without_names(x) for x in results]
    cells, starts = stack_column(ctx, plain, plain[0]), np.arange(len(results)) * len(names)
    return make_frame(
        [(name, take_column_rows(cells, starts + at)) for at, name in enumerate(names)],
        len(results),
    )


def _matrix_frame(ctx: Context, matrix: Vector) -> List:
    frame = matrix_piece(ctx, matrix)
    return frame.with_names(frame.names or [str(place + 1) for place in range(len(frame))])


def results_frame(ctx: Context, results: List, labels: List) -> List:
    """The results' rows beside their labels. A result of NULL has no rows."""
    kept = np.flatnonzero([result is not NULL for result in results.data])
    parts = results.data[kept].tolist()
    if not parts:
        return make_frame({})
    if all(isinstance(x, Atomic) and not is_table_shaped(x) for x in parts):
        body = _vector_rows(ctx, parts)
    elif all(map(is_frame, parts)) or all(
        isinstance(x, Atomic) and is_table_shaped(x) for x in parts
    ):
        body = filled_rows(ctx, [x if is_frame(x) else _matrix_frame(ctx, x) for x in parts])
        kept = np.repeat(kept, [*map(row_count, parts)])
    else:
        raise RError("Results must be all atomic, or all data frames")
    keys = [
        (name, take_column_rows(x, kept))
        for name, x in labels.items()
        if name not in column_names(body)
    ]
    return make_frame([*keys, *body.items()], len(kept))


def results_array(ctx: Context, results: List, labels: List) -> RValue:
    """A dimension for each label, and then those of a result."""
    if not len(results):
        return Logical.of([])
    first: Any = results.element(0)
    if any(len(x) != len(first) or not isinstance(x, Vector) or is_frame(x) for x in results.data):
        raise RError("Results must have the same dimensions.")
    axes = [axis_of(labels, [name]) for name in column_names(labels)]
    outer = [axis.size for axis in axes] or [len(results)]
    sources = np.full(outer, -1)
    sources[tuple(axis.codes for axis in axes) or slice(None)] = np.arange(len(results))
    starts = sources.ravel("F") * len(first)
    places = np.where(starts < 0, -1, starts + np.arange(len(first))[:, None])
    cells = take_column_rows(combine(results.data.tolist(), use_names=False), places.ravel())
    inner = first.dim or (len(first),)
    names: list[Any] = [texts_of(ctx, axis.keys[0]) for axis in axes] or [None]
    for given, extent in zip(dimnames_of(first) or [first.names_vector], inner, strict=True):
        names.append(given or Character.of(str(place + 1) for place in range(extent)))
    titles = [*column_names(labels), *(titles_of(first) or [""] * len(inner))] if axes else None
    extents = [*outer, *inner]
    kept = [axis for axis, extent in enumerate(extents) if extent != 1] or [-1]
    if len(cells) == 1 and not first.names and axes:
        return cells
    if len(kept) == 1:
        return cells.with_attr("names", names[kept[0]])
    return cells.with_attributes(
        shape_attributes(
            [extents[at] for at in kept],
            [names[at] for at in kept],
            titles and [titles[at] for at in kept],
        )
    )
