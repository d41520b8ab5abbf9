"""What the tidyverse takes for a vector: its size, its missing rows, and how it recycles."""

from collections.abc import Mapping
from typing import TypeGuard

import numpy as np

from rformula.tidy.messages import described
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Double,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.factors import is_factor
from rformula.values.frames import (
    is_frame,
    is_table_shaped,
    recycle_column,
    row_count,
    take_column_rows,
)
from rformula.values.frames.column_kinds import is_numeric, is_timed
from rformula.values.frames.tibbles import sort_proxy
from rformula.values.groups.grouping import plain_columns

_FAQ = "ℹ Read our FAQ about scalar types (`?vctrs::faq_error_scalar_type`) to learn more."


def is_vector(value: RValue) -> TypeGuard[Vector]:
    """A classed list, such as a fit, counts as one thing unless it says that it is a list."""
    if isinstance(value, List) and value.is_object:
        return any(map(value.inherits, ("data.frame", "list", "AsIs", "POSIXlt")))
    return isinstance(value, Vector) and value.type_name != "expression"


def check_vector(value: RValue, what: str) -> Vector:
    if not is_vector(value):
        raise RError(f"{what} must be a vector, not {described(value)}.\n{_FAQ}")
    return value


def single_column(value: RValue, what: str) -> Vector:
    """A vector, or a matrix of one column such as ``scale`` gives, without its dimensions."""
    vector = check_vector(value, what)
    if not is_table_shaped(vector):
        return vector
    if is_frame(vector) or len(vector) != row_count(vector):
        raise UnsupportedError(f"rformula takes one column as {what}, not a matrix or a frame")
    return vector.with_attributes(drop_attributes(vector, *SHAPE_ATTRIBUTES))


def missing_cells(value: Vector) -> Array:
    """A row of flags for each plain column. In a list it is NULL that is missing."""
    flags = [sort_proxy(column).is_na() for column in plain_columns(value)]
    return np.array(flags, bool).reshape(len(flags), row_count(value))


def missing_rows(value: Vector) -> Array:
    """The rows that hold no value at all."""
    return np.asarray(missing_cells(value).all(axis=0))


def without_na_names(value: RValue) -> RValue:
    """An element that was made up has an empty name."""
    names = value.attr("names")
    if not isinstance(names, Character) or is_frame(value):
        return value
    return value.with_attr("names", Character(np.where(names.is_na(), "", names.data)))


def is_unspecified(value: RValue) -> bool:
    if not isinstance(value, Logical) or value.is_object:
        return value.inherits("vctrs_unspecified")
    return bool(len(value) and value.is_na().all())


def unspecified() -> Logical:
    """An empty column whose type nothing tells."""
    return Logical.of([]).with_attr("class", Character.of(["vctrs_unspecified"]))


def missing_like(model: RValue, count: int) -> RValue:
    return take_column_rows(
        model.with_attr("names", None) if not is_frame(model) else model, np.full(count, -1)
    )


def recycled(value: RValue, count: int, name: str) -> RValue:
    """Only a single value recycles."""
    size = row_count(value)
    if size != count and not isinstance(value, Vector) and value is not NULL:
        check_vector(value, f"`{name}`")
    if size not in (count, 1):
        raise RError(f"Can't recycle `{name}` (size {size}) to size {count}.")
    return recycle_column(value, count)


def sized(value: RValue, count: int, name: str) -> Vector:
    """A vector of exactly that size."""
    if (size := row_count(vector := check_vector(value, f"`{name}`"))) != count:
        raise RError(f"`{name}` must have size {count}, not size {size}.")
    return vector


def common_size(values: Mapping[str, RValue]) -> int:
    sizes: dict[int, str] = {}
    for name, value in values.items():
        sizes.setdefault(row_count(value), name)
    others = [(size, name) for size, name in sizes.items() if size != 1]
    if len(others) > 1:
        first, second = (f"`{name}` (size {size})" for size, name in others[:2])
        raise RError(f"Can't recycle {first} to match {second}.")
    return others[0][0] if others else len(sizes)


def subscript_problem(index: RValue, kinds: str) -> str | None:
    """Why a value is not whole numbers, or text if ``kinds`` says so; ``%s`` is for its code."""
    is_text = isinstance(index, Character) or is_factor(index)
    if not ("character" in kinds if is_text else is_numeric(index) and not is_timed(index)):
        return f"%s must be {kinds}, not {described(as_character(index) if is_text else index)}."
    if is_table_shaped(index):
        return "Subscript %s must be a simple vector, not a matrix."
    if isinstance(index, Double) and (index.data % 1 != 0)[~index.is_na()].any():
        return "Can't convert from %s <double> to <integer> due to loss of precision."
    return None


def unusable_subscript(action: str, code: str, problem: str) -> RError:
    return RError(f"Can't {action} with `{code}`.\n✖ {problem.replace('%s', f'`{code}`')}")


def without_lone_column(index: RValue) -> RValue:
    """As a subscript, a matrix of one column counts as a vector."""
    is_lone = is_table_shaped(index) and len(index) == row_count(index)
    return index.bare() if is_lone and isinstance(index, Atomic) else index
