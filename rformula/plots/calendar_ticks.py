"""Round dates and times for an axis."""

from rformula.plots.scales import Range
from rformula.values import Array
from rformula.values.times.round_times import round_moments


def calendar_ticks(limits: Range, seconds_per_unit: int) -> tuple[Array, str]:
    """Positions in days or seconds since 1970, and the format of their labels."""
    low, high = sorted(end * seconds_per_unit for end in limits)
    seconds, form = round_moments(low, high, 5, 2, is_date=seconds_per_unit > 1)
    return seconds[(seconds >= low) & (seconds <= high)] / seconds_per_unit, form
