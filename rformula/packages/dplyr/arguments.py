"""The check that each verb makes of its first argument."""

from rformula.runtime.binding import CallSite, no_method
from rformula.values import List, RValue
from rformula.values.frames import is_frame


def data_of(site: CallSite, value: RValue) -> List:
    if not is_frame(value):
        raise no_method(site.name, value)
    return value
