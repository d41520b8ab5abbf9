"""Regular time series as ``print`` lays them out: by the calendar if monthly or quarterly."""

import math

import numpy as np

from rformula.printing.arrays import array_lines
from rformula.printing.elements import format_elements
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.printing.text import pad_all
from rformula.printing.vectors import vector_lines
from rformula.values import NULL, Array, Character, List, Vector, as_double
from rformula.values.attributes import dimnames_of, drop_attributes
from rformula.values.text.number_text import format_numbers, number_text

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TOLERANCE = 1e-5


def series_lines(series: Vector, style: PrintStyle, calendar: bool | None = None) -> list[str]:
    start, end, frequency = as_double(series.attr("tsp") or NULL).data.tolist()
    is_regular = _period_of(start, frequency) is not None
    calendar = is_regular and (
        frequency in (4, 12) if calendar is None else calendar and frequency > 1
    )
    first, cycle = round(start * frequency), round(frequency)
    dim = (*(series.dim or (len(series),)), 1)[:2]
    if calendar and dim[1] == 1:
        return _calendar_lines(series, first, cycle, style)
    heading = [
        "Time Series:",
        f"Start = {_time_text(start, frequency, style)} ",
        f"End = {_time_text(end, frequency, style)} ",
        f"Frequency = {number_text(frequency)} ",
    ]
    plain = series.like(series.data, drop_attributes(series, "tsp", "class"))
    if dim[1] == 1:
        return heading + (array_lines if series.dim else vector_lines)(plain, style)
    if calendar:
        heading, labels = [], pad_all(period_labels(first + np.arange(dim[0]), cycle), "right")
    else:
        labels = format_numbers(np.linspace(start, end, dim[0]), style.digits, scipen=style.scipen)
    dimnames = List.of([Character.of(labels), dimnames_of(series)[1] or NULL])
    return heading + array_lines(plain.with_attr("dimnames", dimnames), style)


def _period_of(time: float, frequency: float) -> tuple[int, int] | None:
    """The year and the period within it, if the time falls on one."""
    count = time * frequency
    if (
        abs(frequency - round(frequency)) > _TOLERANCE
        or abs(count - round(count)) > _TOLERANCE * frequency
    ):
        return None
    year, period = divmod(round(count), round(frequency))
    return year, period + 1


def _time_text(time: float, frequency: float, style: PrintStyle) -> str:
    if frequency == 1:
        return number_text(time, style.digits, style.scipen)
    found = _period_of(time, frequency)
    return number_text(time) if found is None else f"c({found[0]}, {found[1]})"


def period_labels(periods: Array, cycle: int) -> list[str]:
    pairs = [divmod(period, cycle) for period in periods.tolist()]
    if cycle == 12:
        return [f"{_MONTHS[month]} {year}" for year, month in pairs]
    return [f"{year} {'Q' if cycle == 4 else ''}{period + 1}" for year, period in pairs]


def _calendar_lines(series: Vector, first: int, cycle: int, style: PrintStyle) -> list[str]:
    """A row for each year. ``first`` counts periods from the year 0."""
    year, before = divmod(first, cycle)
    years = math.ceil((before + len(series)) / cycle)
    cells = [""] * before + format_elements(series, style.but(quote=False, na_print="NA"))
    shown = range(before, len(cells)) if years == 1 else range(cycle)
    cells += [""] * (years * cycle - len(cells))
    prefix = "Qtr" if cycle == 4 else "p"
    return table_lines(
        [cells[period::cycle] for period in shown],
        [str(year + row) for row in range(years)],
        [_MONTHS[period] if cycle == 12 else f"{prefix}{period + 1}" for period in shown],
        width=style.width,
    )
