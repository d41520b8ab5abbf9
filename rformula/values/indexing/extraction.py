"""``x[i]``, ``x[[i]]`` and ``x$name`` without S3 dispatch."""

from typing import Any

import numpy as np

from rformula.values.attributes import dimnames_of, drop_attributes, keep_attributes
from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.environments import Environment
from rformula.values.errors import RError
from rformula.values.indexing.subscripts import (
    name_position,
    out_of_bounds,
    select_cells,
    select_elements,
    single_position,
    wrong_count,
)
from rformula.values.language import MISSING, Call
from rformula.values.vectors import Atomic, Character, Integer, List, Pairlist, Vector

_FEW = 16


def not_subsettable(value: RValue) -> RError:
    return RError(
        f"object of type '{value.type_name}' is not subsettable", classes=("notSubsettableError",)
    )


def take_data(vector: Vector, positions: Array) -> Array:
    """The data at zero-based positions; NA for -1 and for those past the end."""
    data = vector.data
    if len(positions) <= _FEW:
        is_inside = all(0 <= place < len(data) for place in positions.tolist())
    else:
        is_inside = positions.min() >= 0 and positions.max() < len(data)
    if is_inside:
        return data.take(positions) if len(positions) else data[:0].copy()
    present = (positions >= 0) & (positions < len(data))
    taken = np.empty(len(positions), data.dtype)
    taken.fill(vector.na_value)
    taken[present] = data[positions[present]]
    return taken


def take(vector: Vector, positions: Array) -> Vector:
    """``vector[positions + 1]``: keeps names, and a factor's levels."""
    attributes: Attributes = {}
    if vector.attributes:
        if (names := vector.names_vector) is not None:
            attributes["names"] = Character(take_data(names, positions))
        if vector.inherits("factor"):
            attributes |= keep_attributes(vector, "levels", "class", "contrasts") or {}
    data = take_data(vector, positions)
    return List(data, attributes) if type(vector) is Pairlist else vector.like(data, attributes)


def subset(value: RValue, indices: list[RValue], *, drop: bool = True) -> RValue:
    """``value[...]``; an empty subscript is MISSING."""
    if value is NULL:
        return value
    if isinstance(value, Call):
        parts: Any = subset(value.as_list(), indices)
        return Call.from_list(parts) if len(parts) else NULL
    if not isinstance(value, Vector):
        raise not_subsettable(value)
    if not indices or (len(indices) == 1 and indices[0] is MISSING):
        return value
    if len(indices) > 1:
        return _subset_array(value, indices, drop)
    result = take(value, select_elements(value, indices[0]).positions)
    if len(value.dim or ()) == 1 and (len(result) > 1 or not drop):
        labels: Any = value.attr("dimnames")
        shape: Attributes = {"dim": Integer.of([len(result)])}
        if labels is not None:
            shape["dimnames"] = List.of([result.names_vector or NULL], labels.names)
        return result.with_attributes(shape | (drop_attributes(result, "names") or {}))
    return result


def _subset_array(array: Vector, indices: list[RValue], drop: bool) -> Vector:
    if len(indices) != len(array.dim or ()):
        raise RError("incorrect number of dimensions")
    cells, axes = select_cells(array, indices)
    attributes: Attributes = {"dim": Integer.of([len(positions) for positions in axes])}
    if isinstance(stored := array.attr("dimnames"), List):
        labels = [
            Character(take_data(names, positions)) if names and len(positions) else NULL
            for names, positions in zip(dimnames_of(array), axes, strict=True)
        ]
        attributes["dimnames"] = List.of(labels, stored.names)
    if array.inherits("factor"):
        attributes |= keep_attributes(array, "levels", "class") or {}
    result = array.like(take_data(array, cells), attributes)
    return drop_dimensions(result) if drop else result


def drop_dimensions(array: Vector) -> Vector:
    """``drop(array)``: remove the dimensions of extent one."""
    dim = array.dim
    if dim is None or 1 not in dim:
        return array
    kept = [axis for axis, extent in enumerate(dim) if extent != 1]
    labels = dimnames_of(array)
    attributes: Attributes = {}
    if len(kept) > 1:
        attributes["dim"] = Integer.of([dim[axis] for axis in kept])
        stored = array.attr("dimnames")
        if isinstance(stored, List) and any(labels[axis] for axis in kept):
            attributes["dimnames"] = take(stored, np.array(kept))
    else:
        # A single cell keeps a name only if there is no choice.
        candidates = [labels[axis] for axis in kept or range(len(dim))]
        named = [names for names in candidates if names]
        if len(named) == 1:
            attributes["names"] = named[0]
    return array.with_attributes(attributes | (drop_attributes(array, "dim", "dimnames") or {}))


def cell_position(array: Vector, indices: list[RValue], *, storing: bool = False) -> int:
    """The position of ``array[[i, j, ...]]``."""
    dim = array.dim or ()
    if len(indices) != len(dim):
        raise RError(f"{'[[ ]] improper' if storing else 'incorrect'} number of subscripts")
    cell, stride = 0, 1
    for index, extent, names in zip(indices, dim, dimnames_of(array), strict=True):
        if len(index) > 1:
            raise wrong_count("more", "get1index")
        # Only in storing does -1 pick the other of two rows.
        position = single_position(index, extent if storing else max(extent, 3), names)
        if position is None or position >= extent:
            raise out_of_bounds(storing=storing)
        cell += position * stride
        stride *= extent
    return cell


def environment_key(indices: list[RValue]) -> str:
    if len(indices) != 1 or not isinstance(indices[0], Character) or len(indices[0]) != 1:
        raise RError("wrong arguments for subsetting an environment")
    return str(indices[0].data[0] or "NA")


def element(value: RValue, indices: list[RValue], *, exact: bool = True) -> RValue:
    """``value[[...]]``."""
    if indices == [MISSING] or not indices:
        raise RError("missing subscript")
    if value is NULL:
        return value
    if isinstance(value, Environment):
        return value.get(environment_key(indices)) or NULL
    if isinstance(value, Call):
        value = value.as_list()
    if not isinstance(value, Vector):
        raise not_subsettable(value)
    if len(indices) != 1:
        return element_at(value, cell_position(value, indices))
    index = indices[0]
    if isinstance(value, List) and isinstance(index, Atomic) and len(index) > 1:
        return element(descend(value, index)[-1], [index.like(index.data[-1:])], exact=exact)
    position = single_position(index, len(value), value.names_vector, partial=not exact)
    if position is None and isinstance(value, List):
        return NULL
    if position is None or position >= len(value):
        raise out_of_bounds()
    return element_at(value, position)


def descend(nested: RValue, path: Atomic, *, storing: bool = False) -> list[RValue]:
    """What a recursive subscript such as ``[[c(2, 1)]]`` passes through, from ``nested`` on."""
    levels = [nested]
    for depth in range(1, len(path)):
        outer = levels[-1].as_list() if isinstance(levels[-1], Call) else levels[-1]
        if not isinstance(outer, List):
            raise RError(f"recursive indexing failed at level {depth}\n")
        step = path.like(path.data[depth - 1 : depth])
        position = single_position(step, len(outer), outer.names_vector, storing=storing)
        if position is None or position >= len(outer):
            raise RError(f"no such index at level {depth}\n")
        levels.append(outer.element(position))
    return levels


def element_at(vector: Vector, position: int) -> RValue:
    """``vector[[position + 1]]`` for a position known to be inside."""
    if isinstance(vector, List):
        return vector.element(position)
    levels = keep_attributes(vector, "levels", "class") if vector.inherits("factor") else None
    return vector.like(vector.data[position : position + 1].copy(), levels)


def field(value: RValue, name: str) -> RValue:
    """``value$name``, which takes an unambiguous start of a name."""
    if isinstance(value, Call):
        value = value.as_list()
    if isinstance(value, List):
        position = name_position(name, value.names_vector, partial=True)
        return NULL if position is None else value.element(position)
    if isinstance(value, Environment):
        return value.get(name) or NULL
    if isinstance(value, Atomic):
        raise RError("$ operator is invalid for atomic vectors")
    if value is NULL:
        return value
    raise not_subsettable(value)
