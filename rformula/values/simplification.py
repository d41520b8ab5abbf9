"""From a list of results to the vector, matrix or array that ``sapply`` gives."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.values.attributes import dimnames_of
from rformula.values.base import RValue
from rformula.values.boxing import SCALAR_TYPES, box
from rformula.values.combination import combine
from rformula.values.context import Context
from rformula.values.dispatching import length_of
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.vectors import Character, List, Vector


def listed(results: Sequence[Any], names: Character | None = None) -> List:
    """A list of results, which may be unboxed scalars."""
    data = np.fromiter(map(box, results), object, len(results))
    return List(data, {"names": names} if names else None)


def scalar_vector(results: Sequence[Any]) -> Vector | None:
    """The results as a vector, if all are unboxed scalars of one type."""
    types = set(map(type, results))
    kind = SCALAR_TYPES.get(types.pop()) if len(types) == 1 else None
    return None if kind is None else kind(np.fromiter(results, kind.dtype, len(results)))


def flattened(ctx: Context, items: List, *, recursive: bool, use_names: bool = True) -> Any:
    """``unlist``, which keeps factors as a factor."""
    if len(items) and items.data[0].is_object:
        return ctx.call("unlist", items, recursive, use_names)
    return combine(
        items.data.tolist(),
        items.names,
        recursive=recursive,
        use_names=use_names,
        names_can_be_na=True,
    )


def simplified(
    ctx: Context, results: Sequence[Any], names: Character | None = None, *, higher: bool = False
) -> RValue:
    """``simplify2array``: with ``higher``, arrays of one shape are stacked."""
    if (vector := scalar_vector(results)) is not None:
        return vector.with_attr("names", names)
    items = listed(results, names)
    lengths = {length_of(ctx, item) for item in items.data}
    if len(lengths) != 1 or not (length := lengths.pop()):
        return items
    first = items.data[0]
    is_stacked = higher and len({_dim(item) for item in items.data}) == 1 and _dim(first)
    if length == 1:
        joined: RValue = flattened(ctx, items, recursive=False)
        return joined if len(joined) == len(items) else items
    cells = flattened(ctx, items, recursive=False, use_names=False)
    if len(cells) != length * len(items):
        return items
    if cells.is_object:
        cells = ctx.call("as.vector", cells)
    return stacked(cells, first, names, len(items), higher=bool(is_stacked))


def _dim(value: RValue) -> tuple[int, ...] | None:
    return value.dim if isinstance(value, Vector) else None


def stacked(
    cells: Vector, model: RValue, names: Character | None, count: int, *, higher: bool
) -> Vector:
    """``count`` results shaped like ``model`` side by side, along a last axis with ``names``."""
    if higher:
        titles = titles_of(model)
        labels = [*dimnames_of(model), names]
        shape = shape_attributes((*(_dim(model) or ()), count), labels, titles and [*titles, ""])
    else:
        inner = model.names_vector if isinstance(model, Vector) else None
        shape = shape_attributes((len(model), count), [inner, names], always=bool(inner))
    return cells.with_attributes(shape)
