"""A layer's data: columns of numbers, or of objects (text, with None for NA) where discrete."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from rformula.plots.ggplot.spec import X_AESTHETICS, Y_AESTHETICS
from rformula.values import (
    Array,
    Character,
    Double,
    Integer,
    List,
    Logical,
    RValue,
    Vector,
    as_character,
    as_double,
    to_value,
)
from rformula.values.factors import is_factor

Table = dict[str, Array]
NO_GROUP = -1
_OPPOSITES = dict(zip(X_AESTHETICS + Y_AESTHETICS, Y_AESTHETICS + X_AESTHETICS, strict=True))


def size(table: Table) -> int:
    return len(next(iter(table.values()), ()))


def take(table: Table, rows: Any) -> Table:
    return {name: column[rows] for name, column in table.items()}


def make_table(**columns: Any) -> Table:
    """Single values are repeated to the length of the others."""
    arrays = np.broadcast_arrays(*map(np.atleast_1d, columns.values()))
    return dict(zip(columns, arrays, strict=True))


def repeated(value: Any, count: int) -> Array:
    is_text = value is None or isinstance(value, str)
    return np.broadcast_to(np.array(value, object if is_text else None), count)


def stacked(tables: Iterable[Table]) -> Table:
    """The rows of all, in the columns that all have."""
    first, *rest = [table for table in tables if size(table)] or [{}]
    if not rest:
        return first
    shared = [name for name in first if all(name in table for table in rest)]
    return {name: np.concatenate([table[name] for table in (first, *rest)]) for name in shared}


def rows_by(*keys: Array) -> list[Array]:
    """The rows of each combination of numbers, in sorted order."""
    order = np.lexsort(keys[::-1])
    changes = np.any([key[order][1:] != key[order][:-1] for key in keys], axis=0)
    return np.split(order, np.flatnonzero(changes) + 1) if len(order) else []


def split(table: Table, *names: str) -> Iterator[Table]:
    if size(table) and all(is_constant(table[name]) for name in names):
        yield table
    elif size(table):
        yield from (take(table, rows) for rows in rows_by(*(table[name] for name in names)))


def is_missing(column: Array) -> Array:
    found: Array = np.equal(column, None) if column.dtype == object else np.isnan(column)  # type: ignore[call-overload]
    return found


def is_constant(column: Array) -> bool:
    if not column.strides[0]:
        return True
    return bool((column == column[0]).all() or is_missing(column).all())


def opposite(aesthetic: str) -> str:
    return _OPPOSITES.get(aesthetic, aesthetic)


def flipped(table: Table, flip: bool = True) -> Table:
    """With x and y exchanged, so that one piece of code serves both orientations."""
    return {opposite(name): column for name, column in table.items()} if flip else table


def with_positions(table: Table, names: Sequence[str], change: Callable[[Array], Array]) -> Table:
    return {name: change(column) if name in names else column for name, column in table.items()}


def resolution(values: Array, is_discrete: bool = False) -> float:
    """The smallest gap between distinct values."""
    gaps = np.diff(np.unique(values[np.isfinite(values)]))
    gaps = gaps[gaps > 1.5e-8]
    return 1.0 if is_discrete or not len(gaps) else float(gaps.min())


def weights_of(table: Table) -> Array:
    return np.nan_to_num(table["weight"]) if "weight" in table else np.ones(size(table))


def is_discrete(value: RValue) -> bool:
    return is_factor(value) or isinstance(value, Character | Logical)


def column_of(value: RValue) -> Array:
    if isinstance(value, Logical) and value.is_na().all():
        return np.full(len(value), np.nan)
    return as_character(value).data if is_discrete(value) else as_double(value).data


def r_column(column: Array) -> Vector:
    if column.dtype != object:
        kinds: dict[str, type[Vector]] = {"b": Logical, "f": Double}
        return kinds.get(column.dtype.kind, Integer).of(np.ascontiguousarray(column))
    if len(column) and isinstance(column[0], np.ndarray | RValue):
        return List.of(map(to_value, column))
    return Character(np.ascontiguousarray(column))
