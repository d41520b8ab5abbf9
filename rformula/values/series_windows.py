"""The times of a stretch of a time series."""

from rformula.values.base import RValue
from rformula.values.coercion import as_double
from rformula.values.frames import row_count
from rformula.values.vectors import Double


def as_stretch_of(series: RValue, part: RValue, skipped: int) -> RValue:
    """``part`` as a series that starts ``skipped`` rows into ``series``, if that is one."""
    times = series.attr("tsp")
    if times is None or not len(part):
        return part
    start, end, frequency = as_double(times).data
    if skipped + row_count(part) < row_count(series):
        end = start + (skipped + row_count(part) - 1) / frequency
    stretch = Double.of([start + skipped / frequency, end, frequency])
    return part.with_attr("tsp", stretch).with_attr("class", series.attr("class"))
