"""The numeric matrix that a multivariate function reads from a vector, matrix or frame."""

from typing import Any, NamedTuple

import numpy as np

from rformula.values import Array, Context, Number, RError, RValue, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import has_automatic_row_names, is_frame, row_labels
from rformula.values.frames.column_kinds import is_timed


class DataMatrix(NamedTuple):
    values: Array
    rows: list[Any] | None
    columns: list[Any] | None
    is_vector: bool = False


def is_plain_number(value: RValue) -> bool:
    """Numeric or logical, and not a factor or a date."""
    return isinstance(value, Number) and not is_factor(value) and not is_timed(value)


def data_matrix(ctx: Context, value: RValue, complaint: str = "'x' must be numeric") -> DataMatrix:
    if is_frame(value):
        if not all(map(is_plain_number, value.data)):
            raise RError(complaint, hint=_name_the_columns(value.items()))
        if len(value) and not any(column.dim for column in value.data):
            rows = None if has_automatic_row_names(value) else row_labels(value).to_list()
            columns = np.array([as_double(column).data for column in value.data])
            return DataMatrix(columns.T, rows, value.names)
        value = ctx.call("as.matrix", value)
    if not is_plain_number(value):
        raise RError(complaint)
    numbers = as_double(value)
    if len(numbers.dim or ()) != 2:
        return DataMatrix(numbers.data[:, None], numbers.names, None, is_vector=True)
    row_names, column_names = (
        None if labels is None else labels.to_list() for labels in dimnames_of(value)
    )
    return DataMatrix(numbers.shaped(), row_names, column_names)


def _name_the_columns(columns: list[tuple[str, RValue]]) -> str:
    names = [name for name, column in columns if not is_plain_number(column)]
    return f"These columns are not numeric: {', '.join(names)}."
