"""Which columns hold quantities, as opposed to categories or flags."""

from rformula.values.base import RValue
from rformula.values.factors import is_factor
from rformula.values.vectors import Double, Integer


def is_numeric(column: RValue) -> bool:
    """Unlike R's ``is.numeric``, this holds for dates and times too."""
    return isinstance(column, Integer | Double) and not is_factor(column)


def is_timed(column: RValue) -> bool:
    """A date, a time or a difference between two."""
    return any(map(column.inherits, ("Date", "POSIXt", "difftime")))
