"""The checks that the verbs make of their arguments."""

from rformula.runtime.binding import CallSite, LazyDots, no_method
from rformula.values import List, RError, RValue
from rformula.values.frames import is_frame


def data_of(site: CallSite, value: RValue) -> List:
    if not is_frame(value):
        raise no_method(site.name, value)
    return value


def check_empty(dots: LazyDots) -> None:
    """Many verbs have a ``...`` only so that the later arguments must be named."""
    if len(dots):
        given = f"`{dots.names[0]}`" if dots.names[0] else "an argument without a name"
        raise RError("`...` must be empty.", hint=f"It holds {given}.")
