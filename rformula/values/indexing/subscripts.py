"""From R's subscripts to zero-based positions. A position of -1 stands for an NA subscript."""

import math
from typing import NamedTuple

import numpy as np

from rformula.values.attributes import dimnames_of
from rformula.values.base import NULL, Array, RValue
from rformula.values.errors import RError
from rformula.values.language import MISSING, Symbol
from rformula.values.operators.recycling import recycle
from rformula.values.vectors import NA_LOGICAL, Character, Double, Integer, Logical, Vector

_FEW = 16
_LOGICAL_NA_BYTE = np.int8(NA_LOGICAL).tobytes()
_FEW_NAMES = 4  # up to here, scanning the names beats building a table of them


class Selection(NamedTuple):
    positions: Array
    extent: int
    """The length needed to hold every position, and at least the present length."""
    new_names: list[str | None]
    """Names that were not found, in the order of the positions they get past the end."""


def out_of_bounds(*, storing: bool = False) -> RError:
    return RError(
        f"{'[[ ]] ' * storing}subscript out of bounds", classes=("subscriptOutOfBoundsError",)
    )


def select(index: RValue, length: int, names: Character | None = None) -> Selection:
    """What one subscript picks from a vector or a dimension of that length."""
    if isinstance(index, (Integer, Double)):
        if 0 < len(index.data) <= _FEW:  # NumPy's reductions cost more than looking at each
            numbers = index.data.tolist()
            if all(1 <= number <= length for number in numbers):
                return Selection(np.array([int(number) - 1 for number in numbers]), length, [])
        positions = _numeric_positions(index, length)
        return Selection(positions, max(length, int(positions.max(initial=-1)) + 1), [])
    if isinstance(index, Logical):
        extent = max(length, len(index))
        flags = recycle(index.data, extent) if len(index) else index.data
        positions = flags.nonzero()[0]
        if _LOGICAL_NA_BYTE in flags.tobytes():
            positions[flags[positions] == NA_LOGICAL] = -1
        return Selection(positions, extent, [])
    if isinstance(index, Character):
        return _named_positions(index.data.tolist(), length, names)
    if index is MISSING or index is NULL:
        return Selection(np.arange(length if index is MISSING else 0), length, [])
    raise RError(f"invalid subscript type '{index.type_name}'")


def _numeric_positions(index: Integer | Double, length: int) -> Array:
    data = index.data
    if not len(data) or (data.min() >= 1 and data.max() < 2**53):
        return data.astype(np.int64) - 1
    na = index.is_na() | np.isinf(data)
    numbers = (
        np.where(na, 0, data).clip(-(2**53), 2**53) if index.rank > 2 else np.where(na, 0, data)
    )
    numbers = numbers.astype(np.int64)
    if numbers.min() < 0:
        if na.any() or numbers.max() > 0:
            raise RError("only 0's may be mixed with negative subscripts")
        keep = np.ones(length + 1, bool)
        keep[-numbers[numbers >= -length]] = False
        return keep[1:].nonzero()[0]
    positions: Array = numbers[(numbers != 0) | na] - 1
    return positions


def _named_positions(wanted: list[str | None], length: int, names: Character | None) -> Selection:
    known = [] if names is None else names.data.tolist()
    if len(wanted) <= _FEW_NAMES:
        places = {name: known.index(name) for name in wanted if name in known}
    else:
        places = dict(zip(reversed(known), range(len(known) - 1, -1, -1), strict=True))
    positions, new_names = [], list[str | None]()
    for name in wanted:
        if not name or name not in places:  # "" and NA never match, not even themselves
            places[name] = length + len(new_names)
            new_names.append(name)
        positions.append(places[name])
    return Selection(np.array(positions, np.int64), length + len(new_names), new_names)


def select_along(index: RValue, length: int, names: Character | None = None) -> Array:
    """Positions along one dimension of an array, which cannot stretch."""
    selection = select(index, length, names)
    if selection.extent > length:
        too_long = isinstance(index, Logical)
        raise RError("(subscript) logical subscript too long") if too_long else out_of_bounds()
    return selection.positions


def select_cells(array: Vector, indices: list[RValue]) -> tuple[Array, list[Array]]:
    """For ``array[i, j, ...]``: the cells in column-major order, and the positions on each axis."""
    dim = array.dim or ()
    axes = []
    for index, extent, names in zip(indices, dim, dimnames_of(array), strict=True):
        if isinstance(index, Character) and array.attr("dimnames") is None:
            raise RError("no 'dimnames' attribute for array")
        axes.append(select_along(index, extent, names))
    cells, stride = np.zeros(1, np.int64), 1
    for positions, extent in zip(axes, dim, strict=True):
        offsets = np.where(positions < 0, -len(array) - 1, positions * stride)
        cells = np.add.outer(offsets, cells).ravel()
        stride *= extent
    return np.maximum(cells, -1), axes


def select_elements(vector: Vector, index: RValue) -> Selection:
    """For ``vector[index]``, where a matrix with a column for each dimension names cells."""
    if isinstance(index, Integer | Double | Character) and index.attributes:
        dim, index_dim = vector.dim, index.dim
        if dim and index_dim and len(index_dim) == 2 and index_dim[1] == len(dim):
            return Selection(_matrix_positions(vector, index), len(vector), [])
    names = vector.names_vector if isinstance(index, Character) else None
    return select(index, len(vector), names)


def _matrix_positions(array: Vector, index: Vector) -> Array:
    columns = index.shaped()
    if not isinstance(index, Character):
        known = ~index.is_na().reshape(columns.shape, order="F")
        if ((columns < 0) & known).any():
            raise RError("negative values are not allowed in a matrix subscript")
        columns = columns[~(columns == 0).any(axis=1)]
    cells, na, stride = np.zeros(len(columns), np.int64), np.zeros(len(columns), bool), 1
    for column, extent, names in zip(columns.T, array.dim or (), dimnames_of(array), strict=True):
        positions = select_along(index.like(column), extent, names)
        na |= positions < 0
        cells += positions * stride
        stride *= extent
    return np.where(na, -1, cells)


def single_position(
    index: RValue,
    length: int,
    names: Character | None,
    *,
    partial: bool = False,
    storing: bool = False,
) -> int | None:
    """The position for ``[[index]]``, perhaps past the end; None for NA or an unknown name."""
    if index is MISSING:
        raise RError("missing subscript")
    if isinstance(index, Symbol):
        index = Character.of([index.name])
    if len(index) > 1:
        raise wrong_count("more", "vectorIndex")
    if not len(index):
        raise wrong_count("less", "OneIndex" if storing else "get1index")
    if isinstance(index, Character):
        return name_position(index.data[0], names, partial=partial)
    if not isinstance(index, Logical | Integer | Double):
        raise RError(f"invalid subscript type '{index.type_name}'")
    number, is_real = index.data.item(0), isinstance(index, Double)
    # In storing, R takes an integer NA for the negative number that encodes it.
    if number == math.inf or (index.is_na()[0] and (is_real or not storing)):
        return None
    if number >= 1:
        return int(number) - 1
    if length == 2 and -3 < number <= -1:
        return 2 + int(number)
    if is_real and not storing and number <= -1:
        raise RError("invalid negative subscript in get1index <real>")
    real_place = "OneIndex <real>" if storing else "get1index <real>"
    amount = "less" if number > -1 or length < 2 else "more"
    raise wrong_count(amount, real_place if is_real else "integerOneIndex")


def wrong_count(amount: str, place: str) -> RError:
    """R's message, which names the routine that found the fault."""
    return RError(f"attempt to select {amount} than one element in {place}")


def name_position(name: str | None, names: Character | None, *, partial: bool) -> int | None:
    if names is None or not name:
        return None
    known: list[str | None] = names.data.tolist()
    if name in known:
        return known.index(name)
    if not partial:
        return None
    starts = [place for place, full in enumerate(known) if full and full.startswith(name)]
    return starts[0] if len(starts) == 1 else None
