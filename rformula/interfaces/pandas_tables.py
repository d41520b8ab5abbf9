"""Columns and frames to and from pandas. Neither side ever sees the other's later changes."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rformula.values import (
    NA_INTEGER,
    NA_LOGICAL,
    NA_REAL,
    Array,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    RValue,
    Vector,
    as_character,
    as_double,
    warn,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import (
    has_automatic_row_names,
    is_frame,
    make_frame,
    make_unique,
    row_count,
    row_names,
)
from rformula.values.vectors import MAX_INTEGER

ToR = Callable[[Any], RValue]
ToPython = Callable[[RValue], Any]

_DAY = 86400
_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": _DAY, "weeks": 7 * _DAY}
# R has no times without a zone. They come in as "UTC", so a real UTC needs its other name.
_NAIVE, _AWARE_UTC = "UTC", "Etc/UTC"
_ARROW_ONLY = ("dictionary", "timestamp", "date", "duration")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class _Loan:
    """Keeps a Series alive under an array, so that pandas copies before its next write."""

    def __init__(self, column: Any) -> None:
        self.column = column.copy(deep=False)
        self.array = self.column.to_numpy()
        self.__array_interface__ = self.array.__array_interface__


def _classed(numbers: Any, classes: list[str], **attributes: str) -> Double:
    texts = {name: Character.of([text]) for name, text in attributes.items()}
    return Double(_doubles(numbers).data, {"class": Character.of(classes), **texts})


def _doubles(column: Any) -> Double:
    if column.dtype == np.float64 and not column.hasnans:
        return Double(np.asarray(_Loan(column)))
    numbers = column.to_numpy(np.float64, na_value=np.nan)
    return Double(np.where(np.isnan(numbers), NA_REAL, numbers))


def _integers(column: Any) -> Vector:
    present = column.dropna() if column.hasnans else column
    largest = max(int(present.max()), -int(present.min())) if len(present) else 0
    if largest > 2**53:
        warn(f"whole numbers beyond 2^53 in '{column.name}' are rounded: R holds them as doubles")
    if largest > MAX_INTEGER:
        return _doubles(column)
    if column.dtype == np.int32:
        return Integer(np.asarray(_Loan(column)))
    return Integer(column.astype("Int32").to_numpy(np.int32, na_value=NA_INTEGER))


def _times(column: Any) -> Double:
    zone = column.dt.tz
    epoch = pd.Timestamp(0, unit="s", tz=None if zone is None else "UTC")
    seconds = (column - epoch).dt.total_seconds()
    if zone is None and (seconds.dropna() % _DAY == 0).all():
        return _classed(seconds / _DAY, ["Date"])
    # zoneinfo and pytz know their zones' names; a fixed offset or a file of dateutil's has none.
    known = getattr(zone, "key", None) or getattr(zone, "zone", None) or "UTC"
    name = _NAIVE if zone is None else _AWARE_UTC if known == "UTC" else known
    return _classed(seconds, ["POSIXct", "POSIXt"], tzone=name)


def column_to_r(column: Any, to_r: ToR) -> Vector:
    """A Series without its index. ``to_r`` converts the cells of a column of mixed objects."""
    if isinstance(column.dtype, pd.ArrowDtype) and str(column.dtype).startswith(_ARROW_ONLY):
        column = column.array.__arrow_array__().to_pandas(date_as_object=False)
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = _labels(column.cat.categories)
        if len(set(labels)) < len(labels):
            raise ValueError(f"the categories of '{column.name}' are not distinct as text")
        return make_factor(column.cat.codes.to_numpy(), labels, ordered=bool(column.cat.ordered))
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in ("floating", "mixed-integer-float", "decimal"):
        return _doubles(column if column.dtype != object else column.astype("Float64"))
    if kind == "integer":
        return _integers(column)
    if kind == "boolean" or (kind == "empty" and column.dtype == object):
        return Logical(column.astype("boolean").to_numpy(np.int8, na_value=NA_LOGICAL))
    if kind == "string":
        codes, distinct = column.factorize()  # equal strings become one object, as in R
        return Character(np.append(distinct.to_numpy(object), np.array([None]))[codes])
    if kind == "complex":
        return Complex(column.to_numpy(np.complex128, copy=True))
    if kind == "datetime64" and column.dtype != object:
        return _times(column)
    if kind in ("date", "datetime", "datetime64"):
        zones = {getattr(cell, "tzinfo", None) for cell in column.dropna()}
        return _times(pd.to_datetime(column.astype(object), utc=len(zones) > 1))
    if kind in ("timedelta", "timedelta64"):
        return _classed(pd.to_timedelta(column).dt.total_seconds(), ["difftime"], units="secs")
    return List.of([to_r(cell) for cell in column])


def _labels(index: Any) -> list[str]:
    return [".".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in index]


def _is_default(index: Any) -> bool:
    return bool(index.equals(pd.RangeIndex(len(index))))


def series_to_r(series: Any, to_r: ToR) -> Vector:
    vector = column_to_r(series, to_r)
    return vector if _is_default(series.index) else vector.with_names(_labels(series.index))


def frame_to_r(frame: Any, to_r: ToR) -> List:
    columns = [column_to_r(column, to_r) for _, column in frame.items()]
    rows = (
        len(frame) if _is_default(frame.index) else Character.of(make_unique(_labels(frame.index)))
    )
    return make_frame(zip(_labels(frame.columns), columns, strict=True), rows)


def column_to_pandas(vector: Vector, to_python: ToPython) -> Any:
    """A copy of the data as a NumPy array, or as a pandas array where NumPy has no such type."""
    if is_factor(vector):
        levels = make_unique(["NA" if level is None else level for level in levels_of(vector)])
        return pd.Categorical.from_codes(codes_of(vector), levels, vector.inherits("ordered"))
    if vector.inherits("Date"):
        return pd.array(_microseconds(vector, _DAY, "datetime64[us]"))
    if vector.inherits("POSIXct"):
        zone = _text_attribute(vector, "tzone") or _NAIVE
        times = pd.array(_microseconds(vector, 1, "datetime64[us]"))
        aware = times if zone == _NAIVE else times.tz_localize("UTC")
        return aware if zone in (_NAIVE, _AWARE_UTC) else aware.tz_convert(zone)
    if vector.inherits("difftime"):
        unit = _SECONDS[_text_attribute(vector, "units") or "secs"]
        return pd.array(_microseconds(vector, unit, "timedelta64[us]"))
    if isinstance(vector, Character):
        return pd.array(vector.data, dtype="str")
    if isinstance(vector, List):
        return np.fromiter(map(to_python, vector.data), object, len(vector))
    if isinstance(vector, Logical | Integer):
        values: Array = vector.data.astype(bool if isinstance(vector, Logical) else np.int64)
        masked = pd.arrays.BooleanArray if isinstance(vector, Logical) else pd.arrays.IntegerArray
        return masked(values, vector.is_na()) if vector.is_na().any() else values
    return vector.data.copy()


def _microseconds(vector: Vector, seconds_each: int, dtype: str) -> Array:
    counts = np.round(as_double(vector).data * seconds_each * 1e6)
    if (np.abs(counts) >= 2.0**63).any():
        raise ValueError("an infinite time, or one beyond 290,000 years, has no value in pandas")
    return np.asarray(counts.astype(dtype))


def _text_attribute(vector: Vector, name: str) -> str | None:
    found = vector.attr(name)
    return as_character(found).data[0] if found and len(found) else None


def _row_index(frame: List) -> Any:
    """R's own row numbers become text, so they never line up with pandas' zero-based ones."""
    if has_automatic_row_names(frame):
        return pd.RangeIndex(row_count(frame))
    names = row_names(frame)
    labels = as_character(names).to_list()
    if isinstance(names, Character) and all(_WHOLE_NUMBER.fullmatch(str(text)) for text in labels):
        return pd.Index(map(int, labels))
    return pd.Index(labels)


def _flat_columns(frame: List, to_python: ToPython) -> list[tuple[str, Any]]:
    columns: list[tuple[str, Any]] = []
    for name, column in frame.items():
        if is_frame(column):
            columns += [(f"{name}.{n}", data) for n, data in _flat_columns(column, to_python)]
        elif isinstance(column, Vector) and len(column.dim or ()) == 2:
            parts = matrix_to_pandas(column, to_python).items()
            columns += [(f"{name}.{part}", data.array) for part, data in parts]
        elif isinstance(column, Vector):
            columns.append((name, column_to_pandas(column, to_python)))
    return columns


def _table(columns: list[tuple[Any, Any]], index: Any) -> Any:
    table = pd.DataFrame(dict(enumerate(data for _, data in columns)), index=index, copy=False)
    table.columns = pd.Index([name for name, _ in columns])
    return table


def frame_to_pandas(frame: List, to_python: ToPython) -> Any:
    return _table(_flat_columns(frame, to_python), _row_index(frame))


def matrix_to_pandas(matrix: Vector, to_python: ToPython) -> Any:
    rows, columns = (
        range(extent) if labels is None else labels.to_list()
        for extent, labels in zip(matrix.dim or (), dimnames_of(matrix), strict=True)
    )
    data = [column_to_pandas(matrix.like(column), to_python) for column in matrix.shaped().T]
    return _table(list(zip(columns, data, strict=True)), pd.Index(rows))


def vector_to_pandas(vector: Vector, to_python: ToPython) -> Any:
    return pd.Series(column_to_pandas(vector, to_python), index=vector.names, copy=False)
