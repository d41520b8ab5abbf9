"""Common summaries of every group at once, equal to R's call on each group in the last bit."""

import numpy as np

from rformula.values.base import Array, RValue
from rformula.values.functions import Builtin
from rformula.values.groups.ordering import stable_order
from rformula.values.numerics import summation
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
    """The name of a function that `GroupedColumn` can stand in for."""
    known = isinstance(function, Builtin) and function.package in ("base", "stats")
    name = getattr(function, "name", None)
    return name if known and name in _STATISTICS else None


class GroupedColumn:
    """A column of numbers by group. Its summaries share their work."""

    def __init__(self, column: RValue, codes: Array, sizes: Array, *, remove_na: bool) -> None:
        self.column, self.codes, self.sizes = column, codes, sizes
        self.lost = np.zeros(len(sizes), bool)
        """The groups whose summaries are NA."""
        self.data: Array | None = None
        self.gaps: Array | None = None
        if not isinstance(column, Number) or column.is_object or column.dim or not len(sizes):
            return
        data, missing = column.data, column.is_na()
        if missing.any():
            if not remove_na:
                if isinstance(column, Double) and not is_na_real(data[missing]).all():
                    return
                self.lost[codes[missing]] = True
            self.gaps = np.flatnonzero(missing)
            self.sizes = sizes - np.bincount(codes[self.gaps], minlength=len(sizes))
        self.data, self.lengths = data, sizes
        self._known_moments: summation.GroupMoments | None = None

    def statistic(self, name: str) -> Vector | None:
        """A value for each group, or None where R would warn or dispatch."""
        if self.data is None:
            return None
        if name == "length":
            return Integer.of(self.lengths)
        if name in ("min", "max", "median") and not (self.sizes > 0)[~self.lost].all():
            return None
        values = self._values(name, self.data)
        if values is None:
            return None
        if values.dtype.kind == "f":
            return Double(np.where(self.lost, NA_REAL, values))
        return Integer(np.where(self.lost, NA_INTEGER, values.astype(np.int32)))

    def _moments(self, data: Array) -> summation.GroupMoments:
        if self._known_moments is None:
            self._known_moments = summation.GroupMoments(data, self.codes, self.sizes, self.gaps)
        return self._known_moments

    def _values(self, name: str, data: Array) -> Array | None:
        if name == "mean":
            return self._moments(data).means
        if name in ("var", "sd"):
            variances = self._moments(data).variances()
            return variances if name == "var" else np.sqrt(variances)
        data, codes = summation.without_gaps(data, self.codes, self.gaps)
        count, is_whole = len(self.sizes), data.dtype.kind != "f"
        if name == "median":
            return _medians(data, codes, self.sizes)
        if name == "sum" and not is_whole:
            return summation.grouped_totals(data, codes, count)
        if name == "sum":
            totals = np.zeros(count, np.int64)
            np.add.at(totals, codes, data.astype(np.int64))
            return totals if np.abs(totals).max() <= MAX_INTEGER else None
        extremes = np.full(count, (data.max if name == "min" else data.min)(initial=0))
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
