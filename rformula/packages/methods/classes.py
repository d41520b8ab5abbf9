"""Users cannot define S4 or reference classes."""

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import UnsupportedError


@r_function("setClass", "setGeneric", "setMethod", "setRefClass", "setValidity", "new")
def define_class(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula does not support S4 or reference classes")
