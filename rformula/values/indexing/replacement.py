"""``x[i] <- v``, ``x[[i]] <- v`` and ``x$name <- v`` without S3 dispatch. Each copies."""

from typing import Any

import numpy as np

from rformula.values.attributes import drop_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_list, coerce, common_type
from rformula.values.context import warn
from rformula.values.environments import Environment
from rformula.values.errors import RError
from rformula.values.indexing.extraction import (
    cell_position,
    descend,
    environment_key,
    not_subsettable,
    take_data,
)
from rformula.values.indexing.subscripts import (
    Selection,
    out_of_bounds,
    select_cells,
    select_elements,
    single_position,
    wrong_count,
)
from rformula.values.language import MISSING, Call
from rformula.values.operators.recycling import recycle
from rformula.values.records import Record
from rformula.values.vectors import (
    Atomic,
    Character,
    Complex,
    List,
    Number,
    Raw,
    Vector,
    is_na_real,
)

_NA_SUBSCRIPTS = "NAs are not allowed in subscripted assignments"
_NOT_A_MULTIPLE = "number of items to replace is not a multiple of replacement length"


def _incompatible(source: RValue, goal: RValue) -> RError:
    kinds = f"from {source.type_name} to {goal.type_name}"
    return RError(f"incompatible types ({kinds}) in subassignment type fix")


def assign_subset(target: RValue, indices: list[RValue], value: RValue) -> RValue:
    """``target[...] <- value``; an empty subscript is MISSING."""
    if isinstance(target, Call):
        parts: Any = assign_subset(target.as_list(), indices, value)
        return Call.from_list(parts, target.attributes)
    if target is NULL:
        if not len(value):
            return NULL
        target = coerce(NULL, common_type([value]))
    if not isinstance(target, Vector):
        raise not_subsettable(target)
    if len(indices) > 1:
        dim = target.dim or ()
        if len(indices) != len(dim):
            on_matrix = " on matrix" if len(indices) == 2 else ""
            raise RError(f"incorrect number of subscripts{on_matrix}")
        cells, axes = select_cells(target, indices)
        if (len(value) > 1 or value is NULL) and any((axis < 0).any() for axis in axes):
            raise RError(_NA_SUBSCRIPTS)
        selection = Selection(cells, len(target), [])
        if len(selection.positions) % (len(value) or 1) or (
            value is NULL and len(selection.positions)
        ):
            raise RError(_NOT_A_MULTIPLE)
    else:
        selection = select_elements(target, indices[0] if indices else MISSING)
        if indices and isinstance(indices[0], Character) and len(target.dim or ()) == 1:
            flat = target.with_attributes(drop_attributes(target, "dim", "dimnames"))
            target = flat.with_attr("names", target.names_vector)
        if value is NULL and isinstance(target, List):
            if selection.new_names:  # deleting what is not there adds no names
                return _without(target, selection.positions[selection.positions < len(target)])
            return _without(_stretched(target, selection), selection.positions)
    if not isinstance(value, Vector) and value is not NULL:
        if isinstance(target, Atomic) and len(target):
            raise _incompatible(value, target)
        value = List.of([value])
    return _store(target, selection, value)


def _store(target: Vector, selection: Selection, value: RValue) -> Vector:
    positions = selection.positions
    if len(positions) and not len(value):
        raise RError("replacement has length zero")
    if len(positions) and positions.min() < 0:
        if len(value) > 1:
            raise RError(_NA_SUBSCRIPTS)
        positions = positions[positions >= 0]
    kind = common_type((target, value))
    if isinstance(target, Raw) != isinstance(value, Raw) and kind.rank < List.rank and len(value):
        raise _incompatible(target, value)
    if isinstance(target, Atomic) and kind.rank >= List.rank:
        target = as_list(target)
    if not isinstance(target, List) or kind.rank > target.rank or isinstance(target, Record):
        target = coerce(target, kind)
    result = _stretched(target, selection)
    if len(positions):
        if len(positions) % len(value):
            warn(_NOT_A_MULTIPLE)
        data = coerce(value, kind).data
        # Unlike as.complex(), this gives NA to both parts.
        if kind is Complex and isinstance(value, Number):
            data = np.where(is_na_real(data.real), Complex.na_value, data)
        result.data[positions] = data if len(data) == 1 else recycle(data, len(positions))
    return result


def _stretched(vector: Vector, selection: Selection) -> Vector:
    """A copy with room for the selection, whose data the caller may still fill in."""
    added = selection.extent - len(vector)
    if not added:
        return vector.like(vector.data.copy(), vector.attributes)
    data = take_data(vector, np.arange(selection.extent))
    result = vector.like(data, drop_attributes(vector, "dim", "dimnames"))
    names = vector.names_vector
    if names is None and not selection.new_names:
        return result
    old_names = np.full(len(vector), "", object) if names is None else names.data
    new_names = Character.of(selection.new_names or [""] * added).data
    return result.with_attr("names", Character(np.concatenate([old_names, new_names])))


def _without(vector: Vector, positions: Array) -> Vector:
    keep = np.ones(len(vector), bool)
    keep[positions[positions >= 0]] = False
    if keep.all():
        return vector
    result = vector.like(vector.data[keep], drop_attributes(vector, "dim", "dimnames"))
    names = vector.names_vector
    return result if names is None else result.with_attr("names", Character(names.data[keep]))


def assign_element(target: RValue, indices: list[RValue], value: RValue) -> RValue:
    """``target[[...]] <- value``."""
    if isinstance(target, Environment):
        target.set(environment_key(indices), value)
        return target
    if isinstance(target, Call):
        parts: Any = assign_element(target.as_list(), indices, value)
        return Call.from_list(parts, target.attributes)
    if target is NULL:
        if value is NULL:
            return NULL
        target = List.of([])
    if not isinstance(target, Vector):
        raise not_subsettable(target)
    index = indices[0] if indices else MISSING
    if len(indices) == 1 and isinstance(index, Atomic) and len(index) > 1:
        return _assign_recursively(target, index, value)
    if isinstance(target, Atomic) and len(value) != 1:
        too_many = "more elements supplied than there are to replace"
        raise RError(too_many if len(value) else "replacement has length zero")
    if index is MISSING:
        raise RError("missing subscript")
    if len(indices) == 1:
        return _store_element(target, _single_selection(target, index), value)
    position = cell_position(target, indices, storing=True)
    return _store_element(target, Selection(np.array([position]), len(target), []), value)


def _assign_recursively(target: Vector, path: Atomic, value: RValue) -> RValue:
    steps = [path.like(step) for step in path.data.reshape(-1, 1)]
    if not isinstance(target, List):
        single_position(steps[0], len(target), None, storing=True)  # R objects to this first
        raise wrong_count("more", "vectorIndex")
    levels = descend(target, path, storing=True)
    for level, step in reversed(list(zip(levels, steps, strict=True))):
        value = assign_element(level, [step], value)
    return value


def _single_selection(target: Vector, index: RValue) -> Selection:
    position = single_position(index, len(target), target.names_vector, storing=True)
    if position is not None:
        return Selection(np.array([position]), max(len(target), position + 1), [])
    if not isinstance(index, Character):
        raise out_of_bounds(storing=True)
    return Selection(np.array([len(target)]), len(target) + 1, index.to_list())


def _store_element(target: Vector, selection: Selection, value: RValue) -> Vector:
    if isinstance(target, Record):
        name = (selection.new_names or list(target.fields)[selection.positions[0] :] or [None])[0]
        if name:
            return target.with_field(name, value)
    if isinstance(target, List):
        if value is NULL:
            inside = selection.extent == len(target)
            return _without(target, selection.positions) if inside else target
    elif isinstance(value, Atomic):
        return _store(target, selection, value)
    return _store(target, selection, List.of([value]))


def assign_field(target: RValue, name: str, value: RValue) -> RValue:
    """``target$name <- value``."""
    if isinstance(target, Atomic):
        warn("Coercing LHS to a list")
        target = as_list(target.with_attr("class", None))
    return assign_element(target, [Character.of([name])], value)
