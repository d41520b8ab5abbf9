"""Regular time series: a vector or matrix whose ``tsp`` attribute dates its rows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.values.attributes import dimnames_of
from rformula.values.base import Array, RValue
from rformula.values.boxing import from_array
from rformula.values.coercion import as_double, coerce
from rformula.values.context import warn
from rformula.values.errors import RError, UnsupportedError
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import take_data
from rformula.values.matrices.arrays import shape_attributes
from rformula.values.vectors import Character, Double, List, Vector

TOLERANCE = 1e-5
"""Times closer than this share of a period are the same: R's option ``ts.eps``."""


class Clock(NamedTuple):
    """The ``tsp`` attribute."""

    start: float
    end: float
    frequency: float

    @classmethod
    def of(cls, value: RValue) -> "Clock":
        """What is not a series counts its rows from 1."""
        stored = value.attr("tsp")
        if stored is None:
            return cls(1.0, float(row_count(value)), 1.0)
        return cls(*as_double(stored).data.tolist())

    @classmethod
    def starting(cls, start: float, length: int, frequency: float) -> "Clock":
        return cls(start, start + (length - 1) / frequency, frequency)

    @property
    def length(self) -> int:
        return round((self.end - self.start) * self.frequency) + 1

    @property
    def period(self) -> int:
        """The frequency as a count of seasons."""
        return max(round(self.frequency), 1)

    def times(self) -> Array:
        return np.linspace(self.start, self.end, self.length)

    def seasons(self) -> Array:
        """Each row's place in its cycle, from 0."""
        first = round(self.start % 1 * self.frequency)
        return (np.arange(self.length) + first) % self.frequency

    def following(self, length: int) -> "Clock":
        return Clock.starting(self.end + 1 / self.frequency, length, self.frequency)

    def shifted(self, periods: float) -> "Clock":
        shift = periods / self.frequency
        return Clock(self.start + shift, self.end + shift, self.frequency)

    def dated(self, values: Vector) -> Vector:
        """The vector or matrix as a series with these times."""
        dim = values.dim or ()
        classes = ["mts", "ts", "matrix", "array"] if len(dim) == 2 and dim[1] > 1 else ["ts"]
        added = {"tsp": Double.of(self), "class": Character.of(classes)}
        return values.with_attributes((values.attributes or {}) | added)

    def series(self, data: Array, columns: Sequence[str] | None = None) -> Vector:
        return self.dated(from_array(data, None, columns))


def time_of(when: Sequence[float], frequency: float, name: str) -> float:
    """A time given as itself, or as a year and a period."""
    if len(when) not in (1, 2) or not all(map(math.isfinite, when)):
        raise RError(f"bad value for '{name}'")
    return when[0] if len(when) == 1 else when[0] + (when[1] - 1) / frequency


def rows_of(values: Vector, rows: Array) -> Vector:
    """Rows without times or row names; a position outside the values gives NA."""
    count = row_count(values)
    rows = np.where((rows < 0) | (rows >= count), -1, rows)
    if len(values.dim or ()) != 2:
        return values.like(take_data(values, rows))
    width = len(values) // count
    cells = np.where(rows < 0, -1, rows + count * np.arange(width)[:, None]).ravel()
    shape = shape_attributes((len(rows), width), [None, dimnames_of(values)[1]])
    return values.like(take_data(values, cells), shape)


def named_rows(values: Vector, rows: Array) -> Vector:
    """As `rows_of`, and a vector keeps its names."""
    names = values.names_vector
    return rows_of(values, rows).with_attr("names", names and rows_of(names, rows))


def window_rows(
    clock: Clock,
    start: Sequence[float] | None,
    end: Sequence[float] | None,
    frequency: float | None,
    extend: bool,
) -> tuple[Array, Clock]:
    """The rows between two times, which with ``extend`` may lie outside the series."""
    rate, slack, step = clock.frequency, TOLERANCE / clock.frequency, 1
    if frequency is not None:
        if frequency > 0 and rate % frequency < TOLERANCE:
            step = round(rate / frequency)
        else:
            warn("'frequency' not changed")
    first = clock.start if start is None else time_of(start, rate, "start")
    if first < clock.start - slack and not extend:
        first = clock.start
        warn("'start' value not changed")
    last = clock.end if end is None else time_of(end, rate, "end")
    if last > clock.end + slack and not extend:
        last = clock.end
        warn("'end' value not changed")
    low = math.ceil((first - clock.start) * rate - TOLERANCE)
    high = math.floor((last - clock.start) * rate + TOLERANCE)
    if low > high:
        raise RError("'start' cannot be after 'end'")
    rows = np.arange(low, high + 1, step)
    ends = clock.start + rows[[0, -1]] / rate if extend else clock.times()[rows[[0, -1]]]
    return rows, Clock(float(ends[0]), float(ends[1]), rate / step)


def shared_clock(series: Sequence[RValue], union: bool) -> Clock | None:
    """The times that any, or all, of the series cover; None if there are none."""
    clocks = [Clock.of(x) for x in series if x.attr("tsp") is not None]
    if not clocks:
        raise RError("no time series supplied")
    starts, ends, rates = zip(*clocks, strict=True)
    if max(rates) - min(rates) > TOLERANCE:
        raise RError("not all series have the same frequency")
    offsets = [(start - starts[0]) * rates[0] for start in starts]
    if any(abs(offset - round(offset)) > TOLERANCE * rates[0] for offset in offsets):
        raise RError("not all series have the same phase")
    start, end = (min(starts), max(ends)) if union else (max(starts), min(ends))
    return Clock(start, end, rates[0]) if start <= end + TOLERANCE / rates[0] else None


def on_clock(values: Vector, clock: Clock) -> Vector:
    """A series' rows at other times. Plain values must fill them, or be a single one."""
    rows = np.arange(clock.length)
    if values.attr("tsp") is not None:
        return rows_of(values, rows + round((clock.start - Clock.of(values).start) * clock[2]))
    if row_count(values) not in (1, clock.length):
        raise RError("non-time series not of the correct length")
    return rows_of(values, rows % row_count(values))


def column_labels(values: Vector, name: str) -> list[str]:
    """What a series' columns are called when it is joined to others."""
    width = len(values) // row_count(values)
    if width == 1:
        return [name]
    labels = dimnames_of(values)[1]
    return [f"{name}.{label}" for label in (labels.data if labels else range(1, width + 1))]


def side_by_side(parts: Sequence[Vector], names: Sequence[str]) -> Vector:
    """One matrix of parts of equal height."""
    kind = type(max(parts, key=lambda part: part.rank))
    labels = [label for pair in zip(parts, names, strict=True) for label in column_labels(*pair)]
    shape = shape_attributes((row_count(parts[0]), len(labels)), [None, Character.of(labels)])
    return kind(np.concatenate([coerce(part, kind).data for part in parts]), shape)


def column_like(series: RValue, values: Vector, label: str | None = None) -> Vector:
    """What comes of a one-column series, as ``ts(frame)`` gives, is one too, under a new label."""
    if series.attr("dim") is None:
        return values
    shape = shape_attributes((len(values), 1), [None, Character.of([label]) if label else None])
    return values.with_attributes(shape | (values.attributes or {}))


def refuse_factor(*values: RValue | None) -> None:
    """R's series functions and smoothers variously stop at one, give NA, or use its codes."""
    if any(value is not None and value.inherits("factor") for value in values):
        raise UnsupportedError(
            "rformula takes numbers here, not a factor",
            hint="If its levels are numbers, use as.numeric(as.character(x)).",
        )


def single_series(value: RValue, complaint: str) -> Array:
    """The numbers of a series or frame that must have one column."""
    if value.inherits("data.frame") and isinstance(value, List) and len(value) == 1:
        value = value.element(0)
    if not isinstance(value, Vector) or len(value) != row_count(value):
        raise RError(complaint)
    refuse_factor(value)
    if value.rank > Double.rank or not len(value):
        raise RError("'x' must be numeric" if len(value) else "'x' has no observations")
    return as_double(value).data


def sole_series(value: RValue, function: str) -> Array:
    """As `single_series`, where R's function takes several series too."""
    if isinstance(value, Vector) and len(value.dim or ()) == 2 and len(value) > row_count(value):
        raise UnsupportedError(f"rformula's {function}() takes one series at a time")
    return single_series(value, "'x' must be a time series")
