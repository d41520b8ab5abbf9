"""Common summaries of every group at once, equal to R's call on each group in the last bit."""

import numpy as np

from rformula.values import summation
from rformula.values.base import Array, RValue
from rformula.values.functions import Builtin
from rformula.values.ordering import stable_order
from rformula.values.vectors import (
    MAX_INTEGER,
    NA_INTEGER,
    NA_REAL,
    Double,
    Integer,
    Number,
    Vector,
    is_na_real,
)

_STATISTICS = frozenset({"length", "sum", "mean", "var", "sd", "min", "max", "median"})


def statistic_name(function: RValue | None) -> str | None:
    """The name of a function that `grouped_statistic` can stand in for."""
    known = isinstance(function, Builtin) and function.package in ("base", "stats")
    name = getattr(function, "name", None)
    return name if known and name in _STATISTICS else None


def grouped_statistic(
    name: str, column: RValue, codes: Array, count: int, *, remove_na: bool = False
) -> Vector | None:
    """One value for each group, or None where R would warn or dispatch: call it group by group."""
    if not isinstance(column, Number) or column.is_object or column.dim or not count:
        return None
    if name == "length":
        return Integer.of(np.bincount(codes, minlength=count))
    data, missing = column.data, column.is_na()
    lost = np.zeros(count, bool)
    if missing.any():
        if not remove_na:
            if isinstance(column, Double) and not is_na_real(data[missing]).all():
                return None
            lost[codes[missing]] = True
        data, codes = data[~missing], codes[~missing]
    sizes = np.bincount(codes, minlength=count)
    if name in ("min", "max", "median") and not (sizes > 0)[~lost].all():
        return None
    values = _values(name, data, codes, sizes)
    if values is None:
        return None
    if values.dtype.kind == "f":
        return Double(np.where(lost, NA_REAL, values))
    return Integer(np.where(lost, NA_INTEGER, values.astype(np.int32)))


def _values(name: str, data: Array, codes: Array, sizes: Array) -> Array | None:
    count, is_whole = len(sizes), data.dtype.kind != "f"
    if name == "mean":
        return summation.grouped_means(data, codes, count)
    if name in ("var", "sd"):
        variances = summation.grouped_variances(data, codes, count)
        return variances if name == "var" else np.sqrt(variances)
    if name == "median":
        return _medians(data, codes, sizes)
    if name == "sum" and not is_whole:
        return summation.grouped_totals(data, codes, count)
    if name == "sum":
        totals = np.zeros(count, np.int64)
        np.add.at(totals, codes, data.astype(np.int64))
        return totals if np.abs(totals).max() <= MAX_INTEGER else None
    extremes = np.zeros(count, data.dtype)
    extremes[codes] = data
    (np.minimum if name == "min" else np.maximum).at(extremes, codes, data)
    return extremes


def _medians(data: Array, codes: Array, sizes: Array) -> Array | None:
    if data.dtype == np.int8 or not len(data):
        return None
    order = data.argsort()
    ordered = data[order[stable_order(codes[order])]]
    starts = np.cumsum(sizes) - sizes
    low, high = (ordered.take(starts + (sizes - step) // 2, mode="clip") for step in (1, 0))
    if (sizes % 2 == 1)[sizes > 0].all():
        return np.asarray(low)  # integers stay integers unless some group takes a mean
    means: Array = summation.mean(np.array([low, high]))
    return means
