"""Building and rearranging matrices and arrays."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.coercion import as_double
from rformula.values.context import warn
from rformula.values.errors import RError
from rformula.values.indexing.extraction import take
from rformula.values.operators.recycling import recycle
from rformula.values.sequences import check_length
from rformula.values.vectors import Character, Integer, List, Logical, Vector


def shape_attributes(
    dim: Sequence[int],
    labels: Sequence[RValue | None] = (),
    titles: Sequence[str | None] | None = None,
    *,
    always: bool = False,
) -> Attributes:
    """``dim``, and ``dimnames`` if there are any labels or titles, or ``always``."""
    attributes: Attributes = {"dim": Integer.of(dim)}
    stored = [names if names is not None and len(names) else NULL for names in labels]
    if always or titles is not None or any(names is not NULL for names in stored):
        attributes["dimnames"] = List.of(stored, titles)
    return attributes


def titles_of(array: RValue) -> list[str | None] | None:
    """``names(dimnames(array))``."""
    stored = array.attr("dimnames")
    return stored.names if isinstance(stored, List) else None


def axis_attributes(array: Vector, axes: Sequence[int]) -> Attributes:
    """``dim`` and ``dimnames`` for those axes of the array."""
    positions = np.array(axes, np.intp)
    stored = ((name, array.attr(name)) for name in ("dim", "dimnames"))
    return {name: take(value, positions) for name, value in stored if isinstance(value, Vector)}


def axes_of(
    array: Vector, margin: RValue, complaint: str | None = None, *, negatives: bool = False
) -> list[int]:
    """Zero-based axes from their numbers or titles; ``negatives`` may name those left out."""
    count = len(array.dim or ())
    if isinstance(margin, Character):
        titles = titles_of(array)
        if titles is None:
            raise RError(complaint or "'X' must have named dimnames")
        if not set(margin.data) <= set(titles):
            raise RError(complaint or "not all elements of 'MARGIN' are names of dimensions")
        return [titles.index(title) for title in margin.data]
    is_numeric = not isinstance(margin, Logical) and not margin.inherits("factor")
    numbers = as_double(margin).data.tolist() if is_numeric else []
    if numbers and negatives and all(-count <= number < 0 for number in numbers):
        numbers = [number for number in range(1, count + 1) if -number not in numbers]
    axes = [int(number) - 1 for number in numbers if 1 <= number < count + 1]
    if not axes or len(set(axes)) < len(numbers):
        raise RError(complaint or "'MARGIN' does not match dim(X)")
    return axes


def filled(vector: Vector, dim: Sequence[int]) -> Array:
    """The data recycled to fill an array; NA if there are none."""
    cells = check_length(math.prod(dim))
    return recycle(vector.data, cells) if len(vector) else vector.bare().missing(cells).data


def make_matrix(vector: Vector, rows: int | None, columns: int | None, by_row: bool) -> Vector:
    """``matrix``; an extent that is None follows from the other."""
    length = len(vector)
    if length and 0 in (rows, columns) and None in (rows, columns):
        raise RError("nr = 0 for non-null data" if rows == 0 else "nc = 0 for non-null data")
    if rows is None:
        columns = 1 if columns is None else columns
        rows = -(-length // max(columns, 1))
    elif columns is None:
        columns = -(-length // max(rows, 1))
    if length > 1:
        _warn_of_misfit(length, rows, columns)
    data = filled(vector, (rows, columns))
    if by_row:
        data = data.reshape(rows, columns).ravel(order="F")
    return vector.like(data, shape_attributes((rows, columns)))


def _warn_of_misfit(length: int, rows: int, columns: int) -> None:
    cells = rows * columns
    if not cells:
        warn("non-empty data for zero-extent matrix")
    elif cells % length:
        for name, extent in (("rows", rows), ("columns", columns)):
            if max(length, extent) % min(length, extent):
                return warn(
                    f"data length [{length}] is not a sub-multiple or multiple of the number of "
                    f"{name} [{extent}]"
                )
        warn(f"data length differs from size of matrix: [{length} != {rows} x {columns}]")


def as_column(vector: Vector) -> Vector:
    """``as.matrix`` of what is not a frame: any other shape becomes one column."""
    if len(vector.dim or ()) == 2:
        return vector
    names = vector.names_vector
    return vector.like(
        vector.data, shape_attributes((len(vector), 1), [names, None], always=bool(names))
    )


def permuted(array: Vector, axes: Sequence[int]) -> Vector:
    """``aperm``."""
    return array.like(array.shaped().transpose(axes).ravel(order="F"), axis_attributes(array, axes))


def transposed(vector: Vector) -> Vector:
    """``t``: a vector becomes one row, and attributes beyond the shape stay."""
    others = drop_attributes(vector, *SHAPE_ATTRIBUTES) or {}
    if len(vector.dim or ()) > 2:
        raise RError("argument is not a matrix")
    if len(vector.dim or ()) == 2:
        turned = permuted(vector, (1, 0))
        return turned.with_attributes(others | (turned.attributes or {}))
    titles, names = titles_of(vector), vector.names_vector
    shape = shape_attributes(
        (1, len(vector)), [None, names], titles and ["", *titles], always=bool(names)
    )
    return vector.like(vector.data, others | shape)


def margin_rows(array: Vector, axes: Sequence[int]) -> Array:
    """The data with one row for each cell of the margin, both in R's order."""
    dim = array.dim or ()
    others = [axis for axis in range(len(dim)) if axis not in axes]
    sizes = [math.prod(dim[axis] for axis in part) for part in (axes, others)]
    return array.shaped().transpose([*axes[::-1], *others[::-1]]).reshape(sizes)
