"""``cbind`` and ``rbind`` of vectors and matrices."""

from collections.abc import Sequence

import numpy as np

from rformula.values.attributes import dimnames_of
from rformula.values.base import NULL, RValue
from rformula.values.coercion import coerce, common_type
from rformula.values.context import warn
from rformula.values.errors import RError
from rformula.values.matrices.arrays import shape_attributes
from rformula.values.operators.recycling import recycle
from rformula.values.vectors import Character, Expression, Vector

_AXES = ("rows", "columns")


def _matrix_dim(value: RValue) -> tuple[int, ...] | None:
    dim = value.dim if isinstance(value, Vector) else None
    return dim if dim and len(dim) == 2 else None


def _shared_extent(values: Sequence[RValue], across: int) -> int:
    extent = None
    for place, value in enumerate(values, 1):
        if dim := _matrix_dim(value):
            if extent not in (None, dim[across]):
                raise RError(f"number of {_AXES[across]} of matrices must match (see arg {place})")
            extent = dim[across]
    return max(map(len, values)) if extent is None else extent


def bind(values: Sequence[RValue], labels: Sequence[str | None], *, columns: bool) -> RValue:
    """The values side by side as columns, or else as rows. ``labels`` name the vectors."""
    if all(value is NULL for value in values):
        return NULL
    across, along = (0, 1) if columns else (1, 0)
    extent, kind = _shared_extent(values, across), common_type(values)
    if kind is Expression:
        raise RError("cannot create a matrix from type 'expression'")
    blocks, names = [], list[str | None]()
    shared_names = vector_names = None
    is_labelled = has_warned = False
    for place, (value, label) in enumerate(zip(values, labels, strict=True), 1):
        vector = coerce(value, kind)
        if _matrix_dim(value):
            block = vector.shaped() if columns else vector.shaped().T
            own = dimnames_of(value)
            shared_names = shared_names or own[across]
            names += own[along].to_list() if own[along] else [""] * block.shape[1]  # type: ignore[union-attr]
            is_labelled = is_labelled or own[along] is not None
        elif len(vector) or not extent:
            if not has_warned and (len(vector) > extent or (extent and extent % len(vector))):
                has_warned = True
                warn(
                    f"number of {_AXES[across]} of result is not a multiple of vector length "
                    f"(arg {place})"
                )
            block = recycle(vector.data, extent)[:, None]
            if len(vector) == extent:
                vector_names = vector_names or vector.names_vector
            names.append(label or "")
            is_labelled = is_labelled or bool(label)
        else:
            continue
        blocks.append(block)
    # R's order of cells is NumPy's order for the transpose.
    if columns:
        data = np.concatenate([block.T for block in blocks], axis=0).ravel()
    else:
        data = np.concatenate(blocks, axis=1).ravel()
    dim = [extent, len(names)]
    dimnames = [shared_names or vector_names, Character.of(names) if is_labelled else None]
    order = 1 if columns else -1
    return kind(data, shape_attributes(dim[::order], dimnames[::order], always=not extent))
