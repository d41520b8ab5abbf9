"""A scale that has seen data: its limits, what it maps values to, its breaks and labels."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.ggplot.breaks import extended_breaks, halfway_breaks, is_zero_range, log_breaks
from rformula.plots.ggplot.spec import Scale
from rformula.plots.ggplot.table import column_of, is_discrete, is_missing
from rformula.plots.ggplot.time_breaks import SECONDS, spaced_times, time_breaks
from rformula.plots.labels import labels_of
from rformula.plots.page import Label
from rformula.values import (
    NULL,
    Array,
    Character,
    Closure,
    Context,
    Double,
    Function,
    Integer,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.text.collation import collate
from rformula.values.text.number_text import format_numbers
from rformula.values.times.classes import make_date, make_instants, tzone_of

Range = tuple[float, float]


class Ticks(NamedTuple):
    values: Array
    """Levels, or transformed numbers."""
    labels: list[Label]
    minor: Array = np.empty(0)


@dataclass
class Trained:
    ctx: Context
    scale: Scale
    order: list[str] = field(default_factory=list)
    """Every level met, in order. Copies for other panels share it."""
    has_factor: bool = False
    zone: str | None = None
    seen: set[str | None] = field(default_factory=set)
    extent: Range | None = None
    """Of the numbers seen; on a discrete axis too, as of the edges of bars."""

    @property
    def is_discrete(self) -> bool:
        return self.scale.kind == "discrete"

    def admit(self, value: RValue) -> Array:
        """The column for an R value, checked and transformed."""
        if self.scale.kind == "identity":
            return column_of(value)
        if not is_discrete(value):
            if self.is_discrete and self.scale.aesthetic not in "xy":
                raise RError("Continuous value supplied to a discrete scale.")
            self.zone, numbers = self.zone or tzone_of(value), as_double(value).data
            own, wanted = next(filter(value.inherits, SECONDS), None), self.scale.time_class
            if own and wanted and own != wanted:
                numbers = numbers * SECONDS[own] / SECONDS[wanted]
            return self.transformed(numbers)
        texts = as_character(value).data
        if not self.is_discrete:
            if is_missing(texts).all():
                return np.full(len(texts), np.nan)
            raise RError("Discrete value supplied to a continuous scale.")
        self.has_factor |= is_factor(value) and not self.order
        met = levels_of(value) if is_factor(value) else collate(set(texts.tolist()) - {None})
        merged = list(dict.fromkeys(self.order + [level for level in met if level is not None]))
        self.order[:] = merged if self.has_factor else collate(merged)
        return texts

    def transformed(self, numbers: Array) -> Array:
        with np.errstate(all="ignore"):
            result = self.scale.transform.forward(numbers)
        if result is not numbers and (np.isfinite(numbers) != np.isfinite(result)).any():
            name = self.scale.transform.name
            self.ctx.warn(f"{name} transformation introduced infinite values.", NULL)
        return result

    def train(self, column: Array) -> None:
        if column.dtype == object:
            self.seen.update(column.tolist())
        elif len(finite := column[np.isfinite(column)]):
            ends = [float(finite.min()), float(finite.max()), *(self.extent or ())]
            self.extent = min(ends), max(ends)

    def levels(self) -> list[Any]:
        scale = self.scale
        levels: list[Any] = [x for x in self.order if x in self.seen or not scale.drop]
        if scale.named_values:
            levels = [level for level in levels if level in scale.named_values]
        levels += [None] * (None in self.seen and scale.na_translate)
        if isinstance(scale.limits, Function):
            return as_character(self.ctx.call(scale.limits, Character.of(levels))).to_list()
        return levels if scale.limits is None else as_character(scale.limits).to_list()

    def _places(self) -> list[float]:
        """Of the levels on an axis. Numbers given as the limits of numeric data keep theirs."""
        limits = self.scale.limits
        if isinstance(limits, Double | Integer) and not (self.seen or limits.is_object):
            return list(map(float, as_double(limits).data))
        return [place + 1.0 for place in range(len(self.levels()))]

    def limits(self, given: RValue | None = None) -> Range:
        """In transformed units. An NA among given limits stands for the scale's own."""
        own = self.extent or (0.0, 1.0)
        if self.is_discrete:
            ends = [*(self._places() or own), *(self.extent or ())]
            own = min(ends), max(ends)
        elif given is None:
            given = self.scale.limits
        else:
            own = self.limits()
        if given is None:
            return own
        if isinstance(given, Function):
            given = self.ctx.call(given, self.r_values(np.array(own)))
        with np.errstate(all="ignore"):
            fixed = self.scale.transform.forward(as_double(given).data)
        if len(fixed) != 2:
            raise RError("`limits` must be a vector of length 2.")
        low, high = np.where(np.isfinite(fixed), fixed, own).tolist()
        return (low, high) if given is not self.scale.limits or low <= high else (high, low)

    def expanded(self, given: RValue | None, expand: bool) -> Range:
        """The range of an axis."""
        default = (0, 0.6) if self.is_discrete else (0.05, 0)
        amounts = (self.scale.expand or default) if expand else (0, 0)
        below, less, above, more = (amounts * 2)[:4]
        low, high = self.limits(given)
        if self.is_discrete and given is None and (places := self._places()):
            span = max(places) - min(places)
            first, last = min(places) - span * below - less, max(places) + span * above + more
            low, high = min(low, first), max(high, last)
        else:
            span = 1 if is_zero_range(low, high) else high - low
            low, high = low - span * below - less, high + span * above + more
        return (low - 0.5, high + 0.5) if is_zero_range(low, high) else (low, high)

    def map(self, column: Array) -> Array:
        """Places on an axis, or the palette's values."""
        scale = self.scale
        if scale.kind == "identity" or (self.is_discrete and column.dtype != object):
            return column
        if self.is_discrete:
            return self._map_levels(column)
        if scale.oob is not None:
            count, ends = len(column), list(self.limits())
            if len(column := as_double(self.ctx.call(scale.oob, column, ends)).data) != count:
                raise RError("`oob` must give one number for each value.")
        elif scale.limits is not None:
            low, high = self.limits()
            is_outside = np.isfinite(column) & ((column < low) | (column > high))
            column = np.where(is_outside, np.nan, column)
        if scale.palette is None:
            is_filled = isinstance(scale.na_value, float)
            return np.where(np.isnan(column), scale.na_value, column) if is_filled else column
        mapped: Array = scale.palette(column, self.limits())
        filler: Any = _na(mapped) if scale.na_value is None else scale.na_value
        return np.asarray(np.where(is_missing(mapped), filler, mapped))

    def _map_levels(self, column: Array) -> Array:
        levels, palette = self.levels(), self.scale.palette
        if palette is None:
            values: Any = self._places()
        else:
            levels = [level for level in levels if level is not None]
            values = palette(levels) if levels else []
        known = {x: value for x, value in zip(levels, values, strict=False) if value is not None}
        absent = self.scale.na_value if self.scale.na_translate else None
        is_text = any(isinstance(value, str) for value in (*known.values(), absent))
        if is_text:
            known = {x: _as_text(value) for x, value in known.items()}
        return np.array(
            [known.get(x, absent) for x in column.tolist()], object if is_text else float
        )

    def r_values(self, numbers: Array) -> Vector:
        """Transformed numbers as the user's functions expect them."""
        with np.errstate(all="ignore"):
            values = Double.of(self.scale.transform.inverse(numbers))
        if self.scale.time_class == "POSIXct":
            return make_instants(values, self.zone)
        return make_date(values) if self.scale.time_class else values

    def ticks(self, within: Range) -> Ticks:
        if self.scale.breaks is NULL:
            return Ticks(np.empty(0), [])
        if self.is_discrete or (self.scale.kind == "identity" and self.seen):
            return self._level_ticks()
        low, high = sorted(within)
        breaks, time_format = self._breaks((low, high))
        slack = 1e-10 * (high - low)
        inside = (breaks >= low - slack) & (breaks <= high + slack)
        shown = self.r_values(np.where(inside, breaks, np.nan))
        if self.scale.time_class:
            texts = self.ctx.call("format", shown, self.scale.date_labels or time_format)
        else:
            scipen = int(self.ctx.option("scipen") or 0)
            texts = Character.of(x.strip() for x in format_numbers(shown.data, scipen=scipen))
        labels = self._labels(shown, texts)
        minor = self._numbers(self.scale.minor_breaks, (low, high), self.r_values(breaks))
        minor = halfway_breaks(breaks) if minor is None else minor
        kept = [label for label, is_inside in zip(labels, inside, strict=True) if is_inside]
        return Ticks(breaks[inside].clip(low, high), kept, minor[(minor >= low) & (minor <= high)])

    def _numbers(self, given: RValue | None, within: Range, *major: RValue) -> Array | None:
        ends = self.r_values(np.array(within))
        if isinstance(given, Function):
            takes_both = isinstance(given, Closure) and len(given.formals) == 2
            given = self.ctx.call(given, ends, *major[:takes_both])
        elif isinstance(given, Character) and self.scale.time_class:
            given = spaced_times(self.ctx, ends, given)
        with np.errstate(all="ignore"):
            return None if given is None else self.scale.transform.forward(as_double(given).data)

    def _breaks(self, within: Range) -> tuple[Array, str]:
        scale, ends = self.scale, self.r_values(np.array(within))
        if scale.date_breaks:
            return as_double(spaced_times(self.ctx, ends, scale.date_breaks)).data, ""
        if (given := self._numbers(scale.breaks, within)) is not None:
            return given, ""
        if scale.time_class:
            return time_breaks(within, SECONDS[scale.time_class])
        (low, high), base = sorted(ends.data.tolist()), scale.transform.base
        if base and 0 < low <= high < np.inf:
            return scale.transform.forward(log_breaks(low, high, base, scale.n_breaks)), ""
        with np.errstate(all="ignore"):
            return scale.transform.forward(extended_breaks(low, high, scale.n_breaks)), ""

    def _level_ticks(self) -> Ticks:
        breaks, labels = self.scale.breaks, self.scale.labels
        levels = self.levels() if self.is_discrete else collate(filter(None, self.seen))
        if isinstance(breaks, Function):
            breaks = self.ctx.call(breaks, Character.of(levels))
        wanted = Character.of(levels) if breaks is None else as_character(breaks)
        names = labels.names if isinstance(labels, Vector) else None
        if names:
            renamed = dict(zip(names, labels_of(self.ctx, labels), strict=True))
            texts = [renamed.get(level, level) or "NA" for level in wanted.to_list()]
        elif breaks is None and isinstance(labels, Vector) and len(labels):
            texts = [*map(_shown, labels_of(self.ctx, labels)), *["NA"] * len(levels)]
        else:
            texts = self._labels(wanted, wanted)
        kept = [place for place, level in enumerate(wanted.to_list()) if level in levels]
        return Ticks(wanted.data[kept], [texts[place] for place in kept])

    def _labels(self, breaks: Vector, default: RValue) -> list[Label]:
        given = self.scale.labels
        if given is not None and not isinstance(given, Function) and not len(given):
            return [""] * len(breaks)
        if isinstance(given, Function):
            given = self.ctx.call(given, breaks)
        elif given is None and isinstance(self.scale.breaks, Vector):
            given = self.scale.breaks.names_vector
        labels = labels_of(self.ctx, default if given is None else given)
        if len(labels) != len(breaks):
            raise RError("`breaks` and `labels` have different lengths.")
        return list(map(_shown, labels))


def _as_text(value: str | float) -> str | None:
    return value if isinstance(value, str) else None if np.isnan(value) else f"{value:g}"


def _shown(label: Label | None) -> Label:
    return "NA" if label is None else label


def _na(column: Array) -> Any:
    return None if column.dtype == object else np.nan
